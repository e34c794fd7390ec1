//! Messages for the user.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::support::text::printable;

/// Writes a line on standard error. If that is closed, there is nobody to tell.
pub(crate) fn tell(message: impl std::fmt::Display) {
    // One write, so that the lines of processes that share a terminal do not mix.
    let _ = io::stderr().write_all(format!("banmen: {}\n", printable(&message.to_string())).as_bytes());
}

/// A bar that shows only on a terminal, laid out by one of indicatif's templates.
pub(crate) fn progress_bar(total: u64, template: &str) -> ProgressBar {
    ProgressBar::new(total).with_style(ProgressStyle::with_template(template).expect("the template is sound"))
}
