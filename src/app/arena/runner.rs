//! Shares the games of a match among jobs, and passes each finished one to the log and the scoreboard.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::finished::FinishedGame;
use super::logfile::LogFile;
use super::plan::Plan;
use super::referee::Referee;
use super::scoreboard::Scoreboard;
use crate::app::players::Meter;
use crate::support::Cancel;

/// How many games between instant strategies a job takes at once: about a millisecond's worth.
const INSTANT_BATCH: u64 = 256;
/// How often progress is shown and an interruption looked for.
const TICK: Duration = Duration::from_millis(50);

/// News of a running match.
pub(crate) enum MatchEvent {
    /// The games counted so far, several times a second.
    Progress { games: u64, headline: String },
    /// A player has just lost a game by its own fault.
    Forfeit(String),
    /// The match will not be quite what was asked for.
    Warning(String),
}

/// One run of a match, which may continue an earlier one.
pub(crate) struct Run<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) jobs: usize,
    pub(crate) log: Option<&'a LogFile>,
    /// Set from outside to stop the match. Unfinished games are dropped.
    pub(crate) interrupted: &'a AtomicBool,
    pub(crate) observer: &'a (dyn Fn(MatchEvent) + Sync),
}

/// What the jobs share.
struct MatchState<'a> {
    scoreboard: &'a mut Scoreboard,
    next_number: u64,
}

impl MatchState<'_> {
    fn progress(&self) -> MatchEvent {
        MatchEvent::Progress { games: self.scoreboard.games(), headline: self.scoreboard.headline() }
    }
}

impl Run<'_> {
    /// Plays the games that `scoreboard` lacks, until they run out or its test has ended.
    pub(crate) fn play(&self, scoreboard: &mut Scoreboard) -> anyhow::Result<()> {
        let state = Mutex::new(MatchState { scoreboard, next_number: 1 });
        let cancel = Cancel::new();
        self.plan.warnings(self.jobs).map(MatchEvent::Warning).for_each(self.observer);
        let (done, outcomes) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..self.jobs {
                let (state, cancel, job_done) = (&state, &cancel, done.clone());
                let job = move || job_done.send(self.work(state, cancel));
                if let Err(cause) = thread::Builder::new().spawn_scoped(scope, job) {
                    let _ = done.send(Err(anyhow::anyhow!("cannot start a job: {cause}; use fewer --jobs")));
                    break;
                }
            }
            drop(done);
            let result = self.watch(&outcomes, &state, &cancel);
            cancel.cancel();
            result
        })
    }

    /// Waits until every job has ended, or one has failed.
    fn watch(
        &self,
        outcomes: &mpsc::Receiver<anyhow::Result<()>>,
        state: &Mutex<MatchState<'_>>,
        cancel: &Cancel,
    ) -> anyhow::Result<()> {
        loop {
            match outcomes.recv_timeout(TICK) {
                Ok(result) => result?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    // The lock is let go first, so that a slow terminal holds up no job.
                    let progress = lock(state).progress();
                    (self.observer)(progress);
                }
            }
            if self.interrupted.load(Ordering::Relaxed) || lock(state).scoreboard.has_ended() {
                cancel.cancel();
            }
        }
    }

    fn work(&self, state: &Mutex<MatchState<'_>>, cancel: &Cancel) -> anyhow::Result<()> {
        let warn = |warning| (self.observer)(MatchEvent::Warning(warning));
        let mut referee = Referee::new(self.plan, self.jobs, cancel, &warn);
        let (instant, meter) = (self.plan.is_instant(), Meter::new(1, self.jobs));
        let mut games = Vec::new();
        loop {
            let numbers = self.claim(state, if instant { INSTANT_BATCH } else { 1 });
            if numbers.is_empty() {
                return Ok(());
            }
            let started = meter.read();
            for number in numbers {
                games.extend(referee.play(number)?);
            }
            // A signal to a whole batch job also kills the engines, which is no fault of theirs.
            if cancel.is_cancelled() || self.interrupted.load(Ordering::Relaxed) {
                return Ok(());
            }
            if instant {
                let share = meter.read().saturating_sub(started) / (2 * games.len() as u32);
                games.iter_mut().for_each(|game| game.cpu = [share; 2]);
            }
            self.submit(state, &mut games)?;
        }
    }

    /// The numbers of up to `most` games that nobody has played or taken.
    fn claim(&self, state: &Mutex<MatchState<'_>>, most: u64) -> Vec<u64> {
        let Plan { identity, shard, games, .. } = self.plan;
        let mut state = lock(state);
        let last = if state.scoreboard.has_ended() { 0 } else { games * identity.pairing_count() };
        let is_logged = |number| self.log.is_some_and(|log| log.held_before(number));
        let is_open = |&number: &u64| identity.deals(number, *shard) && !is_logged(number);
        let numbers: Vec<u64> = (state.next_number..=last).filter(is_open).take(most as usize).collect();
        state.next_number = numbers.last().unwrap_or(&last) + 1;
        numbers
    }

    fn submit(&self, state: &Mutex<MatchState<'_>>, games: &mut Vec<FinishedGame>) -> anyhow::Result<()> {
        if let Some(log) = self.log {
            log.append(&self.plan.identity, games)?;
        }
        games
            .iter()
            .filter_map(|game| self.describe_forfeit(game))
            .map(MatchEvent::Forfeit)
            .for_each(self.observer);
        let mut state = lock(state);
        games.drain(..).for_each(|game| state.scoreboard.add(game));
        Ok(())
    }

    fn describe_forfeit(&self, game: &FinishedGame) -> Option<String> {
        let forfeit = game.forfeit.as_ref().filter(|forfeit| forfeit.is_misbehaviour())?;
        let identity = &self.plan.identity;
        let loser = identity.players_of(identity.fixture(game.number))[forfeit.loser as usize];
        let (name, reason) = (&identity.players[loser].name, forfeit.reason);
        Some(format!("{name} loses game {}: {reason}: {}", game.number, forfeit.detail))
    }
}

fn lock<'a, 'b>(state: &'a Mutex<MatchState<'b>>) -> MutexGuard<'a, MatchState<'b>> {
    state.lock().expect("no job panics while it holds the lock")
}
