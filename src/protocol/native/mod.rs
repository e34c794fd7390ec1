//! The native protocol: each command gets any number of data lines and then one closing line.

mod coach;
mod command;
mod explore;
mod finding;
mod help;
mod records;
mod reply;
mod review;
mod tree;

use std::ops::ControlFlow;

use command::Command;
use explore::Collection;
use reply::{Answer, ok};
use review::Reviewer;

use super::context::Context;
use super::diagram::diagram;
use super::fault::{Code, Fault};
use super::interpreter::{Grammar, Interpreter, NAME, Role, VERSION};
use super::setting;
use super::uploads::Uploads;
use super::words::is_only;
use crate::game::{Game, GameTree, Header, History, Move, Position, perft};
use crate::player::balanced;
use crate::player::settings::Setting;
use crate::protocol::Session;
use crate::search::kernel::Cpu;
use crate::search::{Limits, bench};

/// Raised only if a command or a reply has to change its meaning.
const PROTOCOL_VERSION: u32 = 1;

#[derive(Default)]
struct Native {
    uploads: Uploads,
    /// What `tag` has said of the current game. A plain `export` has these, and not a loaded game's own.
    tags: Header,
    reviewer: Reviewer,
    collection: Collection,
}

const READY: &str = "readyok";

pub(super) const GRAMMAR: Grammar = Grammar {
    name: "native",
    interpreter: || Box::<Native>::default(),
    is_opened_by: |line, game| !command::parse(line, game).is_err_and(|fault| fault.is_malformed()),
    role: |line| {
        is_only("stop", line).then_some(Role::Stop).or(is_only("isready", line).then_some(Role::Probe(READY)))
    },
};

impl Interpreter for Native {
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault> {
        let position = context.position();
        let command = command::parse(line, position.game())?;
        let is_another_game = matches!(
            command,
            Command::New(_) | Command::NewBalanced | Command::Position { .. } | Command::Load { .. }
        );
        let outdates_reviews = match &command {
            Command::Set(change) => ["weights", "hash", "threads"].contains(&change.setting.name),
            command => matches!(command, Command::New(_) | Command::NewBalanced),
        };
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
            Command::NewBalanced => {
                context.new_game(Game::Othello);
                let tree = balanced::game(context.session.player_mut().random_stream());
                context.session.set_tree(tree);
                ok([])
            }
            Command::Position { start, moves } => set_position(start, &moves, context.session)?,
            Command::Move(moves) => {
                let answer = check_moves(position, &moves)?;
                play(&moves, context.session)?.into_iter().chain(answer).collect()
            }
            Command::Try(moves) => try_moves(&moves, context.session)?,
            Command::Tree { is_full } => tree::show(context.session, is_full),
            Command::Goto(number) => {
                context.session.go_to(tree::find(context.session, number)?);
                ok([])
            }
            Command::Promote => {
                context.session.promote();
                ok([])
            }
            Command::Prune if context.session.prune() => ok([]),
            Command::Prune => return Err(Code::NoNode.fault("the start of the game has no move to prune")),
            Command::Edit(edit) => edit.apply(context.session).map(|()| ok([]))?,
            Command::Inspect => ok(reply::features(&position)),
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
            Command::Options => ok(Setting::ALL
                .iter()
                .map(|setting| reply::option(setting, context.session.player(), position.game()))),
            Command::Load { source, number } => {
                records::load_game(self.uploads.resolve(source), number, context)?
            }
            Command::Export(format) => records::export_line(format, context.session.history(), &self.tags)?,
            Command::ExportTree(format) => {
                records::export_tree(format, &context.session.tree().clone().into())?
            }
            Command::Games(source) => records::games(self.uploads.resolve(source), context)?,
            Command::Upload(Some((name, base64))) => self.uploads.append(name, base64).map(|()| ok([]))?,
            Command::Upload(None) => {
                self.uploads = Uploads::default();
                ok([])
            }
            Command::Tag(tag, text) => {
                self.tags.set_tag(tag, text);
                context.session.header_mut().set_tag(tag, text);
                ok([])
            }
            Command::History => records::history(context.session.history()),
            Command::Review { effort, to, explains, part } => {
                self.reviewer.review(effort, to, explains, part, context)?
            }
            Command::Explain(played, limits) => coach::explain(played, &limits, context)?,
            Command::Puzzle { empties, seed } => coach::puzzle(empties, seed, context)?,
            Command::Grade => coach::grade(context)?,
            Command::Levels => coach::levels(),
            Command::Openings => coach::openings(),
            Command::Collect(Some(source)) => {
                self.collection.collect(self.uploads.resolve(source), context)?
            }
            Command::Collect(None) => {
                self.collection = Collection::default();
                vec!["ok 0".to_owned()]
            }
            Command::Explore(question) => self.collection.explore(position, &question),
            Command::Diagram(moves) => records::diagram(moves, context.session)?,
            Command::Bench => run_bench(context)?,
            Command::Board => ok([diagram(context.session.history())]),
            Command::Legal => vec![reply::legal(&position)],
            Command::Status => vec![reply::status(&position)],
            Command::Id => vec![format!("ok name {NAME} version {VERSION} protocol {PROTOCOL_VERSION}")],
            Command::IsReady => vec![READY.to_owned()],
            Command::Help(topic) => ok([topic.map_or_else(help::overview, help::Topic::explain)]),
        };
        if is_another_game {
            self.tags = Header::default();
        }
        if outdates_reviews {
            self.reviewer = Reviewer::default();
        }
        context.say(reply.join("\n"));
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, _: &str, fault: &Fault, context: &mut Context) {
        context.say(format_args!("error {fault}"));
    }
}

