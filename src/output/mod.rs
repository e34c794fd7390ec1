//! The files that the fronts write: each appears whole, and none replaces an input.

mod file;
mod guard;

pub(crate) use file::OutputFile;
pub(crate) use guard::{Guard, IsInput};
