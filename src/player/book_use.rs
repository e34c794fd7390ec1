//! The book as a player uses it: which one it is, what a draw in it is worth, and what it learns.

use std::cmp::Reverse;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::SettingError;
use crate::book::{Book, BookError, BookFormat};
use crate::game::{Game, History, Position, Side};
use crate::search::score::DISC;
use crate::search::{Report, Request, Score};
use crate::support::FileLock;

/// A line within a disc of level then never passes one that wins or loses by two.
const MOST_CONTEMPT: i32 = 1;
/// With fewer empty squares a solve is quick, and a book has nothing to add.
const FEWEST_EMPTIES_TO_LEARN: usize = 24;
/// It keeps the learning of a game to some seconds.
const DEEPEST_LEARNING: u8 = 20;

/// Which opening book a player uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookSource {
    /// The one inside the library.
    #[default]
    BuiltIn,
    /// None.
    Off,
    /// A file in banmen's format, Edax's `book.dat` or Egaroucid's `.egbk3`.
    File(PathBuf),
}

impl BookSource {
    /// Reads the book, which for [`BookSource::Off`] is an empty one.
    pub fn open(&self) -> Result<Arc<Book>, SettingError> {
        match self {
            Self::BuiltIn => Ok(Book::built_in()),
            Self::Off => Ok(Arc::default()),
            Self::File(path) => Book::load(path)
                .map(Arc::new)
                .map_err(|cause| SettingError::Book { path: path.into(), cause: cause.to_string() }),
        }
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl fmt::Display for BookSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.pad("default"),
            Self::Off => f.pad("off"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Why a game was not added to the book, which is as it was.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LearningError {
    #[error("only an Othello game can be learned")]
    NotOthello,
    #[error("only a book of your own can learn; start banmen with --book FILE")]
    NoFile,
    #[error("cannot read the book again: {0}")]
    Read(#[from] BookError),
    #[error("this is {}'s book; `banmen book export --to banmen` makes a copy that can learn", .0.name())]
    Foreign(BookFormat),
    #[error("cannot write the book: {0}")]
    Write(#[from] io::Error),
}

/// Where a book keeps what it learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    File,
    Memory,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BookUse {
    source: BookSource,
    /// The file's book. The built-in one waits for its first use.
    loaded: Option<Arc<Book>>,
    /// What a level line is worth to Black, in discs.
    pub(super) contempt: i32,
}

impl BookUse {
    pub(super) fn source(&self) -> &BookSource {
        &self.source
    }

    pub(super) fn open(&mut self, source: BookSource) -> Result<(), SettingError> {
        self.loaded = source.file().map(|_| source.open()).transpose()?;
        self.source = source;
        Ok(())
    }

    fn book(&self, position: &Position) -> Option<Arc<Book>> {
        let is_used = self.source != BookSource::Off && position.game() == Game::Othello;
        is_used.then(|| self.loaded.clone().unwrap_or_else(Book::built_in))
    }

    /// The moves that the book holds, best first.
    pub(super) fn moves(&self, position: &Position) -> Option<Report> {
        let mut report = self.book(position)?.consult(position)?;
        let for_black = self.contempt.clamp(-MOST_CONTEMPT, MOST_CONTEMPT) * DISC;
        let for_mover = if position.turn() == Side::X { for_black } else { -for_black };
        for line in report.lines.iter_mut().filter(|line| line.score.hundredths().abs() < DISC) {
            line.score = Score::estimate(line.score.hundredths() + for_mover);
        }
        report.lines.sort_by_key(|line| Reverse(line.score));
        Some(report)
    }

    /// The same, if the book can tell that no other move is better.
    pub(super) fn playable_moves(&self, position: &Position) -> Option<Report> {
        self.moves(position)
            .filter(|_| self.book(position).is_some_and(|book| book.knows_best_move(position.board())))
    }

    /// Adds `game` to the book, which must be a file of banmen's.
    pub(super) fn learn(
        &mut self,
        game: &History,
        storage: Storage,
        mut search: impl FnMut(&Position, Request) -> Report,
    ) -> Result<(), LearningError> {
        if game.position().game() != Game::Othello {
            return Err(LearningError::NotOthello);
        }
        let path = self.source.file().ok_or(LearningError::NoFile)?;
        // The opponent may be another banmen, which learns into the same file at the same moment.
        let lock = (storage == Storage::File).then(|| FileLock::wait_for(path)).transpose()?;
        let mut book = match &self.loaded {
            Some(loaded) if lock.is_none() => Book::clone(loaded),
            _ => Book::load(path)?,
        };
        if book.format != BookFormat::Banmen {
            return Err(LearningError::Foreign(book.format));
        }
        let is_early = |position: &Position| position.empty_squares().len() >= FEWEST_EMPTIES_TO_LEARN;
        let positions: Vec<Position> = game.positions().copied().filter(is_early).collect();
        let depth = book.usual_depth().map_or(DEEPEST_LEARNING, |depth| depth.min(DEEPEST_LEARNING));
        book.add(&positions, depth, |questions| {
            questions.into_iter().map(|question| question.answer(&mut search)).collect()
        });
        if let Some(lock) = lock {
            lock.replace(&book.to_bytes()[..])?;
        }
        self.loaded = Some(Arc::new(book));
        Ok(())
    }
}
