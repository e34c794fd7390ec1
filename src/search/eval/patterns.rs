//! The patterns, and their indices kept up to date as discs are placed and flipped.
//!
//! An index reads a pattern's squares in balanced ternary: 1 for the mover, -1 for the opponent and
//! 0 for empty. Handing the turn over then only negates it.

use super::shape::{length, square};
use super::windows::{self, Keys, Sight};
use crate::game::othello::{Board, squares};
use crate::search::kernel::Kernel;
use crate::search::layers::{SHAPES, WINDOWS};

/// The patterns of the a1 corner. The other corners have the same ones, turned clockwise.
const SQUARES: [&str; SHAPES] = [
    "b2 g2 a1 b1 c1 d1 e1 f1 g1 h1",
    "c3 b3 c2 a3 c1 b2 a2 b1 a1",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "a7 b6 c5 d4 e3 f2 g1",
    "a6 b5 c4 d3 e2 f1 a1",
    "a5 b4 c3 d2 e1 b1 a2",
    "a4 b3 c2 d1 a3 b2 c1",
    "e2 d2 c2 b2 a2 e1 d1 c1 b1 a1",
    "b5 b4 b3 b2 b1 a5 a4 a3 a2 a1",
];

/// Those of nine squares or more.
pub(super) const LARGE_SHAPES: [usize; 4] = [0, 1, 10, 11];

/// How many ways there are to fill a shape.
pub(super) const fn states(shape: usize) -> usize {
    3_usize.pow(length(SQUARES[shape]) as u32)
}

/// What a disc of the mover's on each square adds to every index.
static PLACES: [Patterns; 65] = places(1);
/// What turning a disc to the mover's adds.
static TURNS: [Patterns; 65] = places(2);

/// The place values of each square, times `factor`. The last entry is for no square, and adds nothing.
const fn places(factor: i16) -> [Patterns; 65] {
    let (mut places, keys) = ([Patterns([0; _]); 65], windows::keys(Sight::Disc));
    let mut lane = 0;
    while lane < 4 * SHAPES {
        let (corner, names, mut digit) = (lane / SHAPES, SQUARES[lane % SHAPES], 0);
        while digit < length(names) {
            places[square(names, digit, corner)].0[lane] = 3_i16.pow(digit as u32).wrapping_mul(factor);
            digit += 1;
        }
        lane += 1;
    }
    let mut key = 0;
    while key < 64 * 4 * WINDOWS {
        let (square, window) = (key % 64, key / 64);
        places[square].0[4 * SHAPES + window] = keys[square][window].wrapping_mul(factor);
        key += 1;
    }
    places
}

/// The index of every pattern, corner by corner, and the discs' part in every window's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Patterns([i16; 4 * (SHAPES + WINDOWS)]);

impl Patterns {
    #[inline(always)]
    pub(crate) fn of(kernel: impl Kernel, board: Board) -> Self {
        let mut indices = [0; _];
        for square in squares(board.mover) {
            indices = kernel.subtract(indices, &PLACES[square].0);
        }
        indices = kernel.subtract([0; _], &indices);
        for square in squares(board.opponent) {
            indices = kernel.subtract(indices, &PLACES[square].0);
        }
        Self(indices)
    }

    /// The indices after the mover plays `square`, seen by the next player.
    #[inline(always)]
    pub(crate) fn played(&self, kernel: impl Kernel, square: usize, mut flips: u64) -> Self {
        let mut indices = kernel.subtract(self.passed(kernel).0, &PLACES[square % 64].0);
        // Four flips a round, real or not, since a loop over just the real ones is hard to predict.
        loop {
            for _ in 0..4 {
                indices = kernel.subtract(indices, &TURNS[flips.trailing_zeros() as usize].0);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                return Self(indices);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn passed(&self, kernel: impl Kernel) -> Self {
        Self(kernel.subtract([0; _], &self.0))
    }

    #[inline(always)]
    pub(super) fn index(&self, corner: usize, shape: usize) -> i16 {
        self.0[corner * SHAPES + shape]
    }

    #[inline(always)]
    pub(super) fn hash(&self, corner: usize, window: usize) -> u16 {
        self.0[4 * SHAPES + corner * WINDOWS + window].cast_unsigned()
    }

    /// The windows' hashes, to which the legal moves have yet to be added.
    #[inline(always)]
    pub(super) fn hashes_mut(&mut self) -> &mut Keys {
        self.0.last_chunk_mut().expect("the windows come last")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::reference;
    use crate::search::kernel::{Cpu, Portable, with_kernel};
    use crate::support::Rng;

    #[test]
    fn updated_indices_equal_fresh_ones() {
        let mut rng = Rng::new(3);
        for cpu in Cpu::available().repeat(1000) {
            let board = reference::scattered_board(&mut rng);
            let fresh = |board| Patterns::of(Portable, board);
            with_kernel!(cpu, |kernel| {
                assert_eq!(Patterns::of(kernel, board).passed(kernel), fresh(board.passed()));
                for square in squares(board.moves()) {
                    let flips = board.flips(square);
                    assert_eq!(
                        fresh(board).played(kernel, square, flips),
                        fresh(board.played(square, flips))
                    );
                }
            });
        }
    }
}
