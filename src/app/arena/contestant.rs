//! A player at the board, whether built in or an outside engine. Each job has its own.

use std::time::Duration;

use super::cpu::Meter;
use super::ending::Failure;
use super::engine::{OutsideEngine, Warn};
use super::loaded::LoadedPlayer;
use super::plan::Identity;
use super::spec::Kind;
use super::timekeeper::MoveRequest;
use crate::game::{Move, Position};
use crate::player::{Player, Strategy};
use crate::search::Limits;
use crate::support::Cancel;

pub(super) enum Contestant<'a> {
    BuiltIn(BuiltIn),
    Outside(OutsideEngine<'a>),
}

impl<'a> Contestant<'a> {
    /// A built-in player is charged for each move if it is given a `meter`.
    pub(super) fn new(
        LoadedPlayer { spec, original, .. }: &'a LoadedPlayer,
        identity: &Identity,
        meter: Option<Meter>,
        cancel: &Cancel,
        warn: Warn<'a>,
    ) -> Self {
        match spec.kind {
            Kind::BuiltIn(strategy) => {
                let mut player = original.as_ref().expect("a built-in player is loaded").twin();
                // A first use loads weights and the book, and makes tables. Like a start-up, that is on no clock.
                if strategy == Strategy::Expert {
                    let start = Position::start(identity.game);
                    let _ = (
                        player.rank(&start, 1, &Limits::depth(1), cancel, &mut |_| {}),
                        player.book_moves(&start),
                    );
                }
                Self::BuiltIn(BuiltIn { player, meter, cpu: Duration::ZERO, cancel: cancel.clone() })
            }
            Kind::Outside(dialect) => {
                Self::Outside(OutsideEngine::new(dialect, spec, identity, cancel.clone(), warn))
            }
        }
    }

    /// The player itself, if it can be asked for moves with no clock or meter running.
    pub(super) fn unmetered(&mut self) -> Option<&mut Player> {
        match self {
            Self::BuiltIn(BuiltIn { player, meter: None, .. }) => Some(player),
            _ => None,
        }
    }

    pub(super) fn start_game(&mut self, seed: u64) -> Result<(), Failure> {
        match self {
            Self::BuiltIn(built_in) => {
                built_in.player.set_seed(seed);
                built_in.player.forget();
                Ok(())
            }
            Self::Outside(engine) => engine.start_game(seed),
        }
    }

    /// Shows the player the position, before its clock starts.
    pub(super) fn prepare(&mut self, request: &MoveRequest<'_>) -> Result<(), Failure> {
        match self {
            Self::BuiltIn(_) => Ok(()),
            Self::Outside(engine) => engine.prepare(request),
        }
    }

    pub(super) fn choose(&mut self, request: &MoveRequest<'_>) -> Result<Move, Failure> {
        match self {
            Self::BuiltIn(built_in) => built_in.choose(request.sheet.position(), request.limits),
            Self::Outside(engine) => engine.choose(request),
        }
    }

    /// Returns the processor time that the game took. An engine that was `at_fault` is restarted.
    pub(super) fn finish_game(&mut self, at_fault: bool) -> Duration {
        match self {
            Self::BuiltIn(built_in) => {
                built_in.player.stop_pondering();
                std::mem::take(&mut built_in.cpu)
            }
            Self::Outside(engine) => engine.finish_game(at_fault),
        }
    }
}

pub(super) struct BuiltIn {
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
