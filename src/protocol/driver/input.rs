//! What a client can send.

use crate::protocol::LONGEST_LINE;

/// What the client sent next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A line, without its ending.
    Line(String),
    /// A line that was over the limit, and was dropped.
    TooLong,
    /// The end of input.
    End,
}

impl Input {
    /// A line that is already text. It is measured in characters, because each bad byte of the
    /// original has become a wider replacement character.
    pub(crate) fn line(text: &str) -> Self {
        if text.chars().count() > LONGEST_LINE {
            return Self::TooLong;
        }
        Self::Line(text.trim_start_matches('\u{feff}').to_owned())
    }

    /// About the bytes that it came as.
    pub(super) fn size(&self) -> usize {
        if let Self::Line(line) = self { line.len() + 1 } else { 1 }
    }
}
