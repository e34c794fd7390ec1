//! The kernel for WebAssembly with 128-bit vectors.
//!
//! Both lanes of a vector shift alike. So a board is set beside its mirror image, top to bottom,
//! and three directions upwards cover six. The row is left to plain registers.

#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr};

use bytemuck::cast;

use super::{Entrance, Kernel, Lanes};
use crate::game::othello::{Bits, Board, INNER_COLUMNS, RAYS_DOWN, RAYS_UP};
use crate::search::layers::{Activations, HIDDEN, Head, MAX_ACTIVATION, Row};

// SAFETY: `web/worker/serve.ts` provides a function of this signature, which touches no memory.
#[cfg(banmen_worker)]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// False in the copy of the code from which `web/engine/pack.mjs` has taken those instructions.
    safe fn has_relaxed_simd() -> bool;
}

/// A module that uses these instructions loads only where they exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128 {
    is_relaxed: bool,
}

impl Simd128 {
    pub(super) fn detect() -> Self {
        Self { is_relaxed: cfg_select! { banmen_worker => has_relaxed_simd(), _ => false } }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TwoLanes(v128);

macro_rules! operators {
    ($($trait:ident<$right:ty> $method:ident $intrinsic:ident |$other:ident| $operand:expr;)*) => {$(
        impl $trait<$right> for TwoLanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $right) -> Self {
                Self($intrinsic(self.0, $operand))
            }
        }
    )*};
}

operators! {
    BitAnd<Self> bitand v128_and |other| other.0;
    BitOr<Self> bitor v128_or |other| other.0;
    Add<Self> add u64x2_add |other| other.0;
    BitAnd<u64> bitand v128_and |other| u64x2_splat(other);
    BitXor<u64> bitxor v128_xor |other| u64x2_splat(other);
    Mul<u64> mul u32x4_mul |other| u64x2_splat(other);
    Shl<u32> shl u64x2_shl |other| other;
    Shr<u32> shr u64x2_shr |other| other;
}

impl Not for TwoLanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(v128_not(self.0))
    }
}

impl Bits for TwoLanes {}

impl Lanes for TwoLanes {
    const COUNT: usize = 2;

    #[inline(always)]
    fn count_ones(self) -> Self {
        // Lane by lane in plain registers, since x86 has no short way to count in a vector.
        let [first, second]: [u64; 2] = cast(self.0);
        Self(u64x2(first.count_ones().into(), second.count_ones().into()))
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[..2].copy_from_slice(&cast::<_, [u64; 2]>(self.0));
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [u16]) {
        sums[0] += u16x8_extract_lane::<0>(self.0);
        sums[1] += u16x8_extract_lane::<4>(self.0);
    }
}

impl TwoLanes {
    /// `bits` beside their mirror image.
    #[inline(always)]
    fn mirrored(bits: u64) -> Self {
        let both = u64x2_splat(bits);
        Self(u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8>(both, both))
    }

    /// The squares that are set in the board or in its mirror image.
    #[inline(always)]
    fn union(self) -> u64 {
        let reversed = u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(self.0, self.0);
        u64x2_extract_lane::<0>(v128_or(self.0, reversed))
    }

    /// The squares just past each of the `runs` that starts from one of these.
    #[inline(always)]
    fn past(self, runs: Self, step: u32) -> Self {
        let pairs = runs & (runs << step);
        let mut reach = runs & (self << step);
        reach = reach | runs & (reach << step);
        reach = reach | pairs & (reach << (2 * step));
        (reach | pairs & (reach << (2 * step))) << step
    }
}

/// For each square, the column and the diagonals that lead up from it and from its mirror image.
static RAYS: [[v128; 3]; 64] = {
    let mut rays = [[u64x2(0, 0); 3]; 64];
    let mut ray = 0;
    while ray < 64 * 3 {
        let (square, direction) = (ray / 3, ray % 3);
        rays[square][direction] = u64x2(RAYS_UP[square][direction + 1], RAYS_UP[square ^ 56][direction + 1]);
        ray += 1;
    }
    rays
};

impl Kernel for Simd128 {
    type Lanes = TwoLanes;

    #[inline(always)]
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        E::plain(body)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (mover, opponent) = (TwoLanes::mirrored(board.mover), TwoLanes::mirrored(board.opponent));
        let inner = opponent & INNER_COLUMNS;
        let across_rows = mover.past(opponent, 8) | mover.past(inner, 7) | mover.past(inner, 9);

        // Along a row, a carry crosses the runs one way, and shifts cross them the other.
        let runs = board.opponent & INNER_COLUMNS;
        let pairs = runs & (runs >> 1);
        let mut down = runs & (board.mover >> 1);
        down |= runs & (down >> 1);
        down |= pairs & (down >> 2);
        down |= pairs & (down >> 2);
        (across_rows.union() | (runs + (runs & (board.mover << 1))) | down >> 1) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        let (mover, opponent) = (TwoLanes::mirrored(board.mover).0, TwoLanes::mirrored(board.opponent).0);
        let mut flips = u64x2_splat(0);
        for ray in RAYS[square % 64] {
            // A borrow runs to the nearest square that is not the opponent's.
            let stops = v128_andnot(ray, opponent);
            let reach = v128_and(v128_xor(stops, u64x2_add(stops, u64x2_splat(u64::MAX))), ray);
            let run = v128_andnot(reach, mover);
            flips = v128_or(flips, v128_andnot(run, u64x2_eq(run, reach)));
        }
        TwoLanes(flips).union() | board.flips_along(RAYS_UP[square % 64][0], RAYS_DOWN[square % 64][0])
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> TwoLanes {
        TwoLanes(u64x2(values[0], values[1]))
    }

