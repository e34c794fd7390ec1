//! The kernel for x86-64 with AVX2. A board's four directions take one 64-bit lane each.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Lanes, x86_lanes};
use super::{Entrance, Kernel};
use crate::game::othello::{Board, INNER_COLUMNS, RAYS_DOWN, RAYS_UP};
use crate::search::layers::{Activations, HIDDEN, Head, MAX_ACTIVATION, Row};

/// Only [`Avx2::detect`] makes one, which is what every `unsafe` block below relies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

/// How far a bit moves for one step in each direction, in the order of the rays.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// A rounding multiplication by this many 32,768ths divides by [`MAX_ACTIVATION`].
const ROUNDING_SCALE: i16 = ((1 << 15) / MAX_ACTIVATION as i32) as i16;

x86_lanes!(FourLanes(__m256i; 4): _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_add_epi64 _mm256_mul_epu32
    _mm256_sllv_epi64 _mm256_srlv_epi64 count_ones);

/// The set bits in each lane, looked up four at a time.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(lanes: __m256i) -> __m256i {
    let (counts, nibble) =
        (cast([[0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]), _mm256_set1_epi8(15));
    let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(lanes, nibble));
    let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi64::<4>(lanes), nibble));
    _mm256_sad_epu8(_mm256_add_epi64(low, high), _mm256_setzero_si256())
}

impl Kernel for Avx2 {
    type Lanes = FourLanes;

