//! The NBoard protocol, version 2. The window owns the game: `go` only names a move.

mod command;
mod reply;

use std::ops::ControlFlow;
use std::time::Duration;

use command::Command;

use super::context::Context;
use super::fault::{Code, Fault};
use super::interpreter::{Grammar, Interpreter, NAME, Role};
use crate::analysis::analyze_with;
use crate::game::{Game, Move, Position, Side};
use crate::player::{LearningError, Storage, Strategy};
use crate::record::ggf;
use crate::search::Limits;
use crate::support::{Clock, Instant};

/// A search of depth N solves from 2N empty squares, but no earlier than this: about a second's work.
const EARLIEST_SOLVE_EMPTIES: u8 = 22;

/// What NBoard has set beyond the session.
#[derive(Default)]
struct NBoard {
    depth: Option<u8>,
    /// Black's clock and White's. Only their starting times are sent, so moves are charged here.
    clocks: [Option<Clock>; 2],
}

pub(super) const GRAMMAR: Grammar = Grammar {
    name: "nboard",
    interpreter: || Box::<NBoard>::default(),
    is_opened_by: |line, game| matches!(command::parse(line, game), Ok(Command::Hello)),
    role: |line| matches!(command::parse(line, Game::Othello), Ok(Command::Ping(_))).then_some(Role::Stop),
};

impl Interpreter for NBoard {
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault> {
        match command::parse(line, context.game())? {
            Command::Hello => context.say(format_args!("set myname {NAME}")),
            Command::SetDepth(depth) => self.depth = Some(depth),
            Command::SetGame(text) => self.set_game(text, context)?,
            Command::SetContempt(discs) => context.session.player_mut().set_contempt(discs),
            Command::Learn => learn(context),
            Command::Move { played, time } => self.play(played, time, context)?,
            Command::Hint(count) => self.hint(count, context)?,
            Command::Go => self.go(context)?,
            Command::Analyze => self.analyze(context),
            Command::Ping(number) => context.say(format_args!("pong {number}")),
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, _: &str, fault: &Fault, context: &mut Context) {
        // The specification has an engine ignore the commands that it does not know.
        if fault.code != Code::UnknownCommand {
            context.say(format_args!("status error {fault}"));
        }
    }
}

/// The window waits for `learned` whatever happens, and a `ping` behind it must not lose the game.
fn learn(context: &mut Context) {
    let game = context.session.history().clone();
    let storage = if context.flags.is_replay { Storage::Memory } else { Storage::File };
    let Err(cause) = context.session.player_mut().learn(&game, storage) else {
        return context.say("learned");
    };
    let fault = Code::BadFile.fault(&cause);
    // The protocol lets an engine decline to learn, so that is no refusal.
    if !matches!(cause, LearningError::NoFile | LearningError::NotOthello) {
        context.say(format_args!("status error {fault}"));
    }
    // `learned` clears the window's status line.
    context.say(format_args!("learned\nstatus Not learned: {}", fault.text));
}

impl NBoard {
    fn set_game(&mut self, text: &str, context: &mut Context) -> Result<(), Fault> {
        let record = ggf::parse(text).map_err(|fault| Code::BadRecord.fault(fault))?;
        context.strategy().check(record.game())?;
        self.clocks = [Side::X, Side::O].map(|side| record.clock(side));
        for (index, ply) in record.history().plies().iter().enumerate() {
            self.charge(ply.before.turn(), record.move_time(index).unwrap_or_default());
        }
        context.session.set_history(record.into_history());
        Ok(())
    }

    fn play(&mut self, played: Move, time: Duration, context: &mut Context) -> Result<(), Fault> {
        // The pass that `go` answers after the end comes back like any other move.
        if played != Move::Pass || !context.position().is_over() {
            context.session.play(&[played])?;
            self.charge(!context.position().turn(), time);
        }
        Ok(())
    }

    fn charge(&mut self, side: Side, time: Duration) {
        if let Some(clock) = &mut self.clocks[side as usize] {
            *clock = clock.after_move(time);
        }
    }

