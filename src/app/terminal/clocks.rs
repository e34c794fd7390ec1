//! The two players' clocks.

use std::time::Duration;

use crate::game::Side;
use crate::support::Clock;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clocks {
    start: Clock,
    sides: [Clock; 2],
    /// The side whose time ran out, which stops both clocks.
    pub(super) flagged: Option<Side>,
}

impl Clocks {
    pub(crate) fn new(start: Clock) -> Self {
        Self { start, sides: [start; 2], flagged: None }
    }

    pub(super) fn reset(&mut self) {
        *self = Self::new(self.start);
    }

    /// The clock of `side`, while the clocks run.
    pub(super) fn running(&self, side: Side) -> Option<Clock> {
        self.flagged.is_none().then_some(self.sides[side as usize])
    }

    /// Charges `side` for some time, and says whether that was its last.
    pub(super) fn charge(&mut self, side: Side, time: Duration) -> bool {
        let Some(clock) = self.running(side) else { return false };
        self.sides[side as usize] = clock.after_running(time);
        self.flagged = (time >= clock.remaining).then_some(side);
        self.flagged.is_some()
    }

    pub(super) fn note_move(&mut self, side: Side) {
        if let Some(clock) = self.running(side) {
            self.sides[side as usize] = clock.after_move(Duration::ZERO);
        }
    }

    /// `4:59`. It rounds up, so that it shows zero only when the time is out.
    pub(super) fn face(&self, side: Side) -> String {
        let seconds = self.sides[side as usize].remaining.as_millis().div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}
