//! The time, where the core is built for banmen's own Worker.
//!
//! Any other build has `web_time::Instant`, which in a browser needs wasm-bindgen and its tool. The Worker does
//! without those, and gives the time through one import.

#![allow(unsafe_code)]

use std::time::Duration;

// SAFETY: `web/worker/serve.ts` provides a function of this signature, which touches no memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// `performance.now()`, in milliseconds.
    safe fn now() -> f64;
}

/// A moment, as the time since the Worker started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(Duration::from_micros((now() * 1000.0) as u64))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}
