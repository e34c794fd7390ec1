//! Counts the finished games of a match, so that the order in which they come makes no difference.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::diagnosis::Diagnosis;
use super::finished::FinishedGame;
use super::plan::{Entrant, Identity};
use super::stats::{Estimate, Sample, Verdict, ratings};
use super::tally::Tally;
use crate::game::{Side, Wdl};

/// The totals of a match in progress.
#[derive(Debug)]
pub(crate) struct Scoreboard {
    identity: Identity,
    tallies: Vec<Tally>,
    counted: u64,
    /// A sequential test must see the games in order, or quick ones would bias it. These came early.
    waiting: BTreeMap<u64, FinishedGame>,
    verdict: Option<Verdict>,
    first_games: FirstGames,
}

/// The first games of the player who is named first, by their numbers, each with its side.
type FirstGames = BTreeMap<u64, (FinishedGame, Side)>;

impl Scoreboard {
    pub(crate) fn new(identity: &Identity) -> Self {
        let play: Vec<_> = identity.players.iter().map(Entrant::play).collect();
        let tally = |players: [usize; 2]| Tally::new(identity, players, players.map(|player| play[player]));
        Self::adding_to(identity, identity.pairings().map(tally).collect())
    }

    /// A scoreboard that adds its games to those of an earlier match between the same players.
    pub(super) fn adding_to(identity: &Identity, tallies: Vec<Tally>) -> Self {
        let (waiting, first_games) = Default::default();
        Self { identity: identity.clone(), tallies, counted: 0, waiting, verdict: None, first_games }
    }

    /// Counts a game, which must not have been added before. None counts after a test has ended.
    pub(super) fn add(&mut self, game: FinishedGame) {
        let Some(sprt) = self.identity.sprt else {
            self.count(&game);
            return;
        };
        if !self.has_ended() {
            self.waiting.insert(game.number, game);
        }
        while !self.has_ended()
            && let Some(next) = self.waiting.remove(&(self.counted + 1))
        {
            if self.count(&next) {
                self.verdict = sprt.verdict(&self.tallies[0].evidence().rounds);
            }
        }
    }

    fn count(&mut self, game: &FinishedGame) -> bool {
        let fixture = self.identity.fixture(game.number);
        self.counted += 1;
        let is_early = self.first_games.len() < Diagnosis::MOST_GAMES as usize
            || self.first_games.last_key_value().is_some_and(|(&last, _)| game.number < last);
        if is_early && self.tallies[fixture.pairing].players[0] == 0 {
            self.first_games.insert(game.number, (game.clone(), fixture.side_of_a));
            if self.first_games.len() > Diagnosis::MOST_GAMES as usize {
                self.first_games.pop_last();
            }
        }
        self.tallies[fixture.pairing].add(game, fixture)
    }

    pub(crate) fn games(&self) -> u64 {
        self.counted
    }

    /// Whether a sequential test has its verdict, or can never have one.
    pub(super) fn has_ended(&self) -> bool {
        self.verdict.is_some() || self.identity.sprt.is_some() && self.tallies[0].is_exhausted()
    }

    /// The state of a match between two players, in a few words.
    pub(super) fn headline(&self) -> String {
        let [tally] = &self.tallies[..] else { return String::new() };
        let Wdl { wins, losses, draws } = tally.played();
        let llr = self.identity.sprt.map(|sprt| format!(", LLR {:+.2}", sprt.llr(&tally.evidence().rounds)));
        format!("+{wins} -{losses} ={draws}{}", llr.unwrap_or_default())
    }

    /// The results, out of `planned` games.
    pub(crate) fn close(mut self, planned: u64) -> Results {
        let has_ended_early = self.has_ended();
        self.tallies.iter_mut().for_each(Tally::close);
        let Self { identity, tallies, counted: games, verdict, first_games, .. } = self;
        Results { identity, tallies, games, planned, verdict, has_ended_early, first_games, why: None }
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
    /// A sequential test ended the match, with a verdict or for want of new games.
    pub(super) has_ended_early: bool,
    pub(super) first_games: FirstGames,
    pub(super) why: Option<Diagnosis>,
}

/// One player's results against all the others.
pub(super) struct Standing {
    pub(super) player: usize,
    pub(super) played: Wdl,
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
        self.games >= self.planned || self.has_ended_early
    }

    /// Finds out why the player who is named first loses, from its first `games`.
    pub(crate) fn diagnose(
        &mut self,
        games: usize,
        jobs: Option<u64>,
        interrupted: &AtomicBool,
    ) -> anyhow::Result<()> {
        self.why = Some(Diagnosis::of(self.name(0), self.first_games.values(), games, jobs, interrupted)?);
        Ok(())
    }

    /// The share of the points that went to the player who was named first.
    pub(crate) fn score_of_a(&self) -> f64 {
        self.standings()[0].score.map_or(0.0, |score| score.value)
    }

    pub(super) fn name(&self, player: usize) -> &str {
        &self.identity.players[player].name
    }

    /// The results of `player` against `opponent` that count as evidence. It has none against itself.
    pub(super) fn between(&self, player: usize, opponent: usize) -> Wdl {
        let of =
            |players| Some(self.tallies.iter().find(|tally| tally.players == players)?.evidence().results);
        of([player, opponent]).or_else(|| of([opponent, player]).map(Wdl::reversed)).unwrap_or_default()
    }

    /// Every player, in the order in which they were named.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let players = 0..self.identity.players.len();
        let points_of =
            |player| players.clone().map(|opponent| self.between(player, opponent).points()).collect();
        let points: Vec<Vec<f64>> = players.clone().map(points_of).collect();
        let standing = |(player, rating)| {
            let (mut played, mut half_points, mut cpu) = (Wdl::default(), Sample::default(), Duration::ZERO);
            for tally in &self.tallies {
                let Some(seat) = tally.players.iter().position(|&other| other == player) else { continue };
                let of_a = tally.evidence().half_points;
                played += if seat == 0 { tally.played() } else { tally.played().reversed() };
                half_points.merge(if seat == 0 { of_a } else { of_a.subtracted_from(2) });
                cpu = cpu.saturating_add(tally.cpu[seat]);
            }
            Standing { player, played, score: half_points.score(), rating, cpu }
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
