//! What a search found, as values. Only a dialect turns a report into a line of text.

use std::fmt;
use std::ops::Neg;
use std::time::Duration;

use crate::game::Move;

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ScoreKind {
    /// The search stopped short of the end of the game.
    Estimate,
    /// The search reached the end of the game, but skipped lines that looked hopeless.
    Likely {
        /// How sure the search had to be, in percent, before it skipped a line.
        confidence: u8,
    },
    /// The result under perfect play.
    Proof,
}

impl fmt::Display for ScoreKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Estimate => "estimate",
            Self::Likely { .. } => "likely",
            Self::Proof => "proof",
        })
    }
}

/// The value of a position for the side to move: discs in Othello; 1, 0 or -1 in tic-tac-toe.
///
/// It prints with a sign, and with two decimals if it is an estimate: `+38`, `+0`, `-1.25`.
/// Scores are ordered by value, and equal values by their kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    hundredths: i32,
    kind: ScoreKind,
}

impl Score {
    pub(crate) fn estimate(hundredths: i32) -> Self {
        Self { hundredths, kind: ScoreKind::Estimate }
    }

    pub(crate) fn whole(discs: i32, kind: ScoreKind) -> Self {
        Self { hundredths: discs * 100, kind }
    }

    /// The value in hundredths of a disc.
    pub fn hundredths(self) -> i32 {
        self.hundredths
    }

    /// The value in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }

    /// How far the value can be trusted.
    pub fn kind(self) -> ScoreKind {
        self.kind
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self { hundredths: -self.hundredths, ..self }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.kind {
            ScoreKind::Estimate => format!("{:+.2}", self.discs()),
            _ => format!("{:+}", self.hundredths / 100),
        })
    }
}

/// A move, its score and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The value of the first move for the side that plays it.
    pub score: Score,
    /// The move and the replies, passes included. It is never empty.
    pub moves: Vec<Move>,
}

impl Line {
    /// The move that the line starts with.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }
}

/// The state of a search: sent as progress while it runs, and returned when it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The ranked moves, best first. It is never empty.
    pub lines: Vec<Line>,
    /// How many squares ahead the search looked.
    pub depth: u8,
    /// How many positions it visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
    /// Whether the lines come from the opening book, so that the depth is that of the book's searches.
    pub is_from_book: bool,
}

impl Report {
    pub(crate) fn searched(lines: Vec<Line>, depth: u8, nodes: u64, elapsed: Duration) -> Self {
        Self { lines, depth, nodes, elapsed, is_from_book: false }
    }

    /// The line of the best move.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }
}

/// Receives a search's reports as they improve, on the thread that started the search.
pub type Progress<'a> = &'a mut dyn FnMut(&Report);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_print_with_a_sign_and_estimates_with_decimals() {
        assert_eq!(Score::whole(0, ScoreKind::Proof).to_string(), "+0");
        assert_eq!((-Score::whole(38, ScoreKind::Proof)).to_string(), "-38");
        assert_eq!(Score::estimate(-125).to_string(), "-1.25");
        assert_eq!((-Score::estimate(0)).to_string(), "+0.00");
    }

    #[test]
    fn a_higher_value_is_greater_whatever_its_kind() {
        assert!(Score::estimate(201) > Score::whole(2, ScoreKind::Proof));
        assert!(Score::estimate(200) < Score::whole(2, ScoreKind::Proof));
    }
}
