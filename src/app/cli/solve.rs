//! `banmen solve`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ValueHint, value_parser};

use super::input::ReadingFlags;
use super::player_flags::{PlayerFlags, Searching, limit_parser, refusal};
use crate::app::batch::Input;
use crate::app::os::Guard;
use crate::app::solve::{Layout, Task, refuse_in_json, solve};
use crate::player::Player;
use crate::record::Hints;
use crate::search::Limit;

/// Solve or label positions, and check them against a file's answers
///
/// It reads every form that `banmen convert` does, and of a game it takes the last position. The exit
/// status is 1 if an answer is wrong or a position cannot be read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen solve fforum-40-59.obf --threads 2 --hash 128
  banmen solve - --depth 6 --all --json < positions.txt > labels.jsonl")]
pub(super) struct Flags {
    /// Positions, such as 64 cells, the side to move and any `; MOVE:SCORE` answers; `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Search only this many plies ahead, and report the error instead of checking
    #[arg(long, value_name = "N", value_parser = limit_parser::<u8>(Limit::Depth))]
    depth: Option<u8>,
    /// Prove only a win, a draw or a loss
    #[arg(long, conflicts_with_all = ["depth", "all"])]
    wld: bool,
    /// Score every legal move
    #[arg(long)]
    all: bool,
    /// Print a JSON object for each position, in place of the table
    #[arg(long)]
    json: bool,
    /// Print each error or warning as a JSON object, in its place among the answers
    #[arg(long, requires = "json")]
    json_errors: bool,
    /// Positions to search at once [default: as many as fill the cores with --json or --depth, else one on every core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    jobs: Option<u64>,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let arguments = std::slice::from_ref(&flags.file);
    Guard::new(Input::files(arguments).chain(flags.search.files().map(PathBuf::from)))?;
    // Threads do not change a proven score, but a label or an estimate must come out the same every time.
    let is_shared = flags.jobs.is_none() && !flags.json && flags.depth.is_none();
    let players = match flags.search.set_up_each(flags.jobs) {
        _ if is_shared => vec![flags.search.on_every_core(flags.search.player(0)?)],
        Err(error) if flags.json_errors => {
            refuse_in_json(error)?;
            return Ok(ExitCode::FAILURE);
        }
        players => players.map_err(refusal)?,
    };
    // A program at the other end of a pipe may wait for each answer before it sends the next position.
    let hints = Hints {
        is_eager: !flags.file.is_file() && (flags.file == *"-" || flags.file.exists()),
        ..flags.reading.hints()
    };
    let readings = Input::all(arguments, hints.game).remove(0).open(hints)?;
    let layout = match (flags.json, flags.json_errors) {
        (false, _) => Layout::Table,
        (true, false) => Layout::Json,
        (true, true) => Layout::JsonWithErrors,
    };
    let task = Task { depth: flags.depth, wld: flags.wld, all: flags.all };
    Ok(if solve(readings, players, task, layout)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