    #[inline(always)]
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: the token shows that `detect` found every feature.
        unsafe { E::avx2(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe {
            let step: __m256i = cast(STEPS);
            let double = _mm256_add_epi64(step, step);
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let flippable = cast([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]);
            let runs = _mm256_and_si256(_mm256_set1_epi64x(board.opponent as i64), flippable);
            let pairs_up = _mm256_and_si256(runs, _mm256_sllv_epi64(runs, step));
            let pairs_down = _mm256_srlv_epi64(pairs_up, step);

            let mut up = _mm256_and_si256(runs, _mm256_sllv_epi64(mover, step));
            let mut down = _mm256_and_si256(runs, _mm256_srlv_epi64(mover, step));
            up = _mm256_or_si256(up, _mm256_and_si256(runs, _mm256_sllv_epi64(up, step)));
            down = _mm256_or_si256(down, _mm256_and_si256(runs, _mm256_srlv_epi64(down, step)));
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, double)));
                down = _mm256_or_si256(down, _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, double)));
            }
            self.union(_mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)))
                & board.empties()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe {
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);

            // Upwards, a borrow runs to the nearest square that is not the opponent's.
            let ray: __m256i = cast(RAYS_UP[square % 64]);
            let stops = _mm256_andnot_si256(opponent, ray);
            let reach = _mm256_and_si256(
                _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))),
                ray,
            );
            let run = _mm256_andnot_si256(mover, reach);
            let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

            // Downwards, the nearest is the highest bit: a comparison says whether it is the mover's.
            let ray: __m256i = cast(RAYS_DOWN[square % 64]);
            let anchors = _mm256_and_si256(mover, ray);
            let gaps = _mm256_xor_si256(_mm256_andnot_si256(opponent, ray), anchors);
            let step: __m256i = cast(STEPS);
            let mut beyond = _mm256_or_si256(anchors, _mm256_srlv_epi64(anchors, step));
            beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, _mm256_slli_epi64::<1>(step)));
            beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, _mm256_slli_epi64::<2>(step)));
            let down = _mm256_andnot_si256(beyond, _mm256_and_si256(ray, _mm256_cmpgt_epi64(anchors, gaps)));

            self.union(_mm256_or_si256(up, down))
        }
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> FourLanes {
        FourLanes(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..4])))
    }

    #[inline(always)]
    fn least(self, keys: &[u16; 16]) -> u16 {
        let [low, high]: [__m128i; 2] = cast(*keys);
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe { _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high))) as u16 }
    }

    #[inline(always)]
    fn subtract<const N: usize>(self, mut indices: [i16; N], amounts: &[i16; N]) -> [i16; N] {
        const { assert!(N.is_multiple_of(16)) };
        for (indices, &amounts) in indices.as_chunks_mut::<16>().0.iter_mut().zip(amounts.as_chunks::<16>().0)
        {
            // SAFETY: the token shows that the CPU has AVX2.
            *indices = cast(unsafe { _mm256_sub_epi16(cast(*indices), cast(amounts)) });
        }
        indices
    }

    #[inline(always)]
    fn add(self, first: Row, second: &Row) -> Row {
        // SAFETY: the token shows that the CPU has AVX2.
        cast(unsafe { _mm256_adds_epi8(cast(first), cast(*second)) })
    }

    #[inline(always)]
    fn activate(self, values: Row, gates: Row) -> Activations {
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe {
            let (zero, top) = (_mm256_setzero_si256(), _mm256_set1_epi8(MAX_ACTIVATION));
            let values = _mm256_min_epi8(_mm256_max_epi8(cast(values), zero), top);
            let gates = _mm256_min_epi8(_mm256_max_epi8(cast(gates), zero), top);
            // A product takes 16 bits, so the even and the odd channels are multiplied apart.
            let (low, scale) = (_mm256_set1_epi16(0xff), _mm256_set1_epi16(ROUNDING_SCALE));
            let even = _mm256_mulhrs_epi16(_mm256_maddubs_epi16(values, _mm256_and_si256(low, gates)), scale);
            let odd =
                _mm256_mulhrs_epi16(_mm256_maddubs_epi16(values, _mm256_andnot_si256(low, gates)), scale);
            cast(_mm256_or_si256(even, _mm256_slli_epi16::<8>(odd)))
        }
    }

    #[inline(always)]
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        const VECTORS: usize = HIDDEN / 8;
        // Read back from memory, four inputs are broadcast by a load instead of a shuffle.
        let inputs = std::hint::black_box(corners).as_flattened().as_chunks::<4>().0;
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe {
            let mut hidden: [__m256i; VECTORS] = cast(head.biases);
            for group in (0..head.weights.len()).step_by(2) {
                let first = _mm256_set1_epi32(i32::from_le_bytes(inputs[group]));
                let second = _mm256_set1_epi32(i32::from_le_bytes(inputs[group + 1]));
                let weights: [[__m256i; VECTORS]; 2] = cast([head.weights[group], head.weights[group + 1]]);
                for (vector, units) in hidden.iter_mut().enumerate() {
                    // Four products fit in 16 bits, because no input passes `MAX_ACTIVATION`.
                    let products = _mm256_add_epi16(
                        _mm256_maddubs_epi16(first, weights[0][vector]),
                        _mm256_maddubs_epi16(second, weights[1][vector]),
                    );
                    *units = _mm256_add_epi32(*units, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
                }
            }
            let outputs: [__m256i; VECTORS] = cast(head.outputs);
            let mut sums = _mm256_setzero_si256();
            for vector in 0..VECTORS {
                let active = _mm256_max_epi32(hidden[vector], _mm256_setzero_si256());
                let scaled = _mm256_srai_epi32::<{ Head::HIDDEN_SHIFT }>(active);
                sums = _mm256_add_epi32(sums, _mm256_mullo_epi32(scaled, outputs[vector]));
            }
            let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32::<1>(sums)))
        }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32) {
        const { assert!(N.is_multiple_of(8)) };
        for (sums, values) in sums.as_chunks_mut::<8>().0.iter_mut().zip(values.as_chunks::<8>().0) {
            // SAFETY: the token shows that the CPU has AVX2.
            *sums = unsafe {
                cast(_mm256_add_ps(cast(*sums), _mm256_mul_ps(cast(*values), _mm256_set1_ps(factor))))
            };
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }
}

impl Avx2 {
    /// The bits that are set in any of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> u64 {
        // SAFETY: the token shows that the CPU has AVX2.
        unsafe {
            let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
        }
    }
}
