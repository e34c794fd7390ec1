//! Random choices that do not depend on which thread or machine makes them.

use crate::support::Rng;

/// The generator of the `index`th job of a batch, whatever the order in which jobs run.
pub(crate) fn job_rng(seed: u64, index: u64) -> Rng {
    // Scrambling the seed first keeps the batches of neighbouring seeds from overlapping.
    Rng::new(Rng::new(seed).next_u64().wrapping_add(index))
}

/// Fisher and Yates's shuffle. Logs and checkpoints depend on its draws, so it is not `rand`'s.
pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).rev().for_each(|last| items.swap(last, rng.below(last + 1)));
}
