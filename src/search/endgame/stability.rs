//! Discs that can never be flipped again put a ceiling on the other side's score.

use crate::game::othello::Board;
use crate::game::stable_discs;

/// The mover's greatest possible score, if the opponent's stable discs keep it under `threshold`.
#[inline(always)]
pub(in crate::search) fn stability_bound(board: Board, threshold: i32, empties: u32) -> Option<i32> {
    // Counting seldom pays unless the opponent has many more discs than would have to be stable.
    let spare = board.opponent.count_ones() as i32 * 2 - (64 - threshold);
    if spare < 14 + 2 * empties as i32 {
        return None;
    }
    let ceiling = 64 - 2 * stable_discs(board.opponent, board.empties()).count_ones() as i32;
    (ceiling < threshold).then_some(ceiling)
}
