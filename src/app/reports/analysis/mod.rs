//! The report of `banmen analyze`, which is written one game at a time.

mod board;
mod graph;
mod json;
mod page;
mod puzzles;
mod stepper;
mod summary;
mod table;
mod words;

use std::fmt;
use std::time::Duration;

pub(crate) use json::explained_json;
pub(crate) use puzzles::Puzzles;

use crate::analysis::{Analysis, Summary};
use crate::app::reports::page as frame;
use crate::game::{Game, Side};
use crate::record::{Fault, Format, Place, Record};

/// A game with its analysis.
#[derive(Debug)]
pub(crate) struct Analyzed {
    pub(crate) place: Place,
    pub(crate) record: Record,
    pub(crate) analysis: Analysis,
}

/// How hard the analysis looked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Level(u64),
    Depth(u8),
    MoveTime(Duration),
}

impl fmt::Display for Effort {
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
    /// The game itself, annotated.
    Record(Format),
}

/// Turns analysed games into the pieces of one document.
pub(crate) struct AnalysisReport<'a> {
    layout: Layout,
    effort: Effort,
    /// Whose games these are.
    player: Option<&'a str>,
    /// It takes the games in place of the document, if only their totals are wanted.
    summary: Option<Summary>,
    games: usize,
    /// The game of the last record, which names the sides in a summary.
    game: Game,
    /// The kinds of thing that the format of an annotated game has left out.
    omissions: Vec<&'static str>,
}

impl<'a> AnalysisReport<'a> {
    pub(crate) fn new(layout: Layout, effort: Effort, player: Option<&'a str>, sums_up: bool) -> Self {
        Self {
            layout,
            effort,
            player,
            summary: sums_up.then(Summary::default),
            games: 0,
            game: Game::default(),
            omissions: Vec::new(),
        }
    }

    /// The text for one more game, in which the player had `sides`. The first starts the document.
    pub(crate) fn add(&mut self, game: &Analyzed, sides: &[Side]) -> Result<String, Fault> {
        let (index, effort) = (self.games, self.effort);
        (self.games, self.game) = (index + 1, game.record.game());
        if let Some(summary) = &mut self.summary {
            summary.add(&game.place, &game.record, &game.analysis, sides);
            return Ok(String::new());
        }
        let (start, between, text) = match self.layout {
            Layout::Table => (String::new(), "\n", table::game(game, effort)),
            Layout::Json => (json::start(effort), ",\n", json::game(game)),
            Layout::Html => {
                let title = format!("Analysis of {}", words::shared(&game.place).source);
                (frame::start(&title), "", page::game(index, game, effort).into_string())
            }
            Layout::Record(format) => return self.annotated(game, format),
        };
        Ok(format!("{}{text}", if index == 0 { &start } else { between }))
    }

    fn annotated(&mut self, game: &Analyzed, format: Format) -> Result<String, Fault> {
        let mut record = game.record.clone();
        game.analysis.annotate(record.tree_mut());
        self.omissions.extend(format.omissions(&record));
        self.omissions.sort_unstable();
        self.omissions.dedup();
        format.write(&record)
    }

    /// Names what the document could not hold.
    pub(crate) fn warning(&self) -> Option<String> {
        if let Layout::Record(format) = self.layout { format.warn_of(&self.omissions) } else { None }
    }

    /// The text that ends the document. Without games there is no document.
    pub(crate) fn finish(&self) -> Option<String> {
        (self.games > 0).then(|| match (&self.summary, self.layout) {
            (Some(summary), Layout::Json) => json::summary(summary, self.player, self.effort),
            (Some(summary), Layout::Html) => self.summary_page(summary),
            (Some(summary), _) => self.summary_text(summary),
            (None, Layout::Json) => json::END.into(),
            (None, Layout::Html) => frame::END.into(),
            (None, _) => String::new(),
        })
    }
}
