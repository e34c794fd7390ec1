//! The native protocol: each command gets any number of data lines and then one closing line.

mod command;
mod help;
mod records;
mod reply;
mod review;

use std::ops::ControlFlow;

use command::Command;

use super::context::Context;
use super::diagram::diagram;
use super::fault::{Code, Fault};
use super::load::{Source, load};
use super::setting;
use super::speaker::{Grammar, NAME, Role, Speaker, VERSION};
use super::uploads::Uploads;
use super::words::is_only;
use crate::game::{History, Move, perft};
use crate::player::settings::SETTINGS;
use crate::protocol::Session;
use crate::record::{Format, Record, Tag};
use crate::search::kernel::Cpu;
use crate::search::{Limits, bench};
use crate::support::text::printable;

/// Raised only if a command or a reply has to change its meaning.
const PROTOCOL_VERSION: u32 = 1;

#[derive(Default)]
struct Native {
    uploads: Uploads,
    /// What `tag` has said of the current game.
    tags: Vec<(Tag, String)>,
}

/// Data lines, and the closing line last.
type Lines = Vec<String>;

const READY: &str = "readyok";

pub(super) const GRAMMAR: Grammar = Grammar {
    name: "native",
    speaker: || Box::<Native>::default(),
    is_opened_by: |line, game| !command::parse(line, game).is_err_and(|fault| fault.is_malformed()),
    role: |line| {
        is_only("stop", line).then_some(Role::Stop).or(is_only("isready", line).then_some(Role::Probe(READY)))
    },
};

impl Speaker for Native {
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault> {
        let position = context.position();
        let command = command::parse(line, position.game())?;
        let is_another_game =
            matches!(command, Command::New(_) | Command::Position { .. } | Command::Load { .. });
        let reply = match command {
            Command::Quit => return Ok(ControlFlow::Break(())),
            // Any search was ended while this waited in the queue.
            Command::Stop => {
                context.session.player_mut().stop_pondering();
                return Ok(ControlFlow::Continue(()));
            }
            Command::Go { .. } | Command::Hint { .. } | Command::Solve { .. } | Command::Eval
                if position.is_over() =>
            {
                return Err(search_after_end(line));
            }
            Command::New(game) => {
                context.new_game(game.unwrap_or(position.game()));
                ok([])
            }
            Command::Position { start, moves } => play(History::from_position(start), &moves, context)?,
            Command::Move(moves) => play(context.session.history().clone(), &moves, context)?,
            Command::Undo(squares) => undo(squares, context.session)?,
            Command::Redo(squares) => redo(squares, context.session)?,
            Command::Go { limits, play } => go(&limits, play, context)?,
            Command::Hint { count, limits, only } => hint(count, only, &limits, context)?,
            Command::Eval => {
                vec![format!("ok {}", reply::value(context.session.player().evaluate(&position)?))]
            }
            Command::Book => {
                let held = context.session.player().book_moves(&position);
                ok(held.iter().flat_map(|report| &report.lines).map(reply::book))
            }
            Command::Opening => ok(context.session.history().opening().map(|name| format!("opening {name}"))),
            Command::Solve { outcome_only, limits } => solve(outcome_only, &limits, context)?,
            Command::Perft(plies) => count_lines(plies, context)?,
            Command::Set(change) => setting::apply(&change, context).map(|()| ok([]))?,
            Command::KeepLevel => {
                context.flags.keeps_level = true;
                ok([])
            }
            Command::Options => ok(SETTINGS
                .iter()
                .map(|setting| reply::option(setting, context.session.player(), position.game()))),
            Command::Load { source, number } => load_game(self.uploads.resolve(source), number, context)?,
            Command::Export(format) => {
                export(format, &records::tagged(context.session.history(), &self.tags))?
            }
            Command::Games(source) => records::games(self.uploads.resolve(source), context)?,
            Command::Upload(Some((name, base64))) => self.uploads.append(name, base64).map(|()| ok([]))?,
            Command::Upload(None) => {
                self.uploads = Uploads::default();
                ok([])
            }
            Command::Tag(tag, text) => {
                self.tags.retain(|(other, _)| *other != tag);
                self.tags.push((tag, text.to_owned()));
                ok([])
            }
            Command::History => records::history(context.session.history()),
            Command::Review { level } => review::review(level, context)?,
            Command::Bench => run_bench(context)?,
            Command::Board => ok([diagram(context.session.history())]),
            Command::Legal => vec![reply::legal(&position)],
            Command::Status => vec![reply::status(&position)],
            Command::Id => vec![format!("ok name {NAME} version {VERSION} protocol {PROTOCOL_VERSION}")],
            Command::IsReady => vec![READY.to_owned()],
            Command::Help(topic) => ok([topic.map_or_else(help::overview, help::Topic::explain)]),
        };
        if is_another_game {
            self.tags.clear();
        }
        context.say(reply.join("\n"));
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, _: &str, fault: &Fault, context: &mut Context) {
        context.say(format_args!("error {fault}"));
    }
}

