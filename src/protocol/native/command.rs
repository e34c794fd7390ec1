//! The grammar of the native protocol.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::explore::Question;
use super::finding;
use super::help::Topic;
use super::records::TagName;
use super::review::{Effort, Part};
use super::tree::Edit;
use crate::analysis::{DEFAULT_LEVEL, Puzzle};
use crate::game::{Game, Move, Position};
use crate::player::Player;
use crate::player::settings::{Assignment, Setting};
use crate::protocol::fault::{Code, Fault};
use crate::protocol::load::Source;
use crate::protocol::setting;
use crate::protocol::words::{
    Parsed, cells_and_turn, failure, flag, is_only, keyword, limit, milliseconds, number, one_of, path,
    quote, remainder, required, unexpected, unless_end, whole, word,
};
use crate::record::svg::Diagram;
use crate::record::{Format, Tag};
use crate::search::{Limit, Limits};
use crate::support::Clock;

/// No board has more squares, so no game has more moves to rank or to take back.
const MOST_SQUARES: usize = 64;

#[derive(Clone, Debug)]
pub(super) enum Command<'a> {
    New(Option<Game>),
    NewBalanced,
    Position { start: Position, moves: Vec<Move> },
    Move(Vec<Move>),
    Try(Vec<Move>),
    Tree { is_full: bool },
    Goto(u32),
    Promote,
    Prune,
    Edit(Edit),
    Inspect,
    Undo(usize),
    Redo(usize),
    Go { limits: Limits, play: bool },
    Hint { count: Option<usize>, limits: Limits, only: Option<Vec<Move>> },
    Eval,
    Book,
    Opening,
    Solve { outcome_only: bool, limits: Limits },
    Load { source: Source<'a>, number: usize },
    Export(Format),
    ExportTree(Format),
    Games(Source<'a>),
    Upload(Option<(&'a str, &'a str)>),
    Tag(Tag, &'a str),
    History,
    Review { effort: Effort, to: Option<u32>, explains: bool, part: Part },
    Explain(Move, Limits),
    Puzzle { empties: usize, seed: Option<u64> },
    Grade,
    Levels,
    Openings,
    Collect(Option<Source<'a>>),
    Explore(Question),
    Diagram(RangeInclusive<usize>),
    Bench,
    Board,
    Legal,
    Status,
    Perft(u32),
    Set(Assignment),
    KeepLevel,
    Options,
    Id,
    IsReady,
    Help(Option<Topic>),
    Stop,
    Quit,
}

/// Reads a line. The game decides how moves and cells are spelt, but not yet whether they are legal.
pub(super) fn parse(line: &str, game: Game) -> Result<Command<'_>, Fault> {
    let (arguments, name) = word(line).unwrap_or_default();
    let topic = Topic::named(name).ok_or_else(|| unknown(name, arguments))?;
    whole(|input| command(topic, game, input), arguments).map_err(|fault| match fault.code {
        Code::Syntax => Code::Syntax.fault(format_args!("{}; usage: {}", fault.text, topic.usage)),
        _ => fault,
    })
}

fn command(topic: Topic, game: Game, input: &str) -> Parsed<'_, Command<'_>> {
    let bare = |command| Ok((input, command));
    match topic.name() {
        "new" => alt((
            keyword("balanced").map(|_| Command::NewBalanced),
            unless_end(one_of("a game", Game::ALL)).map(Command::New),
        ))
        .parse(input),
        "position" => position(game, input),
        "move" => {
            moves(game, remainder("a move")(input)?.1).map(|(rest, moves)| (rest, Command::Move(moves)))
        }
        "try" => remainder("a move").and_then(|text| moves(game, text)).map(Command::Try).parse(input),
        "tree" => flag("full").map(|is_full| Command::Tree { is_full }).parse(input),
        "goto" => number("goto", 0..=u32::MAX).map(Command::Goto).parse(input),
        "comment" => Ok(("", Command::Edit(Edit::Comment(input.trim().to_owned())))),
        "annotate" => Edit::annotation.map(Command::Edit).parse(input),
        "forfeit" => Edit::defeat.map(Command::Edit).parse(input),
        "clock" => Edit::clock.map(Command::Edit).parse(input),
        "undo" => unless_end(number("undo", 1..=MOST_SQUARES))
            .map(|squares| Command::Undo(squares.unwrap_or(1)))
            .parse(input),
        "redo" => unless_end(number("redo", 1..=MOST_SQUARES))
            .map(|squares| Command::Redo(squares.unwrap_or(1)))
            .parse(input),
        "go" => search(Some("noplay"))
            .map(|(limits, noplay)| Command::Go { limits, play: !noplay && !limits.infinite })
            .parse(input),
        "hint" => hint(game, input),
        "solve" => search(Some("wld"))
            .map(|(limits, outcome_only)| Command::Solve { outcome_only, limits })
            .parse(input),
        "perft" => number("perft", 0..=60).map(Command::Perft).parse(input),
        "set" => setting::name.flat_map(setting::value).map(Command::Set).parse(input),
        "load" => load(input),
        "export" => (unless_end(one_of("a format", Format::ALL)), flag("tree"))
            .map(|(format, is_whole)| {
                let format = format.unwrap_or(Format::Moves);
                if is_whole { Command::ExportTree(format) } else { Command::Export(format) }
            })
            .parse(input),
        "games" => source.map(Command::Games).parse(input),
        "upload" => unless_end((word, required("the Base64 of a piece"))).map(Command::Upload).parse(input),
        "tag" => (one_of("a tag", TagName::ALL), unless_end(remainder("the tag's text")))
            .map(|(name, text)| Command::Tag(name.1, text.unwrap_or_default()))
            .parse(input),
        "review" => review(game, input),
        "explain" => explain(game, input),
        "puzzle" => (
            number("the empty squares", Puzzle::EMPTIES),
            opt(preceded(keyword("seed"), number("seed", 0..=u64::MAX))),
        )
            .map(|(empties, seed)| Command::Puzzle { empties, seed })
            .parse(input),
        "collect" => unless_end(source).map(Command::Collect).parse(input),
        "explore" => Question::parse.map(Command::Explore).parse(input),
        "diagram" => diagram(input),
        "grade" => bare(Command::Grade),
        "levels" => bare(Command::Levels),
        "openings" => bare(Command::Openings),
        "promote" => bare(Command::Promote),
        "prune" => bare(Command::Prune),
        "inspect" => bare(Command::Inspect),
        "history" => bare(Command::History),
        "bench" => bare(Command::Bench),
        "help" => unless_end(one_of("a command", Topic::ALL)).map(Command::Help).parse(input),
        "eval" => bare(Command::Eval),
        "book" => bare(Command::Book),
        "opening" => bare(Command::Opening),
        "board" => bare(Command::Board),
        "legal" => bare(Command::Legal),
        "status" => bare(Command::Status),
        "keeplevel" => bare(Command::KeepLevel),
        "options" => bare(Command::Options),
        "id" => bare(Command::Id),
        "isready" => bare(Command::IsReady),
        "stop" => bare(Command::Stop),
        "quit" => bare(Command::Quit),
        name => Err(failure(unknown(name, input))),
    }
}

fn position(game: Game, input: &str) -> Parsed<'_, Command<'_>> {
    let usual = keyword("start").map(|_| Position::start(game));
    let (input, start) = alt((usual, |input| cells_and_turn(game, input))).parse(input)?;
    let (input, has_moves) = flag("moves").parse(input)?;
    let (input, moves) = if has_moves { moves(game, input)? } else { (input, Vec::new()) };
    Ok((input, Command::Position { start, moves }))
}

fn moves(game: Game, input: &str) -> Parsed<'_, Vec<Move>> {
    Ok(("", Move::parse_list(game, input).map_err(failure)?))
}

fn hint(game: Game, input: &str) -> Parsed<'_, Command<'_>> {
    let words = input.split_inclusive(char::is_whitespace);
    let length = words.take_while(|word| !is_only("only", word)).map(str::len).sum();
    let (head, tail) = input.split_at(length);
    let (_, (count, (limits, _))) = (hint_count, search(None)).parse(head)?;
    let only = preceded(keyword("only"), remainder("a move after only"));
    let (_, only) = opt(only.and_then(|text| moves(game, text))).parse(tail)?;
    Ok(("", Command::Hint { count, limits, only }))
}

fn hint_count(input: &str) -> Parsed<'_, Option<usize>> {
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    match word(input) {
        Ok((rest, all)) if all.eq_ignore_ascii_case("all") => Ok((rest, Some(MOST_SQUARES))),
        Ok((_, first)) if !is_name(first) => number("hint", 1..=u32::MAX as usize).map(Some).parse(input),
        _ => Ok((input, None)),
    }
}

