//! Small endgames in which it pays to try the move that leaves the fewest replies first.

use arrayvec::ArrayVec;

use super::parity::Parity;
use super::{NO_MOVE, sorted_empties, stability_bound};
use crate::game::othello::{Board, CORNERS};
use crate::search::kernel::Kernel;
use crate::search::node::squares;
use crate::search::tune::t;
use crate::search::worker::Worker;

struct Child {
    board: Board,
    moves: u64,
    square: usize,
}

#[inline(always)]
pub(super) fn neighbours(b: u64) -> u64 {
    let h = (b << 1 & 0xfefe_fefe_fefe_fefe) | (b >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
    h | (h | b) << 8 | (h | b) >> 8
}

impl<K: Kernel> Worker<'_, K> {
    /// `moves` are the mover's legal squares, which the caller found while ordering.
    pub(super) fn solve_sorted(&mut self, board: Board, threshold: i32, parity: Parity, moves: u64) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empties = board.empty_count();
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.final_score(),
                        replies => -self.solve_sorted(board.passed(), -threshold, parity, replies),
                    };
                }
                if let Some(bound) = self.small_table.cutoff(board, threshold) {
                    return bound;
                }
                if let Some(bound) = stability_bound(board, threshold, empties) {
                    return bound;
                }

                let crowded = neighbours(board.empties());
                let mut children = ArrayVec::<Child, 16>::new();
                // A cost in the high bits and a child's number in the low four, so the least names it.
                let mut costs = [u16::MAX; 16];
                for square in squares(moves) {
                    let child = board.played(square, self.kernel.flips(board, square));
                    if empties > sorted_empties() {
                        if t(30, 1) == 1 {
                            if let Some(bound) = self.small_table.cutoff(child, -threshold)
                                && -bound > threshold
                            {
                                return -bound;
                            }
                        } else {
                            self.kernel.prefetch(self.small_table.slot(child));
                        }
                    }
                    let replies = self.kernel.moves(child);
                    let bit = 1_u64 << square;
                    let on = |mask: u64| i32::from(mask & bit != 0);
                    let cost = 512
                        + replies.count_ones() as i32 * 16
                        + (replies & CORNERS).count_ones() as i32 * t(46, 16)
                        - on(parity.odd) * t(25, 7)
                        - on(CORNERS) * t(26, 12)
                        + on(0x0042_0000_0000_4200) * t(27, 4)
                        + on(0x4281_0000_0000_8142) * t(44, 0)
                        + on(0x3c00_8181_8181_003c) * t(47, 0)
                        + on(crowded) * t(29, 6)
                        + (child.opponent.count_ones() as i32 - board.mover.count_ones() as i32) * t(45, 2)
                            / 2
                        + (neighbours(child.opponent) & child.empties()).count_ones() as i32 * t(28, 1)
                        + (replies & parity.after(square).odd).count_ones() as i32 * t(48, 0)
                        + (replies & !neighbours(child.empties())).count_ones() as i32 * t(49, 10)
                        - if t(55, 0) != 0 {
                            self.kernel.moves(child.passed()).count_ones() as i32 * t(55, 0)
                        } else {
                            0
                        };
                    costs[children.len() % 16] = (cost as u16) << 4 | children.len() as u16;
                    children.push(Child { board: child, moves: replies, square });
                }

                let mut best = NO_MOVE;
                for _ in 0..children.len() {
                    let cheapest = usize::from(costs.into_iter().fold(u16::MAX, u16::min) % 16);
                    costs[cheapest] = u16::MAX;
                    let Child { board: child, moves, square } = children[cheapest];
                    let score = if empties > sorted_empties() {
                        -self.solve_sorted(child, -threshold, parity.after(square), moves)
                    } else {
                        -self.solve_unsorted(child, -threshold, parity.after(square), moves)
                    };
                    best = best.max(score);
                    if score > threshold {
                        break;
                    }
                }
                self.small_table.store(board, threshold, best);
                best
            },
        )
    }
}
