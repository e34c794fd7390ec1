//! Tables with a column of moves, as sites export them and spreadsheets save them.
//!
//! Rows are cut from [`Lines`], so that they share its decoding, its limit and its line numbers.

use csv_core::{ReadFieldResult, ReaderBuilder};
use nom::Parser;
use nom::combinator::all_consuming;

use super::claim::{Claim, Stated};
use super::list_line::Written;
use super::model::{Record, Tag};
use super::plain::{fold, is_blank};
use super::problem::{Fault, MAX_RECORD_BYTES};
use super::reader::{Found, Reader};
use super::tokens::longest_run;
use crate::game::{Game, Outcome, Side};
use crate::text::{Lines, NumberedLine, TextError};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A column may hold the moves if its name contains one of these.
const MOVE_WORDS: [&str; 7] = ["move", "transcript", "sequence", "opening", "coups", "kifu", "棋譜"];
/// How many lines one row may take. It keeps an unclosed quote from swallowing the file.
const MAX_ROW_LINES: usize = 100;

pub(super) struct Header {
    /// Knows the delimiter. Building one costs more than reading a row.
    parser: csv_core::Reader,
    /// Even the delimiters are full-width, so whole rows are folded.
    is_full_width: bool,
    /// In lower case, with only their letters and digits.
    names: Vec<String>,
    moves: usize,
}

/// The last of `titles` that is a header for the folded `row`, with its index.
pub(super) fn find_header(titles: &[NumberedLine], row: &str, game: Game) -> Option<(usize, Header)> {
    let header =
        |title: &NumberedLine| DELIMITERS.into_iter().find_map(|d| Header::new(&title.text, d, row, game));
    titles.iter().enumerate().rev().find_map(|(at, title)| Some((at, header(title)?)))
}

impl Header {
    fn new(title: &str, delimiter: u8, row: &str, game: Game) -> Option<Self> {
        let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
        let names = names(&mut parser, title)?;
        // A quoted field may go on in the next line.
        let cells = fields(&mut parser, row).or_else(|| fields(&mut parser, &format!("{row}\"")))?;
        if names != ["moves"] && (names.len() == 1 || cells.len() == 1) {
            return None;
        }
        let is_played = |cell: &String| match game {
            Game::Othello => longest_run(cell) > 0,
            Game::TicTacToe => Written::read(game, cell).has_moves(),
        };
        let holds_moves = |&column: &usize| {
            MOVE_WORDS.iter().any(|word| names[column].contains(word))
                && cells.get(column).is_some_and(is_played)
        };
        let moves = (0..names.len()).filter(holds_moves).max_by_key(|&column| longest_run(&cells[column]))?;
        Some(Self { parser, is_full_width: !title.as_bytes().contains(&delimiter), names, moves })
    }

    fn fields(&mut self, row: &str) -> Option<Vec<String>> {
        fields(&mut self.parser, &if self.is_full_width { fold(row) } else { row.into() })
    }
}

fn names(parser: &mut csv_core::Reader, line: &str) -> Option<Vec<String>> {
    let plain = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    Some(fields(parser, &fold(line))?.iter().map(plain).collect())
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
    game: Game,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, header: Header, game: Game) -> Self {
        Self { lines, header, game }
    }

    /// The row that starts with `first`. If its quote never closes, the later lines are left unread.
    fn row(&mut self, first: &str) -> Result<Option<Vec<String>>, TextError> {
        if let Some(cells) = self.header.fields(first) {
            return Ok(Some(cells));
        }
        let (mut text, mut borrowed) = (first.to_owned(), Vec::new());
        while borrowed.len() < MAX_ROW_LINES && text.len() <= MAX_RECORD_BYTES {
            let Some(line) = self.lines.next_piece()? else { break };
            text.extend([" ", &line.text]);
            // Asking of the new line alone keeps the work in proportion to the row.
            if self.header.fields(&format!("\"{}", line.text)).is_some() {
                return Ok(self.header.fields(&text));
            }
            borrowed.push(line);
        }
        borrowed.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(None)
    }

    fn record(&self, cells: &[String]) -> Result<Record, Fault> {
        let Header { names, moves, .. } = &self.header;
        let filled = cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        let is_last = moves + 1 == names.len();
        if filled > names.len() && !is_last {
            return Err(Fault::new(format_args!(
                "the row has {filled} fields, but the header has {}",
                names.len()
            )));
        }
        // Unquoted commas between the moves spill them over the end of the row.
        let text =
            cells.get(*moves..if is_last { cells.len() } else { moves + 1 }).unwrap_or_default().join(" ");
        let text = fold(&text);
        let written = Written::read(self.game, &text);
        let mut record = written.replay(self.game)?;
        if !written.has_moves() {
            return Err(Fault::new("the row has no moves"));
        }
        for (name, cell) in names.iter().zip(cells) {
            match name.as_str() {
                "black" | "blackplayer" | "blackname" => record.add_tag(Tag::Black, cell),
                "white" | "whiteplayer" | "whitename" => record.add_tag(Tag::White, cell),
                "event" | "tournament" => record.add_tag(Tag::Event, cell),
                "date" => record.add_tag(Tag::Date, cell),
                "name" => record.add_tag(Tag::Name, cell),
                "winner" | "result" => record.claim = claim(fold(cell).trim()).or(record.claim),
                _ => {}
            }
        }
        Ok(record)
    }
}

fn claim(cell: &str) -> Option<Claim> {
    let outcome = match cell.to_lowercase().trim_end_matches(".0") {
        "1" | "+1" | "black" | "b" | "x" => Outcome::Win(Side::X),
        "-1" | "white" | "w" | "o" => Outcome::Win(Side::O),
        "0" | "draw" => Outcome::Draw,
        _ => return all_consuming(Claim::parser).parse(cell).ok().map(|(_, claim)| claim),
    };
    Some(Claim::new(Stated::Outcome(outcome), cell))
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while let Some(line) = self.lines.next_line()? {
            let mut is_header =
                || names(&mut self.header.parser, &line.text).as_ref() == Some(&self.header.names);
            if is_blank(&fold(&line.text)) || is_header() {
                continue;
            }
            let cells = self.row(&line.text)?.ok_or_else(|| Fault::new("a quote is never closed"));
            return Ok(Some(Found::Game(Some(line.number), cells.and_then(|cells| self.record(&cells)))));
        }
        Ok(None)
    }
}
