//! Counts the finished games of a match, so that the order in which they come makes no difference.

use std::collections::BTreeMap;
use std::time::Duration;

use super::ending::FinishedGame;
use super::plan::Identity;
use super::stats::{Estimate, Sample, Verdict, ratings};
use super::tally::{Record, Tally};

/// The totals of a match in progress.
#[derive(Debug)]
pub(crate) struct Scoreboard {
    identity: Identity,
    tallies: Vec<Tally>,
    counted: u64,
    /// A sequential test must see the games in order, or quick ones would bias it. These came early.
    waiting: BTreeMap<u64, FinishedGame>,
    verdict: Option<Verdict>,
}

impl Scoreboard {
    pub(crate) fn new(identity: &Identity) -> Self {
        let tally = |players| Tally::new(identity.game, players, identity.games_per_round());
        let tallies = identity.pairings().map(tally).collect();
        Self { identity: identity.clone(), tallies, counted: 0, waiting: BTreeMap::new(), verdict: None }
    }

    /// Counts a game, which must not have been added before. None counts after a test's verdict.
    pub(super) fn add(&mut self, game: FinishedGame) {
        let Some(sprt) = self.identity.sprt else {
            self.count(&game);
            return;
        };
        if self.verdict.is_none() {
            self.waiting.insert(game.number, game);
        }
        while self.verdict.is_none()
            && let Some(next) = self.waiting.remove(&(self.counted + 1))
        {
            if self.count(&next) {
                self.verdict = sprt.verdict(&self.tallies[0].rounds);
            }
        }
    }

    fn count(&mut self, game: &FinishedGame) -> bool {
        let fixture = self.identity.fixture(game.number);
        self.counted += 1;
        self.tallies[fixture.pairing].add(game, fixture)
    }

    pub(crate) fn games(&self) -> u64 {
        self.counted
    }

    pub(super) fn is_decided(&self) -> bool {
        self.verdict.is_some()
    }

    /// The state of a match between two players, in a few words.
    pub(super) fn headline(&self) -> String {
        let [tally] = &self.tallies[..] else { return String::new() };
        let Record { wins, losses, draws } = tally.record();
        let llr = self.identity.sprt.map(|sprt| format!(", LLR {:+.2}", sprt.llr(&tally.rounds)));
        format!("+{wins} -{losses} ={draws}{}", llr.unwrap_or_default())
    }

    /// The results, out of `planned` games.
    pub(crate) fn close(mut self, planned: u64) -> Results {
        self.tallies.iter_mut().for_each(Tally::close);
        let Self { identity, tallies, counted: games, verdict, .. } = self;
        Results { identity, tallies, games, planned, verdict }
    }
}

/// Everything that the summary and the report are made from.
#[derive(Debug)]
pub(crate) struct Results {
    pub(super) identity: Identity,
    pub(super) tallies: Vec<Tally>,
    pub(crate) games: u64,
    pub(crate) planned: u64,
    pub(super) verdict: Option<Verdict>,
}

/// One player's results against all the others.
pub(super) struct Standing {
    pub(super) player: usize,
    pub(super) record: Record,
    pub(super) score: Option<Estimate>,
    /// Elo above the mean of the field.
    pub(super) rating: f64,
    pub(super) cpu: Duration,
}

impl Results {
    pub(crate) fn player_count(&self) -> usize {
        self.identity.players.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.games >= self.planned || self.verdict.is_some()
    }

    pub(super) fn name(&self, player: usize) -> &str {
        &self.identity.players[player].name
    }

    /// The results of `player` against `opponent`, which are none against itself.
    pub(super) fn between(&self, player: usize, opponent: usize) -> Record {
        let of = |players| self.tallies.iter().find(|tally| tally.players == players).map(Tally::record);
        of([player, opponent]).or_else(|| of([opponent, player]).map(Record::reversed)).unwrap_or_default()
    }

    /// Every player, in the order in which they were named.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let players = 0..self.identity.players.len();
        let against_all = |player| players.clone().map(move |opponent| self.between(player, opponent));
        let points: Vec<Vec<f64>> =
            players.clone().map(|player| against_all(player).map(Record::points).collect()).collect();
        let standing = |(player, rating)| {
            let (mut half_points, mut cpu) = (Sample::default(), Duration::ZERO);
            for tally in &self.tallies {
                let Some(seat) = tally.players.iter().position(|&other| other == player) else { continue };
                half_points.merge(if seat == 0 {
                    tally.half_points
                } else {
                    tally.half_points.subtracted_from(2)
                });
                cpu = cpu.saturating_add(tally.cpu[seat]);
            }
            Standing { player, record: against_all(player).sum(), score: half_points.score(), rating, cpu }
        };
        ratings(&points).into_iter().enumerate().map(standing).collect()
    }

    /// Every player, best first.
    pub(super) fn ranking(&self) -> Vec<Standing> {
        let mut standings = self.standings();
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        standings
    }
}
