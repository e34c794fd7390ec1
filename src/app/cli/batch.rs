//! The flags of a command that runs over games.

use std::path::{Path, PathBuf};

use clap::{ValueHint, value_parser};

use super::input::ReadingFlags;
pub(super) use crate::app::batch::Batch;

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
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Batch {
    /// `others` are the files that the command reads besides the games.
    pub(super) fn open<'a>(
        flags: &BatchFlags,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        Self::new(&flags.inputs, flags.number, flags.reading.hints(), flags.output.as_deref(), others)
    }
}
