//! Cuts a stream of any bytes into lines of text, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind};

use encoding_rs_io::DecodeReaderBytes;

use super::words::is_blank;

/// The longest line that is obeyed, in bytes.
pub(super) const LONGEST_LINE: usize = 64 * 1024;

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

    /// Whether this is something to obey or to refuse, and not a blank line or a comment.
    pub(crate) fn is_command(&self) -> bool {
        match self {
            Self::Line(line) => !is_blank(line),
            Self::TooLong => true,
            Self::End => false,
        }
    }
}

/// The lines of a stream, ended by LF, CRLF or, unless the dialect drops it, CR.
pub(super) struct Lines<'a> {
    stream: Box<dyn BufRead + 'a>,
    after_carriage_return: bool,
    drops_carriage_returns: bool,
}

impl<'a> Lines<'a> {
    /// Waits for the first bytes, which tell UTF-16 (as PowerShell writes files) from UTF-8.
    pub(super) fn new(mut stream: impl BufRead + 'a) -> Self {
        let is_utf16 =
            matches!(stream.fill_buf(), Ok([0xff, 0xfe, 1..0x80, 0, ..] | [0xfe, 0xff, 0, 1..0x80, 0, ..]));
        let stream: Box<dyn BufRead> = if is_utf16 {
            Box::new(BufReader::new(DecodeReaderBytes::new(stream)))
        } else {
            Box::new(stream)
        };
        Self { stream, after_carriage_return: false, drops_carriage_returns: false }
    }

    /// The next line. A stream that cannot be read has ended.
    /// At a CR, `is_gtp` is asked about the line so far, because GTP drops every CR.
    pub(super) fn read(&mut self, is_gtp: impl Fn(&str) -> bool) -> Input {
        self.try_read(is_gtp).unwrap_or_else(|error| {
            log::error!("cannot read a command: {error}");
            Input::End
        })
    }

    fn try_read(&mut self, is_gtp: impl Fn(&str) -> bool) -> io::Result<Input> {
        let mut line = Vec::new();
        loop {
            let buffered = match self.stream.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) if line.is_empty() => return Ok(Input::End),
                Ok([]) => break,
                other => other?,
            };
            if std::mem::take(&mut self.after_carriage_return) && buffered[0] == b'\n' {
                self.stream.consume(1);
                continue;
            }
            let ending = buffered.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(buffered.len());
            line.extend_from_slice(&buffered[..length.min(LONGEST_LINE + 1 - line.len())]);
            let is_carriage_return = buffered.get(length) == Some(&b'\r');
            self.stream.consume(length + usize::from(ending.is_some()));
            if is_carriage_return && (self.drops_carriage_returns || is_gtp(&String::from_utf8_lossy(&line)))
            {
                self.drops_carriage_returns = true;
                continue;
            }
            self.after_carriage_return = is_carriage_return;
            if ending.is_some() {
                break;
            }
        }
        Ok(if line.len() > LONGEST_LINE {
            Input::TooLong
        } else {
            Input::line(&String::from_utf8_lossy(&line))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(bytes: &[u8], buffer: usize) -> Vec<Input> {
        let mut lines = Lines::new(BufReader::with_capacity(buffer, bytes));
        std::iter::repeat_with(|| lines.read(|_| false)).take_while(|input| *input != Input::End).collect()
    }

    #[test]
    fn every_line_ending_counts_once_wherever_a_read_stops() {
        for buffer in 1..8 {
            let lines = read_all(b"\xef\xbb\xbfa\r\nb\rc\n\r\n\xffd", buffer);
            assert_eq!(lines, ["a", "b", "c", "", "\u{fffd}d"].map(Input::line));
        }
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
