//! Games and positions as text and bytes. Nothing here searches, prints, writes a file or knows a protocol.
//!
//! [`Games`] reads any format as a stream, and [`Format::write`] writes one game. A reader replays what it
//! reads, so every [`Record`] is a legal game. A format is one module, with its reader and any writer, and
//! is listed in `detect.rs` and `format.rs`.

mod annotation;
mod board;
mod brackets;
mod claim;
mod csv;
mod date;
mod detect;
mod fen;
mod fields;
pub(crate) mod filter;
mod format;
mod free;
mod games;
pub(crate) mod ggf;
mod grid;
mod json;
mod list;
mod logistello;
mod model;
mod numbers;
mod obf;
mod omissions;
mod pgn;
pub(crate) mod plain;
mod problem;
pub(crate) mod reader;
mod sgf;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
mod tokens;
mod wthor;

pub use detect::{files_read_for, is_game_text};
pub use format::Format;
pub use games::{Games, Reading};
#[cfg(feature = "cli")]
pub(crate) use grid::drawn_cells;
pub use model::{Record, Tag};
#[cfg(feature = "cli")]
pub(crate) use problem::NO_GAMES;
pub use problem::{Fault, Place, Problem};
pub(crate) use reader::{Files, Hints};
