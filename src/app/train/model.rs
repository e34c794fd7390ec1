//! The network in floating point, and its conversion to and from the engine's integers.

use bytemuck::{Pod, Zeroable};

use crate::game::othello::Board;
use crate::search::eval::{Corner, EMPTINESS, Inputs, ROWS, Weights};
use crate::search::kernel::Kernel;
use crate::search::layers::{CHANNELS, HEADS, HIDDEN, Head, MAX_ACTIVATION, Row};
use crate::search::memory::HugeSlice;
use crate::search::score::DISC;
use crate::support::Rng;

pub(super) const INPUTS: usize = 4 * CHANNELS;

/// The discs that an output of 1 stands for.
pub(super) const OUTPUT_DISCS: f32 = 16.0;
/// The integer that stands for 1 in a row, and so in an activation.
pub(super) const ROW_SCALE: f32 = MAX_ACTIVATION as f32;
/// The integer that stands for 1 in a hidden weight.
const WEIGHT_SCALE: f32 = 64.0;
const BIAS_SCALE: f32 = ROW_SCALE * WEIGHT_SCALE;
const OFFSET_SCALE: f32 = OUTPUT_DISCS * DISC as f32;
const OUTPUT_SCALE: f32 = OFFSET_SCALE / BIAS_SCALE * (1 << (Head::HIDDEN_SHIFT + Head::OUTPUT_SHIFT)) as f32;
pub(super) const MAX_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_SCALE;

/// Taken from every activation, so that the hidden layer's inputs average about zero.
const CENTRE: f32 = 0.5;
/// How far a gate is open before it has learnt anything. One that is wide open could not learn.
const AJAR: f32 = 0.625;

/// A [`Row`] before it is rounded.
pub(super) type FloatRow = [f32; CHANNELS];

/// The nearest row whose numbers are all multiples of `step`.
#[inline(always)]
pub(super) fn rounded_row(row: &FloatRow, step: f32) -> Row {
    /// A sum with this has no bits left for a fraction, and its low bits are the other number's.
    const WHOLE: f32 = (3 << 22) as f32;
    let (mut rounded, inverse) = ([0_u8; CHANNELS], step.recip());
    for (rounded, value) in rounded.iter_mut().zip(row) {
        *rounded = ((value * inverse + WHOLE - WHOLE) * step + WHOLE).to_bits() as u8;
    }
    bytemuck::cast(rounded)
}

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
    pub(super) corners: [Corner; 4],
    pub(super) head: usize,
}

impl Selection {
    #[inline(always)]
    pub(super) fn of(kernel: impl Kernel, board: Board) -> Self {
        let inputs = Inputs::of(kernel, board);
        Self {
            corners: [inputs.corner(0), inputs.corner(1), inputs.corner(2), inputs.corner(3)],
            head: Head::index(board.empty_count()),
        }
    }

    #[inline(always)]
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(usize)) {
        for corner in &self.corners {
            for rows in [&corner.values[..], &corner.gates] {
                for &row in rows {
                    visit(row);
                }
            }
        }
    }
}

/// The values inside the network for one position.
pub(super) struct Forward {
    /// Each corner's values and gates.
    pub(super) sums: [[Row; 2]; 4],
    /// Less [`CENTRE`].
    pub(super) activations: [[f32; CHANNELS]; 4],
    pub(super) hidden: [f32; HIDDEN],
    pub(super) output: f32,
}

impl Forward {
    /// The corners are the engine's own, so training makes up for all that its integers lose.
    #[inline(always)]
    pub(super) fn new(
        kernel: impl Kernel,
        rows: &[Row; ROWS],
        rounded: &RoundedHead,
        selection: &Selection,
    ) -> Self {
        let RoundedHead { head, by_input } = rounded;
        let (mut sums, mut activations) = ([[Row::zeroed(); 2]; 4], [[0.0; CHANNELS]; 4]);
        for (corner, selected) in selection.corners.iter().enumerate() {
            sums[corner] = selected.sums(kernel, rows);
            let [values, gates] = sums[corner];
            for (activation, integer) in activations[corner].iter_mut().zip(kernel.activate(values, gates)) {
                *activation = f32::from(integer) / ROW_SCALE - CENTRE;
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
        Self { sums, activations, hidden, output }
    }
}

pub(super) struct Model {
    pub(super) rows: HugeSlice<FloatRow>,
    pub(super) heads: Vec<FloatHead>,
}

impl Model {
    fn zeroed() -> Self {
        Self {
            rows: HugeSlice::zeroed(ROWS).expect("there is memory for the model"),
            heads: vec![FloatHead::zeroed(); HEADS],
        }
    }

    /// Rows of zeros but for their bias, so that a state never seen stays neutral, and one random
    /// head for every stage.
    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut head = FloatHead::zeroed();
        head.weights.as_flattened_mut().fill_with(|| (rng.below(2001) as f32 / 1000.0 - 1.0) * 0.25);
        head.biases.fill(0.2);
        head.outputs = std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 });
        let mut model = Self { heads: vec![head; HEADS], ..Self::zeroed() };
        model.rows[EMPTINESS].as_chunks_mut().0.fill([[CENTRE * ROW_SCALE; _], [AJAR * ROW_SCALE; _]]);
        model
    }

    pub(super) fn from_weights(weights: &Weights) -> Self {
        let mut model = Self::zeroed();
        for (row, integers) in model.rows.iter_mut().zip(weights.rows.iter()) {
            *row = integers.0.map(f32::from);
        }
        // A head can make up for narrower gates.
        let biases = model.rows[EMPTINESS].as_chunks_mut().0;
        let narrowing = if weights.is_ungated { AJAR } else { 1.0 };
        biases.iter_mut().flat_map(|[_, gates]| gates).for_each(|gate| *gate *= narrowing);
        for (head, integers) in model.heads.iter_mut().zip(weights.heads.iter()) {
            for unit in 0..HIDDEN {
                head.weights[unit] = std::array::from_fn(|input| {
                    f32::from(integers.weights[input / 4][unit][input % 4]) / WEIGHT_SCALE
                });
                head.biases[unit] = integers.biases[unit] as f32 / BIAS_SCALE * narrowing
                    + CENTRE * head.weights[unit].iter().sum::<f32>();
                head.outputs[unit] = integers.outputs[unit] as f32 / OUTPUT_SCALE / narrowing;
            }
            head.offset[0] = integers.offset as f32 / OFFSET_SCALE;
        }
        model
    }

    /// Overwrites the hidden layers of `weights`.
    pub(super) fn write_heads(&self, weights: &mut Weights) {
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
