//! The lower rungs of a solve, where nodes are so many that each must cost almost nothing.
//!
//! | Empty squares | Code | Order of moves | Table |
//! |---|---|---|---|
//! | from [`DEEP_EMPTIES`] | `scout` | evaluation and mobility | shared |
//! | from [`SORTED_EMPTIES`] | `sorted` | mobility and parity | the thread's own |
//! | from 5 | `unsorted` | parity | none |
//! | 4 to 1 | `last_squares` | parity | none |
//!
//! A node whose answer is plain may go to `sorted` a little sooner.
//!
//! Scores here are whole discs and so always even. Each function asks whether the score exceeds an
//! odd `threshold`, which it can never equal, so the opponent's question is simply its negation.
//! The answer is a lower bound if the score does exceed it, and otherwise an upper bound.

mod last_flips;
mod last_squares;
mod parity;
mod sorted;
mod stability;
mod unsorted;
mod value;

pub(super) use sorted::Children;
pub(super) use stability::stability_bound;

use super::kernel::Kernel;
use super::worker::Worker;
use crate::game::othello::Board;
use parity::Parity;

/// A board with fewer empty squares fits the lower rungs, where a child's number has four bits.
pub(super) const SMALL_EMPTIES: usize = 16;

// Where the rungs meet, chosen by timing solves of self-play positions.
/// From here a node repays the network and the shared table, and may be cut short by ProbCut.
pub(super) const DEEP_EMPTIES: u32 = 13;
/// From here a node repays sorting its moves.
const SORTED_EMPTIES: u32 = 7;

/// Below every score: the mover has found no move yet.
const NO_MOVE: i32 = -65;

impl<K: Kernel> Worker<'_, K> {
    /// Solves a board with fewer than [`SMALL_EMPTIES`] empty squares.
    #[inline(always)]
    pub(super) fn solve_small(&mut self, board: Board, threshold: i32) -> i32 {
        let (parity, moves) = (Parity::of(board.empties()), self.kernel.moves(board));
        if board.empty_count() >= SORTED_EMPTIES {
            self.solve_sorted(board, threshold, parity, moves)
        } else {
            self.solve_unsorted(board, threshold, parity, moves)
        }
    }
}
