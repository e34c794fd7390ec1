//! Turns a stream of any bytes into a client's inputs, in bounded memory.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::protocol::LONGEST_LINE;
use crate::protocol::driver::Input;
use crate::support::text::{Lines, TextError};

/// The inputs in a stream.
pub(super) struct Inputs<'a>(Lines<'a>);

impl<'a> Inputs<'a> {
    /// Waits for the first bytes, and reads UTF-16 (as PowerShell writes it) if they are a mark and ASCII.
    pub(super) fn new(stream: impl Read + Send + 'a) -> Self {
        let mut stream = BufReader::with_capacity(64 << 10, stream);
        Self(match stream.fill_buf() {
            Ok([0xff, 0xfe, 1..0x80, 0, ..]) => Lines::of_pipe(stream, LONGEST_LINE).decoded_from(UTF_16LE),
            Ok([0xfe, 0xff, 0, 1..0x80, 0, ..]) => {
                Lines::of_pipe(stream, LONGEST_LINE).decoded_from(UTF_16BE)
            }
            _ => Lines::of_pipe(stream, LONGEST_LINE),
        })
    }

    /// The next input. A stream that cannot be read has ended.
    /// At a carriage return, `drops_it` is asked about the line so far.
    pub(super) fn read(&mut self, drops_it: impl Fn(&str) -> bool) -> Input {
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
