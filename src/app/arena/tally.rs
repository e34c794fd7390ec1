//! The counts of one pairing. They are all sums, so the order of the games makes no difference.

use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;

use super::ending::{Ending, FinishedGame};
use super::plan::Fixture;
use super::stats::{Estimate, Sample};
use crate::game::{Game, Outcome, Position, Side, Square};

/// Results as one player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Record {
    pub(super) wins: u64,
    pub(super) losses: u64,
    pub(super) draws: u64,
}

impl Record {
    pub(super) fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub(super) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same games as the opponent sees them.
    pub(super) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, draws: self.draws }
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), |sum, record| Self {
            wins: sum.wins + record.wins,
            losses: sum.losses + record.losses,
            draws: sum.draws + record.draws,
        })
    }
}

/// What one game gave A.
#[derive(Clone, Copy, Debug)]
struct Gain {
    half_points: i64,
    /// The final score, unless the game was forfeited.
    lead: Option<i64>,
}

/// The final boards of the games that were played out.
#[derive(Clone, Debug)]
pub(super) struct Boards {
    pub(super) games: u64,
    /// Games by the final count of `x`, then by that of `o`.
    pub(super) counts: Vec<Vec<u64>>,
    /// For A and for B, games by its own final count.
    pub(super) counts_by_player: [Vec<u64>; 2],
    /// Games by the corners of `x`, then by those of `o`.
    pub(super) corners: [[u64; 5]; 5],
    pub(super) early: u64,
    pub(super) empty_corner: u64,
}

impl Boards {
    fn new(game: Game) -> Self {
        let row = vec![0; game.squares().len() + 1];
        let counts = vec![row.clone(); row.len()];
        let counts_by_player = [row.clone(), row];
        Self { games: 0, counts, counts_by_player, corners: [[0; 5]; 5], early: 0, empty_corner: 0 }
    }

    fn add(&mut self, end: &Position, fixture: Fixture) {
        let edge = end.game().size() - 1;
        let corners = [(0, 0), (edge, 0), (0, edge), (edge, edge)];
        let corners = corners.into_iter().filter_map(|(column, row)| Square::new(column, row)).collect();
        let [x_corners, o_corners] = [Side::X, Side::O].map(|side| (end.squares_of(side) & corners).len());
        let [x, o] = [Side::X, Side::O].map(|side| end.count(side));
        let [a, b] = fixture.by_side([x, o]);
        self.games += 1;
        self.counts[x][o] += 1;
        self.counts_by_player[0][a] += 1;
        self.counts_by_player[1][b] += 1;
        self.corners[x_corners][o_corners] += 1;
        self.early += u64::from(!end.empty_squares().is_empty());
        self.empty_corner += u64::from(x_corners + o_corners < 4);
    }

    /// Games by the final count of `side`.
    pub(super) fn histogram(&self, side: Side) -> Vec<u64> {
        match side {
            Side::X => self.counts.iter().map(|row| row.iter().sum()).collect(),
            Side::O => (0..self.counts.len()).map(|o| self.counts.iter().map(|row| row[o]).sum()).collect(),
        }
    }

    /// The count of `x`, the count of `o` and the number of games, wherever that is not zero.
    pub(super) fn final_counts(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let rows = self.counts.iter().enumerate();
        let cells = rows.flat_map(|(x, row)| row.iter().enumerate().map(move |(o, &games)| (x, o, games)));
        cells.filter(|&(_, _, games)| games > 0)
    }

    pub(super) fn wipe_outs_of(&self, side: Side) -> u64 {
        self.histogram(side)[0]
    }
}

/// The games between two players, seen from A, the one who was named first.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    /// A and B, as places in the list of players.
    pub(super) players: [usize; 2],
    /// A's results as `x` and as `o`.
    pub(super) by_side: [Record; 2],
    /// For each of [`Ending::ALL`], A's results in the games that ended so.
    pub(super) by_ending: [Record; Ending::ALL.len()],
    /// Rounds by A's half points in them: up to four in a pair, and two with fixed colours.
    pub(super) rounds: Vec<u64>,
    pub(super) half_points: Sample,
    leads: Sample,
    pub(super) boards: Boards,
    /// The processor time of A and of B.
    pub(super) cpu: [Duration; 2],
    /// Games that wait for the other game of their round.
    unpaired: HashMap<u64, Gain>,
}

impl Tally {
    pub(super) fn new(game: Game, players: [usize; 2], games_per_round: u64) -> Self {
        Self {
            players,
            by_side: Default::default(),
            by_ending: Default::default(),
            rounds: vec![0; 2 * games_per_round as usize + 1],
            half_points: Sample::default(),
            leads: Sample::default(),
            boards: Boards::new(game),
            cpu: Default::default(),
            unpaired: HashMap::new(),
        }
    }

    pub(super) fn is_paired(&self) -> bool {
        self.rounds.len() == 5
    }

    /// Returns whether the game completed a round.
    pub(super) fn add(&mut self, game: &FinishedGame, fixture: Fixture) -> bool {
        let side = fixture.side_of_a;
        let half_points = match game.outcome() {
            Outcome::Win(winner) if winner == side => 2,
            Outcome::Win(_) => 0,
            Outcome::Draw => 1,
        };
        for record in [&mut self.by_side[side as usize], &mut self.by_ending[game.ending() as usize]] {
            *[&mut record.losses, &mut record.draws, &mut record.wins][half_points as usize] += 1;
        }
        for (total, spent) in self.cpu.iter_mut().zip(fixture.by_side(game.cpu)) {
            *total = total.saturating_add(spent);
        }
        if game.forfeit.is_none() {
            self.boards.add(game.sheet.position(), fixture);
        }

        let gain = Gain { half_points, lead: game.sheet.position().final_score(side).map(i64::from) };
        let round = if !self.is_paired() {
            &[gain][..]
        } else if let Some(other) = self.unpaired.remove(&fixture.round) {
            &[gain, other]
        } else {
            self.unpaired.insert(fixture.round, gain);
            return false;
        };
        self.rounds[round.iter().map(|gain| gain.half_points).sum::<i64>() as usize] += 1;
        self.sample(round);
        true
    }

    fn sample(&mut self, round: &[Gain]) {
        self.half_points.add(round.iter().map(|gain| gain.half_points));
        self.leads.add(round.iter().filter_map(|gain| gain.lead));
    }

    /// Lets each game whose pair was never completed stand alone.
    pub(super) fn close(&mut self) {
        std::mem::take(&mut self.unpaired).into_values().for_each(|gain| self.sample(&[gain]));
    }

    pub(super) fn record(&self) -> Record {
        self.by_side.into_iter().sum()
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
