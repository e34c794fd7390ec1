//! From a match as the user describes it to its results, by way of its log.

use std::path::{Path, PathBuf};

use super::commentary::Commentary;
use super::logfile::{EarlierLog, LogFile};
use super::openings::{OpeningChoice, Openings};
use super::output::prepare_report;
use super::plan::{Identity, Plan};
use super::runner::Run;
use super::scoreboard::{Results, Scoreboard};
use super::stats::Sprt;
use crate::app::jobs::Shard;
use crate::app::os::{Guard, fresh_seed, tell, watch_for_interruption};
use crate::app::players::{LoadedPlayer, PlayerSpec, Tolerances};
use crate::record::{Hints, files_read_for};

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

/// One run of `banmen match`. What it leaves open comes from the log, or else is the default.
pub(crate) struct MatchSetup<'a> {
    /// The game, and how to read a file of openings.
    pub(crate) hints: Hints,
    pub(crate) players: Vec<PlayerSpec>,
    pub(crate) games: Option<u64>,
    pub(crate) seed: Option<u64>,
    pub(crate) fixed_colors: bool,
    pub(crate) openings: Option<OpeningChoice>,
    pub(crate) tolerances: Tolerances,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Shard,
    pub(crate) jobs: Option<u64>,
    pub(crate) log: Option<&'a Path>,
    pub(crate) report: Option<&'a Path>,
    /// How many games to analyse afterwards.
    pub(crate) why: Option<usize>,
}

impl MatchSetup<'_> {
    /// Plays the match. If it fails on the way, the games until then come back beside the cause.
    pub(crate) fn play(&self) -> anyhow::Result<(Results, anyhow::Result<()>)> {
        let guard = self.guard()?;
        let earlier = self.log.map(EarlierLog::open).transpose()?.flatten();
        let mut plan = self.plan(earlier.as_ref())?;
        let jobs = plan.jobs(self.jobs)?;
        log::debug!("seed {}", plan.identity.seed);

        let prepare =
            || self.report.map_or(Ok(()), |report| prepare_report(report, self.players.len(), &guard));
        prepare()?;
        let (log, mut scoreboard) = match earlier {
            Some(earlier) => earlier.resume(&mut plan).map(|(log, scoreboard)| (Some(log), scoreboard))?,
            None => (
                self.log.map(|path| LogFile::create(path, &plan)).transpose()?,
                Scoreboard::new(&plan.identity),
            ),
        };
        // A new log can be compared with the report's files only now that it exists.
        if let Err(refusal) = prepare() {
            log.into_iter().for_each(LogFile::remove_if_unused);
            return Err(refusal);
        }
        if scoreboard.games() > 0 {
            tell(format_args!("resuming with {} games from the log", scoreboard.games()));
        }

        let interrupted = &watch_for_interruption()?;
        let commentary = Commentary::new(plan.size(), scoreboard.games());
        let observer = &|event| commentary.show(event);
        let played =
            Run { plan: &plan, jobs, log: log.as_ref(), interrupted, observer }.play(&mut scoreboard);
        commentary.finish();
        log.into_iter().filter(|_| played.is_err()).for_each(LogFile::remove_if_unused);
        let mut results = scoreboard.close(plan.size());
        let why = self.why.filter(|_| results.is_complete());
        let played =
            played.and_then(|()| why.map_or(Ok(()), |games| results.diagnose(games, self.jobs, interrupted)));
        Ok((results, played))
    }

    /// Keeps the log from overwriting what the match reads, and other outputs from overwriting either.
    fn guard(&self) -> anyhow::Result<Guard> {
        let mut inputs: Vec<PathBuf> = self.players.iter().flat_map(PlayerSpec::files).collect();
        if let Some(OpeningChoice::File(path)) = &self.openings {
            inputs.extend(files_read_for(path));
        }
        if let Some(log) = self.log {
            Guard::new(&inputs)?.check(log)?;
            inputs.push(log.into());
        }
        Ok(Guard::new(inputs)?)
    }

    fn plan(&self, earlier: Option<&EarlierLog>) -> anyhow::Result<Plan> {
        let Self { hints: Hints { game, .. }, fixed_colors, tolerances, sprt, shard, .. } = *self;
        let default_games = if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.or(earlier.and_then(EarlierLog::games)).unwrap_or(default_games);
        let seed = self.seed.or(earlier.and_then(EarlierLog::seed)).unwrap_or_else(fresh_seed);
        let choice = match &self.openings {
            Some(choice) => choice.clone(),
            None if earlier.is_some_and(EarlierLog::has_no_openings) => OpeningChoice::Start,
            None => OpeningChoice::default_for(game, &self.players),
        };
        // A long file could have a warning for each line.
        let mut allowed = 0..Commentary::MOST_FORFEITS;
        let mut warn =
            |problem| allowed.next().into_iter().for_each(|_| tell(format_args!("warning: {problem}")));
        let openings = Openings::new(&choice, self.hints.clone(), seed, &mut warn)?;
        let players = self.players.iter().cloned().map(LoadedPlayer::new).collect::<Result<Vec<_>, _>>()?;
        let identity = Identity::new(game, &players, seed, fixed_colors, &openings, tolerances, sprt);
        Ok(Plan { identity, players, openings, games, shard })
    }
}
