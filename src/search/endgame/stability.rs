//! Discs that can never be flipped again put a ceiling on the other side's score.

use crate::game::othello::{BORDER, Board};

const SIDE_COLUMNS: u64 = 0x8181_8181_8181_8181;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;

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

/// Those of `discs` that in each direction lie in a full line, on the border or beside another one.
#[inline(always)]
fn stable_discs(discs: u64, empties: u64) -> u64 {
    let mut open_rows = empties | empties >> 4;
    open_rows |= open_rows >> 2;
    open_rows |= open_rows >> 1;
    let across = !((open_rows & 0x0101_0101_0101_0101) * 0xff) | SIDE_COLUMNS;

    let mut open_columns = empties | empties.rotate_left(8);
    open_columns |= open_columns.rotate_left(16);
    let down = !(open_columns | open_columns.rotate_left(32)) | END_ROWS;

    let falling = !spread_diagonally::<9>(empties) | BORDER;
    let rising = !spread_diagonally::<7>(empties) | BORDER;

    // A shift that wraps round the edge lands on the border, where it changes nothing.
    let mut stable = discs & across & down & falling & rising;
    loop {
        let grown = discs
            & (across | stable << 1 | stable >> 1)
            & (down | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Every square that shares a diagonal of this `STEP` with one of `bits`.
#[inline(always)]
fn spread_diagonally<const STEP: u32>(bits: u64) -> u64 {
    let (mut up, mut down) = (bits, bits);
    for distance in [1, 2, 4] {
        // The columns that a bit can reach by moving `distance` to the right, and to the left.
        let right = 0x0101_0101_0101_0101 * u64::from(0xff_u8 << distance);
        let left = 0x0101_0101_0101_0101 * u64::from(0xff_u8 >> distance);
        let (up_mask, down_mask) = if STEP == 9 { (right, left) } else { (left, right) };
        up |= (up << (STEP * distance)) & up_mask;
        down |= (down >> (STEP * distance)) & down_mask;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::othello::squares;
    use crate::game::reference;
    use crate::support::Rng;

    #[test]
    fn no_move_by_either_side_flips_a_stable_disc_or_unsettles_it() {
        let mut rng = Rng::new(4);
        let mut found = 0;
        for _ in 0..5000 {
            let board = reference::scattered_board(&mut rng);
            let stable = stable_discs(board.opponent, board.empties());
            found += stable.count_ones();
            for square in squares(board.empties()) {
                let theirs = board.played(square, board.flips(square));
                let own = board.passed().played(square, board.passed().flips(square));
                assert_eq!(stable & !stable_discs(theirs.mover, theirs.empties()), 0, "{board:x?}");
                assert_eq!(stable & !stable_discs(own.opponent, own.empties()), 0, "{board:x?}");
            }
        }
        assert!(found > 20_000, "{found}");
    }
}
