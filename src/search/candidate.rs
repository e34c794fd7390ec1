//! The moves of a node, as they wait to be searched.

use arrayvec::ArrayVec;

use super::kernel::Kernel;
use crate::game::othello::Board;

/// A legal move on its way to being searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) flips: u64,
    pub(super) square: usize,
    /// The evaluation of the position after it, for the opponent, if ordering computed one.
    pub(super) estimate: Option<i32>,
    /// Higher goes first.
    pub(super) priority: i32,
}

/// Room for a move on every square, since users may set up any board.
pub(super) type Candidates = ArrayVec<Candidate, 64>;

impl Candidate {
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, board: Board, square: usize) -> Self {
        Self { flips: kernel.flips(board, square), square, estimate: None, priority: 0 }
    }
}
