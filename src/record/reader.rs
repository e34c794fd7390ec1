//! What the reader of each format has to offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::model::Record;
use super::problem::Fault;
use crate::game::Game;
use crate::support::text::TextError;

/// Files in memory, by name.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A format that the user can name, so that nothing is guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputFormat {
    /// A game or a position on each line.
    Moves,
    /// A game on each line, as square numbers.
    Numbers,
    /// A position on each line.
    Positions,
    /// Games and boards among notes.
    Text,
    Csv,
    Json,
    JsonLines,
    Ggf,
    Sgf,
    Pgn,
    Wthor,
}

impl InputFormat {
    /// Each format with its name, and then its other names.
    pub(crate) const NAMES: [(Self, &[&str]); 11] = [
        (Self::Moves, &["moves", "logistello"]),
        (Self::Numbers, &["numbers"]),
        (Self::Positions, &["positions", "obf", "fen"]),
        (Self::Text, &["text", "grid", "diagram"]),
        (Self::Csv, &["csv", "tsv"]),
        (Self::Json, &["json"]),
        (Self::JsonLines, &["jsonl", "ndjson"]),
        (Self::Ggf, &["ggf"]),
        (Self::Sgf, &["sgf"]),
        (Self::Pgn, &["pgn"]),
        (Self::Wthor, &["wthor", "wtb"]),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1[0]
    }
}

/// What the caller knows that an input may not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The game that bare move lists are taken to be. The other formats name their own.
    pub(crate) game: Game,
    /// The name of a table's column of moves.
    pub(crate) column: Option<String>,
    pub(crate) format: Option<InputFormat>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// A program may be waiting for each answer, so a line is one record and is given at once.
    pub(crate) is_eager: bool,
    /// What lies beside an input that is in no folder.
    pub(crate) beside: Arc<Files>,
}

impl From<Game> for Hints {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

/// What a format's reader found next.
#[expect(clippy::large_enum_variant, reason = "nearly every value is a game")]
pub(super) enum Found {
    /// A game, good or bad, and the line on which it starts.
    Game(Option<usize>, Result<Record, Fault>),
    Warning(Option<usize>, String),
    /// A fault of the input that belongs to no game.
    Error(Fault),
}

pub(super) trait Reader: Send {
    fn next_found(&mut self) -> Result<Option<Found>, TextError>;

    /// The number of the game just found, which is the `count`th. A format may have numbers of its own.
    fn number(&self, count: usize) -> Option<usize> {
        Some(count)
    }
}
