//! The grammar of the NBoard protocol, versions 1 and 2.

use std::time::Duration;

use nom::Parser;

use crate::game::{Game, Move, NotationError};
use crate::protocol::fault::{Code, Fault};
use crate::protocol::words::{
    Parsed, failure, nearest_limit, number, quote, remainder, required, unexpected, whole,
};
use crate::search::Limit;

#[derive(Clone, Copy, Debug)]
pub(super) enum Command<'a> {
    Hello,
    SetDepth(u8),
    SetGame(&'a str),
    SetContempt(i32),
    Move { played: Move, time: Duration },
    Hint(usize),
    Go,
    Ping(i64),
    Learn,
    Analyze,
    Quit,
}

pub(super) fn parse(line: &str, game: Game) -> Result<Command<'_>, Fault> {
    whole(|input| command(game, input), line)
}

fn command(game: Game, line: &str) -> Parsed<'_, Command<'_>> {
    let (input, name) = required("a command")(line)?;
    match name.to_ascii_lowercase().as_str() {
        "nboard" => number("the version", 1..=u32::MAX).map(|_| Command::Hello).parse(input),
        "set" => set(input),
        "move" => timed_move(game, input),
        "hint" => number("hint", 1..=u32::MAX as usize).map(Command::Hint).parse(input),
        "ping" => number("ping", i64::MIN..=i64::MAX).map(Command::Ping).parse(input),
        "go" => Ok((input, Command::Go)),
        "learn" => Ok((input, Command::Learn)),
        "analyze" => Ok((input, Command::Analyze)),
        "quit" => Ok((input, Command::Quit)),
        // Version 1 sends a move with no command before it.
        _ if read_move(game, name).is_ok() => timed_move(game, line),
        _ => Err(failure(Code::UnknownCommand.fault(quote(name)))),
    }
}

fn set(input: &str) -> Parsed<'_, Command<'_>> {
    let (input, name) = required("depth, game or contempt")(input)?;
    match name.to_ascii_lowercase().as_str() {
        "depth" => {
            nearest_limit("depth", Limit::Depth, 1).map(|depth| Command::SetDepth(depth as u8)).parse(input)
        }
        "game" => remainder("a game in GGF").map(Command::SetGame).parse(input),
        "contempt" => number("contempt", i32::MIN..=i32::MAX).map(Command::SetContempt).parse(input),
        _ => Err(failure(Code::UnknownCommand.fault(format_args!("set {}", quote(name))))),
    }
}

/// The move that stands before any slash.
fn read_move(game: Game, text: &str) -> Result<Move, NotationError> {
    match text.split('/').next().unwrap_or_default() {
        name if name.eq_ignore_ascii_case("pa") => Ok(Move::Pass),
        name => Move::parse(game, name),
    }
}

/// `F5/evaluation/seconds`, of which only the move has to be there.
fn timed_move(game: Game, input: &str) -> Parsed<'_, Command<'_>> {
    let (input, text) = required("a move")(input)?;
    let played = read_move(game, text).map_err(failure)?;
    let time = match text.splitn(3, '/').nth(2).unwrap_or_default() {
        "" => Duration::ZERO,
        seconds => {
            let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.ok_or_else(|| unexpected(seconds, "a number of seconds"))?
        }
    };
    Ok((input, Command::Move { played, time }))
}
