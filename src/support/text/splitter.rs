//! Cuts a stream of bytes into lines, in bounded memory.

use std::io::{self, BufRead, ErrorKind};

/// A line without its ending, or a part of one that is over the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) bytes: Vec<u8>,
    pub(crate) starts_line: bool,
    pub(crate) ends_line: bool,
}

/// Lines end in LF, CRLF or CR. Each is given without waiting for the byte after its ending, and
/// none starts with a byte-order mark, since files that were joined end to end have one each.
pub(crate) struct LineSplitter<R> {
    source: R,
    /// The most bytes in a line that comes in one piece.
    limit: usize,
    after_cr: bool,
    has_seen_lf: bool,
    at_line_start: bool,
}

impl<R: BufRead> LineSplitter<R> {
    pub(crate) fn new(source: R, limit: usize) -> Self {
        Self { source, limit, after_cr: false, has_seen_lf: false, at_line_start: true }
    }

    pub(crate) fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        self.next_piece_dropping(|_| false)
    }

    /// Drops each CR that comes after a start of a line for which `drops_cr` holds. A stream that
    /// shows no LF has nothing else to end its lines, so it keeps them.
    pub(crate) fn next_piece_dropping(
        &mut self,
        drops_cr: impl Fn(&[u8]) -> bool,
    ) -> io::Result<Option<Piece>> {
        let mut bytes = Vec::new();
        let ends_line = loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break bytes.len() <= self.limit,
                other => other?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            // A piece is not cut inside a UTF-8 character.
            let ends_character = buffer[0] & 0xc0 == 0x80 && bytes.len() <= self.limit + 3;
            let room = (self.limit + 1).saturating_sub(bytes.len()).max(ends_character.into());
            if room == 0 {
                break false;
            }
            let window = &buffer[..room.min(buffer.len())];
            let ending = window.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(window.len());
            bytes.extend_from_slice(&window[..length]);
            let is_cr = window.get(length) == Some(&b'\r');
            self.has_seen_lf |= ending.is_some() && !is_cr;
            let is_dropped = is_cr && drops_cr(&bytes) && (self.has_seen_lf || buffer.contains(&b'\n'));
            self.after_cr = is_cr && !is_dropped;
            self.source.consume(length + usize::from(ending.is_some()));
            if ending.is_some() && !is_dropped {
                break true;
            }
        };
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(.."\u{feff}".len());
        }
        Ok(Some(Piece {
            bytes,
            starts_line: std::mem::replace(&mut self.at_line_start, ends_line),
            ends_line,
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    /// Each piece, with `^` if it starts a line and `$` if it ends one.
    fn pieces(text: &str, limit: usize, buffer: usize) -> Vec<String> {
        let mut splitter = LineSplitter::new(BufReader::with_capacity(buffer, text.as_bytes()), limit);
        let show = |Piece { bytes, starts_line, ends_line }| {
            "^".repeat(starts_line.into()) + str::from_utf8(&bytes).unwrap() + &"$".repeat(ends_line.into())
        };
        std::iter::from_fn(|| splitter.next_piece().unwrap()).map(show).collect()
    }

    #[test]
    fn every_line_ending_counts_once_wherever_a_read_stops() {
        for buffer in 1..8 {
            assert_eq!(pieces("\u{feff}a\r\nb\rc\n\r\nd", 9, buffer), ["^a$", "^b$", "^c$", "^$", "^d$"]);
        }
    }

    #[test]
    fn only_a_line_over_the_limit_is_cut_and_never_inside_a_character() {
        for buffer in 1..8 {
            let cut = pieces("abc\r\nabcd\nabc高xy\nabcd", 3, buffer);
            assert_eq!(cut, ["^abc$", "^abcd", "$", "^abc高", "xy$", "^abcd"]);
        }
    }

    #[test]
    fn nothing_is_read_after_a_carriage_return() {
        let mut source = &b"stop\r\n"[..];
        assert_eq!(LineSplitter::new(&mut source, 9).next_piece().unwrap().unwrap().bytes, b"stop");
        assert_eq!(source, b"\n");
    }
}
