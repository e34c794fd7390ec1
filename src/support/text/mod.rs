//! Plumbing for text that comes from outside and goes to people. It knows no format and no dialect.

mod charset;
mod lines;
pub(crate) mod printable;

pub(crate) use charset::Charset;
pub(crate) use lines::{Lines, MAX_LINE_BYTES, NumberedLine, TextError};
pub(crate) use printable::{printable, printable_lines};

/// The items as text, with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item: std::fmt::Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
