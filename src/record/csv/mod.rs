//! Tables of games, as sites export them and spreadsheets save them.
//!
//! Rows are cut from [`Lines`], so that they share its decoding, its limit and its line numbers.

mod layout;

use csv_core::{ReadFieldResult, ReaderBuilder};
use layout::{Layout, Row, plain};

use super::plain::{fold, is_blank};
use super::problem::{Fault, MAX_RECORD_BYTES};
use super::reader::{Found, Hints, Reader};
use crate::support::text::{Lines, NumberedLine, TextError};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many lines one row may take. It keeps an unclosed quote from swallowing the file.
const MAX_ROW_LINES: usize = 100;
/// The lines under a header that decide which column holds the moves.
const SAMPLE_LINES: usize = 200;
/// More rows than any game has moves.
const MAX_GAME_ROWS: usize = 200;

/// How a table's rows are cut up.
struct Syntax {
    /// Knows the delimiter. Building one costs more than reading a row.
    parser: csv_core::Reader,
    /// Even the delimiters are full-width, so whole rows are folded.
    is_full_width: bool,
}

pub(super) struct Header {
    syntax: Syntax,
    layout: Layout,
}

impl Header {
    /// What `title` says, if it is the header of the table in the next `lines`. None is used up.
    pub(super) fn read(title: &str, lines: &mut Lines, hints: &Hints) -> Result<Option<Self>, Fault> {
        let folded = fold(title);
        let is_lone =
            |name: &str| name == "moves" || hints.column.as_deref().map(plain).as_deref() == Some(name);
        let is_used = |&delimiter: &u8| {
            folded.as_bytes().contains(&delimiter) || delimiter == b',' && is_lone(&plain(&folded))
        };
        let delimiters: Vec<u8> = DELIMITERS.into_iter().filter(is_used).collect();
        if delimiters.is_empty() || !folded.contains(char::is_alphabetic) {
            return Ok(None);
        }
        let (mut sample, mut bytes) = (Vec::new(), 0);
        while sample.len() < SAMPLE_LINES && bytes < MAX_RECORD_BYTES {
            let Some(line) = lines.next_piece().map_err(Fault::new)? else { break };
            bytes += line.text.len();
            sample.push(line);
        }
        let found = delimiters.into_iter().find_map(|delimiter| {
            let parser = ReaderBuilder::new().delimiter(delimiter).build();
            let mut syntax = Syntax { parser, is_full_width: !title.as_bytes().contains(&delimiter) };
            let names = syntax.names(title)?;
            let mut unread = sample.iter().cloned();
            let mut rows = Vec::new();
            while let Some(line) = unread.next() {
                let row =
                    syntax.row(&line.text, &mut unread.clone()).filter(|_| !is_blank(&fold(&line.text)));
                if let Some((row, borrowed)) = row {
                    unread.by_ref().take(borrowed).for_each(drop);
                    rows.push(row);
                }
            }
            // A title with a comma in it may stand above a header, or above a plain list.
            let is_below = |row: &Row| {
                (row.len() > 1 || names.len() == 1) && row.iter().any(|cell| cell.contains(char::is_numeric))
            };
            rows.first().filter(|row| is_below(row) || hints.column.is_some())?;
            let layout = Layout::choose(hints.game, &names, &rows, hints.column.as_deref()).transpose()?;
            Some(layout.map(|layout| Self { syntax, layout }))
        });
        sample.into_iter().rev().for_each(|line| lines.put_back(line));
        found.transpose()
    }
}

impl Syntax {
    fn names(&mut self, line: &str) -> Option<Vec<String>> {
        Some(fields(&mut self.parser, &fold(line))?.iter().map(|name| plain(name)).collect())
    }

    fn fields(&mut self, row: &str) -> Option<Row> {
        fields(&mut self.parser, &if self.is_full_width { fold(row) } else { row.into() })
    }

    /// The row that starts with `first`, and how many `later` lines it takes, unless a quote never closes.
    fn row(&mut self, first: &str, later: &mut impl Iterator<Item = NumberedLine>) -> Option<(Row, usize)> {
        if let Some(cells) = self.fields(first) {
            return Some((cells, 0));
        }
        let mut text = first.to_owned();
        for (count, line) in (1..=MAX_ROW_LINES).zip(later) {
            text.extend([" ", &line.text]);
            // Asking of the new line alone keeps the work in proportion to the row.
            if text.len() > MAX_RECORD_BYTES || self.fields(&format!("\"{}", line.text)).is_some() {
                return self.fields(&text).map(|cells| (cells, count));
            }
        }
        None
    }
}

/// The fields of a row, unless a quote is left open.
fn fields(parser: &mut csv_core::Reader, row: &str) -> Option<Vec<String>> {
    parser.reset();
    let row = format!("{row}\n");
    let (mut rest, mut field, mut fields) = (row.as_str(), vec![0; row.len()], Vec::new());
    while !rest.is_empty() {
        // People type a space after a delimiter, even before a quote.
        rest = rest.trim_start_matches(' ');
        let (ReadFieldResult::Field { .. }, read, written) = parser.read_field(rest.as_bytes(), &mut field)
        else {
            return None;
        };
        fields.push(String::from_utf8_lossy(&field[..written]).into_owned());
        rest = &rest[read..];
    }
    Some(fields)
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    header: Header,
    /// The row that ended the last game, with its line.
    ahead: Option<(usize, Option<Row>)>,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, header: Header) -> Self {
        Self { lines, header, ahead: None }
    }

    /// The next row and its line. If its quote never closes there is none, and the later lines are left unread.
    fn next_row(&mut self) -> Result<Option<(usize, Option<Row>)>, TextError> {
        let Header { syntax, layout } = &mut self.header;
        while let Some(line) = if self.ahead.is_some() { None } else { self.lines.next_line()? } {
            let mut borrowed = Vec::new();
            let later = std::iter::from_fn(|| self.lines.next_piece().ok().flatten());
            let row = syntax
                .row(&line.text, &mut later.inspect(|line| borrowed.push(line.clone())))
                .map(|(row, _)| row);
            if row.is_none() {
                borrowed.into_iter().rev().for_each(|line| self.lines.put_back(line));
            }
            // A row may start as a comment does, and is none if it has a game.
            let has_moves = row.as_ref().is_some_and(|row| row.len() > 1 && layout.has_moves(row));
            if has_moves
                || !is_blank(&fold(&line.text)) && syntax.names(&line.text).as_ref() != Some(&layout.names)
            {
                return Ok(Some((line.number, row)));
            }
        }
        Ok(self.ahead.take())
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        let Some((line, first)) = self.next_row()? else { return Ok(None) };
        let Some(first) = first else {
            return Ok(Some(Found::Game(Some(line), Err(Fault::new("a quote is never closed")))));
        };
        let mut rows = vec![first];
        while self.header.layout.is_by_move() && rows.len() < MAX_GAME_ROWS {
            match self.next_row()? {
                Some((_, Some(row))) if self.header.layout.continues(&rows[rows.len() - 1], &row) => {
                    rows.push(row)
                }
                other => {
                    self.ahead = other;
                    break;
                }
            }
        }
        Ok(Some(Found::Game(Some(line), self.header.layout.record(&rows))))
    }
}
