//! Seeds from the system's own source of randomness.

use rand::TryRng;
use rand::rngs::SysRng;

/// A seed for a user who gave none. It fits 53 bits, so that JSON readers keep it exactly.
pub(crate) fn fresh_seed() -> u64 {
    SysRng.try_next_u64().expect("every supported system has a random source") & ((1 << 53) - 1)
}
