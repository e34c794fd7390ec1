//! Makes the Othello evaluation from nothing: self-play, fitting, and the search's margins and constants.

pub(crate) mod calibrate;
pub(crate) mod fit;
pub(crate) mod games;
mod hunt;
mod model;
mod optimiser;
mod regression;
pub(crate) mod samples;
pub(crate) mod self_play;
mod stretch;
#[cfg(test)]
mod tests;
pub(crate) mod tune;

use std::path::Path;

use indicatif::ProgressBar;

use crate::app::os::{self, OutputFile, error_in};
use crate::search::eval::{Weights, WeightsError};

/// Fails before the work, not after it, if weights could not be written to `path` or would replace
/// a file of another kind, such as hours of games.
fn check_weights_output(path: &Path) -> anyhow::Result<()> {
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_contents && matches!(Weights::load(path), Err(WeightsError::NotWeights)) {
        return Err(error_in(path)("it is not a weights file, so it will not be replaced"));
    }
    OutputFile::create(path).map(drop).map_err(error_in(path))
}

/// Replaces the file at `path` in one step, so that a kill never leaves half of it.
fn replace_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    OutputFile::save(path, bytes).map_err(error_in(path))
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    os::progress_bar(total, "{bar:30} {human_pos}/{human_len} {msg}, {eta} left").with_message(unit)
}
