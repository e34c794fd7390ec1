//! What the reader of each format has to offer.

use super::model::Record;
use super::problem::Fault;
use crate::text::TextError;

/// What a format's reader found next.
#[expect(clippy::large_enum_variant, reason = "nearly every value is a game")]
pub(super) enum Found {
    /// A game, good or bad, and the line on which it starts.
    Game(Option<usize>, Result<Record, Fault>),
    Warning(Option<usize>, String),
    /// A fault of the input that belongs to no game.
    Error(Fault),
}

pub(super) trait Reader {
    fn next_found(&mut self) -> Result<Option<Found>, TextError>;
}
