//! The kernel for x86-64 with AVX-512. It does better than AVX2 where it can, and borrows the rest.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Lanes, x86_lanes};
use super::{Avx2, Entrance, Kernel};
use crate::game::othello::{Board, RAYS_DOWN, RAYS_UP};
use crate::search::layers::{Activations, Head, Row};

/// Only [`Avx512::detect`] makes one, which is what every `unsafe` block below relies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

x86_lanes!(EightLanes(__m512i; 8): _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512 _mm512_add_epi64 _mm512_mul_epu32
    _mm512_sllv_epi64 _mm512_srlv_epi64 _mm512_popcnt_epi64);

impl Kernel for Avx512 {
    type Lanes = EightLanes;

    #[inline(always)]
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: the token shows that `detect` found every feature.
        unsafe { E::avx512(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        // SAFETY: the token shows that the CPU has AVX-512.
        unsafe {
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);

            // Downwards, a run ends at the highest square of the ray that is not the opponent's.
            let ray: __m256i = cast(RAYS_DOWN[square % 64]);
            let nearest = _mm256_srlv_epi64(
                _mm256_set1_epi64x(i64::MIN),
                _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray)),
            );
            let anchor = _mm256_and_si256(nearest, mover);
            let down = _mm256_and_si256(
                _mm256_andnot_si256(anchor, _mm256_sub_epi64(_mm256_setzero_si256(), anchor)),
                ray,
            );

            // Upwards, a borrow runs to the lowest.
            let ray: __m256i = cast(RAYS_UP[square % 64]);
            let stops = _mm256_andnot_si256(opponent, ray);
            let reach = _mm256_and_si256(
                _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))),
                ray,
            );
            let up = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(reach, mover), reach, opponent);

            self.0.union(_mm256_or_si256(up, down))
        }
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> EightLanes {
        EightLanes(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..8])))
    }

    #[inline(always)]
    fn least(self, keys: &[u16; 16]) -> u16 {
        self.0.least(keys)
    }

    #[inline(always)]
    fn subtract<const N: usize>(self, indices: [i16; N], amounts: &[i16; N]) -> [i16; N] {
        self.0.subtract(indices, amounts)
    }

    #[inline(always)]
    fn add(self, first: Row, second: &Row) -> Row {
        self.0.add(first, second)
    }

    #[inline(always)]
    fn activate(self, values: Row, gates: Row) -> Activations {
        self.0.activate(values, gates)
    }

    #[inline(always)]
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        let inputs = std::hint::black_box(corners).as_flattened().as_chunks::<4>().0;
        // SAFETY: the token shows that the CPU has AVX-512 with VNNI.
        unsafe {
            // Several sums, so that a product seldom waits for the one before it.
            let mut sums = [_mm512_setzero_si512(); 8];
            for (group, &inputs) in inputs.iter().enumerate() {
                let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs));
                sums[group % 8] = _mm512_dpbusd_epi32(sums[group % 8], inputs, cast(head.weights[group]));
            }
            let mut hidden: __m512i = cast(head.biases);
            for sum in sums {
                hidden = _mm512_add_epi32(hidden, sum);
            }
            let active = _mm512_max_epi32(hidden, _mm512_setzero_si512());
            let scaled = _mm512_srai_epi32::<{ Head::HIDDEN_SHIFT as u32 }>(active);
            _mm512_reduce_add_epi32(_mm512_mullo_epi32(scaled, cast(head.outputs)))
        }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32) {
        const { assert!(N.is_multiple_of(16)) };
        for (sums, values) in sums.as_chunks_mut::<16>().0.iter_mut().zip(values.as_chunks::<16>().0) {
            // SAFETY: the token shows that the CPU has AVX-512.
            *sums = unsafe {
                cast(_mm512_add_ps(cast(*sums), _mm512_mul_ps(cast(*values), _mm512_set1_ps(factor))))
            };
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.0.prefetch(value)
    }
}
