//! Exit statuses: 0 for success, 1 for a failed check or bad data, 2 for bad usage.

use std::io;
use std::process::ExitCode;

use crate::app::os::IsInput;
pub(super) use crate::app::os::tell;
use crate::player::SettingError;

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
        let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        tell(format_args!("{error:#}"));
        let is_too_big = matches!(error.downcast_ref(), Some(SettingError::TooManyJobs { .. }));
        ExitCode::from(if error.is::<Usage>() || error.is::<IsInput>() || is_too_big { 2 } else { 1 })
    })
}
