//! The games of a pairing that its estimates rest on.

use super::stats::{Estimate, Sample};
use crate::game::Wdl;

/// What one game gave A.
#[derive(Clone, Copy, Debug)]
pub(super) struct GameScore {
    pub(super) result: Wdl,
    /// The final score, unless the game was forfeited.
    pub(super) lead: Option<i64>,
}

impl GameScore {
    fn half_points(&self) -> i64 {
        (2 * self.result.wins + self.result.draws) as i64
    }
}

/// Sums over rounds, seen from A. The order of the rounds makes no difference.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub(super) results: Wdl,
    /// Whole rounds by A's half points in them: up to four in a pair, and two with fixed colours.
    pub(super) rounds: Vec<u64>,
    pub(super) half_points: Sample,
    leads: Sample,
}

impl Evidence {
    pub(super) fn new(games_per_round: usize) -> Self {
        let (half_points, leads) = Default::default();
        Self { results: Wdl::default(), rounds: vec![0; 2 * games_per_round + 1], half_points, leads }
    }

    pub(super) fn games_per_round(&self) -> usize {
        self.rounds.len() / 2
    }

    /// Adds a round, or the one game that was played of a pair.
    pub(super) fn add(&mut self, round: &[GameScore]) {
        if round.len() == self.games_per_round() {
            self.rounds[round.iter().map(GameScore::half_points).sum::<i64>() as usize] += 1;
        }
        self.results += round.iter().map(|game| game.result).sum();
        self.half_points.add(round.iter().map(GameScore::half_points));
        self.leads.add(round.iter().filter_map(|game| game.lead));
    }

    /// A's share of the points.
    pub(super) fn score(&self) -> Option<Estimate> {
        self.half_points.score()
    }

    /// A's mean final score over the games that were played out.
    pub(super) fn lead(&self) -> Option<Estimate> {
        self.leads.mean()
    }
}
