//! Lays out analyses as a table, as JSON or as a web page, one game at a time.

mod board;
mod graph;
mod json;
mod page;
mod stepper;
mod summary;
mod table;
mod words;

use std::fmt;
use std::time::Duration;

pub(crate) use summary::SummaryReport;

use crate::analysis::Analysis;
use crate::app::reports::page as html;
use crate::record::{Place, Record};

/// A game with its analysis.
#[derive(Debug)]
pub(crate) struct Analyzed {
    pub(crate) place: Place,
    pub(crate) record: Record,
    pub(crate) analysis: Analysis,
}

impl Analyzed {
    /// Its place, as a file that is passed on may name it.
    pub(crate) fn shared_place(&self) -> Place {
        page::shared(&self.place)
    }
}

/// How hard the analysis looked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Settings {
    Level(u64),
    Depth(u8),
    MoveTime(Duration),
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {level}"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
            Self::MoveTime(time) => write!(f, "{} ms a search", time.as_millis()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Table,
    Json,
    Html,
}

impl Layout {
    /// The text for the game at `index`. The first starts the document.
    pub(crate) fn game(self, index: usize, game: &Analyzed, settings: Settings) -> String {
        match (self, index) {
            (Self::Table, 0) => table::game(game, settings),
            (Self::Table, _) => format!("\n{}", table::game(game, settings)),
            (Self::Json, 0) => json::head(settings) + &json::game(game),
            (Self::Json, _) => format!(",\n{}", json::game(game)),
            (Self::Html, 0) => page::head(game) + &page::game(index, game, settings),
            (Self::Html, _) => page::game(index, game, settings),
        }
    }

    /// The text that follows the last game.
    pub(crate) fn end(self) -> &'static str {
        match self {
            Self::Table => "",
            Self::Json => json::END,
            Self::Html => html::END,
        }
    }
}
