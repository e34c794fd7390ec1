//! Small endgames in which it pays to try the move that leaves the fewest replies first.

use bytemuck::Zeroable;

use super::parity::{Parity, lonely};
use super::{NO_MOVE, SORTED_EMPTIES, stability_bound};
use crate::game::othello::{self, Board, CORNERS, squares};
use crate::search::kernel::{Kernel, Lanes, enter};
use crate::search::worker::Worker;

// What a move is expected to cost, fitted by coordinate descent on the nodes of self-play endgames.
const PER_REPLY: u64 = 16;
const PER_CORNER_REPLY: u64 = 16;
const PER_LONELY_REPLY: u64 = 10;
const PER_FLIP: u64 = 1;
const EVEN_QUARTER: u64 = 7;
const NOT_LONELY: u64 = 6;
const NOT_CORNER: u64 = 12;

/// The key of no child. It stays above every other, whatever is left in its lane from an earlier board.
const NO_CHILD: u16 = 1 << 15;

/// The boards after each move, laid out so that a vector register takes a field of several at once.
/// A thread keeps one for each number of empty squares, which spares clearing it at every node.
#[derive(Debug, Zeroable)]
#[repr(align(64))]
pub(in crate::search) struct Children {
    movers: [u64; 16],
    opponents: [u64; 16],
    replies: [u64; 16],
    /// A cost in the high bits and a child's number in the low four, so the least names it.
    keys: [u16; 16],
}

impl Children {
    #[inline(always)]
    fn board(&self, number: usize) -> Board {
        Board { mover: self.movers[number % 16], opponent: self.opponents[number % 16] }
    }

    /// Finds the replies in the first `count` children of `parent`, and adds what they cost.
    #[inline(always)]
    fn weigh_replies<K: Kernel>(&mut self, kernel: K, parent: Board, count: usize) {
        for first in (0..16).step_by(K::Lanes::COUNT) {
            if first >= count {
                break;
            }
            let (mover, opponent) =
                (kernel.load(&self.movers[first..]), kernel.load(&self.opponents[first..]));
            let replies = othello::moves(mover, opponent);
            let cost = replies.count_ones() * PER_REPLY
                + (replies & CORNERS).count_ones() * PER_CORNER_REPLY
                + (replies & lonely(!(mover | opponent))).count_ones() * PER_LONELY_REPLY
                + (opponent & parent.opponent).count_ones() * PER_FLIP;
            replies.store(&mut self.replies[first..]);
            (cost << 4).add_to(&mut self.keys[first..]);
        }
    }

    /// The cheapest child that has not been taken yet, and its legal squares.
    #[inline(always)]
    fn take_cheapest(&mut self, kernel: impl Kernel) -> (Board, u64) {
        let number = usize::from(kernel.least(&self.keys) % 16);
        self.keys[number] = NO_CHILD;
        (self.board(number), self.replies[number])
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Plays each of `moves` into the children for `empties`, with its square's cost. Gives their number.
    #[inline(always)]
    fn list_children(&mut self, board: Board, empties: u32, moves: u64, parity: Parity) -> usize {
        let children = &mut self.children[empties as usize];
        children.keys = [NO_CHILD; _];
        let (lonely_squares, mut count) = (lonely(board.empties()), 0);
        for square in squares(moves) {
            let child = board.played(square, self.kernel.flips(board, square));
            if empties > SORTED_EMPTIES {
                self.kernel.prefetch(self.small_table.slot(child));
            }
            let lacks = |quality: u64| !quality >> square & 1;
            let cost = EVEN_QUARTER * lacks(parity.odd)
                + NOT_LONELY * lacks(lonely_squares)
                + NOT_CORNER * lacks(CORNERS);
            (children.movers[count % 16], children.opponents[count % 16]) = (child.mover, child.opponent);
            children.keys[count % 16] = (cost << 4 | count as u64) as u16;
            count += 1;
        }
        count
    }

    /// `moves` are the mover's legal squares, which the caller found while ordering.
    pub(super) fn solve_sorted(&mut self, board: Board, threshold: i32, parity: Parity, moves: u64) -> i32 {
        enter!(self.kernel, move || {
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

            let count = self.list_children(board, empties, moves, parity);
            let children = &mut self.children[empties as usize];
            children.weigh_replies(self.kernel, board, count);
            if empties > SORTED_EMPTIES + 1 {
                for number in 0..count {
                    if let Some(bound) = self.small_table.cutoff(children.board(number), -threshold)
                        && -bound > threshold
                    {
                        return -bound;
                    }
                }
            }

            let mut best = NO_MOVE;
            for _ in 0..count {
                let (child, moves) = self.children[empties as usize].take_cheapest(self.kernel);
                let square = (board.empties() ^ child.empties()).trailing_zeros() as usize;
                let score = if empties > SORTED_EMPTIES {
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
        })
    }
}
