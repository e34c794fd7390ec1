//! The time that a move loses between the engine and whoever keeps its clock.

use std::time::Duration;

use crate::game::Position;
use crate::support::Clock;

/// Clocks come in whole milliseconds, so two readings may disagree by this much with no cause.
const ROUNDING: Duration = Duration::from_millis(2);

/// What a side's clock would show next if no time were lost.
#[derive(Clone, Copy, Debug)]
struct Forecast {
    empties: usize,
    remaining: Duration,
}

/// The most that a move may be delayed, and how much moves really are.
///
/// Keeping the whole allowance back for every move would leave nothing of a short clock. So the
/// delay is read off the clock, as what a move was charged beyond its thinking.
#[derive(Clone, Debug)]
pub(crate) struct Lag {
    pub(crate) allowance: Duration,
    measured: Option<Duration>,
    forecasts: [Option<Forecast>; 2],
}

impl Lag {
    pub(crate) fn new(allowance: Duration) -> Self {
        Self { allowance, measured: None, forecasts: [None; 2] }
    }

    /// The delay of recent moves, up to the allowance, if their clocks have shown it.
    pub(crate) fn measured(&self) -> Option<Duration> {
        self.measured
    }

    /// Compares the clock at the start of a move with the forecast from that side's last one.
    pub(crate) fn read(&mut self, position: &Position, clock: Clock) {
        let empties = position.empty_squares().len();
        let is_previous = |forecast: &Forecast| (empties + 1..=empties + 2).contains(&forecast.empties);
        let Some(forecast) = self.forecasts[position.turn() as usize].take().filter(is_previous) else {
            return;
        };
        // A clock that has gained is too coarse to measure by, or is not being run at all.
        let is_running = clock.remaining <= forecast.remaining.saturating_add(ROUNDING);
        let delay = forecast.remaining.saturating_sub(clock.remaining).min(self.allowance);
        self.measured = is_running.then(|| (self.measured.unwrap_or(delay) + delay) / 2);
    }

    /// Notes that the move in `position`, begun with `clock`, took this much `thinking`.
    pub(crate) fn charge(&mut self, position: &Position, clock: Clock, thinking: Duration) {
        let remaining = clock.after_move(thinking).remaining;
        self.forecasts[position.turn() as usize] =
            Some(Forecast { empties: position.empty_squares().len(), remaining });
    }
}
