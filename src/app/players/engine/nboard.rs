//! A controller of the NBoard protocol.
//!
//! Nothing is sent during a search, since any input ends one early.

use std::time::Duration;

use super::controller::{Controller, split_word};
use super::process::Process;
use crate::app::players::ending::Failure;
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::MoveRequest;
use crate::game::{Game, Move, Side};
use crate::record::{Record, ggf};
use crate::search::Limits;
use crate::support::Clock;

#[derive(Default)]
pub(super) struct NBoard {
    pings: u32,
    /// As the engine last gave it, in lower case.
    name: String,
    /// How many of this game's plies the engine has been told, once it has been sent the game.
    plies_known: Option<usize>,
}

impl NBoard {
    fn synchronize(&mut self, process: &mut Process) -> Result<(), Failure> {
        self.pings = self.pings % 1_000_000 + 1;
        let number = self.pings.to_string();
        process.send(&format!("ping {number}"));
        process.receive_until(|line| {
            if let Some(name) = line.strip_prefix("set myname ") {
                self.name = name.to_lowercase();
            }
            (split_word(line) == ("pong".into(), &number)).then_some(())
        })
    }
}

impl Controller for NBoard {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, _: Game) -> Result<(), Failure> {
        process.send("nboard 2");
        process.send(&format!("set depth {}", spec.at_start().depth.unwrap_or(*Limits::DEPTHS.end())));
        spec.init.iter().for_each(|line| process.send(line));
        self.synchronize(process)
    }

    fn caveat(&self, limits: &Limits) -> Option<&'static str> {
        let clock = limits.clock?;
        if ["ntest", "edax"].iter().any(|name| self.name.starts_with(name)) {
            Some("NTest and Edax ignore the time that NBoard gives them; set a depth that fits the clock")
        } else if clock.increment.subsec_nanos() != 0 {
            Some("NBoard counts whole seconds, so the engine cannot count on all of inc in advance")
        } else {
            None
        }
    }

    fn start_game(&mut self, _: &mut Process, _: Game, _: u64) -> Result<(), Failure> {
        self.plies_known = None;
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<(), Failure> {
        match (request.limits.clock, self.plies_known) {
            (Some(own), _) => process.send(&format!("set game {}", ggf::write(&timed_game(request, own)))),
            (None, None) => {
                process.send(&format!("set game {}", ggf::write(&request.sheet.to_history().into())))
            }
            (None, Some(known)) => {
                request.sheet.moves()[known..].iter().for_each(|&played| process.send(&move_command(played)));
            }
        }
        self.plies_known = Some(request.sheet.moves().len());
        self.synchronize(process)
    }

    fn search(&mut self, process: &mut Process, _: &MoveRequest<'_>) -> Result<String, Failure> {
        go(process)
    }
}

pub(crate) fn move_command(played: Move) -> String {
    let name = if played == Move::Pass { "PA".into() } else { played.to_string() };
    format!("move {}", name.to_uppercase())
}

/// The word in which the engine gives its move.
pub(crate) fn go(process: &mut Process) -> Result<String, Failure> {
    process.send("go");
    // A score and a time may follow the move, after slashes.
    process.receive_until(|line| Some(split_word(line.strip_prefix("===")?.split('/').next()?).0))
}

/// The game so far, with the clocks as they now stand. GGF has only starting clocks in whole seconds,
/// so each is rounded up and the side's first move takes the excess. Every move uses up its increment.
fn timed_game(request: &MoveRequest<'_>, own: Clock) -> Record {
    let mut record = Record::from(request.sheet.to_history());
    let first = record.history().start().turn();
    let nodes = record.tree().line(record.tree().end());
    for side in [Side::X, Side::O] {
        let clock = request.opponent_clock.filter(|_| side != request.sheet.position().turn()).unwrap_or(own);
        let start = Duration::from_secs_f64(clock.remaining.as_secs_f64().ceil().max(1.0));
        let increment = Duration::from_secs(clock.increment.as_secs());
        record.set_clock(side, Clock::new(start, increment));
        let mut excess = start - clock.remaining;
        for &node in nodes.iter().skip(usize::from(side != first)).step_by(2) {
            let time = increment + std::mem::take(&mut excess);
            record.tree_mut().annotation_mut(node).time = (!time.is_zero()).then_some(time);
        }
    }
    record
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::players::scoresheet::Scoresheet;

    #[test]
    fn the_times_of_the_moves_carry_what_whole_seconds_cannot() {
        let clock = |left, gain| Clock::new(Duration::from_millis(left), Duration::from_millis(gain));
        let sheet = Scoresheet::replay(Game::Othello, &Move::parse_list(Game::Othello, "f5d6c3").unwrap());
        let (sheet, limits) = (&sheet.unwrap(), &Limits::default());
        let request =
            MoveRequest { sheet, limits, allowance: None, opponent_clock: Some(clock(61_250, 2500)) };
        let text = ggf::write(&timed_game(&request, clock(300, 0)));
        assert!(text.contains("TB[1:02/0:02]TW[0:01]"), "{text}");
        assert!(text.ends_with("B[f5//2.75]W[d6//0.7]B[c3//2];)"), "{text}");
    }
}