/// Limits in any order, and whether the command's own `switch` was among them.
fn search<'a>(switch: Option<&'static str>) -> impl Fn(&'a str) -> Parsed<'a, (Limits, bool)> {
    move |mut input| {
        let (mut limits, mut switched) = (Limits::default(), false);
        let (mut time, mut increment) = (None, None);
        while let Ok((rest, name)) = word(input) {
            input = rest;
            match name.to_ascii_lowercase().as_str() {
                "depth" => (input, limits.depth) = opt(limit("depth", Limit::Depth)).parse(input)?,
                "nodes" => (input, limits.nodes) = opt(limit("nodes", Limit::Nodes)).parse(input)?,
                "movetime" => {
                    (input, limits.move_time) = opt(milliseconds("movetime", Limit::MoveTime)).parse(input)?
                }
                "time" => (input, time) = opt(milliseconds("time", Limit::Time)).parse(input)?,
                "inc" => (input, increment) = opt(milliseconds("inc", Limit::Increment)).parse(input)?,
                "infinite" => limits.infinite = true,
                other if Some(other) == switch => switched = true,
                _ => {
                    return Err(unexpected(
                        name,
                        "a limit; use depth, nodes, movetime, time, inc or infinite",
                    ));
                }
            }
        }
        if time.is_none() && increment.is_some() {
            return Err(failure(Code::Syntax.fault("\"inc\" needs time MS beside it")));
        }
        limits.clock = time.map(|time| Clock::new(time, increment.unwrap_or_default()));
        Ok((input, (limits, switched)))
    }
}

fn review(game: Game, mut input: &str) -> Parsed<'_, Command<'_>> {
    let (mut effort, mut to) = (Effort { level: DEFAULT_LEVEL, move_time: None, time: None }, None);
    let (mut explains, mut part) = (false, Part::Whole);
    while let Ok((rest, name)) = word(input) {
        match name.to_ascii_lowercase().as_str() {
            "level" => (input, effort.level) = number("level", Player::LEVELS)(rest)?,
            "movetime" => {
                (input, effort.move_time) = opt(milliseconds("movetime", Limit::MoveTime)).parse(rest)?
            }
            "time" => (input, effort.time) = opt(milliseconds("time", Limit::MoveTime)).parse(rest)?,
            "to" => (input, to) = opt(number("to", 0..=u32::MAX)).parse(rest)?,
            "plan" => (input, part) = number("plan", 1..=128).map(Part::Plan).parse(rest)?,
            "search" => {
                (input, part) = finding::query(game, rest).map(|(rest, query)| (rest, Part::Search(query)))?
            }
            "found" => {
                let (rest, query) = finding::query(game, rest)?;
                (input, part) =
                    finding::lines(query.0, rest).map(|(rest, lines)| (rest, Part::Found(query, lines)))?;
            }
            "explain" => (input, explains) = (rest, true),
            _ => {
                return Err(unexpected(
                    name,
                    "one of level, movetime, time, to, explain, plan, search and found",
                ));
            }
        }
    }
    Ok((input, Command::Review { effort, to, explains, part }))
}

fn explain(game: Game, input: &str) -> Parsed<'_, Command<'_>> {
    let (input, played) = required("a move")(input)?;
    let played = Move::parse(game, played).map_err(failure)?;
    search(None).map(|(limits, _)| Command::Explain(played, limits)).parse(input)
}

fn diagram(input: &str) -> Parsed<'_, Command<'_>> {
    let Ok((rest, text)) = word(input) else { return Ok((input, Command::Diagram(Diagram::ALL_MOVES))) };
    Ok((rest, Command::Diagram(Diagram::parse_moves(text).map_err(|expected| unexpected(text, expected))?)))
}

fn load(input: &str) -> Parsed<'_, Command<'_>> {
    let (input, number) =
        opt(preceded(keyword("game"), number("game", 1..=u32::MAX as usize))).parse(input)?;
    source.map(|source| Command::Load { source, number: number.unwrap_or(1) }).parse(input)
}

fn source(input: &str) -> Parsed<'_, Source<'_>> {
    match one_of("a source", &["file", "text"])(input)? {
        (input, "file") => path.map(Source::File).parse(input),
        (input, _) => remainder("a game record").map(Source::Text).parse(input),
    }
}

/// The fault for a word that is no command, with a guess at the one that was meant.
fn unknown(name: &str, arguments: &str) -> Fault {
    let is_move = |word: &str| Game::ALL.iter().any(|&game| Move::parse(game, word).is_ok());
    let last = arguments.split_whitespace().last().unwrap_or_default();
    let lower = name.to_ascii_lowercase();
    let guess = match lower.as_str() {
        "play" if is_move(last) => Some(format!("move {}", last.to_ascii_lowercase())),
        "play" => Some("move".to_owned()),
        "genmove" | "search" | "think" => Some("go".to_owned()),
        "showboard" | "show" | "print" | "d" => Some("board".to_owned()),
        "exit" | "q" | "bye" => Some("quit".to_owned()),
        _ if is_move(name) => Some(format!("move {lower}")),
        _ if Setting::named(name).is_some() => Some(format!("set {lower}")),
        _ => Topic::nearest(&lower).map(|topic| topic.name().to_owned()),
    };
    let guess = guess.map(|guess| format!("try `{guess}`, or ")).unwrap_or_default();
    Code::UnknownCommand
        .fault(format_args!("{} is not a command; {guess}type `help` for the list", quote(name)))
}
