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
//! | To | Use |
//! |---|---|
//! | Apply the rules | [`Position`], [`History`], and [`Position::canonical`] for symmetries |
//! | Keep variations, comments, clocks and a resignation | [`GameTree`], which every [`Record`] and [`Session`] holds |
//! | Choose, rank or solve | [`Player::choose`], [`Player::rank`], [`Player::rank_among`] and [`Player::solve`], within [`Limits`] |
//! | Get the network's value | [`Player::evaluate`] |
//! | Look up an opening | [`Player::book_moves`] and [`History::opening`] |
//! | Inspect or convert a book | [`BookSource::open`] and [`Book`] |
//! | List the settings, or change one by name | [`Setting`] |
//! | Read a file of games | [`Games`], whose every [`Record`] is a legal game |
//! | Write one | [`Format::write`] |
//! | Find the mistakes in a game | [`analyze`] |
//! | Say why they were mistakes | [`Review::reasons`] |
//! | Write them into the game | [`Analysis::annotate`] |
//! | Sum up many games | [`Summary`] and [`Explorer`] |
//! | Drive the protocol in this process | [`Engine`] |
//!
//! A search blocks its caller. To end one early, give a clone of its [`Cancel`] to another thread.
//!
//! The default feature `cli` is the `banmen` program. A library needs none of it, so depend on this
//! crate with `default-features = false`.

mod analysis;
mod book;
mod game;
mod player;
mod protocol;
mod record;
mod search;
mod support;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod app;

pub use analysis::{
    Analysis, Cause, Explorer, Grade, Loss, Mark, Moment, Reason, Review, Summary, Totals, Visits, analyze,
};
pub use book::Book;
pub use game::{
    Annotation, Defeat, Forfeit, Game, GameTree, Header, History, IllegalMove, Move, NodeId, NotationError,
    Outcome, Ply, Position, PositionError, Refusal, Side, Square, SquareSet, Symmetry, Wdl,
};
pub use player::settings::{Assignment, Scope, Setting};
pub use player::{BookSource, Player, SearchError, SettingError, Strategy};
#[doc(hidden)]
pub use protocol::driver::{Host, serve};
pub use protocol::{Dialect, Engine, Session};
pub use record::{
    Fault as RecordError, Format, Games, Place, Problem, Reading, Record, Tag, files_read_for, is_game_text,
};
#[cfg(feature = "simulate")]
#[doc(hidden)]
pub use search::lockstep::{Usage, simulate};
pub use search::{Limits, Line, Progress, Report, Score, ScoreKind};
pub use support::{Cancel, Clock};
