//! Plays one game at a time: it asks for the moves, checks them and keeps the clocks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::finished::{FinishedGame, Forfeit};
use super::plan::Plan;
use crate::app::players::{Contestant, Ending, Failure, Meter, Scoresheet, Timekeeper};
use crate::game::Side;
use crate::player::Player;
use crate::search::Limits;
use crate::support::Cancel;

/// Another thread handles a signal, and may wake after the one that finds a player late.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// One job's referee, with its own copy of every player.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    contestants: Vec<Contestant<'a>>,
    cancel: &'a Cancel,
    /// Set when the process goes on after being stopped, as by Ctrl-Z and `fg`.
    resumed: Arc<AtomicBool>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        jobs: usize,
        cancel: &'a Cancel,
        warn: &'a (dyn Fn(String) + Sync),
    ) -> Self {
        let identity = &plan.identity;
        let contestants = plan.players.iter().zip(&identity.players).map(|(player, entrant)| {
            let meter = (!plan.is_instant()).then(|| Meter::new(player.spec.threads() as u32, jobs));
            let warn = Box::new(move |text: &str| warn(format!("{}: {text}", entrant.name)));
            Contestant::new(player, identity.game, identity.tolerances, meter, cancel, warn)
        });
        let contestants = contestants.collect();
        let resumed = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGCONT, Arc::clone(&resumed))
            .expect("SIGCONT can be caught");
        Self { plan, contestants, cancel, resumed }
    }

    /// The game of this number, unless the match was cancelled before its end.
    pub(super) fn play(&mut self, number: u64) -> anyhow::Result<Option<FinishedGame>> {
        loop {
            self.resumed.store(false, Ordering::Relaxed);
            let played = self.play_once(number);
            if !matches!(&played, Ok(Some(game)) if self.is_spoilt_by_suspension(game)) {
                return played;
            }
        }
    }

    /// The clocks and the engines run on while this process is stopped, so their times mean nothing.
    fn is_spoilt_by_suspension(&self, game: &FinishedGame) -> bool {
        let is_late =
            game.forfeit.as_ref().is_some_and(|it| matches!(it.reason, Ending::Time | Ending::Stall));
        if is_late {
            thread::sleep(SIGNAL_DELAY);
        }
        let Plan { identity, players, .. } = self.plan;
        let is_timed = |player: usize| players[player].spec.at_start().is_timed();
        self.resumed.load(Ordering::Relaxed)
            && (is_late || identity.players_of(identity.fixture(game.number)).into_iter().any(is_timed))
    }

    fn play_once(&mut self, number: u64) -> anyhow::Result<Option<FinishedGame>> {
        let identity = &self.plan.identity;
        let fixture = identity.fixture(number);
        let players = identity.players_of(fixture);
        let mut sheet = self.plan.openings.of_round(identity.game, identity.seed, fixture.round);
        let opening = Some(sheet.squares().count() as u8);

        let forfeit = match self.play_out(&mut sheet, players, identity.seeds(number)) {
            // A cancelled search answers early, with a move that is not the player's real one.
            _ if self.cancel.is_cancelled() => return Ok(None),
            Ok(()) => None,
            Err((loser, Failure::Fault(reason, detail))) => Some(Forfeit { loser, reason, detail }),
            Err((side, Failure::Unfit(cause))) => {
                anyhow::bail!("{}: {cause}", identity.players[players[side as usize]].name);
            }
            Err((_, Failure::Cancelled)) => return Ok(None),
        };
        let at_fault =
            forfeit.as_ref().filter(|forfeit| forfeit.is_misbehaviour()).map(|forfeit| forfeit.loser);
        let cpu = [Side::X, Side::O]
            .map(|side| self.contestants[players[side as usize]].finish_game(at_fault == Some(side)));

        Ok(Some(FinishedGame { number, sheet, opening, forfeit, cpu }))
    }

    fn play_out(
        &mut self,
        sheet: &mut Scoresheet,
        players: [usize; 2],
        seeds: [u64; 2],
    ) -> Result<(), (Side, Failure)> {
        let [x, o] = self.contestants.get_disjoint_mut(players).expect("nobody plays itself");
        x.start_game(seeds[0]).map_err(|failure| (Side::X, failure))?;
        o.start_game(seeds[1]).map_err(|failure| (Side::O, failure))?;
        if let (Some(x), Some(o)) = (x.unmetered(), o.unmetered()) {
            play_instantly(sheet, [x, o], self.cancel);
            return Ok(());
        }

        let (contestants, margin) = ([x, o], self.plan.identity.tolerances.margin());
        let mut clocks =
            players.map(|player| Timekeeper::new(self.plan.players[player].spec.at_start(), margin));
        while !sheet.position().is_over() {
            let side = sheet.position().turn();
            contestants[side as usize].take_turn(sheet, &mut clocks).map_err(|failure| (side, failure))?;
        }
        Ok(())
    }
}

/// The rest of a game between strategies that cannot be late or fail.
fn play_instantly(sheet: &mut Scoresheet, players: [&mut Player; 2], cancel: &Cancel) {
    let limits = Limits::default();
    while !sheet.position().is_over() {
        let mover = &mut *players[sheet.position().turn() as usize];
        let chosen = mover.choose(sheet.position(), &limits, cancel, &mut |_| {});
        sheet
            .play(chosen.expect("the strategy plays this game"))
            .expect("a built-in strategy plays legal moves");
    }
}