fn ok(data: impl IntoIterator<Item = String>) -> Lines {
    data.into_iter().chain(["ok".to_owned()]).collect()
}

fn search_after_end(line: &str) -> Fault {
    let name = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    Code::GameOver.fault(format_args!("{name} comes after the end of the game; use new, position or undo"))
}

/// Makes `history` and then `moves` the game, unless one of the moves is refused.
fn play(mut history: History, moves: &[Move], context: &mut Context) -> Result<Lines, Fault> {
    let mut data = Vec::new();
    for &next in moves {
        if next != Move::Pass && history.position().must_pass() {
            data.push(format!("pass {}", history.position().turn()));
        }
        history.play(next)?;
    }
    data.extend(reply::result(history.position()));
    context.session.set_history(history);
    Ok(ok(data))
}

fn load_game(source: Source, number: usize, context: &mut Context) -> Result<Lines, Fault> {
    let (record, warnings) = load(source, number, context)?;
    context.session.set_history(record.into_history());
    let result = reply::result(&context.position());
    let warnings = warnings.iter().map(|warning| format!("warning {}", printable(&warning.to_string())));
    Ok(ok(warnings.chain(result)))
}

fn export(format: Format, record: &Record) -> Result<Lines, Fault> {
    let text = format.write(record).map_err(|fault| Code::Unsupported.fault(fault))?;
    Ok(ok(text.trim_end().split('\n').map(|line| format!("record {line}").trim_end().to_owned())))
}

fn undo(squares: usize, session: &mut Session) -> Result<Lines, Fault> {
    if session.undo(squares) {
        return Ok(ok([]));
    }
    Err(Code::CannotUndo.fault(match session.history().squares_played() {
        0 => "no move has been played".to_owned(),
        played => format!("{squares} is more moves than have been played; use at most {played}"),
    }))
}

fn redo(squares: usize, session: &mut Session) -> Result<Lines, Fault> {
    let kept = session.history().plies().len();
    if !session.redo(squares) {
        return Err(Code::CannotRedo.fault(match session.squares_undone() {
            0 => "no move has been taken back since the last one was played".to_owned(),
            undone => format!("{squares} is more moves than have been taken back; use at most {undone}"),
        }));
    }
    let passes = session.history().plies()[kept..].iter().filter(|ply| ply.played == Move::Pass);
    Ok(ok(passes.map(|ply| format!("pass {}", ply.before.turn())).chain(reply::result(session.position()))))
}

fn go(limits: &Limits, play: bool, context: &mut Context) -> Result<Lines, Fault> {
    let choose = if context.flags.keeps_level { Context::choose_for_opponent } else { Context::choose };
    let best = choose(context, limits, &mut reply::info)?;
    if play {
        context.session.play(&[best])?;
    }
    Ok(reply::result(&context.position()).into_iter().chain([format!("bestmove {best}")]).collect())
}

/// With `only` and no `count`, every move that it names is ranked.
fn hint(
    count: Option<usize>,
    only: Option<Vec<Move>>,
    limits: &Limits,
    context: &mut Context,
) -> Result<Lines, Fault> {
    let position = context.position();
    let count = count.or(only.as_ref().map(Vec::len)).unwrap_or(1).min(position.legal_moves().count());
    let moves = only.unwrap_or_else(|| position.legal_moves().collect());
    // Checked ahead of the search, so that an infinite one is refused without waiting for `stop`.
    moves.iter().try_for_each(|&next| position.play(next).map(drop))?;
    let report = context.analyse(limits, &mut reply::info, |session, cancel, progress| {
        session.rank_among(&moves, count, limits, cancel, progress)
    })?;
    Ok(ok(report.lines.iter().map(|line| reply::hint(line, report.depth))))
}

fn solve(outcome_only: bool, limits: &Limits, context: &mut Context) -> Result<Lines, Fault> {
    let solve = if outcome_only { Session::solve_outcome } else { Session::solve };
    let report = context.analyse(limits, &mut reply::info, |session, cancel, progress| {
        solve(session, limits, cancel, progress)
    })?;
    Ok(vec![reply::solution(report.best())])
}

fn count_lines(plies: u32, context: &mut Context) -> Result<Lines, Fault> {
    match context.interruptibly(false, |session, cancel, _| perft(session.position(), plies, cancel)) {
        (Some(count), false) => Ok(vec![format!("ok {count}")]),
        _ => Err(Code::Stopped.fault(format_args!("perft {plies} was stopped, and has no count"))),
    }
}

fn run_bench(context: &mut Context) -> Result<Lines, Fault> {
    let cpu = Cpu::detect();
    match context.interruptibly(false, |_, cancel, _| bench::run(cpu, cancel)) {
        ((nodes, elapsed), false) => {
            Ok(vec![format!("ok kernel {} nodes {nodes} time {}", cpu.name(), elapsed.as_millis())])
        }
        _ => Err(Code::Stopped.fault("bench was stopped, and has no count")),
    }
}
