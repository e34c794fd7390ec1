//! An engine for Othello and tic-tac-toe.

mod analysis;
mod arena;
mod budget;
mod cli;
mod game;
mod limits;
mod protocol;
mod record;
mod report;
mod rng;
mod search;
mod session;
mod strategy;
mod terminal;
#[cfg(feature = "train")]
mod train;
mod transcript;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use game::{
    Game, History, IllegalMove, Move, NotationError, Outcome, Ply, Position, PositionError, Refusal, Side,
    Square, SquareSet,
};
pub use limits::{Cancel, Clock, Limits};
pub use report::{Line, Progress, Report, Score, ScoreKind};
pub use session::Session;
pub use strategy::{Player, SearchError, SettingError, Strategy};
