//! The ways in which a game can end, and in which a player can fail to move.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    pub(crate) const ALL: [Self; 11] = [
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
    pub(crate) fn is_forfeit(self) -> bool {
        !matches!(self, Self::FullBoard | Self::Blocked | Self::WipeOut | Self::ThreeInARow)
    }

    pub(crate) fn by_the_rules(end: &Position) -> Self {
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
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// It loses the game, for this reason and with these particulars.
    #[error("{0}: {1}")]
    Fault(Ending, String),
    /// It cannot play as it was described, so no game would mean anything.
    #[error("{0}")]
    Unfit(String),
    /// The match is being stopped, and the game does not count.
    #[error("cancelled")]
    Cancelled,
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
