//! Cuts a file or a pipe into numbered lines of text, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Charset;

/// The longest line of a file, without its ending.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// A line without its ending, or a piece of one that is over the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NumberedLine {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) text: String,
    /// The line goes on in the next piece.
    pub(crate) goes_on: bool,
    starts_line: bool,
}

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    /// Nothing more can be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Reading can go on with the next line.
    #[error("the line is longer than the limit of 1 MiB")]
    TooLong { line: usize },
}

/// The lines of a stream, which end in LF, CRLF or CR.
///
/// Each is given without waiting for the byte after its ending, and none starts with a byte-order
/// mark, since files that were joined end to end have one each.
pub(crate) struct Lines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// With none, each byte that is not UTF-8 becomes a replacement character.
    charset: Option<Charset>,
    /// The most bytes in a line that comes in one piece.
    limit: usize,
    put_back: VecDeque<NumberedLine>,
    number: usize,
    after_cr: bool,
    has_seen_lf: bool,
    at_line_start: bool,
}

impl<'a> Lines<'a> {
    /// The lines of a file in the `named` encoding, or else in Unicode or as `charset` finds.
    pub(crate) fn of_file(
        source: impl Read + Send + 'a,
        named: Option<&'static Encoding>,
        charset: Charset,
    ) -> io::Result<Self> {
        let mut lines = Self::of_pipe(source, MAX_LINE_BYTES);
        let unicode = match lines.source.fill_buf()? {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(io::Error::other("the text is UTF-32; save it as UTF-8"));
            }
            // With no mark, the high byte of ASCII is zero, and that of its full-width forms is 0xff.
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] | [1..=0x5e, 0xff, 1..=0x5e, 0xff, ..] => {
                Some(UTF_16LE)
            }
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] | [0xff, 1..=0x5e, 0xff, 1..=0x5e, ..] => {
                Some(UTF_16BE)
            }
            _ => None,
        };
        Ok(match named.or(unicode) {
            Some(encoding) => lines.decoded_from(encoding),
            None => Self { charset: Some(charset), ..lines },
        })
    }

    /// The lines that a program writes, in UTF-8 and of at most `limit` bytes.
    pub(crate) fn of_pipe(source: impl Read + Send + 'a, limit: usize) -> Self {
        Self {
            source: BufReader::with_capacity(64 << 10, Box::new(source)),
            charset: None,
            limit,
            put_back: VecDeque::new(),
            number: 0,
            after_cr: false,
            has_seen_lf: false,
            at_line_start: true,
        }
    }

    pub(crate) fn decoded_from(self, encoding: &'static Encoding) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self::of_pipe(decoder.encoding(Some(encoding)).bom_override(true).build(self.source), self.limit)
    }

    /// Makes `line` the next one to be read.
    pub(crate) fn put_back(&mut self, line: NumberedLine) {
        self.put_back.push_front(line);
    }

    /// The text of the next line, which stays unread. There is none at the end.
    pub(crate) fn peek_text(&mut self) -> String {
        let next = self.next_piece().ok().flatten();
        next.inspect(|line| self.put_back(line.clone())).map(|line| line.text).unwrap_or_default()
    }

    /// The next whole line. One that is over the limit is refused at once, and the rest of it is skipped.
    pub(crate) fn next_line(&mut self) -> Result<Option<NumberedLine>, TextError> {
        self.next_line_dropping(|_| false)
    }

    /// Drops each CR that comes after a start of a line for which `drops_cr` holds. A stream that
    /// shows no LF has nothing else to end its lines, so it keeps them.
    pub(crate) fn next_line_dropping(
        &mut self,
        drops_cr: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<NumberedLine>, TextError> {
        loop {
            match self.cut(&drops_cr)? {
                Some(piece) if !piece.starts_line => {}
                Some(piece) if piece.goes_on => return Err(TextError::TooLong { line: piece.number }),
                whole => return Ok(whole),
            }
        }
    }

    /// The next line, or the next piece of one that is over the limit.
    pub(crate) fn next_piece(&mut self) -> io::Result<Option<NumberedLine>> {
        self.cut(|_| false)
    }

    fn cut(&mut self, drops_cr: impl Fn(&[u8]) -> bool) -> io::Result<Option<NumberedLine>> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }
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
        let text = match &mut self.charset {
            Some(charset) => charset.decode(bytes, self.source.buffer()),
            None => String::from_utf8_lossy(&bytes).into_owned(),
        };
        let starts_line = std::mem::replace(&mut self.at_line_start, ends_line);
        self.number += usize::from(starts_line);
        Ok(Some(NumberedLine { number: self.number, text, goes_on: !ends_line, starts_line }))
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<NumberedLine, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of<'a>(source: impl Read + Send + 'a) -> io::Result<Lines<'a>> {
        Lines::of_file(source, None, Charset::default())
    }

    fn lines(bytes: &[u8]) -> Vec<String> {
        lines_of(bytes).unwrap().map(|line| line.unwrap().text).collect()
    }

    /// Each piece, with `^` if it starts a line and `$` if it ends one, wherever a read stops.
    fn assert_pieces(text: &str, limit: usize, expected: &[&str]) {
        for stop in 0..text.len() {
            let (first, second) = text.as_bytes().split_at(stop);
            let mut lines = Lines::of_pipe(first.chain(second), limit);
            let show = |piece: NumberedLine| {
                "^".repeat(piece.starts_line.into()) + &piece.text + &"$".repeat((!piece.goes_on).into())
            };
            let pieces: Vec<_> = std::iter::from_fn(|| lines.next_piece().unwrap()).map(show).collect();
            assert_eq!(pieces, expected);
        }
    }

    #[test]
    fn every_line_ending_counts_once() {
        assert_pieces("\u{feff}a\r\nb\rc\n\r\nd", 9, &["^a$", "^b$", "^c$", "^$", "^d$"]);
    }

    #[test]
    fn only_a_line_over_the_limit_is_cut_and_never_inside_a_character() {
        assert_pieces("abc\r\nabcd\nabc高xy\nabcd", 3, &["^abc$", "^abcd", "$", "^abc高", "xy$", "^abcd"]);
    }

    #[test]
    fn nothing_is_read_after_a_carriage_return() {
        let mut later = &b"\n"[..];
        assert_eq!(lines_of(b"a\r".chain(&mut later)).unwrap().next().unwrap().unwrap().text, "a");
        assert_eq!(later, b"\n");
    }

    #[test]
    fn every_form_of_unicode_gives_the_same_lines() {
        let text = "f5\r\n\r\nＤ６ é\rc3\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [(&b"\xef\xbb\xbf"[..], text.as_bytes()), (b"\xff\xfe", &little), (b"\xfe\xff", &big)];
        for (mark, bytes) in marked {
            assert_eq!(lines(bytes), ["f5", "", "Ｄ６ é", "c3"]);
            assert_eq!(lines(&[mark, bytes].concat()), ["f5", "", "Ｄ６ é", "c3"]);
        }
    }

    #[test]
    fn older_encodings_are_told_apart() {
        assert_eq!(lines(b"S\xe9bastien\n\x8aimek"), ["Sébastien", "Šimek"]);
        assert_eq!(lines(b"\x82\x86\x82\x54\n\x8d\x82\x8b\xb4"), ["ｆ５", "高橋"]);
    }

    #[test]
    fn a_long_line_is_one_error_and_the_next_line_is_read() {
        let text = format!("{}\n{}\nf5", "a".repeat(MAX_LINE_BYTES), "é".repeat(2 * MAX_LINE_BYTES));
        let mut lines = lines_of(text.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap().text.len(), MAX_LINE_BYTES);
        assert!(matches!(lines.next(), Some(Err(TextError::TooLong { line: 2 }))));
        let last = lines.next().unwrap().unwrap();
        assert_eq!((last.number, last.text.as_str()), (3, "f5"));
        assert!(lines.next().is_none());
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert!(matches!(lines_of(io::repeat(b'f')).unwrap().next(), Some(Err(TextError::TooLong { .. }))));
    }
}
