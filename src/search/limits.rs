//! The limits that end a search.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::support::Clock;

/// A limit that a user gives as a number, in a command, a flag or a match's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Depth,
    Nodes,
    /// In milliseconds, as are the next two.
    MoveTime,
    Time,
    Increment,
}

impl Limit {
    /// Over eleven days, and far from any overflow.
    const LONGEST_MS: u64 = 1_000_000_000;

    pub(crate) fn range(self) -> RangeInclusive<u64> {
        match self {
            Self::Depth => (*Limits::DEPTHS.start()).into()..=(*Limits::DEPTHS.end()).into(),
            Self::Nodes => 1..=u64::MAX,
            Self::MoveTime => 1..=Self::LONGEST_MS,
            Self::Time | Self::Increment => 0..=Self::LONGEST_MS,
        }
    }

    /// What [`Limit::parse`] accepts, in words.
    pub(crate) fn expected(self) -> String {
        format!("a number from {} to {}", self.range().start(), self.range().end())
    }

    /// A number within its range.
    pub(crate) fn parse<T: TryFrom<u64>>(self, text: &str) -> Option<T> {
        text.parse().ok().filter(|number| self.range().contains(number))?.try_into().ok()
    }

    /// The nearest number within its range, for a client that cannot know the range.
    pub(crate) fn nearest(self, number: i128) -> u64 {
        number.clamp((*self.range().start()).into(), (*self.range().end()).into()) as u64
    }
}

/// The bounds on one search, which ends at the first that it reaches. With none, the level decides.
///
/// ```
/// use std::time::Duration;
///
/// let limits = banmen::Limits::depth(12).with_move_time(Duration::from_millis(500));
/// assert!(limits.is_timed());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many plies to look ahead, with no deeper endgame solve.
    pub depth: Option<u8>,
    /// How many positions to visit.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, which the engine divides among its remaining moves.
    pub clock: Option<Clock>,
    /// Ignore the level: search until another limit, cancellation or a proof.
    pub infinite: bool,
    /// Search as the level does, and let the nodes and times only cut that short.
    pub keep_level: bool,
    /// Play from the opening book even though a depth or a number of nodes is given.
    pub keep_book: bool,
}

impl Limits {
    /// The depths that a user may ask for.
    pub const DEPTHS: RangeInclusive<u8> = 1..=60;

    /// A search of `depth` plies.
    pub fn depth(depth: u8) -> Self {
        Self::default().with_depth(depth)
    }

    /// These limits, looking `depth` plies ahead.
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// These limits, visiting about `nodes` positions at most.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// These limits, thinking for `time` at most.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// These limits, under the mover's `clock`.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// These limits with [`Limits::infinite`] set.
    #[must_use]
    pub fn infinite(self) -> Self {
        Self { infinite: true, ..self }
    }

    /// These limits with [`Limits::keep_level`] set.
    #[must_use]
    pub fn keep_level(self) -> Self {
        Self { keep_level: true, ..self }
    }

    /// These limits with [`Limits::keep_book`] set.
    #[must_use]
    pub fn keep_book(self) -> Self {
        Self { keep_book: true, ..self }
    }

    /// Whether a book move will do in place of the search.
    pub(crate) fn allow_book(&self) -> bool {
        !self.infinite && (self.keep_book || self.depth.is_none() && self.nodes.is_none())
    }

    /// Whether the level decides how far the search goes.
    pub(crate) fn follow_level(&self) -> bool {
        let is_bounded = self.nodes.is_some() || self.is_timed();
        self.depth.is_none() && !self.infinite && (self.keep_level || !is_bounded)
    }

    /// Whether the clock takes part, so that the same search may end differently another time.
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}
