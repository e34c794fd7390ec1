//! The counts of one pairing. The order of the games makes no difference to them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::evidence::{Evidence, GameScore};
use super::finished::FinishedGame;
use super::plan::{Fixture, Identity};
use super::repeats::{Repeats, exact_fingerprint};
use crate::app::players::{Ending, Play};
use crate::game::{Game, Position, Side, Square, Wdl};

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
    pub(super) by_side: [Wdl; 2],
    /// For each of [`Ending::ALL`], A's results in the games that ended so.
    pub(super) by_ending: [Wdl; Ending::ALL.len()],
    pub(super) boards: Boards,
    /// The processor time of A and of B.
    pub(super) cpu: [Duration; 2],
    every_round: Evidence,
    /// Games that wait for the other game of their round.
    unpaired: HashMap<u64, GameScore>,
    /// A fingerprint of each game, if either player may be deterministic.
    distinct: Option<HashSet<u64>>,
    /// Present for as long as both may be.
    repeats: Option<Repeats>,
}

impl Tally {
    /// `play` is how A and B are known to play.
    pub(super) fn new(identity: &Identity, players: [usize; 2], play: [Play; 2]) -> Self {
        let games_per_round = identity.games_per_round() as usize;
        let may_repeat = !play.contains(&Play::Random);
        Self {
            players,
            by_side: Default::default(),
            by_ending: Default::default(),
            boards: Boards::new(identity.game),
            cpu: Default::default(),
            every_round: Evidence::new(games_per_round),
            unpaired: HashMap::new(),
            distinct: (play != [Play::Random; 2]).then(HashSet::new),
            repeats: may_repeat.then(|| Repeats::new(play, identity.openings, games_per_round)),
        }
    }

    pub(super) fn is_paired(&self) -> bool {
        self.every_round.games_per_round() == 2
    }

    /// Returns whether the game completed a round.
    pub(super) fn add(&mut self, game: &FinishedGame, fixture: Fixture) -> bool {
        let side = fixture.side_of_a;
        let result = Wdl::of(game.outcome(), side);
        self.by_side[side as usize] += result;
        self.by_ending[game.ending() as usize] += result;
        for (total, spent) in self.cpu.iter_mut().zip(fixture.by_side(game.cpu)) {
            *total = total.saturating_add(spent);
        }
        if game.forfeit.is_none() {
            self.boards.add(game.sheet.position(), fixture);
        }

        let score = GameScore { result, lead: game.sheet.position().final_score(side).map(i64::from) };
        if let Some(distinct) = &mut self.distinct {
            distinct.insert(exact_fingerprint(game, fixture));
            self.repeats.take_if(|repeats| repeats.sees_engine_vary(game, fixture));
            self.repeats.iter_mut().for_each(|repeats| repeats.add(game, fixture, score));
        }
        if !self.is_paired() {
            self.every_round.add(&[score]);
        } else if let Some(other) = self.unpaired.remove(&fixture.round) {
            self.every_round.add(&[score, other]);
        } else {
            self.unpaired.insert(fixture.round, score);
            return false;
        }
        true
    }

    /// Lets each game whose pair was never completed stand alone.
    pub(super) fn close(&mut self) {
        self.unpaired.drain().for_each(|(_, score)| self.every_round.add(&[score]));
        self.repeats.iter_mut().for_each(Repeats::close);
    }

    /// A's results in all the games, repeats included.
    pub(super) fn played(&self) -> Wdl {
        self.by_side.into_iter().sum()
    }

    /// The games that every estimate rests on: all of them, unless both players may be deterministic.
    pub(super) fn evidence(&self) -> &Evidence {
        self.repeats.as_ref().map_or(&self.every_round, |repeats| &repeats.fresh)
    }

    /// How many of the games differ in their moves or colours, unless both players are random.
    pub(super) fn distinct_games(&self) -> Option<u64> {
        self.distinct.as_ref().map(|distinct| distinct.len() as u64)
    }

    /// Whether more games would only be repeats.
    pub(super) fn is_exhausted(&self) -> bool {
        self.repeats.as_ref().is_some_and(Repeats::are_all_that_is_left)
    }
}
