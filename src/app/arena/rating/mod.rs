//! Finds the level that a player is worth, by short matches against the opponents nearest to it.

mod ladder;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::ensure;

use self::ladder::Ladder;
use super::diagnosis::Diagnosis;
use super::openings::{OpeningChoice, Openings};
use super::plan::{Identity, Plan};
use super::runner::{MatchEvent, Run};
use super::scoreboard::Scoreboard;
use crate::app::jobs::Shard;
use crate::app::players::{LoadedPlayer, Tolerances};
use crate::game::Game;
use crate::support::Rng;

/// A rating with no set length may end after this time, once its interval spans at most `WIDEST` levels.
const PATIENCE: Duration = Duration::from_secs(45);
const WIDEST: f64 = 1.5;

/// One run of `banmen rate`.
pub(crate) struct Gauntlet<'a> {
    pub(crate) player: &'a LoadedPlayer,
    pub(crate) seed: u64,
    /// Exactly how many games to play, however long they take.
    pub(crate) games: Option<u64>,
    pub(crate) jobs: Option<u64>,
    pub(crate) tolerances: Tolerances,
    /// How many games to analyse afterwards.
    pub(crate) why: Option<usize>,
    /// Set from outside to stop early, with the games so far.
    pub(crate) interrupted: &'a AtomicBool,
    pub(crate) observer: &'a (dyn Fn(MatchEvent) + Sync),
}

/// What a [`Gauntlet`] found.
pub(crate) struct Rating {
    pub(super) name: String,
    pub(super) seed: u64,
    pub(super) ladder: Ladder,
    pub(super) forfeits: u64,
    pub(super) why: Option<Diagnosis>,
    pub(crate) is_complete: bool,
}

impl Rating {
    pub(crate) fn games(&self) -> u64 {
        self.ladder.games()
    }

    pub(crate) fn level(&self) -> f64 {
        self.ladder.level().value
    }
}

impl Gauntlet<'_> {
    /// The most games of a rating with no set length.
    pub(crate) const MOST_GAMES: u64 = 1000;

    pub(crate) fn run(&self) -> anyhow::Result<Rating> {
        let (started, mut seeds) = (Instant::now(), Rng::new(self.seed));
        let (mut ladder, mut forfeits) = (Ladder::new(), 0);
        // Each opponent's tally lasts from one match to the next, so that it knows their repeats.
        let mut tallies = HashMap::new();
        // These are against opponents of its own strength.
        let mut latest_games = Vec::new();
        let (player, name) = (self.player.kept_running(), self.player.spec.name());
        let is_complete = loop {
            let (played, level) = (ladder.games(), ladder.level());
            let left = self.games.unwrap_or(Self::MOST_GAMES) - played;
            let is_settled = self.games.is_none() && level.high - level.low <= WIDEST;
            if left == 0 || is_settled && started.elapsed() >= PATIENCE {
                break true;
            }
            if self.interrupted.load(Ordering::Relaxed) {
                break false;
            }
            let (rung, games) = ladder.next_match();
            let plan = self.plan(&player, &rung.spec, games.min(left), seeds.next_u64())?;
            let observer = |event| match event {
                MatchEvent::Progress { games, .. } => (self.observer)(MatchEvent::Progress {
                    games: played + games,
                    headline: format!("level {:.1} to {:.1}", level.low, level.high),
                }),
                other => (self.observer)(other),
            };
            let mut scoreboard = match tallies.remove(&rung.spec) {
                Some(tally) => Scoreboard::adding_to(&plan.identity, vec![tally]),
                None => Scoreboard::new(&plan.identity),
            };
            let jobs = plan.jobs(self.jobs)?;
            Run { plan: &plan, jobs, log: None, interrupted: self.interrupted, observer: &observer }
                .play(&mut scoreboard)?;
            let mut results = scoreboard.close(plan.games);
            latest_games.splice(..0, results.first_games.into_values());
            latest_games.truncate(Diagnosis::MOST_GAMES as usize);
            let tally = results.tallies.remove(0);
            (rung.played, rung.counted) = (tally.played(), tally.evidence().results);
            rung.distinct_games = tally.distinct_games();
            tallies.insert(rung.spec.clone(), tally);
            forfeits = tallies.values().map(|tally| tally.played().games() - tally.boards.games).sum();
            ensure!(
                forfeits == 0 || forfeits < ladder.games(),
                "{name} forfeits every game, so it has no level"
            );
        };
        drop(player);
        let diagnose = |games| Diagnosis::of(&name, latest_games.iter(), games, self.jobs, self.interrupted);
        let why = self.why.filter(|_| is_complete).map(diagnose).transpose()?;
        Ok(Rating { name, seed: self.seed, ladder, forfeits, why, is_complete })
    }

    fn plan(&self, player: &LoadedPlayer, opponent: &str, games: u64, seed: u64) -> anyhow::Result<Plan> {
        let players = vec![player.clone(), LoadedPlayer::new(opponent.parse().map_err(anyhow::Error::msg)?)?];
        let openings = Openings::new(&OpeningChoice::Balanced, Game::Othello.into(), seed, &mut drop)?;
        let identity = Identity::new(Game::Othello, &players, seed, false, &openings, self.tolerances, None);
        Ok(Plan { identity, players, openings, games, shard: Shard::WHOLE })
    }
}
