//! The evaluation: a small quantised network over pattern features.
//!
//! Each corner of the board sums one row of weights for each of its inputs: twelve patterns, both
//! sides' legal moves nearby, how empty its quarter is, and four windows. The last five also have
//! gates, whose sum multiplies that of the values. The four corners feed a hidden layer chosen by the
//! stage of the game. Everything is an integer, so every CPU agrees. This module knows nothing of
//! searching or of how the weights were fitted.

mod caution;
mod file;
mod inputs;
mod packing;
mod patterns;
mod shape;
mod stretch;
mod windows;

use std::fmt;

use bytemuck::Zeroable;

pub(crate) use caution::{believed, is_understated};
#[cfg(feature = "train")]
pub(crate) use file::WeightsError;
#[cfg(feature = "train")]
pub(crate) use inputs::EMPTINESS;
pub(crate) use inputs::{Corner, Inputs, ROWS};
use patterns::LARGE_SHAPES;
pub(crate) use patterns::Patterns;
pub(crate) use stretch::Stretch;

use super::kernel::{Kernel, Portable, enter};
use super::layers::{Activations, CHANNELS, HEADS, Head, MAX_ACTIVATION, Row};
use super::memory::HugeSlice;
use super::score::MAX_SCORE;
use crate::game::othello::Board;

/// How far a deep search's score lies from two cheaper guesses at it: the root mean square of the
/// difference, in hundredths of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub(crate) struct Spread {
    pub(crate) from_evaluation: u16,
    pub(crate) from_probe: u16,
}

/// A whole model: the network, and what has been measured for it.
pub(crate) struct Weights {
    pub(crate) rows: HugeSlice<Row>,
    /// Every gate is wide open, as before version 3. Such rows were not fitted to be added in bytes.
    pub(crate) is_ungated: bool,
    pub(crate) heads: Box<[Head; HEADS]>,
    /// By the number of empty squares, then by depth. A depth equal to the empties is a solve.
    pub(crate) spreads: Box<[[Spread; 65]; 65]>,
    pub(crate) stretch: Stretch,
    /// The checksum of the file that it was read from, by which a file of games knows its player.
    #[cfg(feature = "train")]
    pub(crate) origin: u32,
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

impl Weights {
    /// A model that scores every position as even, and lets nothing be pruned.
    pub(crate) fn zeroed() -> Self {
        let unknown = Spread { from_evaluation: u16::MAX, from_probe: u16::MAX };
        Self {
            rows: HugeSlice::zeroed(ROWS).expect("there is memory for the evaluation"),
            is_ungated: false,
            heads: bytemuck::zeroed_box(),
            spreads: Box::new([[unknown; 65]; 65]),
            stretch: Stretch(0),
            // That of these weights in version 1, so that a file of games from then can be resumed.
            #[cfg(feature = "train")]
            origin: 0x7f5d_e380,
        }
    }

    /// What a search takes a board to be worth to the mover in a game that is not over, where speed does not matter.
    pub(crate) fn evaluate_board(&self, board: Board) -> i32 {
        let (sign, board) = if board.moves() == 0 { (-1, board.passed()) } else { (1, board) };
        sign * believed(board, self.evaluate(Portable, &Inputs::of(Portable, board)))
    }

    #[inline(always)]
    fn table(&self) -> &[Row; ROWS] {
        self.rows.first_chunk().expect("the rows are all there")
    }

    /// Starts to fetch the rows that are seldom in a near cache. A window's values come with its gates.
    #[inline(always)]
    pub(crate) fn prefetch(&self, kernel: impl Kernel, inputs: &Inputs) {
        let table = self.table();
        for corner in 0..4 {
            let Corner { values, gates: [_emptiness, windows @ ..] } = inputs.corner(corner);
            for shape in LARGE_SHAPES {
                kernel.prefetch(&table[values[shape]]);
            }
            for row in windows {
                kernel.prefetch(&table[row]);
            }
        }
    }

    /// WebAssembly has no prefetch. There, reading the windows' rows in one burst brings them in side by side.
    #[inline(always)]
    pub(crate) fn touch(&self, inputs: &Inputs) {
        if cfg!(target_family = "wasm") {
            let (table, mut bits) = (self.table(), 0);
            for corner in 0..4 {
                let [_emptiness, windows @ ..] = inputs.corner(corner).gates;
                for row in windows {
                    bits ^= table[row].0[0];
                }
            }
            std::hint::black_box(bits);
        }
    }

    /// The expected result for the mover, who must have a move. It is never a sure 64 discs.
    #[inline(always)]
    pub(crate) fn evaluate(&self, kernel: impl Kernel, inputs: &Inputs) -> i32 {
        let corners = if self.is_ungated {
            self.ungated_activations(kernel, inputs)
        } else {
            // Spelt out, so that each corner's offsets are constants and need no bounds checks.
            let table = self.table();
            [
                activations(kernel, table, inputs.corner(0)),
                activations(kernel, table, inputs.corner(1)),
                activations(kernel, table, inputs.corner(2)),
                activations(kernel, table, inputs.corner(3)),
            ]
        };
        let head = &self.heads[Head::index(inputs.empty_count())];
        let score = (kernel.propagate(&corners, head) >> Head::OUTPUT_SHIFT).wrapping_add(head.offset);
        score.clamp(1 - MAX_SCORE, MAX_SCORE - 1)
    }

    #[inline(always)]
    fn ungated_activations(&self, kernel: impl Kernel, inputs: &Inputs) -> [Activations; 4] {
        enter!(kernel, || std::array::from_fn(|corner| {
            let mut sums = [0_i16; CHANNELS];
            for row in inputs.corner(corner).values {
                sums.iter_mut().zip(self.rows[row].0).for_each(|(sum, value)| *sum += i16::from(value));
            }
            sums.map(|sum| sum.clamp(0, MAX_ACTIVATION.into()) as u8)
        }))
    }
}

#[inline(always)]
fn activations(kernel: impl Kernel, table: &[Row; ROWS], corner: Corner) -> Activations {
    let [values, gates] = corner.sums(kernel, table);
    kernel.activate(values, gates)
}
