//! A finished game of a match.

use std::time::Duration;

use crate::app::players::{Ending, Scoresheet};
use crate::game::{Outcome, Side};

/// A game lost before the rules ended it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Forfeit {
    pub(super) loser: Side,
    pub(super) reason: Ending,
    pub(super) detail: String,
}

impl Forfeit {
    pub(super) fn is_misbehaviour(&self) -> bool {
        self.reason != Ending::Resignation
    }
}

/// One game of a match, as the scoreboard counts it and the log stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FinishedGame {
    pub(super) number: u64,
    pub(super) sheet: Scoresheet,
    /// How many of its squares were given as the opening. An old log of a list of openings does not say.
    pub(super) opening: Option<u8>,
    /// Present exactly when the sheet stops before the end of the game.
    pub(super) forfeit: Option<Forfeit>,
    /// The processor time of `x` and of `o`.
    pub(super) cpu: [Duration; 2],
}

impl FinishedGame {
    pub(super) fn outcome(&self) -> Outcome {
        match &self.forfeit {
            Some(forfeit) => Outcome::Win(!forfeit.loser),
            None => self.sheet.position().outcome().expect("a game without a forfeit was played out"),
        }
    }

    pub(super) fn ending(&self) -> Ending {
        self.forfeit
            .as_ref()
            .map_or_else(|| Ending::by_the_rules(self.sheet.position()), |forfeit| forfeit.reason)
    }
}
