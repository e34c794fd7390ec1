//! `banmen book`: describes, converts and grows opening books.

mod file;
mod grow;
mod progress;

pub(crate) use file::{describe, to_edax};
pub(crate) use grow::{Growth, Unsuitable, opening_lines};
