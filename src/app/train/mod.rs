//! Makes the Othello evaluation from nothing: self-play, fitting, and the search's margins and constants.

pub(crate) mod calibrate;
pub(crate) mod fit;
pub(crate) mod games;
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

use indicatif::{ProgressBar, ProgressStyle};

use crate::app::os::OutputFile;
use crate::search::eval::{Weights, WeightsError};

/// Why a step of training failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error("{path}: {cause}")]
    File { path: String, cause: String },
    #[error("the files hold too few games to fit")]
    TooFewGames,
    #[error(
        "the games give {found} positions, and {wanted} are wanted; play more games or lower --positions"
    )]
    TooFewPositions { found: usize, wanted: usize },
}

impl TrainError {
    /// Names `path` in an error that came from it.
    fn at<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }
}

/// Fails before the work, not after it, if weights could not be written to `path` or would replace
/// a file of another kind, such as hours of games.
fn check_weights_output(path: &Path) -> Result<(), TrainError> {
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_contents && matches!(Weights::load(path), Err(WeightsError::NotWeights)) {
        return Err(TrainError::at(path)("it is not a weights file, so it will not be replaced"));
    }
    OutputFile::create(path).map(drop).map_err(TrainError::at(path))
}

/// Replaces the file at `path` in one step, so that a kill never leaves half of it.
fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    OutputFile::save(path, bytes).map_err(TrainError::at(path))
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(total).with_style(style.expect("the template is sound")).with_message(unit)
}
