//! One step of gradient descent: plain steps for the sparse rows, and Adam for the heads.

use bytemuck::Zeroable;

use super::model::{
    FloatHead, FloatRow, Forward, INPUTS, MAX_WEIGHT, Model, OUTPUT_DISCS, ROW_SCALE, RoundedHead, Selection,
    rounded_row,
};
use crate::game::othello::squares;
use crate::search::eval::ROWS;
use crate::search::kernel::Kernel;
use crate::search::layers::{HIDDEN, MAX_ACTIVATION, Row};

// These four were chosen by the error on held-out games.
const HEAD_RATE: f32 = 8e-3;
const RAREST_ROW_RATE: f32 = 1.5;
const RARE_SHARE: f32 = 1e-6;
/// A larger error pulls no harder than this one.
const HUBER_DISCS: f32 = 6.0;

/// A row that fewer than this share of the corners select is rounded coarsely, to shrink the file.
const COARSE_SHARE: f32 = 1.5e-5;
const COARSEST_STEP: f32 = 5.0;
/// No step rounds a number of this size out of a byte.
const LARGEST: f32 = i8::MAX as f32 - COARSEST_STEP / 2.0;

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

/// How a row is treated, by how often it is selected.
#[derive(Clone, Copy)]
struct Pace {
    /// Common rows take smaller steps.
    rate: f32,
    /// Its numbers are rounded to multiples of this, so that each rare row adds about as much error.
    step: f32,
}

impl Pace {
    fn new(share: f32) -> Self {
        Self {
            rate: ROW_SCALE * RAREST_ROW_RATE / (1.0 + share / RARE_SHARE).sqrt(),
            step: (COARSE_SHARE / share).sqrt().round().clamp(1.0, COARSEST_STEP),
        }
    }
}

/// Rounds `row` into `rounded`, after bringing it within what a byte can hold.
#[inline(always)]
fn settle(row: &mut FloatRow, pace: Pace, rounded: &mut Row) {
    row.iter_mut().for_each(|value| *value = value.clamp(-LARGEST, LARGEST));
    *rounded = rounded_row(row, pace.step);
}

pub(super) struct Optimiser<'a> {
    model: &'a mut Model,
    /// The model's rows as the engine has them.
    rounded: &'a mut [Row; ROWS],
    paces: Vec<Pace>,
    heads: Vec<HeadState>,
}

impl<'a> Optimiser<'a> {
    /// `row_shares` says what share of the corners select each row.
    pub(super) fn new(model: &'a mut Model, rounded: &'a mut [Row], row_shares: Vec<f32>) -> Self {
        let paces: Vec<Pace> = row_shares.into_iter().map(Pace::new).collect();
        for (index, row) in model.rows.iter_mut().enumerate() {
            settle(row, paces[index], &mut rounded[index]);
        }
        let zero = FloatHead::zeroed();
        let state = |head: &FloatHead| HeadState {
            rounded: RoundedHead::new(head),
            gradient: zero,
            momentum: zero,
            variance: zero,
            samples: 0,
            steps: 0,
        };
        let rounded = rounded.first_chunk_mut().expect("the rows are all there");
        Self { heads: model.heads.iter().map(state).collect(), model, rounded, paces }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, selection: &Selection) {
        selection.for_each_row(|row| {
            for cache_line in self.model.rows[row].as_chunks::<16>().0 {
                kernel.prefetch(cache_line);
            }
            kernel.prefetch(&self.rounded[row]);
            kernel.prefetch(&self.paces[row]);
        });
    }

    /// Learns that a position is worth `discs`, with steps scaled by `rate`. Gives the error before.
    #[inline(always)]
    pub(super) fn learn(&mut self, kernel: impl Kernel, selection: &Selection, discs: f32, rate: f32) -> f32 {
        let state = &mut self.heads[selection.head];
        let forward = Forward::new(kernel, self.rounded, &state.rounded, selection);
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

        for (corner, selected) in selection.corners.iter().enumerate() {
            let ([values, gates], slopes) = (&forward.sums[corner], &input_slopes.as_chunks().0[corner]);
            for (indices, own, other) in
                [(&selected.values[..], values, gates), (&selected.gates, gates, values)]
            {
                let slopes = factor_slopes(own, other, slopes);
                for &index in indices {
                    let (row, pace) = (&mut self.model.rows[index], self.paces[index]);
                    kernel.add_scaled(row, &slopes, -rate * pace.rate);
                    settle(row, pace, &mut self.rounded[index]);
                }
            }
        }

        state.samples += 1;
        if state.samples == BATCH {
            state.step(&mut self.model.heads[selection.head], rate);
        }
        error
    }
}

/// The slopes of one factor of a corner's activations, from theirs. A clipped number has none.
#[inline(always)]
fn factor_slopes(own: &Row, other: &Row, slopes: &FloatRow) -> FloatRow {
    let mut slopes = *slopes;
    for ((slope, &own), &other) in slopes.iter_mut().zip(&own.0).zip(&other.0) {
        let is_free = (0 < own) & (own < MAX_ACTIVATION);
        *slope *= f32::from(other.clamp(0, MAX_ACTIVATION) * i8::from(is_free)) / ROW_SCALE;
    }
    slopes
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
