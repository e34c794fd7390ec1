//! What the reader of each format has to offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::Record;
use super::problem::Fault;
use crate::game::Game;
use crate::support::text::TextError;

/// Files in memory, by name.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What the caller knows that an input may not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The game that bare move lists are taken to be. The other formats name their own.
    pub(crate) game: Game,
    /// The name of a table's column of moves.
    pub(crate) column: Option<String>,
    /// Give a position at once, without waiting to see whether moves follow it.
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
}
