//! A client of the NBoard protocol.
//!
//! Nothing is sent during a search, since any input ends one early.

use super::process::Process;
use super::{Client, split_word};
use crate::arena::contestant::Turn;
use crate::arena::ending::Failure;
use crate::arena::spec::PlayerSpec;
use crate::game::{Game, History, Move};
use crate::limits::Limits;
use crate::record::{Record, ggf};

pub(super) fn check(game: Game, limits: &Limits) -> Result<(), &'static str> {
    if game != Game::Othello {
        Err("nboard plays only othello")
    } else if limits.depth.is_none() && limits.clock.is_none() {
        Err("nboard needs a depth or a time, as in nboard,depth=6,cmd=PROGRAM")
    } else {
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct NBoard {
    pings: u32,
    /// How many of this game's plies the engine has been told, once it has been sent the game.
    plies_known: Option<usize>,
}

impl NBoard {
    fn synchronize(&mut self, process: &mut Process) -> Result<(), Failure> {
        self.pings = self.pings % 1_000_000 + 1;
        let number = self.pings.to_string();
        process.send(&format!("ping {number}"));
        process.receive_until(|line| (split_word(line) == ("pong".into(), &number)).then_some(()))
    }
}

impl Client for NBoard {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, _: Game) -> Result<(), Failure> {
        process.send("nboard 2");
        process.send(&format!("set depth {}", spec.limits.at_start().depth.unwrap_or(*Limits::DEPTHS.end())));
        spec.init.iter().for_each(|line| process.send(line));
        self.synchronize(process)
    }

    fn start_game(&mut self, _: &mut Process, _: Game, _: u64) -> Result<(), Failure> {
        self.plies_known = None;
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, turn: &Turn<'_>) -> Result<(), Failure> {
        match (turn.limits.clock, self.plies_known) {
            (Some(clock), _) => {
                // The protocol carries only starting clocks, so each move starts a game of its own.
                let position = *turn.sheet.position();
                let mut record = Record::from(History::from_position(position));
                record.set_clock(position.turn(), clock);
                record.set_clock(!position.turn(), turn.opponent_clock.unwrap_or(clock));
                process.send(&format!("set game {}", ggf::write(&record)));
            }
            (None, None) => {
                process.send(&format!("set game {}", ggf::write(&turn.sheet.to_history().into())))
            }
            (None, Some(known)) => {
                for &played in &turn.sheet.moves()[known..] {
                    let name = if played == Move::Pass { "PA".into() } else { played.to_string() };
                    process.send(&format!("move {}", name.to_uppercase()));
                }
            }
        }
        self.plies_known = Some(turn.sheet.moves().len());
        self.synchronize(process)
    }

    fn search(&mut self, process: &mut Process, _: &Turn<'_>) -> Result<String, Failure> {
        process.send("go");
        // A score and a time may follow the move, after slashes.
        process.receive_until(|line| Some(split_word(line.strip_prefix("===")?.split('/').next()?).0))
    }
}
