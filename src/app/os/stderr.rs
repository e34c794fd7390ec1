//! Messages for the user.

use std::io::{self, Write};

use crate::support::text::printable;

/// Writes a line on standard error. If that is closed, there is nobody to tell.
pub(crate) fn tell(message: impl std::fmt::Display) {
    // One write, so that the lines of processes that share a terminal do not mix.
    let _ = io::stderr().write_all(format!("banmen: {}\n", printable(&message.to_string())).as_bytes());
}
