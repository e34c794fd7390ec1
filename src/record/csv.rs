//! Tables with a column of moves, as sites export them and spreadsheets save them.
//!
//! Rows are cut from [`Lines`], so that they share its decoding, its limit and its line numbers.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::char;
use nom::combinator::{all_consuming, not, value};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::Record;
use super::claim::{Claim, Stated};
use super::games::{Found, Reader};
use super::list_line::Written;
use super::model::Tag;
use super::problem::Fault;
use super::text::{Line, Lines, TextError, fold, is_blank};
use super::tokens::longest_run;
use crate::game::{Game, Outcome, Side};

const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '，'];
/// How many lines one row may take. It keeps an unclosed quote from swallowing the file.
const MAX_ROW_LINES: usize = 100;

pub(super) struct Header {
    delimiter: char,
    /// In lower case, with only their letters and digits.
    names: Vec<String>,
    moves: usize,
}

/// The last of `titles` that is a header for the folded `row`, with its index.
pub(super) fn find_header(titles: &[Line], row: &str, game: Game) -> Option<(usize, Header)> {
    let mut candidates = titles.iter().enumerate().rev().flat_map(|title| DELIMITERS.map(|d| (title, d)));
    candidates.find_map(|((at, title), delimiter)| {
        let names = names(&title.text, delimiter)?;
        let cut_at = if delimiter == '，' { ',' } else { delimiter };
        // A quoted field may go on in the next line.
        let cells = fields(row, cut_at).or_else(|| fields(&format!("{row}\""), cut_at))?;
        let is_named = |name: &str| {
            ["move", "transcript", "sequence", "opening", "kifu", "棋譜", "coups"]
                .iter()
                .any(|word| name.contains(word))
        };
        let holds_moves = |&column: &usize| {
            let is_played = |cell: &String| match game {
                Game::Othello => longest_run(cell) > 0,
                Game::TicTacToe => Written::read(game, cell).has_moves(),
            };
            is_named(&names[column]) && cells.get(column).is_some_and(is_played)
        };
        let moves = (0..names.len()).filter(holds_moves).max_by_key(|&column| longest_run(&cells[column]))?;
        let is_table = if names.len() == 1 { names[0] == "moves" } else { cells.len() > 1 };
        let starts_with_moves =
            moves == 0 && names.len() == 1 && DELIMITERS.iter().any(|&d| title.text.contains(d));
        (is_table && !starts_with_moves).then_some((at, Header { delimiter, names, moves }))
    })
}

fn names(line: &str, delimiter: char) -> Option<Vec<String>> {
    let plain = |name: &String| fold(name).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    Some(fields(line, delimiter)?.iter().map(plain).collect())
}

/// The fields of a row, unless a quote is left open.
fn fields(row: &str, delimiter: char) -> Option<Vec<String>> {
    let field = |input| -> IResult<&str, String> {
        let opening = || (take_while(|c| c == ' '), char('"'));
        let piece = alt((is_not("\""), value("\"", tag("\"\""))));
        let text = fold_many0(piece, String::new, |text, piece| text + piece);
        let quoted = (delimited(opening(), text, char('"')), take_till(|c| c == delimiter));
        let bare = preceded(not(opening()), take_till(|c| c == delimiter));
        alt((quoted.map(|(text, after)| text + after), bare.map(String::from))).parse(input)
    };
    all_consuming(separated_list1(char(delimiter), field)).parse(row).ok().map(|(_, fields)| fields)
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
        let (mut text, mut borrowed) = (first.to_owned(), Vec::new());
        while borrowed.len() < MAX_ROW_LINES && text.len() <= super::MAX_RECORD_BYTES {
            let closes = borrowed.last().is_none_or(|line: &Line| line.text.contains('"'));
            if closes && let Some(cells) = fields(&text, self.header.delimiter) {
                return Ok(Some(cells));
            }
            let Some(line) = self.lines.next_piece()? else { break };
            text.extend([" ", &line.text]);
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
            let is_header = || names(&line.text, self.header.delimiter).as_ref() == Some(&self.header.names);
            if is_blank(&fold(&line.text)) || is_header() {
                continue;
            }
            let cells = self.row(&line.text)?.ok_or_else(|| Fault::new("a quote is never closed"));
            return Ok(Some(Found::Game(Some(line.number), cells.and_then(|cells| self.record(&cells)))));
        }
        Ok(None)
    }
}
