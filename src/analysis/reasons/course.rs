//! Two lines of play from one position, laid side by side.

use std::iter;

use crate::game::{Move, Position, Side};

/// The positions of a line. A pass is a ply, so the side that starts it is to move at every even one.
pub(super) struct Course {
    pub(super) moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Course {
    fn new(start: &Position, moves: &[Move]) -> Self {
        let later = moves.iter().scan(*start, |position, &next| {
            *position = position.play(next).ok()?;
            Some(*position)
        });
        let positions: Vec<Position> = iter::once(*start).chain(later).collect();
        Self { moves: moves[..positions.len() - 1].to_vec(), positions }
    }

    /// The position after `plies` plies, or the last one.
    pub(super) fn at(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.moves.len())]
    }

    pub(super) fn end(&self) -> &Position {
        self.at(usize::MAX)
    }

    /// Each position within `plies` plies in which `side` is to move, with its ply.
    pub(super) fn turns(&self, side: Side, plies: usize) -> impl Iterator<Item = (usize, &Position)> {
        self.positions
            .iter()
            .enumerate()
            .filter(move |&(ply, position)| ply <= plies && position.turn() == side)
    }
}

/// The line after a move, and the line after a better one.
pub(super) struct Comparison {
    pub(super) played: Course,
    pub(super) better: Course,
    pub(super) mover: Side,
    /// The plies for which both are known. A line that ends the game is known for ever.
    pub(super) horizon: usize,
}

impl Comparison {
    /// Each line must start with a legal move.
    pub(super) fn new(start: &Position, played: &[Move], better: &[Move]) -> Option<Self> {
        let [played, better] = [played, better].map(|moves| Course::new(start, moves));
        let known = |course: &Course| if course.end().is_over() { usize::MAX } else { course.moves.len() };
        let (horizon, is_legal) = (known(&played).min(known(&better)), !played.moves.is_empty());
        (is_legal && !better.moves.is_empty()).then_some(Self {
            played,
            better,
            mover: start.turn(),
            horizon,
        })
    }

    /// Both positions after `plies` plies: that of the line played, and then that of the better one.
    pub(super) fn at(&self, plies: usize) -> [&Position; 2] {
        [self.played.at(plies), self.better.at(plies)]
    }
}
