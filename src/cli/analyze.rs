//! `banmen analyze`.

use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::convert::batch::{Batch, BatchFlags};
use super::player_flags::{PlayerFlags, Searching};
use crate::analysis::{DEFAULT_LEVEL, Layout, Pool, Settings, Step};
use crate::limits::Limits;
use crate::strategy::Player;

/// Find the mistakes in games.
///
/// For each move it gives the value for Black, the best move, the discs lost and whether that is
/// proven. It names the move that decided the game and totals each player's loss. It reads every
/// format that `banmen convert` does.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen analyze f5d6c3d3c4f4c5b3c2e6
  banmen analyze games.pgn --number 3 --output game.html")]
pub(super) struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
    /// Write JSON in place of the table; an --output that ends in .json does the same
    #[arg(long, conflicts_with = "html")]
    json: bool,
    /// Write a web page with a graph and boards; an --output that ends in .html does the same
    #[arg(long)]
    html: bool,
    /// How hard to look, from 1 to 20; a higher level also proves more of the ending
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LEVEL, group = "effort")]
    #[arg(value_parser = value_parser!(u64).range(Player::LEVELS))]
    level: u64,
    /// Look exactly this many squares ahead, in place of a level
    #[arg(long, value_name = "N", group = "effort")]
    #[arg(value_parser = value_parser!(u8).range(i64::from(*Limits::DEPTHS.start())..=i64::from(*Limits::DEPTHS.end())))]
    depth: Option<u8>,
    /// Give each search this many milliseconds, in place of a level
    #[arg(long, value_name = "MS", group = "effort", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Games to analyse at once [default: as many as fill the cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    jobs: Option<u64>,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

impl Flags {
    fn layout(&self) -> Layout {
        let extension = self.batch.output.as_deref().and_then(Path::extension).unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            _ if self.json => Layout::Json,
            _ if self.html => Layout::Html,
            Some("json") => Layout::Json,
            Some("html" | "htm") => Layout::Html,
            _ => Layout::Table,
        }
    }

    fn effort(&self) -> (Settings, Limits) {
        match (self.depth, self.movetime.map(|ms| Duration::from_millis(ms.into()))) {
            (Some(depth), _) => (Settings::Depth(depth), Limits::depth(depth)),
            (_, Some(time)) => {
                (Settings::MoveTime(time), Limits { move_time: Some(time), ..Limits::default() })
            }
            _ => (Settings::Level(self.level), Limits::default()),
        }
    }

    fn players(&self) -> anyhow::Result<Vec<Player>> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get) as u64;
        let jobs = self.jobs.unwrap_or((cores / self.search.player(0)?.threads()).max(1));
        let player = |_| {
            // Ranking moves draws no random number, so any seed will do.
            let mut player = self.search.player(0)?;
            player.set_level(self.level)?;
            Ok(player)
        };
        (0..jobs).map(player).collect()
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let (layout, (settings, limits)) = (flags.layout(), flags.effort());
    let mut pool = Pool::start(flags.players()?, limits);
    let mut batch = Batch::open(&flags.batch, flags.search.files())?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut plies, mut written) = (0, 0);
    loop {
        while pool.has_room()
            && let Some((place, record)) = batch.next_game()
        {
            plies += record.history().plies().len() as u64;
            pool.add(place, record);
        }
        match pool.next_step() {
            Some(Step::Ply) => {
                // The bar first shows here, so that it stays out of the way of someone pasting a game.
                batch.progress = progress.clone();
                progress.set_length(plies);
                progress.inc(1);
            }
            Some(Step::Game(game)) => {
                progress.suspend(|| {
                    batch.write(&layout.game(written, &game, settings)).and_then(|()| batch.flush())
                })?;
                written += 1;
            }
            None => break,
        }
    }
    progress.finish_and_clear();
    if written > 0 {
        batch.write(layout.end())?;
    }
    batch.finish()
}
