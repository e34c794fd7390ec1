//! What any program needs: random numbers, cancellation, clocks, text and files. It knows no game.

mod cancel;
mod clock;
mod file_lock;
mod mutex;
mod rng;
pub(crate) mod text;
#[cfg(banmen_worker)]
mod worker_instant;

pub use cancel::Cancel;
pub(crate) use cancel::Listener;
pub use clock::Clock;
pub(crate) use file_lock::FileLock;
pub(crate) use mutex::lock;
pub(crate) use rng::Rng;
#[cfg(not(banmen_worker))]
pub(crate) use web_time::Instant;
#[cfg(banmen_worker)]
pub(crate) use worker_instant::Instant;
