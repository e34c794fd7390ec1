//! The network in floating point, and its conversion to and from the engine's integers.

use bytemuck::{Pod, Zeroable};

use crate::game::othello::Board;
use crate::search::eval::{EMPTINESS_START, Inputs, Patterns, ROWS, Weights};
use crate::search::kernel::Kernel;
use crate::search::layers::{CHANNELS, HEADS, HIDDEN, Head, MAX_ACTIVATION, ROWS_PER_CORNER, Row};
use crate::search::memory::HugeSlice;
use crate::search::score::DISC;
use crate::support::Rng;

pub(super) const INPUTS: usize = 4 * CHANNELS;

/// The discs that an output of 1 stands for.
pub(super) const OUTPUT_DISCS: f32 = 16.0;
/// The integer that stands for 1 in a row, and so in an activation.
const ROW_SCALE: f32 = MAX_ACTIVATION as f32;
/// The integer that stands for 1 in a hidden weight.
const WEIGHT_SCALE: f32 = 64.0;
const BIAS_SCALE: f32 = ROW_SCALE * WEIGHT_SCALE;
const OFFSET_SCALE: f32 = OUTPUT_DISCS * DISC as f32;
const OUTPUT_SCALE: f32 = OFFSET_SCALE / BIAS_SCALE * (1 << (Head::HIDDEN_SHIFT + Head::OUTPUT_SHIFT)) as f32;
pub(super) const MAX_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_SCALE;

/// Added to every corner's sum, so that rows of zeros leave it midway between its clips.
const CENTRE: f32 = 0.5;

/// A [`Head`] in floating point. Gradients and moments have the same shape.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatHead {
    pub(super) weights: [[f32; INPUTS]; HIDDEN],
    pub(super) biases: [f32; HIDDEN],
    pub(super) outputs: [f32; HIDDEN],
    /// Only the first counts. The rest keep the next head aligned for vector loads.
    pub(super) offset: [f32; 16],
}

impl FloatHead {
    pub(super) fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// This head with its weights rounded as the engine's will be.
    #[inline(always)]
    pub(super) fn rounded(mut self) -> Self {
        for weight in self.weights.as_flattened_mut() {
            *weight = (*weight * WEIGHT_SCALE).round_ties_even() / WEIGHT_SCALE;
        }
        self
    }
}

/// What samples pass through, so that training makes up for the engine's rounding.
#[repr(align(64))]
pub(super) struct RoundedHead {
    pub(super) head: FloatHead,
    /// The weights transposed, which is the order that the forward pass wants.
    by_input: [[f32; HIDDEN]; INPUTS],
}

impl RoundedHead {
    #[inline(always)]
    pub(super) fn new(head: &FloatHead) -> Self {
        let head = head.rounded();
        Self {
            by_input: std::array::from_fn(|input| std::array::from_fn(|unit| head.weights[unit][input])),
            head,
        }
    }
}

/// The rows that a board selects, and its head.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub(super) rows: [[usize; ROWS_PER_CORNER]; 4],
    pub(super) head: usize,
}

impl Selection {
    #[inline(always)]
    pub(super) fn of(kernel: impl Kernel, board: Board) -> Self {
        let patterns = Patterns::of(kernel, board);
        let inputs = Inputs::new(board, &patterns, kernel.moves(board), kernel.moves(board.passed()));
        Self {
            rows: [inputs.rows(0), inputs.rows(1), inputs.rows(2), inputs.rows(3)],
            head: Head::index(board.empty_count()),
        }
    }
}

/// The values inside the network for one position.
pub(super) struct Forward {
    /// Less [`CENTRE`], so that the hidden layer's inputs average about zero.
    pub(super) activations: [[f32; CHANNELS]; 4],
    pub(super) hidden: [f32; HIDDEN],
    pub(super) output: f32,
}

impl Forward {
    #[inline(always)]
    pub(super) fn is_clipped(activation: f32) -> bool {
        activation.abs() >= CENTRE
    }

