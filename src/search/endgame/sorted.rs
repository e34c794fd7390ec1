//! Small endgames in which it pays to try the move that leaves the fewest replies first.

use arrayvec::ArrayVec;

use super::parity::{Parity, lonely};
use super::{NO_MOVE, SORTED_EMPTIES, stability_bound};
use crate::game::othello::{Board, CORNERS, squares};
use crate::search::kernel::Kernel;
use crate::search::worker::Worker;

// What a move is expected to cost, fitted by coordinate descent on the nodes of self-play endgames.
const PER_REPLY: u32 = 16;
const PER_CORNER_REPLY: u32 = 16;
const PER_LONELY_REPLY: u32 = 10;
const PER_FLIP: u32 = 1;
const EVEN_QUARTER: u32 = 7;
const NOT_LONELY: u32 = 6;
const NOT_CORNER: u32 = 12;

const _: () = assert!(super::DEEP_EMPTIES <= 16, "a child's number has four bits");

struct Child {
    board: Board,
    moves: u64,
    square: usize,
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

                let lonely_squares = lonely(board.empties());
                let mut children = ArrayVec::<Child, 16>::new();
                // A cost in the high bits and a child's number in the low four, so the least names it.
                let mut order = [u16::MAX; 16];
                let mut least = u16::MAX;
                for square in squares(moves) {
                    let flips = self.kernel.flips(board, square);
                    let child = board.played(square, flips);
                    if empties > SORTED_EMPTIES
                        && let Some(bound) = self.small_table.cutoff(child, -threshold)
                        && -bound > threshold
                    {
                        return -bound;
                    }
                    let replies = self.kernel.moves(child);
                    let lacks = |quality: u64| (!quality >> square) as u32 & 1;
                    let cost = PER_REPLY * replies.count_ones()
                        + PER_CORNER_REPLY * (replies & CORNERS).count_ones()
                        + PER_LONELY_REPLY * (replies & lonely(child.empties())).count_ones()
                        + PER_FLIP * flips.count_ones()
                        + EVEN_QUARTER * lacks(parity.odd)
                        + NOT_LONELY * lacks(lonely_squares)
                        + NOT_CORNER * lacks(CORNERS);
                    let key = (cost as u16) << 4 | children.len() as u16;
                    (order[children.len() % 16], least) = (key, least.min(key));
                    children.push(Child { board: child, moves: replies, square });
                }

                let mut best = NO_MOVE;
                while least != u16::MAX {
                    let cheapest = usize::from(least % 16);
                    order[cheapest] = u16::MAX;
                    let Child { board: child, moves, square } = children[cheapest];
                    let score = if empties > SORTED_EMPTIES {
                        -self.solve_sorted(child, -threshold, parity.after(square), moves)
                    } else {
                        -self.solve_unsorted(child, -threshold, parity.after(square), moves)
                    };
                    best = best.max(score);
                    if score > threshold {
                        break;
                    }
                    least = order.into_iter().fold(u16::MAX, u16::min);
                }
                self.small_table.store(board, threshold, best);
                best
            },
        )
    }
}
