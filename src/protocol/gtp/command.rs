//! The grammar of GTP 2, with the extensions that Quarry and GoGui use.

use std::path::Path;
use std::time::Duration;

use nom::Parser;
use nom::character::complete::digit1;
use nom::combinator::{all_consuming, map_parser, opt};

use super::clock::TimeControl;
use super::rules::Question;
use crate::game::{Game, Move, Side};
use crate::protocol::fault::{Code, Fault};
use crate::protocol::words::{
    Parsed, number, path, quote, remainder, required, unexpected, unless_end, whole, word,
};
use crate::search::Limit;

#[derive(Clone, Copy, Debug)]
pub(super) enum Command<'a> {
    ProtocolVersion,
    Name,
    Version,
    IsKnown(&'a str),
    ListCommands,
    Quit,
    BoardSize(u32),
    ClearBoard,
    Play(Side, &'a str),
    GenMove(Side),
    RegGenMove(Side),
    LoadSgf {
        path: &'a Path,
        before_move: Option<usize>,
    },
    Undo,
    ShowBoard,
    FinalScore,
    TimeSettings(TimeControl),
    TimeLeft(Side, Duration, u32),
    ListGames,
    SetGame(&'a str),
    AnalyzeCommands,
    Rules(Question),
    /// A command that is accepted and has nothing to do.
    Nothing,
}

type Arguments = for<'a> fn(&'a str) -> Parsed<'a, Command<'a>>;

/// Every command with the parser of its arguments, in the order of `list_commands`.
const COMMANDS: &[(&str, Arguments)] = &[
    ("protocol_version", |rest| Ok((rest, Command::ProtocolVersion))),
    ("name", |rest| Ok((rest, Command::Name))),
    ("version", |rest| Ok((rest, Command::Version))),
    ("known_command", |rest| required("a command").map(Command::IsKnown).parse(rest)),
    ("list_commands", |rest| Ok((rest, Command::ListCommands))),
    ("quit", |rest| Ok((rest, Command::Quit))),
    ("boardsize", |rest| number("boardsize", 0..=u32::MAX).map(Command::BoardSize).parse(rest)),
    ("clear_board", |rest| Ok((rest, Command::ClearBoard))),
    ("komi", komi),
    ("play", |rest| (colour, vertex).map(|(side, vertex)| Command::Play(side, vertex)).parse(rest)),
    ("genmove", |rest| colour.map(Command::GenMove).parse(rest)),
    ("reg_genmove", |rest| colour.map(Command::RegGenMove).parse(rest)),
    ("loadsgf", load_sgf),
    ("undo", |rest| Ok((rest, Command::Undo))),
    ("showboard", |rest| Ok((rest, Command::ShowBoard))),
    ("final_score", |rest| Ok((rest, Command::FinalScore))),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("list_games", |rest| Ok((rest, Command::ListGames))),
    ("set_game", |rest| remainder("a game").map(Command::SetGame).parse(rest)),
    ("gogui-interrupt", |rest| Ok((rest, Command::Nothing))),
    ("gogui-analyze_commands", |rest| Ok((rest, Command::AnalyzeCommands))),
    ("gogui-rules_game_id", |rest| Ok((rest, Command::Rules(Question::GameId)))),
    ("gogui-rules_board_size", |rest| Ok((rest, Command::Rules(Question::BoardSize)))),
    ("gogui-rules_board", |rest| Ok((rest, Command::Rules(Question::Board)))),
    ("gogui-rules_board_gfx", |rest| Ok((rest, Command::Rules(Question::Markup)))),
    ("gogui-rules_legal_moves", |rest| Ok((rest, Command::Rules(Question::LegalMoves)))),
    ("gogui-rules_side_to_move", |rest| Ok((rest, Command::Rules(Question::SideToMove)))),
    ("gogui-rules_captured_count", |rest| Ok((rest, Command::Rules(Question::Counts)))),
    ("gogui-rules_final_result", |rest| Ok((rest, Command::Rules(Question::FinalResult)))),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(name, _)| name)
}

