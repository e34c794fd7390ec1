//! Turns a file into numbered lines of text, whichever program saved it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::splitter::{LineSplitter, Piece};

/// The longest line, without its ending.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// A line, or a piece of one that is over the limit.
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

/// The lines of a stream.
pub(crate) struct Lines<'a> {
    splitter: LineSplitter<Box<dyn BufRead + Send + 'a>>,
    put_back: VecDeque<NumberedLine>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> io::Result<Self> {
        const ARCHIVES: [&[u8]; 5] = [b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\xfd7zX", b"\x28\xb5\x2f\xfd"];
        let (head, source) = peek(source, 4)?;
        let encoding = match head[..] {
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::other("the text is UTF-32; save it as UTF-8"));
            }
            _ if ARCHIVES.iter().any(|magic| head.starts_with(magic)) => {
                return Err(io::Error::other(
                    "this is an archive or a spreadsheet; unpack it, or save it as CSV",
                ));
            }
            // UTF-16 with no mark. The high byte of ASCII is zero, and that of its full-width forms is 0xff.
            [1..=0x7f, 0, 1..=0xff, 0] | [1..=0x5e, 0xff, 1..=0x5e, 0xff] => Some(UTF_16LE),
            [0, 1..=0x7f, 0, 1..=0xff] | [0xff, 1..=0x5e, 0xff, 1..=0x5e] => Some(UTF_16BE),
            _ => None,
        };
        let decoded = DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).build(source);
        let splitter = LineSplitter::new(Box::new(BufReader::new(decoded)) as _, MAX_LINE_BYTES);
        Ok(Self { splitter, put_back: VecDeque::new(), number: 0 })
    }

    /// Makes `line` the next one to be read.
    pub(crate) fn put_back(&mut self, line: NumberedLine) {
        self.put_back.push_front(line);
    }

    /// The next line, or the next piece of one that is over the limit.
    pub(crate) fn next_piece(&mut self) -> io::Result<Option<NumberedLine>> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }
        Ok(self.splitter.next_piece()?.map(|Piece { bytes, starts_line, ends_line }| {
            self.number += usize::from(starts_line);
            NumberedLine { number: self.number, text: decode(bytes), goes_on: !ends_line, starts_line }
        }))
    }

    /// The text of the next line, which stays unread. There is none at the end.
    pub(crate) fn peek_text(&mut self) -> String {
        let next = self.next_piece().ok().flatten();
        next.inspect(|line| self.put_back(line.clone())).map(|line| line.text).unwrap_or_default()
    }

    /// The next whole line. One that is over the limit is refused at once, and the rest of it is skipped.
    pub(crate) fn next_line(&mut self) -> Result<Option<NumberedLine>, TextError> {
        while let Some(piece) = self.next_piece()? {
            if piece.starts_line {
                return if piece.goes_on {
                    Err(TextError::TooLong { line: piece.number })
                } else {
                    Ok(Some(piece))
                };
            }
        }
        Ok(None)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<NumberedLine, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

/// The first `count` bytes of `source`, and a reader that still starts with them.
pub(crate) fn peek<R: Read>(mut source: R, count: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut head = Vec::new();
    source.by_ref().take(count).read_to_end(&mut head)?;
    // A terminal reports its end only once, so a source that has ended is not asked again.
    let rest = source.take(if head.len() as u64 == count { u64::MAX } else { 0 });
    Ok((head.clone(), Cursor::new(head).chain(rest)))
}

/// Text in UTF-8, or else in one of the two older encodings that Othello records come in.
fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        // An accent before a letter is valid Shift JIS too, so Japanese must show more than that.
        let is_kana_or_wide = |c| matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}');
        let has_kanji_lead = error.as_bytes().iter().any(|byte| matches!(byte, 0x88..=0x90 | 0x98));
        let japanese = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(error.as_bytes());
        japanese
            .filter(|text| has_kanji_lead || text.chars().any(is_kana_or_wide))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0)
            .into_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).unwrap().map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_lines() {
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
        assert_eq!(lines(b"S\xe9bastien\n\x82\x86\x82\x54\n\x8d\x82\x8b\xb4"), ["Sébastien", "ｆ５", "高橋"]);
    }

    #[test]
    fn a_long_line_is_one_error_and_the_next_line_is_read() {
        let text = format!("{}\n{}\nf5", "a".repeat(MAX_LINE_BYTES), "é".repeat(2 * MAX_LINE_BYTES));
        let mut lines = Lines::new(text.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap().text.len(), MAX_LINE_BYTES);
        assert!(matches!(lines.next(), Some(Err(TextError::TooLong { line: 2 }))));
        let last = lines.next().unwrap().unwrap();
        assert_eq!((last.number, last.text.as_str()), (3, "f5"));
        assert!(lines.next().is_none());
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert!(matches!(Lines::new(io::repeat(b'f')).unwrap().next(), Some(Err(TextError::TooLong { .. }))));
    }
}
