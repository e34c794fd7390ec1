//! An engine for Othello and tic-tac-toe: the rules, simple strategies and an expert that solves endgames.
//!
//! A [`Session`] holds one game and a [`Player`]. A [`Position`] and a [`Player`] also work alone.
//!
//! ```
//! use banmen::{Cancel, Game, Limits, Move, Player, ScoreKind, Session};
//!
//! let mut session = Session::new(Game::Othello, Player::new(1));
//! session.play(&Move::parse_list(Game::Othello, "f5 d6 c3")?)?;
//!
//! let report = session.rank(3, &Limits::depth(6), &Cancel::new(), &mut |_progress| {})?;
//! assert_eq!(report.lines.len(), 3);
//! assert_eq!(report.best().score.kind(), ScoreKind::Estimate);
//! session.play(&[report.best().first_move()])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search blocks its caller. To end one early, give a clone of its [`Cancel`] to another thread.

mod analysis;
mod arena;
mod budget;
mod cli;
mod game;
mod lag;
mod limits;
mod output;
mod protocol;
mod record;
mod report;
mod rng;
mod search;
mod session;
mod shard;
mod strategy;
mod terminal;
mod text;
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
