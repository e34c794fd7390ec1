//! Turns bytes into lines of text, whichever program saved them, in bounded memory.
//!
//! UTF-16 is told by its byte-order mark or its first two characters. A line that is not UTF-8 is
//! Shift JIS or Windows-1252. A line ends at LF, CRLF or CR.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line, without its ending.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// One line, without its ending or a byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) text: String,
    /// This is only a piece, and the line goes on in the next.
    pub(super) goes_on: bool,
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
    bytes: Box<dyn BufRead + 'a>,
    put_back: VecDeque<Line>,
    lines_ended: usize,
    after_cr: bool,
    in_refused_line: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> io::Result<Self> {
        let (head, source) = peek(source, 4)?;
        let encoding = match head[..] {
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::other("the text is UTF-32; save it as UTF-8"));
            }
            // The high byte of ASCII is zero, and that of its full-width forms is 0xff.
            [1..=0x7f, 0, 1..=0xff, 0] | [1..=0x5e, 0xff, 1..=0x5e, 0xff] => Some(UTF_16LE),
            [0, 1..=0x7f, 0, 1..=0xff] | [0xff, 1..=0x5e, 0xff, 1..=0x5e] => Some(UTF_16BE),
            _ => None,
        };
        let decoded = DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).build(source);
        Ok(Self {
            bytes: Box::new(BufReader::new(decoded)),
            put_back: VecDeque::new(),
            lines_ended: 0,
            after_cr: false,
            in_refused_line: false,
        })
    }

    /// Makes `line` the next one to be read.
    pub(super) fn put_back(&mut self, line: Line) {
        self.put_back.push_front(line);
    }

    /// The next line, or the next piece of one that is over the limit.
    pub(super) fn next_piece(&mut self) -> io::Result<Option<Line>> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }
        let number = self.lines_ended + 1;
        let mut bytes = Vec::new();
        let goes_on = loop {
            let buffer = self.bytes.fill_buf()?;
            let Some(&first) = buffer.first() else {
                if bytes.is_empty() {
                    return Ok(None);
                }
                break false;
            };
            let ends_crlf = std::mem::take(&mut self.after_cr) && first == b'\n';
            if first == b'\n' || first == b'\r' {
                self.bytes.consume(1);
                self.after_cr = first == b'\r';
                if ends_crlf {
                    continue;
                }
                break false;
            }
            let ends_character = first & 0xc0 == 0x80 && bytes.len() < MAX_LINE_BYTES + 3;
            let room = MAX_LINE_BYTES.saturating_sub(bytes.len()).max(usize::from(ends_character));
            if room == 0 {
                break true;
            }
            let taken = buffer.iter().take(room).take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            bytes.extend_from_slice(&buffer[..taken]);
            self.bytes.consume(taken);
        };
        self.lines_ended += usize::from(!goes_on);
        // Files that were joined end to end have a mark at the start of each.
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(.."\u{feff}".len());
        }
        Ok(Some(Line { number, text: decode(bytes), goes_on }))
    }

    pub(super) fn next_line(&mut self) -> Result<Option<Line>, TextError> {
        while let Some(piece) = self.next_piece()? {
            match (std::mem::replace(&mut self.in_refused_line, piece.goes_on), piece.goes_on) {
                (true, _) => {}
                (false, true) => return Err(TextError::TooLong { line: piece.number }),
                (false, false) => return Ok(Some(piece)),
            }
        }
        Ok(None)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

/// The first `count` bytes of `source`, and a reader that still starts with them.
pub(super) fn peek<R: Read>(mut source: R, count: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut head = Vec::new();
    source.by_ref().take(count).read_to_end(&mut head)?;
    // A terminal reports its end only once, so a source that has ended is not asked again.
    let rest = source.take(if head.len() as u64 == count { u64::MAX } else { 0 });
    Ok((head.clone(), Cursor::new(head).chain(rest)))
}

/// Text in UTF-8, or else in one of the two older encodings that Othello records come in.
pub(super) fn decode(bytes: Vec<u8>) -> String {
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

/// Replaces full-width and typographic characters by the ASCII that they stand for, and drops
/// invisible ones. It is for notation: names are better left as they were written.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    const END_OF_DOS_FILE: char = '\u{1a}';
    if text.is_ascii() && !text.contains(END_OF_DOS_FILE) {
        return Cow::Borrowed(text);
    }
    let folded = text.chars().filter_map(|c| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '、' => Some(','),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | END_OF_DOS_FILE => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    });
    Cow::Owned(folded.collect())
}

/// Someone's text on one line, with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_command, " ").trim().to_owned()
}

/// A folded line without its comment, which starts at `#`, `%` or `//`, or is a line that starts at `;`.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("; ") {
        return "";
    }
    // `Game #3: f5d6` has no comment.
    let is_number = |at: usize| {
        line[..at].trim_end().ends_with(char::is_alphabetic)
            && line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_number(at));
    let end = [hash, line.find(" //"), line.find(" %")].into_iter().flatten().min();
    line[..end.unwrap_or(line.len())].trim_end()
}

/// Whether a folded line is empty, a comment, a rule, a Markdown fence or a spreadsheet's empty row.
pub(super) fn is_blank(line: &str) -> bool {
    let line = without_comment(line);
    let is_rule = line.starts_with("```") || (line.len() > 2 && line.chars().all(|c| "-=*_~".contains(c)));
    is_rule || line.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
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

    #[test]
    fn folding_gives_ascii_notation() {
        assert_eq!(fold("１．\u{3000}Ｆ５、ｄ６\u{a0}\u{2212}4\u{200b}"), "1. F5,d6 -4");
    }
}
