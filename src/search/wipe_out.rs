//! Forced wipe-outs: lines in which one side takes every disc, whatever the other does.
//!
//! The network likes having few discs, and the midgame search prunes by the network, so neither can
//! be trusted here. This search asks only yes or no, evaluates nothing and is never wrong.

use super::kernel::{Kernel, enter};
use super::node::Variation;
use crate::game::othello::{Board, CORNERS, RAYS_DOWN, RAYS_UP, squares};

/// Every wipe-out of up to this many squares is found.
pub(crate) const EXHAUSTIVE_DEPTH: u32 = 7;
/// A longer one is found if each of the attacker's moves leaves at most [`FEW_DISCS`]. So few give
/// the attacker few moves, which keeps this depth cheap.
const NARROW_DEPTH: u32 = 13;
const FEW_DISCS: u32 = 3;

/// The row, column and diagonals through each square.
static LINES_THROUGH: [u64; 64] = {
    let mut table = [0; 64];
    let mut ray = 0;
    while ray < 64 * 4 {
        table[ray / 4] |= RAYS_UP[ray / 4][ray % 4] | RAYS_DOWN[ray / 4][ray % 4];
        ray += 1;
    }
    table
};

/// The empty squares that are in line with all of `discs`, as a move that flips them all must be.
#[inline(always)]
fn in_line_with_all(discs: u64, mut empties: u64) -> u64 {
    for disc in squares(discs) {
        empties &= LINES_THROUGH[disc];
        if empties == 0 {
            break;
        }
    }
    empties
}

/// Who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Attacker,
    Defender,
}

/// One search for a wipe-out. A pass uses up no depth.
pub(crate) struct WipeOutSearch<K> {
    kernel: K,
    /// The attacker tries only the moves that leave the defender no more discs than this.
    most_discs: u32,
    pub(super) nodes: u64,
}

impl<K: Kernel> WipeOutSearch<K> {
    pub(crate) fn new(kernel: K) -> Self {
        Self { kernel, most_discs: 64, nodes: 0 }
    }

    /// The squares of a wipe-out within `depth`, with the quickest attack and the longest defence.
    pub(crate) fn line(&mut self, board: Board, mover: Mover, depth: u32) -> Option<Variation> {
        let narrow = (depth >= EXHAUSTIVE_DEPTH).then_some((NARROW_DEPTH, FEW_DISCS));
        [(depth.min(EXHAUSTIVE_DEPTH), 64)].into_iter().chain(narrow).find_map(|(depth, most_discs)| {
            self.most_discs = most_discs;
            self.is_forced(board, mover, depth).then(|| self.best_play(board, mover, depth))
        })
    }

    fn best_play(&mut self, mut board: Board, mut mover: Mover, depth: u32) -> Variation {
        let mut line = Variation::new();
        while board.mover != 0 && board.opponent != 0 {
            let next = if mover == Mover::Attacker { Mover::Defender } else { Mover::Attacker };
            let after = |square| board.played(square, board.flips(square));
            let lengths = squares(board.moves()).filter_map(|square| {
                Some(((0..depth).find(|&left| self.is_forced(after(square), next, left))?, square))
            });
            let chosen = if mover == Mover::Attacker { lengths.min() } else { lengths.max() };
            line.extend(chosen.map(|(_, square)| square as u8));
            (board, mover) = (chosen.map_or(board.passed(), |(_, square)| after(square)), next);
        }
        line
    }

    fn is_forced(&mut self, board: Board, mover: Mover, depth: u32) -> bool {
        enter!(self.kernel, move || match mover {
            Mover::Attacker => board.opponent == 0 || self.attack(board, depth),
            Mover::Defender => self.defend(board, depth),
        })
    }

    /// Whether the mover can take all the opponent's discs, of which there is at least one.
    fn attack(&mut self, board: Board, depth: u32) -> bool {
        enter!(self.kernel, move || {
            if depth == 0 || board.opponent & CORNERS != 0 {
                return false;
            }
            let mut moves = self.kernel.moves(board);
            if moves == 0 {
                let can_go_on = self.kernel.moves(board.passed()) != 0;
                return can_go_on && self.is_forced(board.passed(), Mover::Defender, depth);
            } else if depth == 1 {
                moves = in_line_with_all(board.opponent, moves);
            }
            for square in squares(moves) {
                self.nodes += 1;
                let child = board.played(square, self.kernel.flips(board, square));
                if child.mover.count_ones() <= self.most_discs && self.defend(child, depth - 1) {
                    return true;
                }
            }
            false
        })
    }

    /// Whether the mover has lost all its discs, or cannot help losing them.
    #[inline(always)]
    fn defend(&mut self, board: Board, depth: u32) -> bool {
        if board.mover == 0 || depth == 0 {
            return board.mover == 0;
        }
        let moves = self.kernel.moves(board);
        if moves == 0 {
            return self.attack(board.passed(), depth);
        }
        // The mover's next square only adds to its discs, and then a single move must take them all.
        let is_too_spread = depth <= 2 && in_line_with_all(board.mover, board.empties()) == 0;
        if is_too_spread || (moves | board.mover) & CORNERS != 0 {
            return false;
        }
        for square in squares(moves) {
            if !self.attack(board.played(square, self.kernel.flips(board, square)), depth - 1) {
                return false;
            }
        }
        true
    }
}