/// The line without its comment and its control characters, as the specification asks.
pub(super) fn cleaned(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}

/// The id that the reply must echo, which may be empty, and the command after it.
pub(super) fn split_id(cleaned: &str) -> (&str, &str) {
    let (command, id) = opt(map_parser(word, all_consuming(digit1))).parse(cleaned).unwrap_or_default();
    (id.unwrap_or_default(), command)
}

pub(super) fn parse(command: &str) -> Result<Command<'_>, Fault> {
    let (arguments, name) = word(command).unwrap_or_default();
    let known = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    whole(known.ok_or_else(|| Code::UnknownCommand.fault(quote(name)))?.1, arguments)
}

/// The game that a client names, in any of the spellings in use.
pub(super) fn game_named(name: &str) -> Option<Game> {
    match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
        "reversi" => Some(Game::Othello),
        other => other.parse().ok(),
    }
}

fn colour(input: &str) -> Parsed<'_, Side> {
    let expected = "a colour; use black or white";
    let (rest, found) = required(expected)(input)?;
    match found.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok((rest, Side::X)),
        "w" | "white" => Ok((rest, Side::O)),
        _ => Err(unexpected(found, expected)),
    }
}

/// A pass, a tic-tac-toe number or a point of any Go board.
/// One that is off this board is illegal, not malformed.
fn vertex(input: &str) -> Parsed<'_, &str> {
    let expected = "a square or pass";
    let (rest, found) = required(expected)(input)?;
    let row = found.strip_prefix(|column: char| column.is_ascii_alphabetic());
    let is_point = row.is_some_and(|row| row.parse::<u8>().is_ok());
    if is_point || Move::parse(Game::TicTacToe, found).is_ok() {
        Ok((rest, found))
    } else {
        Err(unexpected(found, expected))
    }
}

fn decimal<'a>(expected: &'static str) -> impl Fn(&'a str) -> Parsed<'a, f64> {
    move |input| {
        let (rest, found) = required(expected)(input)?;
        let value = found.parse().ok().filter(|value: &f64| value.is_finite());
        Ok((rest, value.ok_or_else(|| unexpected(found, expected))?))
    }
}

/// A path may have spaces, so the move is a last word of digits.
fn load_sgf(input: &str) -> Parsed<'_, Command<'_>> {
    let is_numbered = |(_, last): &(&str, &str)| last.bytes().all(|byte| byte.is_ascii_digit());
    let (name, rest) =
        input.trim().rsplit_once(char::is_whitespace).filter(is_numbered).unwrap_or((input, ""));
    let (_, path) = path(name)?;
    let before_move = unless_end(number("the move", 1..=u32::MAX as usize));
    before_move.map(|before_move| Command::LoadSgf { path, before_move }).parse(rest)
}

/// Go clients send a komi whatever the game. Neither of these games has one.
fn komi(input: &str) -> Parsed<'_, Command<'_>> {
    decimal("a number for komi").map(|_| Command::Nothing).parse(input)
}

/// The specification has whole seconds, but a runner may send a fraction, or less than zero.
fn seconds(input: &str) -> Parsed<'_, Duration> {
    let clamped =
        |seconds: f64| Duration::from_millis(Limit::Time.nearest((seconds * 1000.0).round() as i128));
    decimal("a number of seconds").map(clamped).parse(input)
}

fn time_settings(input: &str) -> Parsed<'_, Command<'_>> {
    (seconds, seconds, number("stones", 0..=u32::MAX))
        .map(|(main, period, stones)| Command::TimeSettings(TimeControl { main, period, stones }))
        .parse(input)
}

fn time_left(input: &str) -> Parsed<'_, Command<'_>> {
    (colour, seconds, number("stones", 0..=u32::MAX))
        .map(|(side, time, stones)| Command::TimeLeft(side, time, stones))
        .parse(input)
}
