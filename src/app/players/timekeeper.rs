//! One player's clock through one game, and what it is told at each move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ending::{Ending, Failure};
use super::scoresheet::Scoresheet;
use crate::search::Limits;
use crate::support::Clock;

/// How long the referee waits, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tolerances {
    /// By how much a player may overrun its move time or its clock.
    pub(crate) margin_ms: u64,
    /// How long an engine may take over any answer that no clock limits.
    pub(crate) timeout_ms: u64,
}

impl Tolerances {
    pub(crate) fn margin(self) -> Duration {
        Duration::from_millis(self.margin_ms)
    }

    pub(crate) fn timeout(self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }
}

/// What a player is told when it is to move. It always has a square: the referee plays the passes.
pub(crate) struct MoveRequest<'a> {
    pub(crate) sheet: &'a Scoresheet,
    pub(crate) limits: &'a Limits,
    /// The time after which the mover has lost, if it is timed.
    pub(crate) allowance: Option<Duration>,
    pub(crate) opponent_clock: Option<Clock>,
}

#[derive(Clone, Copy)]
pub(crate) struct Timekeeper {
    limits: Limits,
    margin: Duration,
    /// The player's clock with the margin added, so that one margin has to last the whole game.
    lenient: Option<Clock>,
}

impl Timekeeper {
    pub(crate) fn new(limits: Limits, margin: Duration) -> Self {
        let lenient = limits.clock.map(|clock| Clock::new(clock.remaining + margin, clock.increment));
        Self { limits, margin, lenient }
    }

    /// The limits of the next search, with the clock as it now stands.
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The longest that the next move may take, unless the player is untimed.
    pub(crate) fn allowance(&self) -> Option<Duration> {
        let by_clock = self.lenient.map(|clock| clock.remaining);
        by_clock.into_iter().chain(self.limits.move_time.map(|time| time + self.margin)).min()
    }

    /// Takes a move's time off the clock, or finds that the move came too late.
    pub(crate) fn charge(&mut self, spent: Duration) -> Result<(), Failure> {
        if let Some(allowance) = self.allowance().filter(|&allowance| spent > allowance) {
            return Err(overrun(allowance));
        }
        self.lenient = self.lenient.map(|clock| clock.after_move(spent));
        self.limits.clock = self.lenient.map(|clock| clock.after_running(self.margin));
        Ok(())
    }
}

pub(crate) fn overrun(allowance: Duration) -> Failure {
    Failure::Fault(Ending::Time, format!("no move within {} ms, margin included", allowance.as_millis()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_clock_gains_its_increment_and_has_one_margin_for_the_game() {
        let limits = Limits { clock: Some(Clock::new(ms(100), ms(10))), ..Limits::default() };
        let mut keeper = Timekeeper::new(limits, ms(50));
        keeper.charge(ms(40)).unwrap();
        assert_eq!(keeper.limits().clock.unwrap().remaining, ms(70));
        keeper.charge(ms(110)).unwrap();
        assert_eq!(keeper.allowance(), Some(ms(20)));
        assert!(keeper.charge(ms(21)).is_err());
    }

    #[test]
    fn a_move_time_has_its_margin_at_every_move() {
        let mut keeper = Timekeeper::new(Limits { move_time: Some(ms(100)), ..Limits::default() }, ms(50));
        assert_eq!([150, 150, 151].map(|spent| keeper.charge(ms(spent)).is_ok()), [true, true, false]);
    }
}
