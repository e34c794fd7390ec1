//! The two players' clocks.

use std::time::Duration;

use crate::game::{GameTree, Side};
use crate::support::Clock;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    start: Clock,
    sides: [Clock; 2],
    /// How long the mover has been thinking.
    thought: Duration,
    /// A flag has fallen, which stops both clocks.
    is_flagged: bool,
}

impl Clocks {
    pub(super) fn new(start: Clock) -> Self {
        Self { start, sides: [start; 2], thought: Duration::ZERO, is_flagged: false }
    }

    pub(super) fn reset(&mut self) {
        *self = Self::new(self.start);
    }

    /// The clock of `side`, while the clocks run.
    pub(super) fn running(&self, side: Side) -> Option<Clock> {
        (!self.is_flagged).then_some(self.sides[side as usize])
    }

    /// Charges `side` for some time, and says whether that was its last.
    pub(super) fn charge(&mut self, side: Side, time: Duration) -> bool {
        let Some(clock) = self.running(side) else { return false };
        self.sides[side as usize] = clock.after_running(time);
        (self.thought, self.is_flagged) = (self.thought + time, time >= clock.remaining);
        self.is_flagged
    }

    /// Presses the clock after the last move of the main line, and writes its times in the tree.
    pub(super) fn note_move(&mut self, side: Side, tree: &mut GameTree) {
        let Some(clock) = self.running(side) else { return };
        self.sides[side as usize] = clock.after_move(Duration::ZERO);
        let said = tree.annotation_mut(tree.end());
        (said.time, said.time_left) =
            (Some(std::mem::take(&mut self.thought)), Some(self.sides[side as usize].remaining));
        self.note_control(tree);
    }

    /// Writes the starting clocks in the tree, unless it came from a file with its own.
    pub(super) fn note_control(&self, tree: &mut GameTree) {
        for side in [Side::X, Side::O] {
            tree.header.set_clock(side, tree.header.clock(side).or(Some(self.start)));
        }
    }

    /// `4:59`. It rounds up, so that it shows zero only when the time is out.
    pub(super) fn face(&self, side: Side) -> String {
        let seconds = self.sides[side as usize].remaining.as_millis().div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}
