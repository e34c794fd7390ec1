//! The files that banmen writes: each appears whole, and none replaces a command's input.

mod file;
#[cfg(feature = "cli")]
mod guard;
mod turn;

pub(crate) use file::OutputFile;
#[cfg(feature = "cli")]
pub(crate) use guard::{Guard, IsInput};
pub(crate) use turn::Turn;
