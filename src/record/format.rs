//! The formats that games can be written in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::model::Record;
use super::problem::{Fault, MAX_RECORD_BYTES};
use super::{ggf, list, numbers, pgn, sgf};
use crate::game::{NotationError, find_named};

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
    /// The squares as numbers from 0, by rows, such as `37 43 18`.
    Numbers,
    /// The position before each square is played, one on each line as `CELLS x|o`.
    Positions,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Moves, Self::Ggf, Self::Sgf, Self::Pgn, Self::Numbers, Self::Positions];

    /// The name in commands and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Pgn => "pgn",
            Self::Numbers => "numbers",
            Self::Positions => "positions",
        }
    }

    /// The format that a file's extension asks for. `.txt` is a move list.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let named =
            extension.parse().ok().filter(|format| ![Self::Numbers, Self::Positions].contains(format));
        if extension.eq_ignore_ascii_case("txt") { Some(Self::Moves) } else { named }
    }

    /// The game as text that ends in a newline, ready to be followed by another game.
    ///
    /// PGN and positions take several lines, and so does SGF if a comment does. [`Format::omissions`] tells what is left out.
    /// It fails for a move list from an unusual start, and for a game too large to be read back.
    pub fn write(self, record: &Record) -> Result<String, Fault> {
        let text = match self {
            Self::Moves => list::write(record)?,
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Numbers => numbers::write(record)?,
            Self::Positions => list::write_positions(record),
        };
        if text.len() < MAX_RECORD_BYTES { Ok(text + "\n") } else { Err(Fault::too_large()) }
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
