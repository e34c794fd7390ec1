//! The last empty square, where only the number of flipped discs matters, and tables can give it.

use std::hint::select_unpredictable;

use crate::game::othello::{Board, RAYS_DOWN, RAYS_UP};

/// One of the four lines through a square.
#[derive(Clone, Copy)]
struct Line {
    squares: u64,
    /// Multiplying by this gathers the line's squares into the top byte.
    gatherer: u64,
    /// Brings the first of them down to the lowest bit.
    shift: u32,
    flips: &'static [u16; 256],
}

/// A line has one of 36 pairs of a length and a place in it.
const fn row(length: usize, place: usize) -> usize {
    length * (length - 1) / 2 + place
}

static LINES: [[Line; 4]; 64] = {
    let mut table = [[Line { squares: 0, gatherer: 0, shift: 0, flips: &FLIPS[0] }; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, direction) = (index / 4, index % 4);
        let (up, down) = (RAYS_UP[square][direction], RAYS_DOWN[square][direction]);
        let (column, before, after) = (square % 8, down.count_ones() as usize, up.count_ones() as usize);
        // A column keeps its order of rows, and the others that of their columns, from the first.
        let (gatherer, place, first) = match direction {
            1 => (0x0102_0408_1020_4080 >> column, before, 0),
            3 => (0x0101_0101_0101_0101, after, column - after),
            _ => (0x0101_0101_0101_0101, before, column - before),
        };
        let flips = &FLIPS[row(before + after + 1, place)];
        table[square][direction] = Line { squares: up | down, gatherer, shift: 56 + first as u32, flips };
        index += 1;
    }
    table
};

/// By [`row`], then by the mover's discs in the otherwise full line: the discs that the mover
/// would flip, and in the high byte those that the opponent would.
static FLIPS: [[u16; 256]; 36] = {
    const fn flips(discs: u32, place: u32) -> u32 {
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        up + if below == 0 { 0 } else { place - 1 - below.ilog2() }
    }
    let mut table = [[0; 256]; 36];
    let mut index = 0;
    while index < 8 * 8 * 256 {
        let (length, place, discs) = (1 + index / (8 * 256), index / 256 % 8, index % 256);
        if place < length && discs < 1 << length {
            let others = !discs & ((1 << length) - 1);
            table[row(length as usize, place as usize)][discs as usize] =
                (flips(discs, place) | flips(others, place) << 8) as u16;
        }
        index += 1;
    }
    table
};

/// The final score of a board whose only empty square is `square`.
#[inline(always)]
pub(super) fn solve_one(board: Board, square: usize) -> i32 {
    let mut both = 0;
    for line in &LINES[square % 64] {
        both += line.flips
            [usize::from(((board.mover & line.squares).wrapping_mul(line.gatherer) >> line.shift) as u8)];
    }
    let [own, theirs] = both.to_le_bytes().map(i32::from);
    // The mover's score if it were given the square and nothing turned.
    let gifted = 2 * board.mover.count_ones() as i32 - 62;
    let keeps_square = (own != 0) | (theirs == 0) & (gifted > 0);
    gifted + 2 * select_unpredictable(keeps_square, own, -1 - theirs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Rng;

    #[test]
    fn the_tables_agree_with_playing_the_square() {
        let mut rng = Rng::new(1);
        for square in (0..64).cycle().take(64_000) {
            let discs = rng.next_u64() & (rng.next_u64() | rng.next_u64());
            let board = Board { mover: discs & !(1 << square), opponent: !discs & !(1 << square) };
            let expected = match (board.flips(square), board.passed().flips(square)) {
                (0, 0) => board.final_score(),
                (0, flips) => board.passed().played(square, flips).final_score(),
                (flips, _) => -board.played(square, flips).final_score(),
            };
            assert_eq!(solve_one(board, square), expected, "{board:x?}");
        }
    }
}