fn search_after_end(line: &str) -> Fault {
    let name = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    Code::GameOver.fault(format_args!("{name} comes after the end of the game; use new, position or undo"))
}

/// The reply to playing `moves` after `position`, unless one of them is refused.
fn check_moves(position: Position, moves: &[Move]) -> Result<Answer, Fault> {
    let (mut line, mut data) = (History::from_position(position), Vec::new());
    for &next in moves {
        if next != Move::Pass && line.position().must_pass() {
            data.push(format!("pass {}", line.position().turn()));
        }
        line.play(next)?;
    }
    Ok(ok(data.into_iter().chain(reply::result(line.position()))))
}

fn set_position(start: Position, moves: &[Move], session: &mut Session) -> Result<Answer, Fault> {
    let mut history = History::from_position(start);
    history.play_all(moves)?;
    session.set_history(history);
    check_moves(start, moves)
}

/// Plays `moves` in the game, and gives a warning if that cost the tree any variations.
fn play(moves: &[Move], session: &mut Session) -> Result<Option<String>, Fault> {
    let nodes = session.tree().node_count();
    session.play(moves)?;
    let warning =
        || "warning the tree was full, so variations with no annotation were dropped, and IDs changed".into();
    Ok((session.tree().node_count() < nodes).then(warning))
}

fn try_moves(moves: &[Move], session: &mut Session) -> Result<Answer, Fault> {
    let answer = check_moves(*session.position(), moves)?;
    let tree = session.tree();
    if tree.node_count() + tree.count_new(session.current(), moves)? > GameTree::MAX_NODES {
        return Err(
            Code::TooLong.fault(format_args!("a tree may hold {} nodes; prune some", GameTree::MAX_NODES))
        );
    }
    session.try_moves(moves)?;
    Ok(answer)
}

fn undo(squares: usize, session: &mut Session) -> Result<Answer, Fault> {
    if session.undo(squares) {
        return Ok(ok([]));
    }
    Err(Code::CannotUndo.fault(match session.history().squares_played() {
        0 => "no move has been played".to_owned(),
        played => format!("{squares} is more moves than have been played; use at most {played}"),
    }))
}

fn redo(squares: usize, session: &mut Session) -> Result<Answer, Fault> {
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

fn go(limits: &Limits, plays: bool, context: &mut Context) -> Result<Answer, Fault> {
    let choose = if context.flags.keeps_level { Context::choose_for_opponent } else { Context::choose };
    let best = choose(context, limits, &mut reply::info)?;
    let warning = if plays { play(&[best], context.session)? } else { None };
    Ok(warning
        .into_iter()
        .chain(reply::result(&context.position()))
        .chain([format!("bestmove {best}")])
        .collect())
}

/// With `only` and no `count`, every move that it names is ranked.
fn hint(
    count: Option<usize>,
    only: Option<Vec<Move>>,
    limits: &Limits,
    context: &mut Context,
) -> Result<Answer, Fault> {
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

fn solve(outcome_only: bool, limits: &Limits, context: &mut Context) -> Result<Answer, Fault> {
    let solve = if outcome_only { Session::solve_outcome } else { Session::solve };
    let report = context.analyse(limits, &mut reply::info, |session, cancel, progress| {
        solve(session, limits, cancel, progress)
    })?;
    Ok(vec![reply::solution(report.best())])
}

fn count_lines(plies: u32, context: &mut Context) -> Result<Answer, Fault> {
    match context.interruptibly(false, |session, cancel, _| perft(session.position(), plies, cancel)) {
        (Some(count), false) => Ok(vec![format!("ok {count}")]),
        _ => Err(Code::Stopped.fault(format_args!("perft {plies} was stopped, and has no count"))),
    }
}

fn run_bench(context: &mut Context) -> Result<Answer, Fault> {
    let cpu = Cpu::detect();
    match context.interruptibly(false, |_, cancel, _| bench::run(cpu, cancel)) {
        ((nodes, elapsed), false) => {
            Ok(vec![format!("ok kernel {} nodes {nodes} time {}", cpu.name(), elapsed.as_millis())])
        }
        _ => Err(Code::Stopped.fault("bench was stopped, and has no count")),
    }
}
