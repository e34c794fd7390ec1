//! `banmen analyze`.

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ValueHint, value_parser};

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use super::player_flags::{PlayerFlags, Searching, limit_parser, name_parser};
use crate::analysis::DEFAULT_LEVEL;
use crate::app::jobs::AnalysisJob;
use crate::app::reports::analysis::{AnalysisReport, Effort, Layout};
use crate::player::Player;
use crate::record::Format;
use crate::search::{Limit, Limits};

/// Find the mistakes in games.
///
/// For each move it gives the value for Black, the best move, the discs lost and whether that is
/// proven, and for a mistake it says why. It names the move that decided the game and totals each player's loss. It reads every
/// format that `banmen convert` does.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen analyze f5d6c3d3c4f4c5b3c2e6
  banmen analyze games.pgn --number 3 --output game.html
  banmen analyze games.pgn --output annotated.pgn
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
    /// Write the game itself, with values, marks and better lines; an --output with that extension does the same
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["json", "html", "summary"])]
    #[arg(value_parser = name_parser(&[Format::Pgn, Format::Sgf, Format::Ggf], Format::name))]
    to: Option<Format>,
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
    /// Look exactly this many plies ahead, in place of a level
    #[arg(long, value_name = "N", group = "effort")]
    #[arg(value_parser = limit_parser::<u8>(Limit::Depth))]
    depth: Option<u8>,
    /// Give each search this many milliseconds, in place of a level
    #[arg(long, value_name = "MS", group = "effort", value_parser = limit_parser::<u32>(Limit::MoveTime))]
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
            _ if let Some(format) = self.to => Layout::Record(format),
            _ if self.json => Layout::Json,
            _ if self.html => Layout::Html,
            Some("json") => Layout::Json,
            Some("html" | "htm") => Layout::Html,
            Some(name @ ("pgn" | "sgf" | "ggf")) => name.parse().map_or(Layout::Table, Layout::Record),
            _ => Layout::Table,
        }
    }

    fn effort(&self) -> (Effort, Limits) {
        match (self.depth, self.movetime.map(|ms| Duration::from_millis(ms.into()))) {
            (Some(depth), _) => (Effort::Depth(depth), Limits::depth(depth)),
            (_, Some(time)) => {
                (Effort::MoveTime(time), Limits { move_time: Some(time), ..Limits::default() })
            }
            _ => (Effort::Level(self.level), Limits::default()),
        }
    }

    fn players(&self) -> anyhow::Result<Vec<Player>> {
        let mut players = self.search.players(self.jobs)?;
        players.iter_mut().try_for_each(|player| player.set_level(self.level))?;
        Ok(players)
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let (player, puzzles, (effort, limits)) =
        (flags.batch.player.as_deref(), flags.puzzles.as_deref(), flags.effort());
    let absolute = |path: &Path| path::absolute(path).ok();
    if puzzles.is_some() && puzzles.map(absolute) == flags.batch.output.as_deref().map(absolute) {
        return Err(usage("--puzzles and --output name the same file"));
    } else if flags.summary && matches!(flags.layout(), Layout::Record(_)) {
        return Err(usage(
            "a summary is not a game record; give --output a name that ends in .txt, .html or .json",
        ));
    }
    let (players, report) =
        (flags.players()?, AnalysisReport::new(flags.layout(), effort, player, flags.summary));
    let mut batch = Batch::open(&flags.batch, flags.search.files())?;
    if flags.summary || player.is_some() {
        batch.limit_warnings();
    }
    AnalysisJob { players, limits, report, puzzles }.run(batch)
}
