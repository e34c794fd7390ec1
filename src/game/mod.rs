//! The rules of both games. Nothing here knows about searching or about any protocol.

mod features;
mod history;
mod notation;
pub(crate) mod othello;
mod perft;
mod position;
#[cfg(test)]
pub(crate) mod reference;
mod square;
mod symmetry;
mod tictactoe;
mod tree;
mod wdl;

use std::fmt;
use std::ops::Not;

pub(crate) use features::stable_discs;
pub use history::{History, Ply};
pub use notation::NotationError;
pub(crate) use notation::find_named;
pub(crate) use perft::perft;
pub use position::{IllegalMove, Outcome, Position, PositionError, Refusal};
pub use square::{Square, SquareSet};
pub use symmetry::Symmetry;
pub(crate) use symmetry::equivalent_moves;
pub use tree::{Annotation, Defeat, Forfeit, GameTree, Header, NodeId, Tag};
pub use wdl::Wdl;

/// A game that the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Othello on an 8x8 board.
    #[default]
    Othello,
    /// Tic-tac-toe on a 3x3 board.
    TicTacToe,
}

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Othello, Self::TicTacToe];

    /// The name in commands and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Othello => "othello",
            Self::TicTacToe => "tictactoe",
        }
    }

    /// The number of rows, and of columns.
    pub fn size(self) -> u8 {
        match self {
            Self::Othello => 8,
            Self::TicTacToe => 3,
        }
    }

    /// What players call a side: Black and White in Othello, X and O in tic-tac-toe.
    pub fn side_name(self, side: Side) -> &'static str {
        match (self, side) {
            (Self::Othello, Side::X) => "Black",
            (Self::Othello, Side::O) => "White",
            (Self::TicTacToe, Side::X) => "X",
            (Self::TicTacToe, Side::O) => "O",
        }
    }

    /// Every square of the board.
    pub fn squares(self) -> SquareSet {
        SquareSet(match self {
            Self::Othello => u64::MAX,
            Self::TicTacToe => tictactoe::BOARD,
        })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first: Black in Othello.
    X,
    /// Moves second: White in Othello.
    O,
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "x",
            Self::O => "o",
        })
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disc or a mark on a square.
    Place(Square),
    /// The turn of an Othello player who has no square.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}
