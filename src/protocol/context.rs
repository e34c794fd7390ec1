//! The session joined to its client. Every dialect searches through here, so that interruption,
//! progress and the marking of unrepeatable searches work alike in all of them.

use std::fmt::Display;

use super::link::Link;
use crate::game::{Game, Move, Position};
use crate::player::{SearchError, Strategy};
use crate::protocol::Session;
use crate::search::{Limits, Progress, Report};
use crate::support::Cancel;

/// A dialect's progress lines for a report. It may have none.
pub(super) type Narrator<'a> = &'a mut dyn FnMut(&Report) -> String;

/// What an exchange remembers beyond the session, in whichever dialect.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    /// The user named the game, so a GUI's board size does not change it.
    pub(crate) game_is_chosen: bool,
    /// The user named the level, so a GUI's clock does not raise it.
    pub(crate) level_is_chosen: bool,
    /// A native client has asked to be treated as a GUI is, so that its clock does not raise a named level.
    pub(super) keeps_level: bool,
    /// A transcript is being checked, which must change no file.
    pub(crate) is_replay: bool,
    /// The table holds the work of an unrepeatable search, which sways later ones.
    memory_is_unrepeatable: bool,
}

/// What a dialect works on while it runs one command.
pub(super) struct Context<'a> {
    pub(super) session: &'a mut Session,
    pub(super) flags: &'a mut Flags,
    pub(super) link: &'a mut dyn Link,
}

impl Context<'_> {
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
        self.flags.memory_is_unrepeatable = false;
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
        let result = job(self.session, &cancel, self.link);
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
        self.check_playable(self.strategy())?;
        let (found, recorded) = self.search(self.strategy(), limits, narrate, |session, cancel, progress| {
            session.choose(limits, cancel, progress)
        });
        let recorded = recorded.and_then(|word| Move::parse(self.game(), &word).ok());
        recorded.filter(|&recorded| self.position().play(recorded).is_ok()).map_or(found, Ok)
    }

    /// The move for a GUI or a runner. Those send a clock whether or not the user wants the
    /// engine's best, so a level that the user named holds, and the clock can only cut it short.
    pub(super) fn choose_for_opponent(
        &mut self,
        limits: &Limits,
        narrate: Narrator<'_>,
    ) -> Result<Move, SearchError> {
        let keep_level = self.flags.level_is_chosen && limits.is_timed() && limits.nodes.is_none();
        self.choose(&Limits { keep_level, ..*limits }, narrate)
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
                let player = self.session.player();
                self.flags.memory_is_unrepeatable |=
                    !ran_its_course || player.threads() > 1 || player.ponders();
                !self.flags.memory_is_unrepeatable
            }
            Strategy::Lookahead => ran_its_course,
            _ => true,
        };
        self.link.settle(strategy, repeatable)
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
}
