//! A player at the board, whether built in or an outside engine. Each job has its own.

use std::time::{Duration, Instant};

use super::cpu::Meter;
use super::ending::{Ending, Failure};
use super::engine::{OutsideEngine, Warn};
use super::loaded::LoadedPlayer;
use super::scoresheet::Scoresheet;
use super::spec::Kind;
use super::timekeeper::{MoveRequest, Timekeeper, Tolerances};
use crate::game::{Game, History, Move, Position};
use crate::player::{Player, Strategy};
use crate::search::Limits;
use crate::support::Cancel;

pub(crate) enum Contestant<'a> {
    BuiltIn(BuiltIn),
    Outside(OutsideEngine<'a>),
}

impl<'a> Contestant<'a> {
    /// A built-in player is charged for each move if it is given a `meter`.
    pub(crate) fn new(
        loaded @ LoadedPlayer { spec, original, .. }: &'a LoadedPlayer,
        game: Game,
        tolerances: Tolerances,
        meter: Option<Meter>,
        cancel: &Cancel,
        warn: Warn<'a>,
    ) -> Self {
        match spec.kind {
            Kind::BuiltIn(strategy) => {
                let mut player = original.as_ref().expect("a built-in player is loaded").twin();
                // A first use loads weights and the book, and makes tables. Like a start-up, that is on no clock.
                if strategy == Strategy::Expert {
                    let start = Position::start(game);
                    let _ = (
                        player.rank(&start, 1, &Limits::depth(1), cancel, &mut |_| {}),
                        player.book_moves(&start),
                    );
                }
                Self::BuiltIn(BuiltIn { player, meter, cpu: Duration::ZERO, cancel: cancel.clone() })
            }
            Kind::Outside(dialect) => {
                let mut engine = OutsideEngine::new(dialect, spec, game, tolerances, cancel.clone(), warn);
                engine.idle = loaded.idle.as_deref();
                Self::Outside(engine)
            }
        }
    }

    /// The player itself, if it can be asked for moves with no clock or meter running.
    pub(crate) fn unmetered(&mut self) -> Option<&mut Player> {
        match self {
            Self::BuiltIn(BuiltIn { player, meter: None, .. }) => Some(player),
            _ => None,
        }
    }

    pub(crate) fn outside(&mut self) -> Option<&mut OutsideEngine<'a>> {
        if let Self::Outside(engine) = self { Some(engine) } else { None }
    }

    pub(crate) fn start_game(&mut self, seed: u64) -> Result<(), Failure> {
        match self {
            Self::BuiltIn(built_in) => {
                built_in.player.set_seed(seed);
                built_in.player.forget();
                Ok(())
            }
            Self::Outside(engine) => engine.start_game(seed),
        }
    }

    /// Plays its move on `sheet`. A forced pass is played without asking.
    pub(crate) fn take_turn(
        &mut self,
        sheet: &mut Scoresheet,
        clocks: &mut [Timekeeper; 2],
    ) -> Result<(), Failure> {
        let side = sheet.position().turn();
        let opponent_clock = clocks[!side as usize].limits().clock;
        let clock = &mut clocks[side as usize];
        let chosen = if sheet.position().must_pass() {
            Move::Pass
        } else {
            let request =
                MoveRequest { sheet, limits: clock.limits(), allowance: clock.allowance(), opponent_clock };
            if let Self::Outside(engine) = self {
                engine.prepare(&request)?;
            }
            let started = Instant::now();
            let chosen = match self {
                Self::BuiltIn(built_in) => built_in.choose(sheet.position(), request.limits),
                Self::Outside(engine) => engine.choose(&request),
            }?;
            clock.charge(started.elapsed())?;
            chosen
        };
        sheet.play(chosen).map_err(|illegal| Failure::Fault(Ending::IllegalMove, illegal.to_string()))
    }

    /// Its move at the end of an unfinished `game`, with nothing remembered from before and a full `clock`.
    pub(crate) fn answer(&mut self, game: &History, seed: u64, clock: Timekeeper) -> Result<Move, Failure> {
        let mut sheet = Scoresheet::from(game);
        let played = self.start_game(seed).and_then(|()| self.take_turn(&mut sheet, &mut [clock; 2]));
        // After these two endings an engine is still in step, and need not be started again.
        let is_in_step =
            matches!(played, Ok(()) | Err(Failure::Fault(Ending::IllegalMove | Ending::Resignation, _)));
        self.finish_game(!is_in_step);
        played.map(|()| sheet.moves()[game.plies().len()])
    }

    /// Returns the processor time that the game took. An engine that was `at_fault` is restarted.
    pub(crate) fn finish_game(&mut self, at_fault: bool) -> Duration {
        match self {
            Self::BuiltIn(built_in) => {
                built_in.player.stop_pondering();
                std::mem::take(&mut built_in.cpu)
            }
            Self::Outside(engine) => engine.finish_game(at_fault),
        }
    }
}

pub(crate) struct BuiltIn {
    player: Player,
    meter: Option<Meter>,
    cpu: Duration,
    cancel: Cancel,
}

impl BuiltIn {
    fn choose(&mut self, position: &Position, limits: &Limits) -> Result<Move, Failure> {
        let started = self.meter.map(|meter| (meter, meter.read()));
        let chosen = self.player.choose(position, limits, &self.cancel, &mut |_| {});
        if let Some((meter, before)) = started {
            self.cpu += meter.read().saturating_sub(before);
        }
        chosen.map_err(|cause| Failure::Unfit(cause.to_string()))
    }
}
