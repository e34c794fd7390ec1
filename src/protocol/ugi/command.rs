//! The grammar of UGI.

use std::time::Duration;

use nom::combinator::opt;
use nom::{Finish, Parser};

use crate::game::{Game, Move, Position, Side};
use crate::player::settings::Assignment;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::setting;
use crate::protocol::words::{
    Parsed, cells_and_turn, failure, flag, keyword, limit, nearest_limit, number, one_of, quote, required,
    unexpected, whole, word,
};
use crate::search::{Limit, Limits};
use crate::support::Clock;

#[derive(Clone, Debug)]
pub(super) enum Command {
    Ugi,
    IsReady,
    NewGame,
    SetGame(Game),
    Set(Assignment),
    Position {
        start: Position,
        moves: Vec<Move>,
    },
    Go {
        /// Those that could be read.
        limits: Limits,
        /// The position holds a guess at the opponent's move, and the limits wait for `ponderhit`.
        ponder: bool,
        /// That of the first limit that could not be read.
        fault: Option<Fault>,
    },
    PonderHit,
    Query(Query),
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

/// Reads a line. The current position tells the game, and whose clock a search runs on.
pub(super) fn parse(line: &str, current: &Position) -> Result<Command, Fault> {
    whole(|input| command(current, input), line)
}

fn command<'a>(current: &Position, input: &'a str) -> Parsed<'a, Command> {
    let (input, name) = required("a command")(input)?;
    match name.to_ascii_lowercase().as_str() {
        "ugi" => Ok((input, Command::Ugi)),
        "isready" => Ok((input, Command::IsReady)),
        "uginewgame" => Ok((input, Command::NewGame)),
        "setoption" => set_option(input),
        "position" => position(current.game(), input),
        "go" => go(current.turn(), input),
        "ponderhit" => Ok((input, Command::PonderHit)),
        "query" => query(input),
        "stop" => Ok((input, Command::Stop)),
        "quit" => Ok((input, Command::Quit)),
        _ => Err(failure(Code::UnknownCommand.fault(format_args!(
            "{} is not one of ugi, isready, uginewgame, setoption, position, go, ponderhit, query, stop, quit",
            quote(name)
        )))),
    }
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let value = || expect("value");
    let (input, _) = expect("name")(input)?;
    if let (input, true) = flag("game").parse(input)? {
        return (value(), one_of("a game", Game::ALL)).map(|(_, game)| Command::SetGame(game)).parse(input);
    }
    let (input, (named, _)) = (setting::name, value()).parse(input)?;
    setting::value(named).map(Command::Set).parse(input)
}

fn expect<'a>(name: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    let missing = move |_| {
        failure(Code::Syntax.fault(format_args!("missing `{name}`; usage: setoption name NAME value VALUE")))
    };
    move |input| keyword(name).parse(input).map_err(missing)
}

/// cutegames sends an opening as `fen startpos moves f5 d6 moves c4`, so that is read too.
fn position(game: Game, input: &str) -> Parsed<'_, Command> {
    let (input, (is_fen, is_usual)) = (flag("fen"), flag("startpos")).parse(input)?;
    let (input, start) = match (is_fen, is_usual) {
        (_, true) => (input, Position::start(game)),
        (true, false) => cells_and_turn(game, input)?,
        (false, false) => return Err(unexpected(required("startpos or fen")(input)?.1, "startpos or fen")),
    };
    let (input, true) = flag("moves").parse(input)? else {
        return Ok((input, Command::Position { start, moves: Vec::new() }));
    };
    let read = |word: &str| match word.to_ascii_lowercase().as_str() {
        "moves" => None,
        "pa" | "0000" => Some(Ok(Move::Pass)),
        _ => Some(Move::parse(game, word)),
    };
    let moves = input.split_whitespace().filter_map(read).collect::<Result<_, _>>().map_err(failure)?;
    Ok(("", Command::Position { start, moves }))
}

fn go(mover: Side, mut input: &str) -> Parsed<'_, Command> {
    let (mut given, mut first_fault) = (GoArguments::default(), None);
    while let Ok((rest, name)) = word(input) {
        input = given.read(name, rest).finish().map(|(rest, ())| rest).unwrap_or_else(|fault| {
            first_fault.get_or_insert(fault);
            rest
        });
    }
    let GoArguments { limits, times, increments, moves_to_go, ponder } = given;
    let increment = increments[mover as usize].unwrap_or_default();
    let clock = times[mover as usize].map(|remaining| Clock { remaining, increment, moves_to_go });
    Ok((input, Command::Go { limits: Limits { clock, ..limits }, ponder, fault: first_fault }))
}

#[derive(Default)]
struct GoArguments {
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
    ponder: bool,
}

impl GoArguments {
    /// Reads the value of the limit `name`. A depth or a node count of zero means the least search.
    fn read<'a>(&mut self, name: &str, mut input: &'a str) -> Parsed<'a, ()> {
        let Self { limits, times, increments, moves_to_go, ponder } = self;
        let depth = nearest_limit("depth", Limit::Depth, 0).map(|depth| depth as u8);
        // A runner that forgives an overrun sends less than zero, and still waits for a move.
        let time = |name, kind| nearest_limit(name, kind, i64::MIN).map(Duration::from_millis);
        let increment = |name| limit(name, Limit::Increment).map(Duration::from_millis);
        match name.to_ascii_lowercase().as_str() {
            "depth" => (input, limits.depth) = opt(depth).parse(input)?,
            "nodes" => (input, limits.nodes) = opt(nearest_limit("nodes", Limit::Nodes, 0)).parse(input)?,
            "movetime" => (input, limits.move_time) = opt(time("movetime", Limit::MoveTime)).parse(input)?,
            "p1time" => (input, times[0]) = opt(time("p1time", Limit::Time)).parse(input)?,
            "p2time" => (input, times[1]) = opt(time("p2time", Limit::Time)).parse(input)?,
            "p1inc" => (input, increments[0]) = opt(increment("p1inc")).parse(input)?,
            "p2inc" => (input, increments[1]) = opt(increment("p2inc")).parse(input)?,
            "movestogo" => (input, *moves_to_go) = opt(number("movestogo", 1..=u32::MAX)).parse(input)?,
            "infinite" => limits.infinite = true,
            "ponder" => *ponder = true,
            _ => {
                let expected =
                    "a limit; use depth, nodes, movetime, p1time, p2time, p1inc, p2inc or infinite";
                return Err(unexpected(name, expected));
            }
        }
        Ok((input, ()))
    }
}

fn query(input: &str) -> Parsed<'_, Command> {
    let expected = "a query; use p1turn, gameover or result";
    let (input, name) = required(expected)(input)?;
    let query = match name.to_ascii_lowercase().as_str() {
        "p1turn" => Query::FirstPlayersTurn,
        "gameover" => Query::GameOver,
        "result" => Query::Result,
        _ => return Err(unexpected(name, expected)),
    };
    Ok((input, Command::Query(query)))
}
