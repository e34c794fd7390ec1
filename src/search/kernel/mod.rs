//! The few operations that decide the search's speed, once for each instruction set.
//!
//! All kernels give the same results bit for bit, so a search visits the same nodes on every CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use portable::Portable;

use super::layers::{Activations, Head, ROWS_PER_CORNER, Row};
use crate::game::othello::Board;

/// A token for one instruction set. Holding it shows that this CPU has those instructions.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// Calls `body` in a function compiled for the instruction set.
    ///
    /// The other methods inline only into such a function. So whatever is not inlined itself
    /// (recursion, a thread's entry) wraps an `#[inline(always)]` closure in this.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// See [`Board::moves`].
    fn moves(self, board: Board) -> u64;

    /// See [`Board::flips`].
    fn flips(self, board: Board, square: usize) -> u64;

    /// The sum of `rows`, clipped to `0..=MAX_ACTIVATION`.
    fn activate(self, rows: [&Row; ROWS_PER_CORNER]) -> Activations;

    /// The weighted sum of the hidden units that the four corners feed.
    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32;

    /// Adds `factor` times `values` to `sums`, rounding after each operation. `N` is a multiple of 8.
    #[cfg(feature = "train")]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32);

    /// Hints that `value` will be read soon.
    fn prefetch<T>(self, value: &T);
}

/// Which kernel to run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Cpu {
    /// Every kernel that this CPU can run, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let kernels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest kernel that this CPU can run.
    pub(crate) fn detect() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

/// Evaluates `$body`, which is compiled once for each kernel, with the one that `$cpu` names.
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu {
            $crate::search::kernel::Cpu::Portable => {
                let $kernel = $crate::search::kernel::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::search::kernel::Cpu::Avx2($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::game::othello::squares;
    use crate::game::reference;
    use crate::rng::Rng;
    use crate::search::layers::MAX_ACTIVATION;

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

    #[test]
    fn every_kernel_runs_the_network_as_the_portable_one_does_even_on_extreme_weights() {
        let mut rng = Rng::new(5);
        for (cpu, round) in
            Cpu::available().into_iter().flat_map(|cpu| (0..300).map(move |round| (cpu, round)))
        {
            let mut weight = || [rng.next_u64() as i8, i8::MIN, i8::MAX][round % 3];
            let rows: [Row; ROWS_PER_CORNER] = from_fn(|_| Row::new(from_fn(|_| weight())));
            let weights = from_fn(|_| from_fn(|_| from_fn(|_| weight())));
            let mut number = || rng.next_u64() as i32 >> (round % 32);
            let head =
                Head { weights, biases: from_fn(|_| number()), outputs: from_fn(|_| number()), offset: 0 };
            let sums = Portable.activate(rows.each_ref());
            let corners = [sums, [MAX_ACTIVATION as u8; _], sums, [MAX_ACTIVATION as u8; _]];
            with_kernel!(cpu, |kernel| {
                assert_eq!(kernel.activate(rows.each_ref()), sums);
                assert_eq!(kernel.propagate(&corners, &head), Portable.propagate(&corners, &head));
            });
        }
    }
}
