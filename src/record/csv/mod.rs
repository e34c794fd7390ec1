//! Tables of games, as sites export them and spreadsheets save them.

mod layout;
mod rows;

use layout::Layout;
use rows::{Row, Rows};

use super::fields::plain;
use super::plain::{fold, is_blank};
use super::problem::{Fault, MAX_RECORD_BYTES};
use super::reader::{Found, Hints, Reader};
use crate::support::text::{Lines, TextError};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The lines under a header that decide which column holds the moves.
const SAMPLE_LINES: usize = 200;
/// More rows than any game has moves.
const MAX_GAME_ROWS: usize = 200;

pub(super) struct Header {
    rows: Rows,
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
        while sample.len() < (if hints.is_eager { 1 } else { SAMPLE_LINES }) && bytes < MAX_RECORD_BYTES {
            let Some(line) = lines.next_piece().map_err(Fault::new)? else { break };
            bytes += line.text.len();
            sample.push(line);
        }
        let found = delimiters.into_iter().find_map(|delimiter| {
            let mut reader = Rows::under(title, delimiter, hints.game)?;
            let names: Vec<_> = reader.headings.iter().map(|name| plain(name)).collect();
            let (mut unread, mut rows) = (sample.iter().cloned(), Vec::new());
            while let Some(line) = unread.next() {
                let row = reader.read(&line.text, unread.clone()).filter(|_| !is_blank(&fold(&line.text)));
                if let Some((row, borrowed)) = row {
                    unread.by_ref().take(borrowed).for_each(drop);
                    rows.push(row);
                }
            }
            // A title with a comma in it may stand above a header, or above a plain list.
            let is_data = |row: &Row| {
                (row.len() > 1 || names.len() == 1) && row.iter().any(|cell| cell.contains(char::is_numeric))
            };
            let known = |row: &Row| row.iter().filter(|cell| layout::is_heading(cell)).count();
            let is_header = |first: &Row| known(&names) > known(first) && rows.iter().any(is_data);
            rows.first().filter(|row| is_data(row) || is_header(row) || hints.column.is_some())?;
            let layout = Layout::choose(hints.game, &names, &rows, hints.column.as_deref()).transpose()?;
            Some(layout.map(|layout| Self { rows: reader, layout }))
        });
        sample.into_iter().rev().for_each(|line| lines.put_back(line));
        found.transpose()
    }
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
        let Header { rows, layout } = &mut self.header;
        while let Some(line) = if self.ahead.is_some() { None } else { self.lines.next_line()? } {
            let mut borrowed = Vec::new();
            let later = std::iter::from_fn(|| self.lines.next_piece().ok().flatten());
            let row =
                rows.read(&line.text, later.inspect(|line| borrowed.push(line.clone()))).map(|(row, _)| row);
            if row.is_none() {
                borrowed.into_iter().rev().for_each(|line| self.lines.put_back(line));
            }
            // A row may start as a comment does, and is none if it has a game.
            let has_moves = row.as_ref().is_some_and(|row| row.len() > 1 && layout.has_moves(row));
            let is_header = |row: &Row| row.iter().map(|cell| plain(cell)).eq(layout.names.iter().cloned());
            if has_moves || !is_blank(&fold(&line.text)) && !row.as_ref().is_some_and(is_header) {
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