    /// The depth that was set, or the whole endgame when that is near.
    fn depth_limit(&self, position: &Position) -> Limits {
        let empties = position.empty_squares().len() as u8;
        let extend = |depth: u8| {
            if empties <= (2 * depth).min(EARLIEST_SOLVE_EMPTIES) { depth.max(empties) } else { depth }
        };
        Limits { depth: self.depth.map(extend), ..Limits::default() }
    }

    fn go(&self, context: &mut Context) -> Result<(), Fault> {
        let (position, started) = (context.position(), Instant::now());
        // NBoard always sets a depth, so it gives way to a strategy or a level that the user named.
        let is_full_strength = context.strategy() == Strategy::Expert && !context.flags.level_is_chosen;
        let depth = self.depth_limit(&position).depth.filter(|_| is_full_strength);
        let limits =
            Limits { depth, clock: self.clocks[position.turn() as usize], ..Limits::default() }.keep_book();
        let mut lines = Vec::new();
        let best = if position.is_over() {
            Move::Pass
        } else {
            context.choose_for_opponent(&limits, &mut |report| {
                lines.clone_from(&report.lines);
                reply::thinking(report)
            })?
        };
        let score = lines.iter().find(|line| line.first_move() == best).map(|line| line.score);
        context.say(reply::decision(best, score, started.elapsed()));
        Ok(())
    }

    fn hint(&self, count: usize, context: &mut Context) -> Result<(), Fault> {
        let position = context.position();
        if !position.is_over() {
            let (count, limits) = (count.min(position.legal_moves().count()), self.depth_limit(&position));
            let from_book = context.session.player().book_moves(&position).map(|mut report| {
                report.lines.truncate(count);
                reply::hints(&report)
            });
            context.say("status Thinking");
            from_book.iter().for_each(|hints| context.say(hints));
            let report = context.analyse(&limits, &mut reply::thinking, |session, cancel, progress| {
                session.rank(count, &limits, cancel, progress)
            })?;
            context.say(reply::thinking(&report));
            // The window shows the last value that it was given for each move.
            from_book.iter().for_each(|hints| context.say(hints));
        }
        context.say("status");
        Ok(())
    }

    fn analyze(&self, context: &mut Context) {
        let history = context.session.history().clone();
        let limits = Limits { depth: self.depth, ..Limits::default() };
        context.say("status Analysing");
        let ((), interrupted) = context.interruptibly(false, |session, cancel, link| {
            let mut tell = |plies, for_black| link.send(&reply::analysis(plies, for_black));
            let plies = history.plies().len();
            let analysis = analyze_with(
                session.player_mut(),
                &history,
                &|position| self.depth_limit(position),
                cancel,
                &mut |review| {
                    if review.ply + 1 == plies {
                        tell(plies, review.after);
                    }
                    tell(review.ply, review.before);
                },
            );
            if let Some(analysis) = analysis.filter(|_| plies == 0) {
                tell(0, analysis.last_value);
            }
        });
        context.settle(Strategy::Expert, &limits, interrupted);
        context.say("status");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::History;

    #[test]
    fn a_depth_becomes_a_solve_near_the_end() {
        let mut history = History::new(Game::Othello);
        while history.position().empty_squares().len() > 16 {
            history.play(history.position().legal_moves().next().unwrap()).unwrap();
        }
        let depth =
            |depth| NBoard { depth: Some(depth), clocks: [None; 2] }.depth_limit(history.position()).depth;
        assert_eq!([7, 8, 30].map(depth), [Some(7), Some(16), Some(30)]);
    }

    #[test]
    fn a_move_costs_its_time_and_earns_the_increment() {
        let seconds = Duration::from_secs;
        let mut nboard = NBoard { depth: None, clocks: [Some(Clock::new(seconds(60), seconds(2))), None] };
        nboard.charge(Side::X, seconds(15));
        nboard.charge(Side::O, seconds(15));
        assert_eq!(nboard.clocks, [Some(Clock::new(seconds(47), seconds(2))), None]);
    }
}
