//! A finished game, and the ways in which one can end.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::scoresheet::Scoresheet;
use crate::game::{Game, Outcome, Position, Side};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    FullBoard,
    /// Othello: neither side could move, although both had discs.
    Blocked,
    /// Othello: one side lost its last disc.
    WipeOut,
    ThreeInARow,
    Resignation,
    /// The player overran its move time or its clock.
    Time,
    IllegalMove,
    /// The engine refused a command, or answered with something that is no move.
    BadReply,
    Crash,
    /// The engine gave no answer within the timeout.
    Stall,
    /// The engine wrote far more than any answer needs.
    Flood,
}

impl Ending {
    pub(super) const ALL: [Self; 11] = [
        Self::FullBoard,
        Self::Blocked,
        Self::WipeOut,
        Self::ThreeInARow,
        Self::Resignation,
        Self::Time,
        Self::IllegalMove,
        Self::BadReply,
        Self::Crash,
        Self::Stall,
        Self::Flood,
    ];

    /// Whether a player lost the game before the rules ended it.
    pub(super) fn is_forfeit(self) -> bool {
        !matches!(self, Self::FullBoard | Self::Blocked | Self::WipeOut | Self::ThreeInARow)
    }

    fn by_the_rules(end: &Position) -> Self {
        match end.game() {
            Game::TicTacToe if end.outcome() == Some(Outcome::Draw) => Self::FullBoard,
            Game::TicTacToe => Self::ThreeInARow,
            Game::Othello if [Side::X, Side::O].iter().any(|&side| end.squares_of(side).is_empty()) => {
                Self::WipeOut
            }
            Game::Othello if end.empty_squares().is_empty() => Self::FullBoard,
            Game::Othello => Self::Blocked,
        }
    }
}

/// The name that it has in a log.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a player gave no move.
#[derive(Debug)]
pub(super) enum Failure {
    /// It loses the game, for this reason and with these particulars.
    Fault(Ending, String),
    /// It cannot play as it was described, so no game would mean anything.
    Unfit(String),
    /// The match is being stopped, and the game does not count.
    Cancelled,
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_and_tables_use_the_same_names() {
        for (index, ending) in Ending::ALL.into_iter().enumerate() {
            assert_eq!(serde_json::json!(ending), ending.to_string());
            assert_eq!(ending as usize, index);
        }
    }
}