    #[inline(always)]
    pub(super) fn new(
        kernel: impl Kernel,
        rows: &[[f32; CHANNELS]],
        rounded: &RoundedHead,
        selection: &Selection,
    ) -> Self {
        let RoundedHead { head, by_input } = rounded;
        let mut activations = [[0.0; CHANNELS]; 4];
        for (activations, selected) in activations.iter_mut().zip(&selection.rows) {
            let mut sums = [0.0; CHANNELS];
            for &row in selected {
                kernel.add_scaled(&mut sums, &rows[row], 1.0);
            }
            for (activation, sum) in activations.iter_mut().zip(sums) {
                *activation = sum.clamp(-CENTRE, CENTRE);
            }
        }
        // A sum for each corner keeps four chains of additions in flight.
        let mut by_corner = [[0.0; HIDDEN]; 4];
        for channel in 0..CHANNELS {
            for (corner, sums) in by_corner.iter_mut().enumerate() {
                kernel.add_scaled(sums, &by_input[corner * CHANNELS + channel], activations[corner][channel]);
            }
        }
        let mut hidden = head.biases;
        for sums in &by_corner {
            kernel.add_scaled(&mut hidden, sums, 1.0);
        }
        let mut output = head.offset[0];
        for (unit, value) in hidden.iter_mut().enumerate() {
            *value = value.max(0.0);
            output += *value * head.outputs[unit];
        }
        Self { activations, hidden, output }
    }
}

pub(super) struct Model {
    pub(super) rows: HugeSlice<[f32; CHANNELS]>,
    pub(super) heads: Vec<FloatHead>,
}

impl Model {
    fn zeroed() -> Self {
        Self {
            rows: HugeSlice::zeroed(ROWS).expect("there is memory for the model"),
            heads: vec![FloatHead::zeroed(); HEADS],
        }
    }

    /// Rows of zeros, so that a state never seen stays neutral, and one random head for every stage.
    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut head = FloatHead::zeroed();
        head.weights.as_flattened_mut().fill_with(|| (rng.below(2001) as f32 / 1000.0 - 1.0) * 0.25);
        head.biases.fill(0.2);
        head.outputs = std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 });
        Self { heads: vec![head; HEADS], ..Self::zeroed() }
    }

    pub(super) fn from_weights(weights: &Weights) -> Self {
        let mut model = Self::zeroed();
        for (index, (row, integers)) in model.rows.iter_mut().zip(weights.rows.iter()).enumerate() {
            *row = integers.weights().map(|value| f32::from(value) / ROW_SCALE - centre_in(index));
        }
        for (head, integers) in model.heads.iter_mut().zip(weights.heads.iter()) {
            for unit in 0..HIDDEN {
                head.weights[unit] = std::array::from_fn(|input| {
                    f32::from(integers.weights[input / 4][unit][input % 4]) / WEIGHT_SCALE
                });
                head.biases[unit] = integers.biases[unit] as f32 / BIAS_SCALE
                    + CENTRE * head.weights[unit].iter().sum::<f32>();
                head.outputs[unit] = integers.outputs[unit] as f32 / OUTPUT_SCALE;
            }
            head.offset[0] = integers.offset as f32 / OFFSET_SCALE;
        }
        model
    }

    /// Brings every row back within what a byte can hold.
    pub(super) fn clamp_rows(&mut self) {
        let most = i8::MAX as f32 / ROW_SCALE;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let centre = centre_in(index);
            row.iter_mut().for_each(|value| *value = value.clamp(-most - centre, most - centre));
        }
    }

    /// Overwrites the network in `weights`, and leaves its spreads.
    pub(super) fn write_into(&self, weights: &mut Weights) {
        for (index, (integers, row)) in weights.rows.iter_mut().zip(self.rows.iter()).enumerate() {
            *integers = Row::new(row.map(|value| ((value + centre_in(index)) * ROW_SCALE).round() as i8));
        }
        for (integers, head) in weights.heads.iter_mut().zip(&self.heads) {
            let head = head.rounded();
            for unit in 0..HIDDEN {
                for (input, weight) in head.weights[unit].iter().enumerate() {
                    integers.weights[input / 4][unit][input % 4] = (weight * WEIGHT_SCALE) as i8;
                }
                integers.biases[unit] =
                    ((head.biases[unit] - CENTRE * head.weights[unit].iter().sum::<f32>()) * BIAS_SCALE)
                        .round() as i32;
                integers.outputs[unit] = (head.outputs[unit] * OUTPUT_SCALE).round() as i32;
            }
            integers.offset = (head.offset[0] * OFFSET_SCALE).round() as i32;
        }
    }
}

/// The engine has no separate bias, so [`CENTRE`] goes into the rows of which each corner takes one.
fn centre_in(row: usize) -> f32 {
    if row >= EMPTINESS_START { CENTRE } else { 0.0 }
}
