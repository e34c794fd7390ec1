//! The evaluation: a small quantised network over pattern features.
//!
//! Each corner of the board sums one row of weights for each of its inputs (the state of twelve
//! patterns, both sides' legal moves nearby, and how empty its quarter is) and clips the sum. The
//! four corners feed a hidden layer chosen by the stage of the game. Everything is an integer, so
//! every CPU agrees. This module knows nothing of searching or of how the weights were fitted.

mod file;
mod inputs;
mod patterns;

use std::fmt;

use bytemuck::{Pod, Zeroable};

#[cfg(feature = "train")]
pub(crate) use file::WeightsError;
#[cfg(feature = "train")]
pub(crate) use inputs::EMPTINESS_START;
pub(crate) use inputs::{Inputs, ROWS, ROWS_PER_CORNER};
pub(crate) use patterns::Patterns;

use super::kernel::Kernel;
use super::memory::HugeSlice;
use super::node::MAX_SCORE;

/// The width of a row, and so of each corner's sum.
pub(crate) const CHANNELS: usize = 32;
/// The units in the hidden layer.
pub(crate) const HIDDEN: usize = 16;
/// The number of hidden layers: ten stages of the game, each with either parity.
pub(crate) const HEADS: usize = 20;

/// The weights of one state of one input. Each is stored plus 128, which is quicker to add up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Row([u8; CHANNELS]);

impl Row {
    #[inline(always)]
    pub(crate) fn new(weights: [i8; CHANNELS]) -> Self {
        Self(weights.map(|weight| weight as u8 ^ 0x80))
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn weights(&self) -> [i8; CHANNELS] {
        self.0.map(|stored| (stored ^ 0x80) as i8)
    }
}

/// The top of a corner's clipped sum. One row can move the sum twice as far, either way.
pub(crate) const MAX_ACTIVATION: i16 = 64;

/// One corner's clipped sum. A kernel can add four of its products with any weights in 16 bits.
pub(crate) type Activations = [u8; CHANNELS];

/// The hidden and output layers for one stage of the game.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// For each four inputs, each unit's weights for them.
    pub(crate) weights: [[[i8; 4]; HIDDEN]; CHANNELS],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
    /// Added to the result, in hundredths of a disc.
    pub(crate) offset: i32,
}

impl Head {
    /// The bits dropped from a hidden unit.
    pub(crate) const HIDDEN_SHIFT: i32 = 4;
    /// The bits dropped from the output to leave hundredths of a disc.
    pub(crate) const OUTPUT_SHIFT: i32 = 8;

    #[inline(always)]
    pub(crate) fn index(empties: u32) -> usize {
        ((empties as usize / 6).min(HEADS / 2 - 1) * 2) | (empties as usize % 2)
    }
}

/// How far a deep search's score lies from two cheaper guesses at it: the root mean square of the
/// difference, in hundredths of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub(crate) struct Spread {
    pub(crate) from_evaluation: u16,
    pub(crate) from_probe: u16,
}

/// A whole model: the network, and the spreads measured for it.
pub(crate) struct Weights {
    pub(crate) rows: HugeSlice<Row>,
    pub(crate) heads: Box<[Head; HEADS]>,
    /// By the number of empty squares, then by depth. A depth equal to the empties is a solve.
    pub(crate) spreads: Box<[[Spread; 65]; 65]>,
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
        let mut rows = HugeSlice::zeroed(ROWS).expect("there is memory for the evaluation");
        rows.fill(Row::new([0; CHANNELS]));
        Self { rows, heads: bytemuck::zeroed_box(), spreads: Box::new([[unknown; 65]; 65]) }
    }

    /// The expected result for the mover, who must have a move. It is never a sure 64 discs.
    #[inline(always)]
    pub(crate) fn evaluate(&self, kernel: impl Kernel, inputs: &Inputs<'_>) -> i32 {
        let rows: &[Row; ROWS] = self.rows.first_chunk().expect("the rows are all there");
        // Spelt out, so that each corner's offsets are constants and need no bounds checks.
        let corners = [
            kernel.activate(inputs.select(0, rows)),
            kernel.activate(inputs.select(1, rows)),
            kernel.activate(inputs.select(2, rows)),
            kernel.activate(inputs.select(3, rows)),
        ];
        let head = &self.heads[Head::index(inputs.empty_count())];
        let score = (kernel.propagate(&corners, head) >> Head::OUTPUT_SHIFT).wrapping_add(head.offset);
        score.clamp(1 - MAX_SCORE, MAX_SCORE - 1)
    }
}
