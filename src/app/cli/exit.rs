//! Exit statuses: 0 for success, 1 for a failed check or bad data, 2 for bad usage, and 3 for a player
//! that falls short.

use std::io;
use std::process::ExitCode;

use crate::app::os::IsInput;
pub(super) use crate::app::os::tell;
use crate::player::SettingError;

/// A player is weaker than `--fail-under` allows, or has failed `banmen check`.
pub(super) const FALLS_SHORT: u8 = 3;

/// A fault in the flags that clap cannot see by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// An error that ends the process with status 2.
pub(super) fn usage(cause: impl ToString) -> anyhow::Error {
    Usage(cause.to_string()).into()
}

/// Prints the error, if there is one. A reader that went away, as `head` does, is none.
pub(super) fn status(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if is_broken_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        tell(format_args!("{error:#}"));
        let is_too_big = matches!(error.downcast_ref(), Some(SettingError::TooManyJobs { .. }));
        ExitCode::from(if error.is::<Usage>() || error.is::<IsInput>() || is_too_big { 2 } else { 1 })
    })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Overlooks a reader that went away, which must not turn a verdict of failure into success.
pub(super) fn read_or_not(printed: Result<(), impl Into<anyhow::Error>>) -> anyhow::Result<()> {
    printed.map_err(Into::into).or_else(|error| if is_broken_pipe(&error) { Ok(()) } else { Err(error) })
}
