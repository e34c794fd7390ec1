//! The one source of random choices.
//!
//! Users' transcripts depend on this stream, so it never changes: the generator is named rather
//! than `StdRng`, and bounded numbers come straight from `next_u64`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// A seeded generator that gives the same numbers on every machine and in every release.
#[derive(Clone, Debug)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound` from exactly one draw. The bias is under `bound` in 2^64.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_pinned() {
        let mut rng = Rng::new(0);
        // The first output of xoshiro256++ when SplitMix64 expands the seed 0.
        assert_eq!(rng.next_u64(), 0x5317_5d61_490b_23df);
        assert_eq!([(); 4].map(|()| rng.below(1000)), [382, 359, 11, 495]);
    }
}
