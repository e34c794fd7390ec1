//! A position as the search holds it.

use arrayvec::ArrayVec;

use super::eval::Patterns;
use crate::game::othello::Board;

/// The squares of a line of play, with passes left out.
pub(crate) type Variation = ArrayVec<u8, 64>;

/// A board with its pattern indices, which follow it move by move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) board: Board,
    pub(super) patterns: Patterns,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(board: Board) -> Self {
        Self { board, patterns: Patterns::of(board) }
    }

    #[inline(always)]
    pub(super) fn played(&self, square: usize, flips: u64) -> Self {
        Self { board: self.board.played(square, flips), patterns: self.patterns.played(square, flips) }
    }

    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self { board: self.board.passed(), patterns: self.patterns.passed() }
    }
}

/// Spreads boards over the high bits of a word.
#[inline(always)]
pub(super) fn hash(board: Board) -> u64 {
    let product =
        u128::from(board.mover ^ 0x243f_6a88_85a3_08d3) * u128::from(board.opponent ^ 0x1319_8a2e_0370_7344);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
