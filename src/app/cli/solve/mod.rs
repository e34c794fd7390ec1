//! `banmen solve`: scores a stream of positions, and checks them against any answers that come with them.

mod output;

use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::thread;

use clap::{ValueHint, value_parser};
use indicatif::{HumanCount, ProgressBar};
use output::{Output, Solved};

use super::input::{Input, ReadingFlags};
use super::player_flags::{PlayerFlags, Searching, limit_parser, refusal};
use crate::app::jobs::map_in_order;
use crate::app::os::{Guard, wait_for_hangup};
use crate::player::Player;
use crate::protocol::{Code, Fault};
use crate::record::{Hints, Place, Problem, Reading, Record};
use crate::search::{Limit, Limits, Report};
use crate::support::Cancel;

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
    /// Search only this many squares ahead, and report the error instead of checking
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
    /// Positions to search at once [default: 1, or with --json as many as fill the cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    jobs: Option<u64>,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// What came of one reading.
enum Outcome {
    Solved(Box<Solved>),
    Warning(Problem),
    Failure(Fault),
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let arguments = std::slice::from_ref(&flags.file);
    Guard::new(Input::files(arguments).chain(flags.search.files().map(PathBuf::from)))?;
    let players = match flags.search.set_up_each(flags.jobs.or((!flags.json).then_some(1))) {
        Err(error) if flags.json_errors => {
            Output::start(&flags)?.add(Outcome::Failure(error.into()))?;
            return Ok(ExitCode::FAILURE);
        }
        players => players.map_err(refusal)?,
    };
    let shows_progress = players.len() == 1 && !flags.json;
    // A program at the other end of a pipe may wait for each answer before it sends the next position.
    let hints = Hints {
        is_eager: !flags.file.is_file() && (flags.file == *"-" || flags.file.exists()),
        ..flags.reading.hints()
    };
    let readings = Input::all(arguments, hints.game).remove(0).open(hints)?;
    let mut output = Output::start(&flags)?;
    // A position may take hours, so a failed write would come too late.
    thread::Builder::new().spawn(|| {
        if wait_for_hangup() {
            process::exit(0);
        }
    })?;
    let work = |player: &mut Player, reading| match reading {
        Reading::Game(place, record) => search(player, place, record, &flags, shows_progress),
        Reading::Warning(problem) => Outcome::Warning(problem),
        Reading::Error(problem) | Reading::Broken(problem) => {
            Outcome::Failure(Code::BadRecord.fault(problem))
        }
    };
    map_in_order(readings, players, work, |outcome| output.add(outcome))?;
    Ok(if output.finish()? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn search(player: &mut Player, place: Place, record: Record, flags: &Flags, shows_progress: bool) -> Outcome {
    if let [ply] = record.history().plies()
        && !record.has_usual_start()
    {
        let played = ply.played;
        return Outcome::Failure(Code::BadRecord.fault(place.problem(format_args!(
            "{played} could be the answer or a move to play first; write an answer as {played}:SCORE"
        ))));
    }
    let status = shows_progress.then(ProgressBar::new_spinner);
    let progress = &mut |report: &Report| {
        let Some(status) = &status else { return };
        let (best, nodes, depth) = (report.best(), HumanCount(report.nodes), report.depth);
        let (choice, score, kind) = (best.first_move(), best.score, best.score.kind());
        status.set_message(format!("{place}: depth {depth} {choice} {score} {kind}, {nodes} nodes"));
    };
    // So that a score does not depend on the positions before it, nor on how they are shared out.
    player.forget();
    let (position, cancel) = (record.history().position(), Cancel::new());
    let limits = Limits::depth(flags.depth.unwrap_or(u8::MAX));
    let searched = match (flags.wld, flags.all) {
        (true, _) => player.solve_outcome(position, &limits, &cancel, progress),
        (_, true) => player.rank(position, usize::MAX, &limits, &cancel, progress),
        _ => player.solve(position, &limits, &cancel, progress),
    };
    status.iter().for_each(ProgressBar::finish_and_clear);
    match searched {
        Ok(report) => Outcome::Solved(Box::new(Solved { place, record, report })),
        Err(cause) => Outcome::Failure(Fault::from(cause.clone()).code.fault(place.problem(cause))),
    }
}
