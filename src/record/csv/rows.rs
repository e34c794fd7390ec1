//! A table's rows. The `csv` crate reads each by itself, so that a stray quote costs one row.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use crate::game::Game;
use crate::record::plain::fold;
use crate::record::problem::MAX_RECORD_BYTES;
use crate::record::{free, tokens};
use crate::support::text::NumberedLine;

/// How many lines one row may take.
const MAX_ROW_LINES: usize = 100;

pub(super) type Row = Vec<String>;

pub(super) struct Rows {
    /// Building one costs more than reading a row.
    reader: csv::Reader<Cursor<String>>,
    delimiter: char,
    /// Even the delimiters are full-width, so whole rows are folded.
    is_full_width: bool,
    game: Game,
    /// The header's cells.
    pub(super) headings: Row,
}

impl Rows {
    pub(super) fn under(header: &str, delimiter: u8, game: Game) -> Option<Self> {
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default());
        let is_full_width = !header.as_bytes().contains(&delimiter);
        let mut rows =
            Self { reader, delimiter: delimiter.into(), is_full_width, game, headings: Row::new() };
        rows.headings = rows.cells(header)?;
        Some(rows)
    }

    /// The cells of a row, unless a quote is left open.
    fn cells(&mut self, row: &str) -> Option<Row> {
        let mut row = if self.is_full_width { fold(row).into_owned() } else { row.to_owned() } + "\n";
        // People type a space after a delimiter, even before a quote.
        if row.contains(" \"") {
            let parts = row.split(self.delimiter);
            let trimmed = parts
                .map(|part| Some(part.trim_start()).filter(|part| part.starts_with('"')).unwrap_or(part));
            row = trimmed.collect::<Vec<_>>().join(&self.delimiter.to_string());
        }
        *self.reader.get_mut() = Cursor::new(row);
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let mut cells = StringRecord::new();
        self.reader.read_record(&mut cells).ok()?;
        (!cells.as_slice().ends_with('\n')).then(|| cells.iter().map(String::from).collect())
    }

    /// The row that starts with `first`, and how many `later` lines it takes. A quote that is not
    /// closed before another game's row starts gives none.
    pub(super) fn read(
        &mut self,
        first: &str,
        later: impl Iterator<Item = NumberedLine>,
    ) -> Option<(Row, usize)> {
        if let Some(cells) = self.cells(first) {
            return Some((cells, 0));
        }
        let (mut text, mut games) = (first.to_owned(), usize::from(self.has_game(first)));
        for (count, line) in (1..=MAX_ROW_LINES).zip(later) {
            text.extend([" ", &line.text]);
            games += usize::from(self.has_game(&line.text));
            if games > 1 || text.len() > MAX_RECORD_BYTES {
                break;
            }
            // The quotes of a whole row come in pairs, and close nothing above it.
            let closes = line.text.matches(['"', '＂']).count() % 2 == 1;
            if let Some(cells) = closes.then(|| self.cells(&text)).flatten() {
                return Some((cells, count));
            }
        }
        None
    }

    /// Whether a line is a whole row with a game or a move, whatever its quotes say.
    fn has_game(&self, line: &str) -> bool {
        let line = fold(line).replace('"', "");
        let cells = || line.split(self.delimiter);
        let is_move = |cell| tokens::whole_move(self.game, cell).is_some();
        let is_game = |cell| free::read_cell(self.game, cell).is_some_and(|read| read.is_ok());
        cells().count() >= self.headings.len() && cells().any(is_game)
            || cells().count() == self.headings.len() && cells().any(is_move)
    }
}
