//! The units of the search's scores.

/// One disc in the units of the search, which are hundredths.
pub(crate) const DISC: i32 = 100;
/// The score of owning the whole board.
pub(crate) const MAX_SCORE: i32 = 64 * DISC;
/// Beyond every score.
pub(super) const INFINITY: i32 = MAX_SCORE + 1;

/// The odd number of discs that a final score exceeds just when it exceeds `alpha` hundredths.
#[inline(always)]
pub(super) fn threshold(alpha: i32) -> i32 {
    alpha.div_euclid(2 * DISC) * 2 + 1
}

/// The best score so far at a node, and the move that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) square: usize,
}

impl Best {
    pub(super) const NONE: Self = Self { score: -INFINITY, square: 0 };
}
