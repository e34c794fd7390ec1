//! The kernel for 64-bit ARM with the dot product instructions.
//!
//! Moves are found in plain registers, where a shift comes free with each operation.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;

use super::{Entrance, Kernel};
use crate::game::othello::{Board, RAYS_UP};
use crate::search::layers::{Activations, HIDDEN, Head, MAX_ACTIVATION, Row};

/// Only [`Neon::detect`] makes one, which is what every `unsafe` block below relies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("dotprod").then_some(Self(()))
    }

    /// The discs turned on the four rays that lead up from `square`.
    #[inline(always)]
    fn flips_upwards(self, board: Board, square: usize) -> u64 {
        let rays: [uint64x2_t; 2] = cast(RAYS_UP[square % 64]);
        // SAFETY: the token shows that the CPU has NEON.
        unsafe {
            let (mover, opponent, one) =
                (vdupq_n_u64(board.mover), vdupq_n_u64(board.opponent), vdupq_n_u64(1));
            let mut flips = vdupq_n_u64(0);
            for ray in rays {
                // A carry runs to the nearest square that is not the opponent's.
                let anchor = vandq_u64(vaddq_u64(vornq_u64(opponent, ray), one), vandq_u64(mover, ray));
                flips = vorrq_u64(flips, vandq_u64(vqsubq_u64(anchor, one), ray));
            }
            // No two rays share a square, so their sum is their union.
            vaddvq_u64(flips)
        }
    }
}

/// Adds to each of four sums the products of its four weights with group `GROUP` of `inputs`.
///
/// This is `vdotq_laneq_s32`, which is not yet stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn add_products<const GROUP: usize>(mut sums: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {weights:v}.16b, {inputs:v}.4b[{group}]",
            sums = inout(vreg) sums,
            weights = in(vreg) weights,
            inputs = in(vreg) inputs,
            group = const GROUP,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Kernel for Neon {
    type Lanes = u64;

    #[inline(always)]
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: the token shows that `detect` found every feature.
        unsafe { E::neon(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        // One instruction turns a board half round, and the other four rays then lead up too.
        let turned = Board { mover: board.mover.reverse_bits(), opponent: board.opponent.reverse_bits() };
        self.flips_upwards(board, square) | self.flips_upwards(turned, square ^ 63).reverse_bits()
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> u64 {
        values[0]
    }

    #[inline(always)]
    fn least(self, keys: &[u16; 16]) -> u16 {
        let [low, high]: [uint16x8_t; 2] = cast(*keys);
        // SAFETY: the token shows that the CPU has NEON.
        unsafe { vminvq_u16(vminq_u16(low, high)) }
    }

    #[inline(always)]
    fn subtract<const N: usize>(self, mut indices: [i16; N], amounts: &[i16; N]) -> [i16; N] {
        const { assert!(N.is_multiple_of(16)) };
        for (indices, &amounts) in indices.as_chunks_mut::<8>().0.iter_mut().zip(amounts.as_chunks::<8>().0) {
            // SAFETY: the token shows that the CPU has NEON.
            *indices = cast(unsafe { vsubq_s16(cast(*indices), cast(amounts)) });
        }
        indices
    }

    #[inline(always)]
    fn add(self, first: Row, second: &Row) -> Row {
        let (mut sums, weights): ([int8x16_t; 2], [int8x16_t; 2]) = (cast(first), cast(*second));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            // SAFETY: the token shows that the CPU has NEON.
            *sums = unsafe { vqaddq_s8(*sums, weights) };
        }
        cast(sums)
    }

    #[inline(always)]
    fn activate(self, values: Row, gates: Row) -> Activations {
        let (mut values, gates): ([int8x16_t; 2], [int8x16_t; 2]) = (cast(values), cast(gates));
        for (values, gates) in values.iter_mut().zip(gates) {
            const SHIFT: i32 = MAX_ACTIVATION.ilog2() as i32;
            // SAFETY: the token shows that the CPU has NEON.
            unsafe {
                let (zero, top) = (vdupq_n_s8(0), vdupq_n_s8(MAX_ACTIVATION));
                let (clipped, gates) =
                    (vminq_s8(vmaxq_s8(*values, zero), top), vminq_s8(vmaxq_s8(gates, zero), top));
                let low = vrshrn_n_s16::<SHIFT>(vmull_s8(vget_low_s8(clipped), vget_low_s8(gates)));
                *values = vrshrn_high_n_s16::<SHIFT>(low, vmull_high_s8(clipped, gates));
            }
        }
        cast(values)
    }

    #[inline(always)]
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        const VECTORS: usize = HIDDEN / 4;
        // No input passes `MAX_ACTIVATION`, so they may be read as signed.
        let inputs: [int8x16_t; 8] = cast(*corners);
        // SAFETY: the token shows that the CPU has NEON and the dot product.
        unsafe {
            let mut hidden: [int32x4_t; VECTORS] = cast(head.biases);
            for (inputs, &weights) in inputs.into_iter().zip(head.weights.as_chunks::<4>().0) {
                let weights: [[int8x16_t; VECTORS]; 4] = cast(weights);
                for (vector, units) in hidden.iter_mut().enumerate() {
                    *units = add_products::<0>(*units, weights[0][vector], inputs);
                    *units = add_products::<1>(*units, weights[1][vector], inputs);
                    *units = add_products::<2>(*units, weights[2][vector], inputs);
                    *units = add_products::<3>(*units, weights[3][vector], inputs);
                }
            }
            let mut sums = vdupq_n_s32(0);
            for (units, outputs) in hidden.into_iter().zip(cast::<_, [int32x4_t; VECTORS]>(head.outputs)) {
                let active = vshrq_n_s32::<{ Head::HIDDEN_SHIFT }>(vmaxq_s32(units, vdupq_n_s32(0)));
                sums = vmlaq_s32(sums, active, outputs);
            }
            vaddvq_s32(sums)
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: a prefetch changes nothing that a program can see.
        unsafe {
            asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(value), options(readonly, nostack, preserves_flags));
        }
    }
}
