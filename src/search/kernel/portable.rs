//! The kernel for any CPU, and the definition of what the others must compute.

use super::Kernel;
use crate::game::othello::Board;
use crate::search::eval::{Activations, CHANNELS, Head, ROWS_PER_CORNER, Row};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline]
    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    #[inline]
    fn flips(self, board: Board, square: usize) -> u64 {
        board.flips(square)
    }

    #[inline]
    fn activate(self, rows: [&Row; ROWS_PER_CORNER]) -> Activations {
        let mut sums = [0_i16; CHANNELS];
        for row in rows {
            for (sum, weight) in sums.iter_mut().zip(row.weights()) {
                *sum += i16::from(weight);
            }
        }
        sums.map(|sum| sum.clamp(0, 127) as u8)
    }

    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        let mut hidden = head.biases;
        for (inputs, weights) in corners.as_flattened().as_chunks::<4>().0.iter().zip(&head.weights) {
            for (unit, weights) in hidden.iter_mut().zip(weights) {
                let products =
                    inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input) * i32::from(weight));
                *unit = products.fold(*unit, i32::wrapping_add);
            }
        }
        let outputs = hidden
            .iter()
            .zip(head.outputs)
            .map(|(&unit, weight)| (unit.max(0) >> Head::HIDDEN_SHIFT).wrapping_mul(weight));
        outputs.fold(0, i32::wrapping_add)
    }

    #[cfg(feature = "train")]
    #[inline]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32) {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += value * factor;
        }
    }

    #[inline]
    fn prefetch<T>(self, _: &T) {}
}
