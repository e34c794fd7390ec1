//! What the program asks of the operating system.

mod errors;
mod guard;
mod hangup;
mod inputs;
mod interruption;
mod memory;
mod output_file;
mod seed;
mod stderr;
mod stdio;
#[cfg(windows)]
pub(crate) mod windows;

pub(crate) use errors::{cannot_write, error_in};
pub(crate) use guard::{Guard, IsInput};
pub(crate) use hangup::wait_for_hangup;
pub(crate) use interruption::{INTERRUPTED, watch_for_interruption};
pub(crate) use memory::count_jobs;
pub(crate) use output_file::OutputFile;
pub(crate) use seed::fresh_seed;
pub(crate) use stderr::{progress_bar, tell};
pub(crate) use stdio::{Observer, Stdio};
