//! A player's clock.

use std::time::Duration;

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// How many moves `remaining` must last, if not the rest of the game.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that must last for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }

    /// The clock once it has run for `time`. It stops at zero.
    pub(crate) fn after_running(self, time: Duration) -> Self {
        Self { remaining: self.remaining.saturating_sub(time), ..self }
    }

    /// The clock after a move that took `time`: it gains its increment, and has one move fewer to last.
    pub(crate) fn after_move(self, time: Duration) -> Self {
        Self {
            remaining: self.after_running(time).remaining.saturating_add(self.increment),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 1).map(|moves| moves - 1),
            ..self
        }
    }
}
