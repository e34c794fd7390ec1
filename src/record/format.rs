//! The list of formats: how each is recognised, and which can be written.
//!
//! A new reader is one branch of [`text_reader`], or of [`reader`] if it is binary, and a new writer is a
//! variant of [`Format`]. An input is told by its content, since a file's name often misleads.

use std::fmt;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::model::Record;
use super::plain::{fold, is_blank};
use super::problem::{Fault, Place, Problem, quote};
use super::reader::{Hints, Reader};
use super::tree::MainLine;
use super::{csv, free, ggf, json, list, pgn, sgf, tokens, tree, wthor};
use crate::game::{Game, NotationError, find_named};
use crate::support::text::{Lines, NumberedLine, peek};

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A list of squares, such as `f5d6c3`.
    Moves,
    /// The Generic Game Format of GGS and NBoard.
    Ggf,
    /// The Smart Game Format.
    Sgf,
    /// Portable Game Notation.
    Pgn,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Moves, Self::Ggf, Self::Sgf, Self::Pgn];

    /// The name in commands and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Pgn => "pgn",
        }
    }

    /// The format that a file's extension asks for. `.txt` is a move list.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        if extension.eq_ignore_ascii_case("txt") { Some(Self::Moves) } else { extension.parse().ok() }
    }

    /// The game as text that ends in a newline, ready to be followed by another game.
    ///
    /// Only PGN takes several lines, and it reads back the same with spaces for its newlines.
    /// Only a move list can fail, because it has no place for an unusual start.
    pub fn write(self, record: &Record) -> Result<String, Fault> {
        let text = match self {
            Self::Moves => list::write(record)?,
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
        };
        Ok(text + "\n")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        find_named("format", Self::ALL, word)
    }
}

/// After this many lines of prose, the input is taken not to be a file of games.
const MAX_TITLE_LINES: usize = 32;

/// An empty row of a board looks like a rule under a title.
const MAX_EMPTY_ROWS: usize = 8;

const MAX_TITLE_BYTES: usize = 16 << 10;

const FORMATS: &str = "move lists, boards, CSV, JSON, GGF, SGF, PGN, WTHOR and Logistello can be read";

/// The reader for `source`, and a warning for each title line that it will not see.
pub(super) fn reader<'a>(
    source: impl Read + Send + 'a,
    path: Option<&Path>,
    place: &Place,
    hints: Hints,
) -> Result<(Box<dyn Reader + 'a>, Vec<Problem>), Problem> {
    let (head, source) = peek(source, wthor::SIGNATURE_BYTES).map_err(|cause| place.problem(cause))?;
    if wthor::has_signature(&head) {
        let reader = wthor::Games::new(BufReader::new(source), path, &hints.beside)
            .map_err(|fault| place.problem(fault))?;
        return Ok((Box::new(reader), Vec::new()));
    }
    let mut titles = Vec::new();
    let lines = Lines::new(source).map_err(|cause| place.problem(cause))?;
    let reader = text_reader(lines, &mut titles, place, hints)?;
    let warn = |title: &NumberedLine| {
        place.at_line(title.number).problem(format_args!("{} is taken as a title", quote(&title.text)))
    };
    Ok((reader, titles.iter().map(warn).collect()))
}

/// The first line that belongs to a game decides. Those before it go to `titles`.
fn text_reader<'a>(
    mut lines: Lines<'a>,
    titles: &mut Vec<NumberedLine>,
    place: &Place,
    hints: Hints,
) -> Result<Box<dyn Reader + 'a>, Problem> {
    let mut above: Vec<NumberedLine> = Vec::new();
    while let Some(line) = lines.next_piece().map_err(|cause| place.problem(cause))? {
        let text = fold(&line.text).into_owned();
        if text.contains('\0') {
            return Err(place.problem(format_args!("this is not text; {FORMATS}")));
        }
        let is_blank = is_blank(&text) && !line.goes_on;
        let is_content =
            !is_blank && (line.text.len() > MAX_TITLE_BYTES || free::is_content(hints.game, &text));
        if !is_blank && pgn::is_tag_line(&text) {
            lines.put_back(line);
            return Ok(Box::new(pgn::Games::new(lines)));
        } else if !is_blank && json::opens(&text, || lines.peek_text()) {
            lines.put_back(line);
            return Ok(Box::new(json::Games::new(lines, hints.game)));
        } else if !is_blank && tree::find_opening(&text).is_some() {
            let is_full_width = tree::find_opening(&line.text).is_none();
            lines.put_back(line);
            return Ok(Box::new(tree::Games::new(lines, is_full_width, ggf_or_sgf)));
        } else if !is_content
            && !hints.is_eager
            && let Some(header) =
                csv::Header::read(&line.text, &mut lines, &hints).map_err(|fault| place.problem(fault))?
        {
            return Ok(Box::new(csv::Games::new(lines, header)));
        } else if is_content && let Some(column) = &hints.column {
            return Err(place.problem(format_args!("no table here has a column {}", quote(column))));
        } else if is_content {
            // The lines so far may be a game's fields, or the top of a board.
            lines.put_back(line);
            above.append(titles);
            above.sort_by_key(|line| line.number);
            above.into_iter().rev().for_each(|line| lines.put_back(line));
            return Ok(Box::new(free::Games::new(lines, hints)));
        } else if is_blank {
            above.drain(..above.len().saturating_sub(MAX_EMPTY_ROWS));
            above.push(line);
            continue;
        } else if titles.len() == MAX_TITLE_LINES {
            break;
        }
        titles.push(line);
    }
    Err(match titles.first() {
        Some(first) => place.problem(format_args!("no games found at {}; {FORMATS}", quote(&first.text))),
        None => place.problem("no games found"),
    })
}

/// The two share their syntax, and may share a file.
fn ggf_or_sgf(text: &str) -> Result<Record, Fault> {
    let line = MainLine::parse(text)?;
    let is_ggf = match line.get("GM") {
        Some(game) => game.parse::<u32>().is_err(),
        None => line.get("BO").is_some(),
    };
    if is_ggf { ggf::record(&line) } else { sgf::record(&line) }
}

/// The file at `path`, and any that are read along with it.
pub(crate) fn files_read_for(path: &Path) -> Vec<PathBuf> {
    [vec![path.into()], wthor::name_files(path)].concat()
}

/// Whether an argument that names no file is a game that was pasted, and not a mistyped name.
pub(crate) fn is_game_text(text: &str, game: Game) -> bool {
    let text = fold(text);
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    if !extension.is_empty() && extension.chars().all(char::is_alphabetic) && !text.contains(['\n', ' ']) {
        return false;
    }
    let starts_game = |line| {
        free::read_cell(game, line).is_some_and(|read| {
            read.is_ok() || tokens::longest_run(line) > 0 && !line.contains(['/', '_']) || line.len() >= 64
        })
    };
    let has_many_lines = text.contains('\n');
    has_many_lines
        || json::opens(&text, String::new)
        || pgn::is_tag_line(&text)
        || tree::find_opening(&text).is_some()
        || text.lines().any(starts_game)
}
