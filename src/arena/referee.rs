//! Plays one game at a time: it asks for the moves, checks them and keeps the clocks.

use std::time::Instant;

use super::contestant::{Contestant, Turn};
use super::cpu::Meter;
use super::ending::{Ending, Failure, FinishedGame, Forfeit};
use super::plan::Plan;
use super::timekeeper::Timekeeper;
use crate::game::{History, Move, Side};
use crate::limits::Cancel;
use crate::rng::Rng;

/// A player cannot play as it was described.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub(crate) struct UnfitPlayer {
    name: String,
    cause: String,
}

/// One job's referee, with its own copy of every player.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    contestants: Vec<Contestant<'a>>,
    /// Kept from game to game for its memory.
    history: History,
    cancel: &'a Cancel,
}

impl<'a> Referee<'a> {
    pub(super) fn new(plan: &'a Plan, jobs: usize, cancel: &'a Cancel) -> Result<Self, UnfitPlayer> {
        let identity = &plan.identity;
        let contestants = plan.players.iter().zip(&identity.players).map(|(spec, entrant)| {
            let meter = (!plan.is_instant()).then(|| Meter::new(spec.threads.unwrap_or(1) as u32, jobs));
            Contestant::new(spec, identity, meter, cancel)
                .map_err(|cause| UnfitPlayer { name: entrant.name.clone(), cause: cause.to_string() })
        });
        let contestants = contestants.collect::<Result<_, _>>()?;
        Ok(Self { plan, contestants, history: History::new(identity.game), cancel })
    }

    /// The game of this number, unless the match was cancelled before its end.
    pub(super) fn play(&mut self, number: u64) -> Result<Option<FinishedGame>, UnfitPlayer> {
        let identity = &self.plan.identity;
        let fixture = identity.fixture(number);
        let players = identity.players_of(fixture);
        self.plan.openings.set_up(&mut self.history, identity.seed, fixture.round);

        let forfeit = match self.play_out(players, Rng::for_job(identity.seed, number)) {
            // A cancelled search answers early, with a move that is not the player's real one.
            _ if self.cancel.is_cancelled() => return Ok(None),
            Ok(()) => None,
            Err((loser, Failure::Fault(reason, detail))) => Some(Forfeit { loser, reason, detail }),
            Err((side, Failure::Unfit(cause))) => {
                return Err(UnfitPlayer {
                    name: identity.players[players[side as usize]].name.clone(),
                    cause,
                });
            }
            Err((_, Failure::Cancelled)) => return Ok(None),
        };
        let at_fault =
            forfeit.as_ref().filter(|forfeit| forfeit.is_misbehaviour()).map(|forfeit| forfeit.loser);
        let cpu = [Side::X, Side::O]
            .map(|side| self.contestants[players[side as usize]].finish_game(at_fault == Some(side)));
        let squares = self.history.plies().iter().filter_map(|ply| ply.played.square()).collect();
        Ok(Some(FinishedGame { number, squares, end: *self.history.position(), forfeit, cpu }))
    }

    fn play_out(&mut self, players: [usize; 2], mut seeds: Rng) -> Result<(), (Side, Failure)> {
        for side in [Side::X, Side::O] {
            let contestant = &mut self.contestants[players[side as usize]];
            contestant.start_game(seeds.next_u64()).map_err(|failure| (side, failure))?;
        }
        let margin = self.plan.identity.patience.margin();
        let mut clocks =
            players.map(|player| Timekeeper::new(self.plan.players[player].limits.at_start(), margin));
        while !self.history.position().is_over() {
            let side = self.history.position().turn();
            self.take_turn(players[side as usize], &mut clocks).map_err(|failure| (side, failure))?;
        }
        Ok(())
    }

    #[inline]
    fn take_turn(&mut self, player: usize, clocks: &mut [Timekeeper; 2]) -> Result<(), Failure> {
        let position = self.history.position();
        let chosen = if position.legal_squares().is_empty() {
            Move::Pass
        } else {
            let (mover, opponent) = (position.turn() as usize, !position.turn() as usize);
            let turn = Turn {
                history: &self.history,
                limits: clocks[mover].limits(),
                allowance: clocks[mover].allowance(),
                opponent_clock: clocks[opponent].limits().clock,
            };
            let contestant = &mut self.contestants[player];
            contestant.prepare(&turn)?;
            let started = turn.allowance.map(|_| Instant::now());
            let chosen = contestant.choose(&turn)?;
            if let Some(started) = started {
                clocks[mover].charge(started.elapsed())?;
            }
            chosen
        };
        self.history.play(chosen).map_err(|illegal| Failure::Fault(Ending::IllegalMove, illegal.to_string()))
    }
}
