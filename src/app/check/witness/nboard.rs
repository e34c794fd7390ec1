//! NBoard's `move` and `go`, which are all that it has for the rules.
//!
//! It can carry any board, but Edax crashes on one with over 60 empty squares. So the cases are all games.

use super::{Judge, Witness};
use crate::app::check::complaint::{Stop, Topic};
use crate::app::players::engine::{Process, nboard, read_move};
use crate::app::players::{Ending, Failure};
use crate::game::{Game, History, Move};
use crate::record::ggf;

pub(super) struct NBoard;

impl Witness for NBoard {
    fn blind_spots(&self) -> Vec<String> {
        vec!["boards, lists of moves and results: NBoard cannot ask for them, so the rules show only in its choices".into()]
    }

    /// The other cases are sent whole, so that both ways of telling a game are tried.
    fn asks_for_move(&self, case: &History) -> bool {
        case.position().must_pass() || case.plies().len() % 2 == 1
    }

    fn ask_for_move(&mut self, process: &mut Process, case: &History, judge: &mut Judge) -> Result<(), Stop> {
        process.send(&format!("set game {}", ggf::write(&History::from_position(*case.start()).into())));
        case.plies().iter().for_each(|ply| process.send(&nboard::move_command(ply.played)));
        process.send("ping 0");
        process.receive_until(|line| (line == "pong 0").then_some(()))?;
        let chosen = read_move(Game::Othello, &nboard::go(process)?)?;
        case.position()
            .play(chosen)
            .map_err(|cause| Failure::Fault(Ending::IllegalMove, cause.to_string()))?;
        judge.accept(if chosen == Move::Pass { Topic::Passes } else { Topic::Choices })
    }
}
