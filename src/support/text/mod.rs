//! Plumbing for text that comes from outside and goes to people. It knows no format and no dialect.

mod charset;
mod lines;
pub(crate) mod printable;

pub(crate) use charset::Charset;
pub(crate) use lines::{Lines, MAX_LINE_BYTES, NumberedLine, TextError};
pub(crate) use printable::{printable, printable_lines};
