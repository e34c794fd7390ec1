//! Endgames so small that sorting the moves would cost more than it saves.

use super::parity::{Parity, lonely};
use super::{NO_MOVE, stability_bound};
use crate::game::othello::Board;
use crate::search::kernel::{Kernel, enter};
use crate::search::worker::Worker;

impl<K: Kernel> Worker<'_, K> {
    /// `moves` are the mover's legal squares.
    pub(super) fn solve_unsorted(
        &mut self,
        board: Board,
        threshold: i32,
        parity: Parity,
        mut moves: u64,
    ) -> i32 {
        enter!(self.kernel, move || {
            self.nodes += 1;
            let empties = board.empty_count();
            if moves == 0 {
                return match self.kernel.moves(board.passed()) {
                    0 => board.final_score(),
                    replies => -self.solve_unsorted(board.passed(), -threshold, parity, replies),
                };
            }
            if let Some(bound) = stability_bound(board, threshold, empties) {
                return bound;
            }
            let lonely = lonely(board.empties());
            let mut best = NO_MOVE;
            while moves != 0 && best < threshold {
                let square = parity.pick(moves, lonely);
                moves ^= 1 << square;
                let child = board.played(square, self.kernel.flips(board, square));
                let score = if empties == 5 {
                    -self.solve_four(child, -threshold, parity.after(square))
                } else {
                    -self.solve_unsorted(child, -threshold, parity.after(square), self.kernel.moves(child))
                };
                best = best.max(score);
            }
            best
        })
    }
}
