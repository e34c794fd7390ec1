//! The flags of a command that runs over games.

use std::path::{Path, PathBuf};

use clap::{ValueHint, value_parser};

use super::exit::usage;
use super::input::ReadingFlags;
pub(super) use crate::app::batch::Batch;
use crate::app::batch::Selection;
use crate::game::Side;
use crate::record::filter::{Filter, Period, comparable};

#[derive(Clone, clap::Args)]
pub(super) struct BatchFlags {
    /// Files of games, or one game itself, such as f5d6c3; `-` or nothing reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,
    /// Write to this file in place of standard output; it appears only when it is complete
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,
    /// Take only the game with this number from each file
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Take only this player's games; letter case and the order of the words do not matter
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    /// Take only the games in which that player had this colour: x is Black and o is White
    #[arg(long, value_name = "x|o", requires = "player")]
    side: Option<Side>,
    /// Take only games from this year, month or day on, such as 2024, 2024-03 or 2024-03-31
    #[arg(long, value_name = "DATE", value_parser = period)]
    since: Option<Period>,
    /// Take only games up to the end of this year, month or day
    #[arg(long, value_name = "DATE", value_parser = period)]
    until: Option<Period>,
    #[command(flatten)]
    reading: ReadingFlags,
}

fn period(text: &str) -> Result<Period, String> {
    text.parse().map_err(|expected| format!("use {expected}"))
}

impl BatchFlags {
    pub(super) fn names_games(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(super) fn picks_games(&self) -> bool {
        self.number.is_some() || self.player.is_some() || self.since.or(self.until).is_some()
    }

    fn selection(&self) -> anyhow::Result<Selection> {
        let Self { side, since, until, .. } = *self;
        let filter = Filter { player: self.player.as_deref().map(comparable), side, since, until };
        Ok(Selection::new(filter.checked().map_err(usage)?, self.player.clone()))
    }
}

impl Batch {
    /// `others` are the files that the command reads besides the games.
    pub(super) fn open<'a>(
        flags: &BatchFlags,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let selection = flags.selection()?;
        Self::new(&flags.inputs, flags.number, flags.reading.hints(), flags.output.as_deref(), others)
            .map(|batch| batch.select(selection))
    }
}
