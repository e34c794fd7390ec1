//! `banmen analyze`.

mod puzzles;
mod selection;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ValueHint, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzles::PuzzleFile;
use selection::Selection;

use super::batch::{Batch, BatchFlags};
use super::player_flags::{PlayerFlags, Searching};
use crate::analysis::DEFAULT_LEVEL;
use crate::analysis::summary::Summary;
use crate::app::jobs::{Pool, Step};
use crate::app::reports::analysis::{Layout, Settings, SummaryReport};
use crate::player::Player;
use crate::search::Limits;

/// Find the mistakes in games.
///
/// For each move it gives the value for Black, the best move, the discs lost and whether that is
/// proven. It names the move that decided the game and totals each player's loss. It reads every
/// format that `banmen convert` does.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen analyze f5d6c3d3c4f4c5b3c2e6
  banmen analyze games.pgn --number 3 --output game.html
  banmen analyze season.pgn --player 'Ann Lee' --summary --puzzles worst.obf")]
pub(super) struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
    /// Write JSON in place of the table; an --output that ends in .json does the same
    #[arg(long, conflicts_with = "html")]
    json: bool,
    /// Write a web page with a graph and boards; an --output that ends in .html does the same
    #[arg(long)]
    html: bool,
    /// Take only this player's games; letter case and the order of the words do not matter
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Give totals across the games, in place of each game: where they are lost, and how that changes
    #[arg(long)]
    summary: bool,
    /// Also save the worst moments in this OBF file, for `banmen play --puzzles`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    puzzles: Option<PathBuf>,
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
        let mut players = self.search.players(self.jobs)?;
        players.iter_mut().try_for_each(|player| player.set_level(self.level))?;
        Ok(players)
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let (layout, (settings, limits)) = (flags.layout(), flags.effort());
    let mut pool = Pool::start(flags.players()?, limits);
    let mut batch = Batch::open(&flags.batch, flags.search.files())?;
    let create_puzzles = |path| PuzzleFile::create(path, &batch.guard, flags.batch.output.as_deref());
    let mut puzzles = flags.puzzles.as_deref().map(create_puzzles).transpose()?;
    let (mut selection, mut summary) = (Selection::new(flags.player.as_deref()), Summary::default());
    if flags.summary || flags.player.is_some() {
        batch.limit_warnings();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut plies, mut analysed, mut last_game) = (0, 0, batch.game());
    loop {
        while pool.has_room()
            && let Some((place, record)) = batch.next_game()
        {
            if selection.admits(&record) {
                plies += record.history().plies().len() as u64;
                pool.add(place, record);
            }
        }
        match pool.next_step() {
            Some(Step::Ply) => {
                // The bar first shows here, so that it stays out of the way of someone pasting a game.
                batch.progress = progress.clone();
                progress.set_length(plies);
                progress.inc(1);
            }
            Some(Step::Game(game)) => {
                let sides = selection.sides(&game.record);
                puzzles.iter_mut().try_for_each(|puzzles| puzzles.add(&game, &sides))?;
                if flags.summary {
                    sides
                        .into_iter()
                        .for_each(|side| summary.add(&game.place, &game.record, &game.analysis, side));
                } else {
                    progress.suspend(|| {
                        batch.write(&layout.game(analysed, &game, settings)).and_then(|()| batch.flush())
                    })?;
                }
                (analysed, last_game) = (analysed + 1, game.record.game());
            }
            None => break,
        }
    }
    progress.finish_and_clear();
    if analysed == 0 {
        selection.check()?;
    } else if flags.summary {
        let player = flags.player.as_deref();
        batch.write(&SummaryReport { summary: &summary, player, game: last_game, settings }.write(layout))?;
    } else {
        batch.write(layout.end())?;
    }
    let status = batch.finish()?;
    puzzles.map(PuzzleFile::finish).transpose()?;
    Ok(status)
}
