//! An exclusive lock, held while a process reads a file, changes it and saves it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The right to change a file, until it is dropped.
pub(crate) struct FileLock {
    _lock: File,
}

impl FileLock {
    /// Saving replaces the file itself, so the lock is on an empty one beside it, `NAME.lock`.
    pub(crate) fn wait_for(path: &Path) -> io::Result<Self> {
        let beside = fs::canonicalize(path)?.with_added_extension("lock");
        let lock = File::options().create(true).write(true).truncate(false).open(beside)?;
        lock.lock()?;
        Ok(Self { _lock: lock })
    }
}
