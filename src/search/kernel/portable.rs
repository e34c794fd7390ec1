//! The kernel for any CPU, and the definition of what the others must compute.

use super::{Entrance, Kernel};
use crate::game::othello::Board;
use crate::search::layers::{Activations, HIDDEN, Head, MAX_ACTIVATION, Row};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    type Lanes = u64;

    #[inline(always)]
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        E::plain(body)
    }

    #[inline]
    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    #[inline]
    fn flips(self, board: Board, square: usize) -> u64 {
        board.flips(square)
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> u64 {
        values[0]
    }

    #[inline(always)]
    fn add(self, mut first: Row, second: &Row) -> Row {
        for (sum, weight) in first.0.iter_mut().zip(second.0) {
            *sum = sum.saturating_add(weight);
        }
        first
    }

    #[inline(always)]
    fn activate(self, values: Row, gates: Row) -> Activations {
        let (clip, top) = (|sum: i8| sum.clamp(0, MAX_ACTIVATION) as u16, MAX_ACTIVATION as u16);
        std::array::from_fn(|at| ((clip(values.0[at]) * clip(gates.0[at]) + top / 2) / top) as u8)
    }

    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        // Shaped for a compiler's vectoriser: a sum for every weight's place, four products at a time
        // in 16 bits.
        let mut sums = [0_i32; 4 * HIDDEN];
        let inputs = corners.as_flattened().as_chunks::<4>().0.as_chunks::<4>().0;
        for (inputs, weights) in inputs.iter().zip(head.weights.as_chunks::<4>().0) {
            let mut products = [0_i16; 4 * HIDDEN];
            for (inputs, weights) in inputs.iter().zip(weights) {
                let repeated = [inputs.map(i16::from); HIDDEN];
                for ((product, &input), &weight) in
                    products.iter_mut().zip(repeated.as_flattened()).zip(weights.as_flattened())
                {
                    *product += input * i16::from(weight);
                }
            }
            for (sum, product) in sums.iter_mut().zip(products) {
                *sum += i32::from(product);
            }
        }
        let mut hidden = head.biases;
        for (unit, sums) in hidden.iter_mut().zip(sums.as_chunks::<4>().0) {
            *unit = unit.wrapping_add(sums.iter().sum());
        }
        let outputs = hidden
            .iter()
            .zip(head.outputs)
            .map(|(&unit, weight)| (unit.max(0) >> Head::HIDDEN_SHIFT).wrapping_mul(weight));
        outputs.fold(0, i32::wrapping_add)
    }
}
