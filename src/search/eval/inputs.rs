//! Which rows of weights a position selects. The engine and the trainer both ask here.

use super::patterns::{Patterns, SHAPE_COUNT, states};
use crate::game::othello::{Board, QUADRANTS};
use crate::search::layers::ROWS_PER_CORNER;

const _: () = assert!(ROWS_PER_CORNER == SHAPE_COUNT + 4 + 1);

// The rows come in this order: blocks of moves, patterns, emptiness.
const MOVE_ROWS: usize = 2 * 8 * 256;
pub(crate) const EMPTINESS_START: usize = CENTRES[SHAPE_COUNT - 1] + states(SHAPE_COUNT - 1) / 2 + 1;

/// The number of rows. The spare ones at the end keep any 16-bit index within bounds, which lets
/// the compiler drop its checks.
pub(crate) const ROWS: usize = CENTRES[SHAPE_COUNT - 1] + (1 << 15);
const _: () = assert!(CENTRES[0] >= 1 << 15 && EMPTINESS_START + 65 * 17 <= ROWS);

/// For each shape, the row of its empty state.
const CENTRES: [usize; SHAPE_COUNT] = {
    let mut centres = [0; SHAPE_COUNT];
    let (mut shape, mut start) = (0, MOVE_ROWS);
    while shape < SHAPE_COUNT {
        centres[shape] = start + states(shape) / 2;
        start += states(shape);
        shape += 1;
    }
    centres
};

/// The two blocks that make up each corner's quarter of the board.
const CORNER_BLOCKS: [[usize; 2]; 4] = [[0, 2], [1, 3], [5, 7], [4, 6]];

/// Regroups a bitboard so that each byte is a block of two rows by four columns.
#[inline(always)]
fn blocks(bits: u64) -> [u8; 8] {
    let swapped = (bits ^ (bits >> 4)) & 0x00f0_00f0_00f0_00f0;
    (bits ^ swapped ^ (swapped << 4)).to_le_bytes()
}

/// All that the network sees of a position.
pub(crate) struct Inputs<'a> {
    patterns: &'a Patterns,
    empties: u64,
    moves: [[u8; 8]; 2],
}

impl<'a> Inputs<'a> {
    /// `moves` are the mover's legal squares, and `threats` the opponent's if it were to move.
    #[inline(always)]
    pub(crate) fn new(board: Board, patterns: &'a Patterns, moves: u64, threats: u64) -> Self {
        Self { patterns, empties: board.empties(), moves: [blocks(moves), blocks(threats)] }
    }

    #[inline(always)]
    pub(crate) fn empty_count(&self) -> u32 {
        self.empties.count_ones()
    }

    /// The numbers of the rows that `corner` sums.
    #[inline(always)]
    pub(crate) fn rows(&self, corner: usize) -> [usize; ROWS_PER_CORNER] {
        let mut rows = [0; ROWS_PER_CORNER];
        for shape in 0..SHAPE_COUNT {
            rows[shape] = CENTRES[shape].wrapping_add_signed(self.patterns.index(corner, shape).into());
        }
        for input in 0..4 {
            let (side, block) = (input / 2, CORNER_BLOCKS[corner][input % 2]);
            rows[SHAPE_COUNT + input] = (side * 8 + block) * 256 + usize::from(self.moves[side][block]);
        }
        let nearby = (self.empties & QUADRANTS[corner]).count_ones();
        rows[ROWS_PER_CORNER - 1] = EMPTINESS_START + (self.empty_count() * 17 + nearby) as usize;
        rows
    }

    /// The rows of `table` that `corner` sums.
    #[inline(always)]
    pub(super) fn select<'t, T>(&self, corner: usize, table: &'t [T; ROWS]) -> [&'t T; ROWS_PER_CORNER] {
        let rows = self.rows(corner);
        let mut selected = [&table[0]; ROWS_PER_CORNER];
        for input in 0..ROWS_PER_CORNER {
            selected[input] = &table[rows[input]];
        }
        selected
    }
}
