//! Why a player refuses a search or a setting.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Strategy;
use crate::game::{Game, IllegalMove};
use crate::support::text::joined;

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no move to find.
    #[error("the game is over")]
    GameOver,
    /// The strategy belongs to the other game.
    #[error("{strategy} does not play {game}; use one of {}", joined(Strategy::ALL.iter().filter(|one| one.plays(*game)), ", "))]
    Unsupported {
        /// The strategy that was chosen.
        strategy: Strategy,
        /// The game that it lacks.
        game: Game,
    },
    /// One of the moves to rank cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The list of moves to rank is empty.
    #[error("there is no move to rank")]
    NoMoves,
}

/// Why a setting was refused. The old value stays.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The number is outside the setting's range.
    #[error("{name} {value} is out of range; use {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// The refused number.
        value: u64,
        /// The numbers that it takes.
        range: RangeInclusive<u64>,
    },
    /// The table would not fit in this machine's memory.
    #[error("hash {wanted_mb} is more than this machine can hold; use at most {available_mb} MB")]
    NotEnoughMemory {
        /// The size that was asked for.
        wanted_mb: u64,
        /// The largest that would fit.
        available_mb: u64,
    },
    /// The weights file is missing, damaged or from a later release.
    #[error("cannot load weights from {}: {cause}", path.display())]
    Weights {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The book's file is missing, damaged or of an unknown format.
    #[error("cannot load a book from {}: {cause}", path.display())]
    Book {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The tables of all the jobs would not fit in memory together.
    #[error(
        "{jobs} x {each_mb} MB of transposition tables is more than the {available_mb} MB that is free; \
         use fewer --jobs or a smaller hash"
    )]
    TooManyJobs {
        /// How many were to run at once.
        jobs: u64,
        /// The megabytes that each needs.
        each_mb: u64,
        /// The megabytes that there are for all.
        available_mb: u64,
    },
}
