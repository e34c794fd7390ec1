//! The session joined to its client. Every dialect searches through here, so that interruption,
//! progress and the marking of unrepeatable searches work alike in all of them.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::Options;
use super::input::Input;
use super::link::Link;
use crate::game::{Game, Move, Position};
use crate::limits::{Cancel, Limits};
use crate::report::{Progress, Report};
use crate::session::Session;
use crate::strategy::{SearchError, Strategy};

/// A dialect's progress lines for a report. It may have none.
pub(super) type Narrator<'a> = &'a mut dyn FnMut(&Report) -> String;

/// What a dialect works on.
pub(super) struct Engine<'a> {
    pub(super) session: Session,
    pub(super) options: Options,
    link: &'a mut dyn Link,
    /// False once the table holds the work of an unrepeatable search, which sways later ones.
    memory_is_repeatable: bool,
}

impl<'a> Engine<'a> {
    pub(super) fn new(session: Session, options: Options, link: &'a mut dyn Link) -> Self {
        Self { session, options, link, memory_is_repeatable: true }
    }

    pub(super) fn position(&self) -> Position {
        *self.session.position()
    }

    pub(super) fn game(&self) -> Game {
        self.session.position().game()
    }

    pub(super) fn strategy(&self) -> Strategy {
        self.session.player().strategy()
    }

    pub(super) fn new_game(&mut self, game: Game) {
        self.session.new_game(game);
        self.memory_is_repeatable = true;
    }

    pub(super) fn receive(&mut self) -> Input {
        self.link.receive()
    }

    pub(super) fn say(&mut self, text: impl Display) {
        self.link.send(&text.to_string());
    }

    /// Runs a job that the client can interrupt, and says whether it did.
    pub(super) fn interruptibly<T>(
        &mut self,
        open_ended: bool,
        job: impl FnOnce(&mut Session, &Cancel, &mut dyn Link) -> T,
    ) -> (T, bool) {
        let cancel = self.link.begin_job(open_ended);
        let result = job(&mut self.session, &cancel, self.link);
        (result, self.link.end_job())
    }

    /// Runs one of the `expert`'s searches that choose no move to play.
    pub(super) fn analyse(
        &mut self,
        limits: &Limits,
        narrate: Narrator<'_>,
        search: impl FnOnce(&mut Session, &Cancel, Progress<'_>) -> Result<Report, SearchError>,
    ) -> Result<Report, SearchError> {
        self.check_playable(Strategy::Expert)?;
        self.search(Strategy::Expert, limits, narrate, search).0
    }

    /// The strategy's move, which is not played.
    pub(super) fn choose(&mut self, limits: &Limits, narrate: Narrator<'_>) -> Result<Move, SearchError> {
        self.choose_with(limits, narrate, |session, cancel, progress| {
            session.choose(limits, cancel, progress)
        })
    }

    /// The move for a GUI or a runner. Those send a clock whether or not the user wants the
    /// engine's best, so a level that the user named holds, and the clock can only cut it short.
    pub(super) fn choose_for_opponent(
        &mut self,
        limits: &Limits,
        narrate: Narrator<'_>,
    ) -> Result<Move, SearchError> {
        let only_timed = limits.depth.is_none() && limits.nodes.is_none() && !limits.infinite;
        match self.time_for_move(limits).filter(|_| only_timed && self.options.level_is_chosen) {
            None => self.choose(limits, narrate),
            Some(allowed) => self.choose_with(limits, narrate, |session, cancel, progress| {
                cancel_after(allowed, cancel, || session.choose(&Limits::default(), cancel, progress))
            }),
        }
    }

    /// Tells the link how a search ended, and returns the move that a replay wants in its place.
    pub(super) fn settle(
        &mut self,
        strategy: Strategy,
        limits: &Limits,
        interrupted: bool,
    ) -> Option<String> {
        let ran_its_course = !interrupted && !limits.is_timed();
        let repeatable = match strategy {
            Strategy::Expert => {
                self.memory_is_repeatable &= ran_its_course && self.session.player().threads() == 1;
                self.memory_is_repeatable
            }
            Strategy::Lookahead => ran_its_course,
            _ => true,
        };
        self.link.settle(strategy, repeatable)
    }

    fn choose_with(
        &mut self,
        limits: &Limits,
        narrate: Narrator<'_>,
        search: impl FnOnce(&mut Session, &Cancel, Progress<'_>) -> Result<Move, SearchError>,
    ) -> Result<Move, SearchError> {
        self.check_playable(self.strategy())?;
        let (found, recorded) = self.search(self.strategy(), limits, narrate, search);
        let recorded = recorded.and_then(|word| Move::parse(self.game(), &word).ok());
        recorded.filter(|&recorded| self.position().play(recorded).is_ok()).map_or(found, Ok)
    }

    fn search<T>(
        &mut self,
        strategy: Strategy,
        limits: &Limits,
        narrate: Narrator<'_>,
        search: impl FnOnce(&mut Session, &Cancel, Progress<'_>) -> T,
    ) -> (T, Option<String>) {
        let (result, interrupted) = self.interruptibly(limits.infinite, |session, cancel, link| {
            search(session, cancel, &mut |report| {
                let text = narrate(report);
                if !text.is_empty() {
                    link.send(&text);
                }
            })
        });
        (result, self.settle(strategy, limits, interrupted))
    }

    /// Checked ahead of the search, so that an infinite one is refused without waiting for `stop`.
    fn check_playable(&self, strategy: Strategy) -> Result<(), SearchError> {
        if self.position().is_over() { Err(SearchError::GameOver) } else { strategy.check(self.game()) }
    }

    /// An even share of the clock, or the time for this move if that is less.
    fn time_for_move(&self, limits: &Limits) -> Option<Duration> {
        let share = limits.clock.map(|clock| {
            let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, moves_left(&self.position()));
            (clock.remaining / moves + clock.increment).min(clock.remaining)
        });
        let lag = Duration::from_millis(self.session.player().lag_ms());
        Some(share.into_iter().chain(limits.move_time).min()?.saturating_sub(lag))
    }
}

/// About how many more moves the side to move will make. It is never zero.
pub(super) fn moves_left(position: &Position) -> u32 {
    position.empty_squares().len() as u32 / 2 + 1
}

fn cancel_after<T>(allowed: Duration, cancel: &Cancel, job: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_dropped_when_done, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            if done.recv_timeout(allowed) == Err(RecvTimeoutError::Timeout) {
                cancel.cancel();
            }
        });
        job()
    })
}
