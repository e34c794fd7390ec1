//! Which rows of weights a position selects. The engine and the trainer both ask here.

use std::ops::Range;

use super::patterns::{Patterns, states};
use super::windows::{Keys, Sight, WINDOW_STATES, keys};
use crate::game::othello::{Board, QUADRANTS};
use crate::search::kernel::Kernel;
use crate::search::layers::{GATES_PER_CORNER, ROWS_PER_CORNER, Row, SHAPES, WINDOWS};

// The rows come in this order: blocks of moves, patterns, emptiness, windows. Each state of the last
// two has its values in an even row and its gates in the next, which share a cache line.
const MOVE_ROWS: usize = 2 * 8 * 256;
/// The rows for emptiness. A corner takes just one, so they also serve as its bias.
pub(crate) const EMPTINESS: Range<usize> = {
    let start = CENTRES[SHAPES - 1] + states(SHAPES - 1) / 2 + 1;
    start..start + 2 * 65 * 17
};
/// The number of rows.
pub(crate) const ROWS: usize = EMPTINESS.end + 2 * WINDOWS * WINDOW_STATES;

// Any 16-bit index is within bounds, which lets the compiler drop its checks.
const _: () = assert!(CENTRES[0] >= 1 << 15 && CENTRES[SHAPES - 1] + (1 << 15) <= ROWS);
const _: () = assert!(EMPTINESS.start.is_multiple_of(2));

/// For each shape, the row of its empty state.
const CENTRES: [usize; SHAPES] = {
    let mut centres = [0; SHAPES];
    let (mut shape, mut start) = (0, MOVE_ROWS);
    while shape < SHAPES {
        centres[shape] = start + states(shape) / 2;
        start += states(shape);
        shape += 1;
    }
    centres
};

/// The place among a corner's rows of that for its emptiness, which its windows follow.
const FIRST_GATED: usize = ROWS_PER_CORNER - GATES_PER_CORNER;

/// The two blocks that make up each corner's quarter of the board.
const CORNER_BLOCKS: [[usize; 2]; 4] = [[0, 2], [1, 3], [5, 7], [4, 6]];

/// Regroups a bitboard so that each byte is a block of two rows by four columns. Doing it twice undoes it.
#[inline(always)]
const fn blocks(bits: u64) -> u64 {
    let swapped = (bits ^ (bits >> 4)) & 0x00f0_00f0_00f0_00f0;
    bits ^ swapped ^ (swapped << 4)
}

/// What the legal moves in a block add to the windows' hashes, negated, in the order of the blocks' rows.
#[repr(align(64))]
struct MoveKeys([Keys; MOVE_ROWS]);

static MOVE_KEYS: MoveKeys = {
    let by_side = [keys(Sight::Move), keys(Sight::Threat)];
    let (mut sums, mut row) = ([[0_i16; 4 * WINDOWS]; MOVE_ROWS], 0);
    while row < MOVE_ROWS {
        // Each sum is an earlier one with one more square.
        let (side, block, bit) = (row / 256 / 8, row / 256 % 8, row.trailing_zeros() as usize);
        let mut window = 0;
        while bit < 8 && window < 4 * WINDOWS {
            let square = blocks(1 << (8 * block + bit)).trailing_zeros() as usize;
            sums[row][window] = sums[row - (1 << bit)][window].wrapping_sub(by_side[side][square][window]);
            window += 1;
        }
        row += 1;
    }
    MoveKeys(sums)
};

/// All that the network sees of a position.
pub(crate) struct Inputs {
    /// With the legal moves in the windows' hashes.
    patterns: Patterns,
    empties: u64,
    /// Both sides' blocks.
    moves: [u8; 16],
}

/// The numbers of the rows that a corner sums.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) values: [usize; ROWS_PER_CORNER],
    pub(crate) gates: [usize; GATES_PER_CORNER],
}

impl Inputs {
    /// `moves` are the mover's legal squares, and `threats` the opponent's if it were to move.
    #[inline(always)]
    pub(crate) fn new(
        kernel: impl Kernel,
        board: Board,
        mut patterns: Patterns,
        moves: u64,
        threats: u64,
    ) -> Self {
        let moves: [u8; 16] = bytemuck::cast([blocks(moves).to_le_bytes(), blocks(threats).to_le_bytes()]);
        let hashes = patterns.hashes_mut();
        for (block, &bits) in moves.iter().enumerate() {
            *hashes = kernel.subtract(*hashes, &MOVE_KEYS.0[block * 256 + usize::from(bits)]);
        }
        Self { patterns, empties: board.empties(), moves }
    }

    /// The inputs of a board whose patterns are not at hand.
    #[inline(always)]
    pub(crate) fn of(kernel: impl Kernel, board: Board) -> Self {
        Self::new(
            kernel,
            board,
            Patterns::of(kernel, board),
            kernel.moves(board),
            kernel.moves(board.passed()),
        )
    }

    #[inline(always)]
    pub(crate) fn empty_count(&self) -> u32 {
        self.empties.count_ones()
    }

    #[inline(always)]
    pub(crate) fn corner(&self, corner: usize) -> Corner {
        let (mut values, mut gates) = ([0; ROWS_PER_CORNER], [0; GATES_PER_CORNER]);
        for shape in 0..SHAPES {
            values[shape] = CENTRES[shape].wrapping_add_signed(self.patterns.index(corner, shape).into());
        }
        for input in 0..4 {
            let block = input / 2 * 8 + CORNER_BLOCKS[corner][input % 2];
            values[SHAPES + input] = block * 256 + usize::from(self.moves[block]);
        }
        let nearby = (self.empties & QUADRANTS[corner]).count_ones();
        values[FIRST_GATED] = EMPTINESS.start + 2 * (self.empty_count() * 17 + nearby) as usize;
        for window in 0..WINDOWS {
            let state = (usize::from(self.patterns.hash(corner, window)) * WINDOW_STATES) >> u16::BITS;
            values[FIRST_GATED + 1 + window] = EMPTINESS.end + 2 * (window * WINDOW_STATES + state);
        }
        for (input, gate) in gates.iter_mut().enumerate() {
            *gate = values[FIRST_GATED + input] + 1;
        }
        Corner { values, gates }
    }
}

impl Corner {
    /// The sums of its values and of its gates.
    #[inline(always)]
    pub(crate) fn sums(&self, kernel: impl Kernel, rows: &[Row; ROWS]) -> [Row; 2] {
        [kernel.sum(select(self.values, rows)), kernel.sum(select(self.gates, rows))]
    }
}

#[inline(always)]
fn select<const N: usize>(numbers: [usize; N], rows: &[Row; ROWS]) -> [&Row; N] {
    let mut selected = [&rows[0]; N];
    for input in 0..N {
        selected[input] = &rows[numbers[input]];
    }
    selected
}
