//! Taking a lock whatever has happened to other threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning. A panic is reported where its thread is joined, and a second one would hide it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
