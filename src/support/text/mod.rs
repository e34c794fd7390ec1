//! Plumbing for text that comes from outside and goes to people. It knows no format and no dialect.

mod decoded;
mod printable;
mod splitter;

pub(crate) use decoded::{Lines, MAX_LINE_BYTES, NumberedLine, TextError, peek};
pub(crate) use printable::{printable, printable_json, printable_lines};
pub(crate) use splitter::LineSplitter;
