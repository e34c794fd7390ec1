//! Distrust of a lead that rests on very few discs.
//!
//! The network likes having few discs, and is usually right. But a side with two discs against thirty
//! can lose by one move that the search overlooks. With most of such a lead taken away, nothing is
//! pruned in its favour, and the search prefers lines that it has followed until the discs come back.

use crate::game::othello::Board;
use crate::search::score::DISC;

/// A leader with fewer discs than this is believed in proportion to its discs.
const SAFE_DISCS: i32 = 8;
/// With fewer discs than this on the other side, the game has hardly begun.
const THREATENING_DISCS: u32 = 12;
/// From here the end is so near that the network sees how it will go.
const LATE_EMPTIES: u32 = 16;
/// About what a move gains, and so what the side that has just moved is about to lose.
const FLEETING_DISCS: i32 = 2;
/// This much of a lead is always believed, which leaves close games as they are.
const MODEST_LEAD: i32 = 6 * DISC;

/// As much of the network's `score` for the mover as the search believes.
#[inline(always)]
pub(crate) fn believed(board: Board, score: i32) -> i32 {
    let modest = score.clamp(-MODEST_LEAD, MODEST_LEAD);
    modest + (score - modest) * trust(board, score) / SAFE_DISCS
}

/// Whether the network promised the leader more than the `believed` score.
#[inline(always)]
pub(crate) fn is_understated(board: Board, believed: i32) -> bool {
    believed.abs() > MODEST_LEAD && trust(board, believed) < SAFE_DISCS
}

/// The parts in [`SAFE_DISCS`] of a large lead that count.
#[inline(always)]
fn trust(board: Board, score: i32) -> i32 {
    let (leader, fleeting) = if score > 0 { (board, 0) } else { (board.passed(), FLEETING_DISCS) };
    let is_threatened =
        leader.opponent.count_ones() >= THREATENING_DISCS && board.empty_count() > LATE_EMPTIES;
    let discs = leader.mover.count_ones() as i32 - fleeting;
    if is_threatened { discs.clamp(1, SAFE_DISCS) } else { SAFE_DISCS }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_lead_with_few_discs_against_many_is_cut() {
        let board = |own: u32, theirs: u32| Board { mover: (1 << own) - 1, opponent: !(u64::MAX >> theirs) };
        assert_eq!(believed(board(2, 30), 46 * DISC), 16 * DISC);
        assert_eq!(believed(board(30, 4), -46 * DISC), -16 * DISC);
        assert!(is_understated(board(2, 30), 16 * DISC));
        for (own, theirs, discs) in [(2, 30, 6), (2, 30, -46), (8, 30, 46), (2, 11, 46), (2, 46, 46)] {
            assert_eq!(believed(board(own, theirs), discs * DISC), discs * DISC);
            assert!(!is_understated(board(own, theirs), discs * DISC));
        }
    }
}
