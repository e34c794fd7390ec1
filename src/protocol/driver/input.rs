//! Turns a stream of any bytes into a client's inputs, in bounded memory.

use std::io::Read;

use crate::protocol::{LONGEST_LINE, is_blank};
use crate::support::text::{Lines, TextError};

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

    /// Whether this is something to obey or to refuse, and not a blank line or a comment.
    pub(crate) fn is_command(&self) -> bool {
        match self {
            Self::Line(line) => !is_blank(line),
            Self::TooLong => true,
            Self::End => false,
        }
    }
}

/// The inputs in a stream.
pub(crate) struct Inputs<'a>(Lines<'a>);

impl<'a> Inputs<'a> {
    /// Waits for the first bytes, which tell the encoding.
    pub(crate) fn new(stream: impl Read + Send + 'a) -> Self {
        Self(Lines::of_pipe(stream, LONGEST_LINE).or_utf16())
    }

    /// The next input. A stream that cannot be read has ended.
    /// At a carriage return, `drops_it` is asked about the line so far.
    pub(crate) fn read(&mut self, drops_it: impl Fn(&str) -> bool) -> Input {
        match self.0.next_line_dropping(|line| drops_it(&String::from_utf8_lossy(line))) {
            Ok(line) => line.map_or(Input::End, |line| Input::line(&line.text)),
            Err(TextError::TooLong { .. }) => Input::TooLong,
            Err(TextError::Io(error)) => {
                log::error!("cannot read a command: {error}");
                Input::End
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(bytes: &[u8]) -> Vec<Input> {
        let mut lines = Inputs::new(bytes);
        std::iter::repeat_with(|| lines.read(|_| false)).take_while(|input| *input != Input::End).collect()
    }

    #[test]
    fn the_limit_is_exactly_64_kib() {
        let longest = "x".repeat(65_536);
        let lines = read_all(format!("{longest}\r\n{longest}x\nid").as_bytes());
        assert_eq!(lines, [Input::Line(longest), Input::TooLong, Input::line("id")]);
    }

    #[test]
    fn utf16_is_read_but_two_stray_bytes_are_not_taken_for_it() {
        assert_eq!(read_all(b"\xff\xfei\0d\0\r\0\n\0"), [Input::line("id")]);
        assert_eq!(read_all(b"\xfe\xff\0i\0d\0\n"), [Input::line("id")]);
        assert_eq!(read_all(b"\xff\xfe\nid\n"), ["\u{fffd}\u{fffd}", "id"].map(Input::line));
    }
}
