//! The ways to choose a move, from `random` up to `expert`.

pub(crate) mod balanced;
mod book_use;
mod error;
mod expert;
mod expert_move;
mod level;
mod lookahead;
mod minimax;
mod repertoire;
pub(crate) mod settings;
mod simple;
mod state;
#[cfg(test)]
mod tests;
mod tictactoe;
mod variety;

use std::fmt;
use std::str::FromStr;

pub use book_use::BookSource;
pub(crate) use book_use::{LearningError, Storage};
pub use error::{SearchError, SettingError};
pub use state::Player;
pub(crate) use state::cores;

use crate::game::{Game, NotationError, find_named};

/// A way to choose a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move, all equally likely.
    Random,
    /// Tic-tac-toe: win if possible, else block, else play at random.
    Rules,
    /// Othello: the move that leaves the mover the most discs.
    Greedy,
    /// Othello: a random move in the first quarter of the board that has one.
    Quadrant,
    /// Minimax on the plain disc difference, or on tic-tac-toe's result.
    Lookahead,
    /// The strongest play that the level or the limits allow.
    #[default]
    Expert,
}

impl Strategy {
    /// Every strategy, simplest first.
    pub const ALL: &[Self] =
        &[Self::Random, Self::Rules, Self::Greedy, Self::Quadrant, Self::Lookahead, Self::Expert];

    /// The name in commands and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Rules => "rules",
            Self::Greedy => "greedy",
            Self::Quadrant => "quadrant",
            Self::Lookahead => "lookahead",
            Self::Expert => "expert",
        }
    }

    /// Whether the strategy can play `game`.
    pub fn plays(self, game: Game) -> bool {
        match self {
            Self::Rules => game == Game::TicTacToe,
            Self::Greedy | Self::Quadrant => game == Game::Othello,
            Self::Random | Self::Lookahead | Self::Expert => true,
        }
    }

    /// Fails, naming the strategies that would do, unless this one can play `game`.
    pub fn check(self, game: Game) -> Result<(), SearchError> {
        if self.plays(game) { Ok(()) } else { Err(SearchError::Unsupported { strategy: self, game }) }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        find_named("strategy", Self::ALL, word)
    }
}
