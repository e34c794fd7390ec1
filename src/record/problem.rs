//! What is wrong with an input, and where.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use crate::support::text::{MAX_LINE_BYTES, printable};

/// The most text that one game may take. A real one takes about a thousandth of it.
pub(super) const MAX_RECORD_BYTES: usize = MAX_LINE_BYTES;
/// How deep variations may nest. One at every move of a game nests about 60 deep.
pub(super) const MAX_NESTING: usize = 1000;
/// How the cause starts for an input that can be read, but holds no game.
pub(crate) const NO_GAMES: &str = "no games found";

/// A place in an input. It prints as `games.pgn: game 3 (line 41)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, or what stands for it.
    pub source: Arc<str>,
    /// Counted from 1, bad games included.
    pub game: Option<usize>,
    /// Counted from 1, in a format that has lines.
    pub line: Option<usize>,
}

impl Place {
    pub(crate) fn named(source: &str) -> Self {
        Self { source: printable(source).into(), game: None, line: None }
    }

    pub(crate) fn of_file(path: &Path) -> Self {
        Self::named(&path.to_string_lossy())
    }

    pub(super) fn at_line(&self, line: usize) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub(crate) fn problem(&self, cause: impl Display) -> Problem {
        Problem { place: self.clone(), cause: cause.to_string() }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        match (self.game, self.line) {
            (Some(game), Some(line)) => write!(f, ": game {game} (line {line})"),
            (Some(game), None) => write!(f, ": game {game}"),
            (None, Some(line)) => write!(f, ": line {line}"),
            (None, None) => Ok(()),
        }
    }
}

/// An error or a warning, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub place: Place,
    /// What it is.
    pub cause: String,
}

/// What is wrong with one game, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn too_large() -> Self {
        Self::new("the record is larger than the limit of 1 MiB")
    }

    pub(super) fn too_deep() -> Self {
        Self::new(format_args!("variations nest deeper than the limit of {MAX_NESTING}"))
    }
}

/// The start of someone's text, in quotes and safe to print.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
