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
        TimeLeft { time: self.period, stones: self.stones }
    }

    /// A player's time at the start of a game, unless there is no limit.
    pub(super) fn start(self) -> Option<TimeLeft> {
        let is_unlimited = self.stones == 0 && !self.period.is_zero();
        if self.main.is_zero() || is_unlimited {
            self.has_overtime().then(|| self.fresh_period())
        } else {
            Some(TimeLeft { time: self.main, stones: 0 })
        }
    }
}

/// One player's time, and the moves that it must last: zero while it is still main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeLeft {
    time: Duration,
    stones: u32,
}

impl TimeLeft {
    /// The time that a `time_left` command can be trusted for. Whole seconds say next to nothing
    /// about the last of them, so there the engine's `own` count stands, unless it is plainly wrong.
    pub(super) fn reported(time: Duration, stones: u32, own: Option<Self>) -> Self {
        match own {
            _ if time.subsec_nanos() != 0 => Self { time, stones },
            Some(own) if time <= SECOND && own.stones == stones && own.time < time + SECOND => own,
            _ => Self { time: time.saturating_sub(ROUNDING), stones },
        }
    }

    /// The clock for a search, by a player who has about `moves_left` moves to make.
    pub(super) fn clock(self, control: TimeControl, moves_left: u32) -> Clock {
        let (remaining, moves_to_go) = match self.stones {
            // Running out of main time costs nothing when a period follows it.
            0 if control.has_overtime() => {
                (self.time / moves_left + control.period / control.stones, Some(1))
            }
            0 => (self.time, None),
            stones => (self.time, Some(stones.min(moves_left))),
        };
        Clock { remaining, increment: Duration::ZERO, moves_to_go }
    }

    /// The time after a move that took `used`.
    pub(super) fn after_move(self, control: TimeControl, used: Duration) -> Self {
        match self.stones {
            0 if control.has_overtime() && used >= self.time => {
                control.fresh_period().after_move(control, used - self.time)
            }
            1 if control.has_overtime() => control.fresh_period(),
            stones => Self { time: self.time.saturating_sub(used), stones: stones.saturating_sub(1) },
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
        TimeLeft { time: Duration::from_secs(seconds), stones }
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
            let own = own.map(|own| TimeLeft { time: Duration::from_millis(own), stones: 0 });
            TimeLeft::reported(Duration::from_millis(reported), 0, own).time.as_millis()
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
