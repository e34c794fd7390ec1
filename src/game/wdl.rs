//! Counts of wins, draws and losses.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use super::{Outcome, Side};

/// How some games ended, as one player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wdl {
    /// The games that the player won.
    pub wins: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The games that the player lost.
    pub losses: u64,
}

impl Wdl {
    /// One game, for whoever played `side` in it.
    pub fn of(outcome: Outcome, side: Side) -> Self {
        let count = |wanted| u64::from(outcome == wanted);
        Self {
            wins: count(Outcome::Win(side)),
            draws: count(Outcome::Draw),
            losses: count(Outcome::Win(!side)),
        }
    }

    /// The number of games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One point for a win, and half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1, if there are any games.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games as the opponent sees them.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

impl Add for Wdl {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl AddAssign for Wdl {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Wdl {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}
