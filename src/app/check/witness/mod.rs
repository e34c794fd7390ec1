//! The questions about the rules that each protocol can ask, and the judge of their answers.

mod gtp;
mod judge;
mod native;
mod nboard;
mod ugi;

pub(super) use self::judge::Judge;
use super::complaint::Stop;
use crate::app::players::engine::Process;
use crate::game::{Game, History, Move, Position};
use crate::protocol::Dialect;

/// Asks one engine about one game. A question that its protocol lacks is left as it is here, and passes uncounted.
pub(super) trait Witness {
    /// What cannot be asked of this engine, and why.
    fn blind_spots(&self) -> Vec<String>;

    /// Whether a case may begin at any board.
    fn takes_boards(&self) -> bool {
        false
    }

    /// Whether it can be asked for a move as a match would ask.
    fn can_choose(&self) -> bool {
        true
    }

    /// Takes the engine to the end of `case`.
    fn show(&mut self, _: &mut Process, _case: &History, _: &mut Judge) -> Result<(), Stop> {
        Ok(())
    }

    /// Compares what the engine shows with `position`, and tells whether that included its legal moves.
    fn inspect(&mut self, _: &mut Process, _: &Position, _: &mut Judge) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Tries a move that the engine must refuse.
    fn tempt(&mut self, _: &mut Process, _: &Position, _illegal: Move, _: &mut Judge) -> Result<(), Stop> {
        Ok(())
    }

    /// Whether it asks for the move in this case itself, and not as a match does, which never asks for a pass.
    fn asks_for_move(&self, _case: &History) -> bool {
        false
    }

    fn ask_for_move(&mut self, _: &mut Process, _case: &History, _: &mut Judge) -> Result<(), Stop> {
        Ok(())
    }
}

/// Finds out what a greeted engine can be asked. If it `is_doubtful`, it must first show that it plays `game`.
pub(super) fn open(
    dialect: Dialect,
    process: &mut Process,
    game: Game,
    is_doubtful: bool,
) -> Result<Box<dyn Witness>, Stop> {
    Ok(match dialect {
        Dialect::Native => Box::new(native::Native::open(process, game, is_doubtful)?),
        Dialect::Gtp => Box::new(gtp::Gtp::open(process, game, is_doubtful)?),
        Dialect::NBoard => Box::new(nboard::NBoard),
        Dialect::Ugi => Box::new(ugi::Ugi::open(process)?),
    })
}

fn does_not_play() -> Stop {
    Stop::Declined("it shows no sign of playing this game; --game tests it all the same".into())
}
