//! What ends a search: its limits, and a token that cancels it from another thread.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The bounds on one search, which ends at the first that it reaches. With none, the level decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many squares to look ahead, with no deeper endgame solve.
    pub depth: Option<u8>,
    /// How many positions to visit.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, which the engine divides among its remaining moves.
    pub clock: Option<Clock>,
    /// Ignore the level: search until another limit, cancellation or a proof.
    pub infinite: bool,
}

impl Limits {
    /// The depths that a user may ask for.
    pub const DEPTHS: RangeInclusive<u8> = 1..=60;

    /// A search of `depth` squares.
    pub fn depth(depth: u8) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Whether the clock takes part, so that the same search may end differently another time.
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}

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

/// Ends a search early. Clones share one flag, which is never reset: make a token per search.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the search to end. It still answers with a legal move.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called on this token or a clone of it.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
