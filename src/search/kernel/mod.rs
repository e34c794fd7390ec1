//! The few operations that decide the search's speed, once for each instruction set.
//!
//! All kernels give the same results bit for bit, so a search visits the same nodes on every CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod entrance;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;
pub(crate) use entrance::{Entrance, enter};
pub(crate) use lanes::Lanes;
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;

use super::layers::{Activations, Head, Row};
use crate::game::othello::Board;

/// A token for one instruction set. Holding it shows that this CPU has those instructions.
pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    /// The widest vector that is worth using for boards.
    type Lanes: Lanes;

    /// Calls `body` through the entrance for the instruction set. Use [`enter`], which makes one.
    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R;

    /// See [`Board::moves`].
    fn moves(self, board: Board) -> u64;

    /// See [`Board::flips`].
    fn flips(self, board: Board, square: usize) -> u64;

    /// The first values, one in each lane.
    fn load(self, values: &[u64]) -> Self::Lanes;

    /// The least of `keys`, found without a branch.
    #[inline(always)]
    fn least(self, keys: &[u16; 16]) -> u16 {
        keys.iter().fold(u16::MAX, |least, &key| least.min(key))
    }

    /// The differences, which wrap. `N` is a multiple of 16.
    #[inline(always)]
    fn subtract<const N: usize>(self, mut indices: [i16; N], amounts: &[i16; N]) -> [i16; N] {
        for (index, amount) in indices.iter_mut().zip(amounts) {
            *index = index.wrapping_sub(*amount);
        }
        indices
    }

    /// The sum of two rows, in which each number stops at the limits of a byte.
    fn add(self, first: Row, second: &Row) -> Row;

    /// The sum of a corner's rows. Bytes are several times as quick to add as wider numbers, and
    /// in two halves they seldom reach their limits.
    #[inline(always)]
    fn sum<const N: usize>(self, rows: [&Row; N]) -> Row {
        const { assert!(N % 2 == 1) };
        // Pair by pair, the loop is short enough to be unrolled for WebAssembly too.
        let (mut even, mut odd) = (*rows[0], *rows[1]);
        for pair in 1..N / 2 {
            (even, odd) = (self.add(even, rows[2 * pair]), self.add(odd, rows[2 * pair + 1]));
        }
        self.add(self.add(even, rows[N - 1]), &odd)
    }

    /// Each value times its gate, both clipped to `0..=MAX_ACTIVATION`, and rounded back to that range.
    fn activate(self, values: Row, gates: Row) -> Activations;

    /// The weighted sum of the hidden units that the four corners feed.
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32;

    /// Adds `factor` times `values` to `sums`, rounding after each operation. `N` is a multiple of 16.
    #[cfg(feature = "train")]
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32) {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += value * factor;
        }
    }

    /// Hints that a value will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}
}

/// Which kernel to run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    /// A module with SIMD never runs without it, and is smaller for leaving this out.
    #[cfg(not(target_feature = "simd128"))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl Cpu {
    /// Every kernel that this CPU can run, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let kernels = [
            #[cfg(not(target_feature = "simd128"))]
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128::detect())),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest kernel that this CPU can run, unless `BANMEN_KERNEL` names another that it can.
    pub(crate) fn detect() -> Self {
        let named = std::env::var_os("BANMEN_KERNEL").unwrap_or_default();
        let best = Self::available().into_iter().max_by_key(|cpu| named == cpu.name());
        best.expect("every CPU has a kernel")
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
        }
    }
}

/// Evaluates `$body`, which is compiled once for each kernel, with the one that `$cpu` names.
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu {
            #[cfg(not(target_feature = "simd128"))]
            $crate::search::kernel::Cpu::Portable => {
                let $kernel = $crate::search::kernel::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::search::kernel::Cpu::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::search::kernel::Cpu::Avx512($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::search::kernel::Cpu::Neon($kernel) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::search::kernel::Cpu::Simd128($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::game::othello::{self, squares};
    use crate::game::reference;
    use crate::search::layers::{MAX_ACTIVATION, ROWS_PER_CORNER};
    use crate::support::Rng;

    #[test]
    fn every_kernel_agrees_with_the_reference() {
        let mut rng = Rng::new(2);
        for cpu in Cpu::available().repeat(5000) {
            let board = reference::scattered_board(&mut rng);
            with_kernel!(cpu, |kernel| {
                assert_eq!(kernel.moves(board), reference::moves(board), "{board:x?}");
                for square in squares(board.empties()) {
                    assert_eq!(
                        kernel.flips(board, square),
                        reference::flips(board, square),
                        "{board:x?} {square}"
                    );
                }
            });
        }
    }

    #[cfg(target_arch = "aarch64")]
    #[test]
    #[ignore = "needs a CPU with the dot product instructions"]
    fn neon_is_chosen() {
        assert_eq!(Cpu::detect().name(), "neon");
    }

    fn check_lanes<K: Kernel>(kernel: K, boards: [Board; 8]) {
        let (movers, opponents) = (boards.map(|board| board.mover), boards.map(|board| board.opponent));
        let (mut moves, mut keys) = ([0; 8], [1000; 16]);
        for first in (0..8).step_by(K::Lanes::COUNT) {
            let lanes = othello::moves(kernel.load(&movers[first..]), kernel.load(&opponents[first..]));
            lanes.store(&mut moves[first..]);
            (lanes.count_ones() * 3 + lanes.count_ones()).add_to(&mut keys[first..]);
        }
        assert_eq!(moves, boards.map(reference::moves));
        assert_eq!(keys[..8], moves.map(|moves| 1000 + 4 * moves.count_ones() as u16));
        keys[8..].fill(u16::MAX);
        assert_eq!(Some(&kernel.least(&keys)), keys.iter().min());
    }

    #[test]
    fn every_kernel_treats_each_of_its_lanes_as_one_board() {
        let mut rng = Rng::new(7);
        for cpu in Cpu::available().repeat(200) {
            let boards = from_fn(|_| reference::scattered_board(&mut rng));
            with_kernel!(cpu, |kernel| check_lanes(kernel, boards));
        }
    }

    #[test]
    fn every_kernel_runs_the_network_as_the_portable_one_does_even_on_extreme_weights() {
        let mut rng = Rng::new(5);
        for (cpu, round) in
            Cpu::available().into_iter().flat_map(|cpu| (0..300).map(move |round| (cpu, round)))
        {
            let mut weight = || [rng.next_u64() as i8, i8::MIN, i8::MAX][round % 3];
            let rows: [Row; ROWS_PER_CORNER] = from_fn(|_| Row(from_fn(|_| weight())));
            let weights = from_fn(|_| from_fn(|_| from_fn(|_| weight())));
            let mut number = || rng.next_u64() as i32 >> (round % 32);
            let head =
                Head { weights, biases: from_fn(|_| number()), outputs: from_fn(|_| number()), offset: 0 };
            let some = Portable.activate(rows[0], rows[1]);
            let corners = [some, [MAX_ACTIVATION as u8; _], some, [MAX_ACTIVATION as u8; _]];
            with_kernel!(cpu, |kernel| {
                assert_eq!(kernel.sum(rows.each_ref()), Portable.sum(rows.each_ref()));
                assert_eq!(
                    rows.map(|row| kernel.activate(row, rows[0])),
                    rows.map(|row| Portable.activate(row, rows[0]))
                );
                assert_eq!(kernel.propagate(&corners, &head), Portable.propagate(&corners, &head));
            });
        }
    }
}
