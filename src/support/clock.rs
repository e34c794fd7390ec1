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
}
