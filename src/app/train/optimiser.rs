//! One step of gradient descent: plain steps for the sparse rows, and Adam for the heads.

use bytemuck::Zeroable;

use super::model::{FloatHead, Forward, INPUTS, MAX_WEIGHT, Model, OUTPUT_DISCS, RoundedHead, Selection};
use crate::game::othello::squares;
use crate::search::kernel::Kernel;
use crate::search::layers::{CHANNELS, HIDDEN};

// These four gave the lowest held-out error after one epoch over 400,000 games.
const HEAD_RATE: f32 = 4e-3;
const RAREST_ROW_RATE: f32 = 1.5;
const RARE_SHARE: f32 = 1e-6;
/// A larger error pulls no harder than this one.
const HUBER_DISCS: f32 = 6.0;

/// The samples that a head sees between its steps.
const BATCH: u32 = 256;

/// A head's state under Adam.
struct HeadState {
    rounded: RoundedHead,
    gradient: FloatHead,
    momentum: FloatHead,
    variance: FloatHead,
    samples: u32,
    steps: u32,
}

pub(super) struct Optimiser<'a> {
    pub(super) model: &'a mut Model,
    row_rates: Vec<f32>,
    heads: Vec<HeadState>,
}

/// The step size of a row that this share of the corners select. Common rows take smaller steps.
fn row_rate(share: f32) -> f32 {
    RAREST_ROW_RATE / (1.0 + share / RARE_SHARE).sqrt()
}

impl<'a> Optimiser<'a> {
    pub(super) fn new(model: &'a mut Model, row_shares: Vec<f32>) -> Self {
        let row_rates = row_shares.into_iter().map(row_rate).collect();
        let zero = FloatHead::zeroed();
        let state = |head: &FloatHead| HeadState {
            rounded: RoundedHead::new(head),
            gradient: zero,
            momentum: zero,
            variance: zero,
            samples: 0,
            steps: 0,
        };
        Self { heads: model.heads.iter().map(state).collect(), model, row_rates }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, selection: &Selection) {
        for &row in selection.rows.as_flattened() {
            // A row spans two cache lines.
            kernel.prefetch(&self.model.rows[row][0]);
            kernel.prefetch(&self.model.rows[row][CHANNELS / 2]);
            kernel.prefetch(&self.row_rates[row]);
        }
    }

    /// Learns that a position is worth `discs`, with steps scaled by `rate`. Gives the error before.
    #[inline(always)]
    pub(super) fn learn(&mut self, kernel: impl Kernel, selection: &Selection, discs: f32, rate: f32) -> f32 {
        let state = &mut self.heads[selection.head];
        let rows = &mut self.model.rows[..];
        let forward = Forward::new(kernel, rows, &state.rounded, selection);
        let error = forward.output * OUTPUT_DISCS - discs;
        let slope = error.clamp(-HUBER_DISCS, HUBER_DISCS) / OUTPUT_DISCS;

        let mut input_slopes = [0.0; INPUTS];
        state.gradient.offset[0] += slope;
        // A mask of the active units spares a branch that would be mispredicted half the time.
        let mut active = 0_u64;
        for unit in 0..HIDDEN {
            active |= u64::from(forward.hidden[unit] > 0.0) << unit;
        }
        for unit in squares(active) {
            let unit_slope = slope * state.rounded.head.outputs[unit];
            state.gradient.outputs[unit] += slope * forward.hidden[unit];
            state.gradient.biases[unit] += unit_slope;
            kernel.add_scaled(
                &mut state.gradient.weights[unit],
                bytemuck::cast_ref(&forward.activations),
                unit_slope,
            );
            kernel.add_scaled(&mut input_slopes, &state.rounded.head.weights[unit], unit_slope);
        }

        for (corner, selected) in selection.rows.iter().enumerate() {
            let mut slopes: [f32; CHANNELS] = input_slopes.as_chunks().0[corner];
            for (slope, &activation) in slopes.iter_mut().zip(&forward.activations[corner]) {
                *slope = if Forward::is_clipped(activation) { 0.0 } else { *slope };
            }
            for &row in selected {
                kernel.add_scaled(&mut rows[row], &slopes, -rate * self.row_rates[row]);
            }
        }

        state.samples += 1;
        if state.samples == BATCH {
            state.step(&mut self.model.heads[selection.head], rate);
        }
        error
    }
}

impl HeadState {
    #[inline(always)]
    fn step(&mut self, head: &mut FloatHead, rate: f32) {
        (self.samples, self.steps) = (0, self.steps + 1);
        // Running means over the last 10 and 500 steps, or over all of them until there are so many.
        let (fast, slow) = (1.0 / self.steps.min(10) as f32, 1.0 / self.steps.min(500) as f32);
        let step = rate * HEAD_RATE;
        // The tiny terms keep an idle unit's moments from sinking into slow subnormal numbers.
        let moments = self.momentum.values().iter_mut().zip(self.variance.values());
        for ((value, gradient), (momentum, variance)) in
            head.values().iter_mut().zip(self.gradient.values()).zip(moments)
        {
            *momentum += fast * (*gradient + 1e-12 - *momentum);
            *variance += slow * (*gradient * *gradient + 1e-12 - *variance);
            *value -= step * *momentum / (variance.sqrt() + 1e-4);
            *gradient = 0.0;
        }
        for weight in head.weights.as_flattened_mut() {
            *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
        self.rounded = RoundedHead::new(head);
    }
}
