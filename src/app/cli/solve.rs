//! `banmen solve`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ValueHint, value_parser};

use super::exit::usage;
use super::input::ReadingFlags;
use super::player_flags::{PlayerFlags, Searching, limit_parser, refusal};
use super::refereeing::{ForfeitFlags, threshold_parser, verdict};
use crate::app::batch::Input;
use crate::app::os::Guard;
use crate::app::players::{LoadedPlayer, PlayerSpec, SpecLimits};
use crate::app::solve::{Exam, Layout, Task, refuse_in_json, solve};
use crate::player::Player;
use crate::record::Hints;
use crate::search::{Limit, Limits};

/// Solve or label positions, and check them against a file's answers
///
/// It reads every form that `banmen convert` does, and of a game it takes the last position. The exit
/// status is 1 if an answer is wrong or a position cannot be read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen solve fforum-40-59.obf --threads 2 --hash 128
  banmen solve - --depth 6 --all --json < positions.txt > labels.jsonl
  banmen solve puzzles.obf --player 'native,cmd=python3 mine.py'")]
pub(super) struct Flags {
    /// Positions, such as 64 cells, the side to move and any `; MOVE:SCORE` answers; `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Search only this many plies ahead, and report the error instead of checking
    #[arg(long, value_name = "N", value_parser = limit_parser::<u8>(Limit::Depth))]
    depth: Option<u8>,
    /// Search only this many positions
    #[arg(long, value_name = "N", value_parser = limit_parser::<u64>(Limit::Nodes))]
    nodes: Option<u64>,
    /// Search as deeply as this level does, without its errors
    #[arg(long, value_name = "N", conflicts_with_all = ["depth", "nodes"])]
    #[arg(value_parser = value_parser!(u64).range(Player::LEVELS))]
    level: Option<u64>,
    /// Prove only a win, a draw or a loss
    #[arg(long, conflicts_with_all = ["depth", "nodes", "level", "all"])]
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
    /// Positions to search at once [default: as many as fill the cores with --json, --player or a limit, else one on every core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    jobs: Option<u64>,
    /// Ask this strategy or outside engine, written as for `banmen match`, and mark its moves
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["wld", "all", "json_errors"])]
    player: Option<PlayerSpec>,
    /// Exit with status 3 if the player finds a best move less often than this
    #[arg(long, value_name = "PERCENT", requires = "player", value_parser = threshold_parser(100.0))]
    fail_under: Option<f64>,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    forfeits: ForfeitFlags,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let arguments = std::slice::from_ref(&flags.file);
    let game = flags.reading.game;
    let player =
        flags.player.map(|player| player.enter(game, SpecLimits::default())).transpose().map_err(usage)?;
    let files = Input::files(arguments).chain(flags.search.files().map(PathBuf::from));
    Guard::new(files.chain(player.iter().flat_map(PlayerSpec::files)))?;
    let limits = Limits { depth: flags.depth, nodes: flags.nodes, ..Limits::default() };
    let limits = Some(limits).filter(|&limits| limits != Limits::default() || flags.level.is_some());
    // Threads do not change a proven score, but a label or an estimate must come out the same every time.
    let is_shared = flags.jobs.is_none() && !flags.json && limits.is_none() && player.is_none();
    let mut players = match flags.search.set_up_each(flags.jobs) {
        _ if is_shared => vec![flags.search.on_every_core(flags.search.player(0)?)],
        Err(error) if flags.json_errors => {
            refuse_in_json(error)?;
            return Ok(ExitCode::FAILURE);
        }
        players => players.map_err(refusal)?,
    };
    if let Some(level) = flags.level {
        players.iter_mut().try_for_each(|player| player.set_level(level))?;
    }
    // A program at the other end of a pipe may wait for each answer before it sends the next position.
    let hints = Hints {
        is_eager: !flags.file.is_file() && (flags.file == *"-" || flags.file.exists()),
        ..flags.reading.hints()
    };
    let readings = Input::all(arguments, hints.game).remove(0).open(hints)?;
    let task = Task { limits, wld: flags.wld, all: flags.all };
    if let Some(player) = player {
        let (player, tolerances) = (&LoadedPlayer::new(player)?, flags.forfeits.tolerances());
        let marks = Exam {
            player,
            game,
            tolerances,
            task,
            is_json: flags.json,
            must_finish: flags.fail_under.is_some(),
        }
        .run(readings, players)?;
        let verdict = verdict("share of best moves in percent", marks.percent_best(), flags.fail_under);
        return Ok(if marks.has_bad_problems { ExitCode::FAILURE } else { verdict });
    }
    let layout = match (flags.json, flags.json_errors) {
        (false, _) => Layout::Table,
        (true, false) => Layout::Json,
        (true, true) => Layout::JsonWithErrors,
    };
    Ok(if solve(readings, players, task, layout)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
