//! Turns a stream of any bytes into a client's inputs, in bounded memory.

use std::io::{self, BufRead, BufReader};

use encoding_rs_io::DecodeReaderBytes;

use crate::protocol::{LONGEST_LINE, is_blank};
use crate::support::text::LineSplitter;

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
pub(crate) struct Inputs<'a>(LineSplitter<Box<dyn BufRead + 'a>>);

impl<'a> Inputs<'a> {
    /// Waits for the first bytes, which tell UTF-16 (as PowerShell writes files) from UTF-8.
    pub(crate) fn new(mut stream: impl BufRead + 'a) -> Self {
        let is_utf16 =
            matches!(stream.fill_buf(), Ok([0xff, 0xfe, 1..0x80, 0, ..] | [0xfe, 0xff, 0, 1..0x80, 0, ..]));
        let stream: Box<dyn BufRead> = if is_utf16 {
            Box::new(BufReader::new(DecodeReaderBytes::new(stream)))
        } else {
            Box::new(stream)
        };
        Self(LineSplitter::new(stream, LONGEST_LINE))
    }

    /// The next input. A stream that cannot be read has ended.
    /// At a carriage return, `drops_it` is asked about the line so far.
    pub(crate) fn read(&mut self, drops_it: impl Fn(&str) -> bool) -> Input {
        self.try_read(drops_it).unwrap_or_else(|error| {
            log::error!("cannot read a command: {error}");
            Input::End
        })
    }

    fn try_read(&mut self, drops_it: impl Fn(&str) -> bool) -> io::Result<Input> {
        let mut is_too_long = false;
        while let Some(piece) = self.0.next_piece_dropping(|line| drops_it(&String::from_utf8_lossy(line)))? {
            match (piece.starts_line, piece.ends_line) {
                (true, true) => return Ok(Input::line(&String::from_utf8_lossy(&piece.bytes))),
                (false, true) => return Ok(Input::TooLong),
                (_, false) => is_too_long = true,
            }
        }
        Ok(if is_too_long { Input::TooLong } else { Input::End })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(bytes: &[u8], buffer: usize) -> Vec<Input> {
        let mut lines = Inputs::new(BufReader::with_capacity(buffer, bytes));
        std::iter::repeat_with(|| lines.read(|_| false)).take_while(|input| *input != Input::End).collect()
    }

    #[test]
    fn the_limit_is_exactly_64_kib() {
        let longest = "x".repeat(65_536);
        let lines = read_all(format!("{longest}\r\n{longest}x\nid").as_bytes(), 1000);
        assert_eq!(lines, [Input::Line(longest), Input::TooLong, Input::line("id")]);
    }

    #[test]
    fn utf16_is_read_but_two_stray_bytes_are_not_taken_for_it() {
        assert_eq!(read_all(b"\xff\xfei\0d\0\r\0\n\0", 64), [Input::line("id")]);
        assert_eq!(read_all(b"\xfe\xff\0i\0d\0\n", 64), [Input::line("id")]);
        assert_eq!(read_all(b"\xff\xfe\nid\n", 64), ["\u{fffd}\u{fffd}", "id"].map(Input::line));
    }
}
