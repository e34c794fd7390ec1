//! The formats that games are written in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::problem::Fault;
use super::{Record, ggf, list, pgn, sgf};
use crate::game::{NotationError, find_named};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Moves,
    Ggf,
    Sgf,
    Pgn,
}

impl Format {
    pub(crate) const ALL: &[Self] = &[Self::Moves, Self::Ggf, Self::Sgf, Self::Pgn];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Pgn => "pgn",
        }
    }

    /// The format that a file's extension asks for. `.txt` is a move list.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        if extension.eq_ignore_ascii_case("txt") { Some(Self::Moves) } else { extension.parse().ok() }
    }

    /// The game as text that ends in a newline, ready to be followed by another game.
    ///
    /// Only PGN takes several lines, and it reads back the same with spaces for its newlines.
    /// Only a move list can fail, because it has no place for an unusual start.
    pub(crate) fn write(self, record: &Record) -> Result<String, Fault> {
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
