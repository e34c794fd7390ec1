//! GTP's Canadian clock: main time, and then periods that each hold a number of moves.
//!
//! The engine runs the clock itself, because some clients never send `time_left`.

use std::time::Duration;

use crate::support::Clock;

/// Clients round `time_left` to whole seconds, some of them upwards.
const ROUNDING: Duration = Duration::from_millis(500);
const SECOND: Duration = Duration::from_secs(1);

/// The arguments of `time_settings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TimeControl {
    pub(super) main: Duration,
    pub(super) period: Duration,
    pub(super) stones: u32,
}

impl TimeControl {
    fn has_overtime(self) -> bool {
        self.stones > 0 && !self.period.is_zero()
    }

    fn fresh_period(self) -> TimeLeft {
        TimeLeft::new(self.period, self.stones)
    }

    /// A player's time at the start of a game, unless there is no limit.
    pub(super) fn start(self) -> Option<TimeLeft> {
        let is_unlimited = self.stones == 0 && !self.period.is_zero();
        if self.main.is_zero() || is_unlimited {
            self.has_overtime().then(|| self.fresh_period())
        } else {
            Some(TimeLeft::new(self.main, 0))
        }
    }
}

/// One player's clock. It has no moves to go while it is still in main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeLeft(Clock);

impl TimeLeft {
    fn new(time: Duration, stones: u32) -> Self {
        Self(Clock {
            remaining: time,
            increment: Duration::ZERO,
            moves_to_go: (stones > 0).then_some(stones),
        })
    }

    /// The time that a `time_left` command can be trusted for. Whole seconds say next to nothing
    /// about the last of them, so there the engine's `own` count stands, unless it is plainly wrong.
    pub(super) fn reported(time: Duration, stones: u32, own: Option<Self>) -> Self {
        let agrees = |own: Clock| own.moves_to_go.unwrap_or(0) == stones && own.remaining < time + SECOND;
        match own {
            _ if time.subsec_nanos() != 0 => Self::new(time, stones),
            Some(own) if time <= SECOND && agrees(own.0) => own,
            _ => Self::new(time.saturating_sub(ROUNDING), stones),
        }
    }

    /// The clock for a search, by a player who has about `moves_left` moves to make.
    pub(super) fn clock(self, control: TimeControl, moves_left: u32) -> Clock {
        match self.0.moves_to_go {
            // Running out of main time costs nothing when a period follows it.
            None if control.has_overtime() => {
                Self::new(self.0.remaining / moves_left + control.period / control.stones, 1).0
            }
            stones => Clock { moves_to_go: stones.map(|stones| stones.min(moves_left)), ..self.0 },
        }
    }

    /// The time after a move that took `used`.
    pub(super) fn after_move(self, control: TimeControl, used: Duration) -> Self {
        match self.0.moves_to_go {
            None if control.has_overtime() && used >= self.0.remaining => {
                control.fresh_period().after_move(control, used - self.0.remaining)
            }
            Some(1) if control.has_overtime() => control.fresh_period(),
            _ => Self(self.0.after_move(used)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(main: u64, period: u64, stones: u32) -> TimeControl {
        TimeControl { main: Duration::from_secs(main), period: Duration::from_secs(period), stones }
    }

    fn left(seconds: u64, stones: u32) -> TimeLeft {
        TimeLeft::new(Duration::from_secs(seconds), stones)
    }

    #[test]
    fn the_settings_give_the_starting_time() {
        assert_eq!(control(300, 0, 0).start(), Some(left(300, 0)));
        assert_eq!(control(0, 10, 1).start(), Some(left(10, 1)));
        for unlimited in [control(0, 1, 0), control(60, 2, 0), control(0, 0, 0)] {
            assert_eq!(unlimited.start(), None);
        }
    }

    #[test]
    fn the_last_second_is_counted_by_the_engine_and_a_fraction_is_exact() {
        let trusted = |reported, own: Option<u64>| {
            let own = own.map(|own| TimeLeft::new(Duration::from_millis(own), 0));
            TimeLeft::reported(Duration::from_millis(reported), 0, own).0.remaining.as_millis()
        };
        assert_eq!(
            [trusted(0, Some(900)), trusted(1000, Some(1000)), trusted(1000, Some(80))],
            [900, 1000, 80]
        );
        assert_eq!([trusted(0, Some(9000)), trusted(1000, None), trusted(5000, Some(80))], [0, 500, 4500]);
        assert_eq!(trusted(250, Some(900)), 250);
    }

    #[test]
    fn main_time_runs_over_into_periods_that_renew() {
        let control = control(10, 30, 2);
        let after = |time: TimeLeft, seconds| time.after_move(control, Duration::from_secs(seconds));
        assert_eq!(after(left(10, 0), 4), left(6, 0));
        assert_eq!(after(left(6, 0), 11), left(25, 1));
        assert_eq!(after(left(25, 1), 20), left(30, 2));
    }

    #[test]
    fn a_move_in_main_time_may_also_use_its_share_of_a_period() {
        let clock = left(60, 0).clock(control(60, 30, 10), 20);
        assert_eq!((clock.remaining, clock.moves_to_go), (Duration::from_secs(6), Some(1)));
        assert_eq!(
            left(60, 0).clock(control(60, 0, 0), 20),
            Clock::new(Duration::from_secs(60), Duration::ZERO)
        );
    }
}
