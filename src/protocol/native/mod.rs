//! The native protocol: each command gets any number of data lines and then one closing line.

mod command;
mod help;
mod reply;

use std::ops::ControlFlow;

use command::Command;

use super::diagram::diagram;
use super::dialect::Speaker;
use super::engine::Engine;
use super::fault::{Code, Fault};
use super::load::{Source, load};
use super::setting::Setting;
use super::{NAME, VERSION};
use crate::game::{Game, History, Move, perft};
use crate::limits::Limits;
use crate::record::Format;
use crate::session::Session;
use crate::text::printable;

/// Raised only if a command or a reply has to change its meaning.
const PROTOCOL_VERSION: u32 = 1;

pub(super) struct Native;

/// Data lines, and the closing line last.
type Reply = Vec<String>;

pub(super) fn is_opened_by(line: &str, game: Game) -> bool {
    !command::parse(line, game).is_err_and(|fault| fault.is_malformed())
}

impl Speaker for Native {
    fn obey(&mut self, line: &str, engine: &mut Engine) -> Result<ControlFlow<()>, Fault> {
        let position = engine.position();
        let reply = match command::parse(line, position.game())? {
            Command::Quit => return Ok(ControlFlow::Break(())),
            // Its work was done while it waited in the queue.
            Command::Stop => return Ok(ControlFlow::Continue(())),
            Command::Go { .. } | Command::Hint { .. } | Command::Solve { .. } if position.is_over() => {
                return Err(search_after_end(line));
            }
            Command::New(game) => {
                engine.new_game(game.unwrap_or(position.game()));
                ok([])
            }
            Command::Position { start, moves } => play(History::from_position(start), &moves, engine)?,
            Command::Move(moves) => play(engine.session.history().clone(), &moves, engine)?,
            Command::Undo(squares) => undo(squares, &mut engine.session)?,
            Command::Go { limits, play } => go(&limits, play, engine)?,
            Command::Hint { count, limits } => hint(count, &limits, engine)?,
            Command::Solve { outcome_only, limits } => solve(outcome_only, &limits, engine)?,
            Command::Perft(plies) => count_lines(plies, engine)?,
            Command::Set(change) => change.apply(engine).map(|()| ok([]))?,
            Command::Options => ok(Setting::ALL
                .iter()
                .map(|&setting| reply::option(setting, engine.session.player(), position.game()))),
            Command::Load { source, number } => load_game(source, number, engine)?,
            Command::Export(format) => export(format, engine.session.history())?,
            Command::Board => ok([diagram(engine.session.history())]),
            Command::Legal => vec![reply::legal(&position)],
            Command::Status => vec![reply::status(&position)],
            Command::Id => vec![format!("ok name {NAME} version {VERSION} protocol {PROTOCOL_VERSION}")],
            Command::IsReady => vec!["readyok".to_owned()],
            Command::Help(topic) => ok([topic.map_or_else(help::overview, help::Topic::explain)]),
        };
        engine.say(reply.join("\n"));
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, _: &str, fault: &Fault, engine: &mut Engine) {
        engine.say(format_args!("error {fault}"));
    }
}

fn ok(data: impl IntoIterator<Item = String>) -> Reply {
    data.into_iter().chain(["ok".to_owned()]).collect()
}

fn search_after_end(line: &str) -> Fault {
    let name = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    Code::GameOver.fault(format_args!("{name} comes after the end of the game; use new, position or undo"))
}

/// Makes `history` and then `moves` the game, unless one of the moves is refused.
fn play(mut history: History, moves: &[Move], engine: &mut Engine) -> Result<Reply, Fault> {
    let mut data = Vec::new();
    for &next in moves {
        if next != Move::Pass && history.position().must_pass() {
            data.push(format!("pass {}", history.position().turn()));
        }
        history.play(next)?;
    }
    data.extend(reply::result(history.position()));
    engine.session.set_history(history);
    Ok(ok(data))
}

fn load_game(source: Source, number: usize, engine: &mut Engine) -> Result<Reply, Fault> {
    let (record, warnings) = load(source, number, engine.game())?;
    engine.session.set_history(record.into_history());
    let result = reply::result(&engine.position());
    let warnings = warnings.iter().map(|warning| format!("warning {}", printable(&warning.to_string())));
    Ok(ok(warnings.chain(result)))
}

fn export(format: Format, history: &History) -> Result<Reply, Fault> {
    let text = format.write(&history.clone().into()).map_err(|fault| Code::Unsupported.fault(fault))?;
    Ok(ok(text.trim_end().split('\n').map(|line| format!("record {line}").trim_end().to_owned())))
}

fn undo(squares: usize, session: &mut Session) -> Result<Reply, Fault> {
    if session.undo(squares) {
        return Ok(ok([]));
    }
    Err(Code::CannotUndo.fault(match session.history().squares_played() {
        0 => "no move has been played".to_owned(),
        played => format!("{squares} is more moves than have been played; use at most {played}"),
    }))
}

fn go(limits: &Limits, play: bool, engine: &mut Engine) -> Result<Reply, Fault> {
    let best = engine.choose(limits, &mut reply::info)?;
    if play {
        engine.session.play(&[best])?;
    }
    Ok(reply::result(&engine.position()).into_iter().chain([format!("bestmove {best}")]).collect())
}

fn hint(count: usize, limits: &Limits, engine: &mut Engine) -> Result<Reply, Fault> {
    let count = count.min(engine.position().legal_moves().count());
    let report = engine.analyse(limits, &mut reply::info, |session, cancel, progress| {
        session.rank(count, limits, cancel, progress)
    })?;
    Ok(ok(report.lines.iter().map(|line| reply::hint(line, report.depth))))
}

fn solve(outcome_only: bool, limits: &Limits, engine: &mut Engine) -> Result<Reply, Fault> {
    let solve = if outcome_only { Session::solve_outcome } else { Session::solve };
    let report = engine.analyse(limits, &mut reply::info, |session, cancel, progress| {
        solve(session, limits, cancel, progress)
    })?;
    Ok(vec![reply::solution(report.best())])
}

fn count_lines(plies: u32, engine: &mut Engine) -> Result<Reply, Fault> {
    match engine.interruptibly(false, |session, cancel, _| perft(session.position(), plies, cancel)) {
        (Some(count), false) => Ok(vec![format!("ok {count}")]),
        _ => Err(Code::Stopped.fault(format_args!("perft {plies} was stopped, and has no count"))),
    }
}
