//! Errors that name their file.

use std::fmt::Display;
use std::path::Path;

use crate::record::Place;

/// Names `path` in an error that came from it.
pub(crate) fn error_in<E: Display>(path: &Path) -> impl Fn(E) -> anyhow::Error {
    move |cause| anyhow::anyhow!("{}: {cause}", path.display())
}

/// The context of any error in writing to `path`.
pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", Place::of_file(path))
}
