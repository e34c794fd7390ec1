//! Games and positions as files. Nothing here searches, prints or knows about any protocol.
//!
//! [`Games`] reads any format as a stream, and [`Format::write`] writes one game. Each format's
//! module holds both its reader and its writer. A reader replays what it reads, so every
//! [`Record`] is a legal game.

mod claim;
mod csv;
mod date;
mod detect;
mod format;
mod games;
pub(crate) mod ggf;
pub(crate) mod html;
mod list;
mod list_line;
mod model;
pub(crate) mod obf;
pub(crate) mod openings;
mod output;
mod pgn;
mod problem;
mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tokens;
mod tree;
mod wthor;

pub(crate) use detect::is_game_text;
pub(crate) use format::Format;
pub(crate) use games::{Games, Reading};
pub(crate) use model::{Record, Tag, side_name};
pub(crate) use output::OutputFile;
pub(crate) use problem::{Place, Problem};

/// The most text that one game may take. A real one takes about a thousandth of it.
const MAX_RECORD_BYTES: usize = text::MAX_LINE_BYTES;
/// How deep variations may nest. One at every move of a game nests about 60 deep.
const MAX_NESTING: usize = 1000;
