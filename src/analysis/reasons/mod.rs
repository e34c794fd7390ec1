//! Why one move is worse than another, in Othello's own terms.
//!
//! A reason is a fact about two lines of play: the one expected after the move, and the one expected
//! after the best move. `cargo bench --bench reasons` checks that each kind tells a blunder from the best move.

mod checks;
mod course;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use course::Comparison;

use crate::game::{Game, Move, Position, SquareSet};

/// A kind of [`Reason`]. Each says what the reason's squares are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The mover loses every disc. The square is the opponent's last move.
    WipeOut,
    /// The opponent gets to play these corners.
    Corner,
    /// The opponent gets the last move in the regions of these empty squares.
    Parity,
    /// The mover never gets to play these squares.
    Access,
    /// The mover has fewer moves. The squares are those that it would have had.
    Mobility,
    /// The opponent has more moves. The squares are the extra ones.
    Freedom,
    /// These discs of the mover's touch empty squares, and make a wall.
    Frontier,
    /// The opponent gets stable discs on these squares.
    Stable,
    /// The mover goes without stable discs on these squares.
    MissedStable,
}

impl Cause {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::WipeOut,
        Self::Corner,
        Self::Parity,
        Self::Access,
        Self::Mobility,
        Self::Freedom,
        Self::Frontier,
        Self::Stable,
        Self::MissedStable,
    ];

    /// Its name in the protocol and in JSON, such as `wipe-out`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// What such a move does, as a heading: `Gives up a corner`.
    pub fn description(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::WipeOut => ("wipe-out", "Allows a wipe-out"),
            Self::Corner => ("corner", "Gives up a corner"),
            Self::Parity => ("parity", "Loses parity"),
            Self::Access => ("access", "Loses access to a square"),
            Self::Mobility => ("mobility", "Runs short of moves"),
            Self::Freedom => ("freedom", "Gives the opponent moves"),
            Self::Frontier => ("frontier", "Builds a wall"),
            Self::Stable => ("stable", "Gives away stable discs"),
            Self::MissedStable => ("missed-stable", "Misses stable discs"),
        }
    }
}

/// One way in which a move is worse than the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Its kind.
    pub cause: Cause,
    /// The squares that it is about. There is at least one.
    pub squares: SquareSet,
    /// A sentence for people.
    pub text: String,
}

impl Reason {
    /// What is wrong with the line `played` beside the line `better`, weightiest first. Each starts
    /// with a move from `position`, has its passes, and is read as far as it is legal.
    ///
    /// ```
    /// use banmen::{Cause, Game, History, Move, Reason};
    ///
    /// let moves = |list| Move::parse_list(Game::Othello, list).unwrap();
    /// let mut game = History::new(Game::Othello);
    /// game.play_all(&moves("d3 c3 b3"))?;
    /// let reasons = Reason::against(game.position(), &moves("b2 f5 a3 a1"), &moves("c5 d6 e3 b4"));
    /// assert_eq!((reasons[0].cause, reasons[0].squares.to_string()), (Cause::Corner, "a1".into()));
    /// # Ok::<(), banmen::IllegalMove>(())
    /// ```
    pub fn against(position: &Position, played: &[Move], better: &[Move]) -> Vec<Self> {
        let lines = Comparison::new(position, played, better).filter(|_| position.game() == Game::Othello);
        let Some(lines) = lines else { return Vec::new() };
        let mut found: Vec<_> =
            Cause::ALL.iter().filter_map(|&cause| Some((cause, lines.check(cause)?))).collect();
        found.sort_by_key(|(_, finding)| Reverse(finding.weight));
        found
            .into_iter()
            .map(|(cause, found)| Self { cause, squares: found.squares, text: found.text })
            .collect()
    }
}
