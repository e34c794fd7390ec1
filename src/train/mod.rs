//! Makes the Othello evaluation from nothing: self-play, fitting and the calibration of ProbCut.

pub(crate) mod calibrate;
pub(crate) mod fit;
pub(crate) mod games;
mod model;
mod optimiser;
mod regression;
pub(crate) mod samples;
pub(crate) mod self_play;
#[cfg(test)]
mod tests;

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::record::OutputFile;

/// Why a step of training failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error("{path}: {cause}")]
    File { path: String, cause: String },
    #[error("the files hold too few games to {0}")]
    TooFewGames(&'static str),
}

impl TrainError {
    /// Names `path` in an error that came from it.
    fn at<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.display().to_string(), cause: cause.to_string() }
    }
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