    #[inline(always)]
    fn least(self, keys: &[u16; 16]) -> u16 {
        let [low, high]: [v128; 2] = cast(*keys);
        let eight = u16x8_min(low, high);
        let four = u16x8_min(eight, u64x2_shuffle::<1, 1>(eight, eight));
        let two = u16x8_min(four, u64x2_shr(four, 32));
        u16x8_extract_lane::<0>(u16x8_min(two, u64x2_shr(two, 16)))
    }

    #[inline(always)]
    fn subtract<const N: usize>(self, mut indices: [i16; N], amounts: &[i16; N]) -> [i16; N] {
        const { assert!(N.is_multiple_of(16)) };
        for (indices, &amounts) in indices.as_chunks_mut::<8>().0.iter_mut().zip(amounts.as_chunks::<8>().0) {
            *indices = cast(i16x8_sub(cast(*indices), cast(amounts)));
        }
        indices
    }

    #[inline(always)]
    fn add(self, first: Row, second: &Row) -> Row {
        let (mut sums, weights): ([v128; 2], [v128; 2]) = (cast(first), cast(*second));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            *sums = i8x16_add_sat(*sums, weights);
        }
        cast(sums)
    }

    #[inline(always)]
    fn activate(self, values: Row, gates: Row) -> Activations {
        let clip = |sums| i8x16_min(i8x16_max(sums, i8x16_splat(0)), i8x16_splat(MAX_ACTIVATION));
        let half = u16x8_splat(MAX_ACTIVATION as u16 / 2);
        let round = |products| u16x8_shr(u16x8_add(products, half), MAX_ACTIVATION.ilog2());
        let (mut values, gates): ([v128; 2], [v128; 2]) = (cast(values), cast(gates));
        for (values, gates) in values.iter_mut().zip(gates) {
            let (clipped, gates) = (clip(*values), clip(gates));
            let (low, high) =
                (u16x8_extmul_low_u8x16(clipped, gates), u16x8_extmul_high_u8x16(clipped, gates));
            *values = u8x16_narrow_i16x8(round(low), round(high));
        }
        // Otherwise LLVM reads the rows of all four corners before it adds any, and spills them.
        std::hint::black_box(cast(values))
    }

    #[inline(always)]
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        // Any other build must be left with no relaxed instruction, or some browsers would refuse it.
        let is_relaxed = cfg!(banmen_worker) && self.is_relaxed;
        let units = if is_relaxed { relaxed_sums(corners, head) } else { sums(corners, head) };
        let (biases, outputs): (Units, Units) = (cast(head.biases), cast(head.outputs));
        let mut total = i32x4_splat(0);
        for ((units, biases), outputs) in units.into_iter().zip(biases).zip(outputs) {
            let active = i32x4_max(i32x4_add(units, biases), i32x4_splat(0));
            total = i32x4_add(total, i32x4_mul(i32x4_shr(active, Head::HIDDEN_SHIFT as u32), outputs));
        }
        cast::<_, [i32; 4]>(total).into_iter().fold(0, i32::wrapping_add)
    }
}

/// A number for each hidden unit.
type Units = [v128; HIDDEN / 4];

/// Each unit's weighted sum of the inputs.
#[inline(always)]
fn sums(corners: &[Activations; 4], head: &Head) -> Units {
    // A dot product takes two inputs, so each unit has two sums side by side.
    let mut halves = [i32x4_splat(0); HIDDEN / 2];
    for (&inputs, weights) in corners.as_flattened().as_chunks::<4>().0.iter().zip(&head.weights) {
        let inputs = u16x8_extend_low_u8x16(u32x4_splat(u32::from_le_bytes(inputs)));
        for (halves, &weights) in halves.iter_mut().zip(weights.as_chunks::<2>().0) {
            let weights = i16x8_extend_low_i8x16(u64x2(cast(weights), 0));
            *halves = i32x4_add(*halves, i32x4_dot_i16x8(inputs, weights));
        }
    }
    cast::<_, [[v128; 2]; HIDDEN / 4]>(halves).map(|[low, high]| {
        i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(low, high), i32x4_shuffle::<1, 3, 5, 7>(low, high))
    })
}

/// [`sums`] by a dot product of bytes, which is exact on every CPU because no input passes `MAX_ACTIVATION`.
#[target_feature(enable = "relaxed-simd")]
fn relaxed_sums(corners: &[Activations; 4], head: &Head) -> Units {
    // Two sets of sums, so that a product seldom waits for the one before it.
    let mut sets = [[i32x4_splat(0); HIDDEN / 4]; 2];
    let inputs = corners.as_flattened().as_chunks::<4>().0.as_chunks::<2>().0;
    for (inputs, weights) in inputs.iter().zip(head.weights.as_chunks::<2>().0) {
        for ((set, &inputs), &weights) in sets.iter_mut().zip(inputs).zip(weights) {
            let inputs = u32x4_splat(u32::from_le_bytes(inputs));
            for (units, weights) in set.iter_mut().zip(cast::<_, Units>(weights)) {
                *units = i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, *units);
            }
        }
    }
    std::array::from_fn(|vector| i32x4_add(sets[0][vector], sets[1][vector]))
}
