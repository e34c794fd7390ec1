//! `banmen puzzles`.

use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use super::player_flags::{PlayerFlags, Searching};
use crate::analysis::Puzzle;
use crate::app::jobs::PuzzleJob;
use crate::player::Player;

/// Make endgame puzzles: won positions in which at most two moves keep the win.
///
/// They are written as OBF with the proven score of every move, for `banmen play --puzzles` or
/// `banmen solve`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen puzzles --empties 10 --count 20 --output ten.obf
  banmen puzzles --empties 14 --count 5 WTH_2024.wtb --player 'Ann Lee'")]
#[command(mut_arg("inputs", |inputs| {
    inputs.help("Files of games to take them from; `-` reads standard input [default: the engine's own games]")
}))]
pub(super) struct Flags {
    /// The empty squares in each, from 6 to 20
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(*Puzzle::EMPTIES.start() as u64..=*Puzzle::EMPTIES.end() as u64))]
    empties: usize,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Decides the engine's games, or shuffles those of the files [default: a fresh one, or the files' order]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Positions to solve at once [default: as many as fill the cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    jobs: Option<u64>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    if flags.batch.picks_games() && !flags.batch.names_games() {
        return Err(usage("there are no games to choose from; name a file, or `-` for standard input"));
    }
    let Flags { empties, count, seed, .. } = flags;
    let job = PuzzleJob { players: flags.search.players(flags.jobs)?, empties, count: count as usize, seed };
    let batch = Batch::open(&flags.batch, flags.search.files())?;
    if flags.batch.names_games() { job.take_from_games(batch) } else { job.make(batch) }
}
