//! `banmen solve`: a row for each problem in an OBF file, checked against the file's answers.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};

use super::exit::tell;
use super::player_flags::{PlayerFlags, Searching};
use crate::limits::{Cancel, Limits};
use crate::output::Guard;
use crate::record::obf::{self, Puzzle};
use crate::report::{Line, Report, ScoreKind};
use crate::strategy::{Player, SearchError};

/// Solve the Othello positions in an OBF file and check them against its answers
///
/// The exit status is 1 if an answer is wrong or a line cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banmen solve fforum-40-59.obf --threads 2 --hash 128")]
pub(super) struct Flags {
    /// One position a line: 64 cells, the side to move, and any `; MOVE:SCORE` answers
    #[arg(value_name = "FILE.obf")]
    file: PathBuf,
    /// Search only this many squares ahead, and report the error instead of checking
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
    /// Prove only a win, a draw or a loss
    #[arg(long, conflicts_with = "depth")]
    wld: bool,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

/// How an answer compares with the file's.
struct Verdict {
    expected: i32,
    /// In discs.
    error: f64,
    is_best_move: bool,
}

impl Verdict {
    fn new(puzzle: &Puzzle, found: &Line, outcome_only: bool) -> Option<Self> {
        let scores = || {
            puzzle
                .scores
                .iter()
                .map(|&(listed, score)| (listed, if outcome_only { score.signum() } else { score }))
        };
        let expected = scores().map(|(_, score)| score).max()?;
        let error = (found.score.discs() - f64::from(expected)).abs();
        // A file may list only one of several best moves, so an unlisted move is judged by its proof.
        let listed = scores().find(|&(listed, _)| listed == found.first_move());
        let is_best_move = listed
            .map_or(error == 0.0 && found.score.kind() == ScoreKind::Proof, |(_, score)| score == expected);
        Some(Self { expected, error, is_best_move })
    }

    fn is_right(&self) -> bool {
        self.error == 0.0 && self.is_best_move
    }
}

#[derive(Default)]
struct Totals {
    solved: usize,
    nodes: u64,
    elapsed: Duration,
    verdicts: Vec<Verdict>,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    Guard::new(flags.search.files().chain([&*flags.file]))?;
    let puzzles = obf::open(&flags.file)?;
    let mut player = flags.search.player(0)?;
    let mut out = io::stdout().lock();
    let (mut totals, mut unreadable) = (Totals::default(), 0);
    writeln!(out, " line empties move  score expected          nodes  seconds")?;
    for (number, puzzle) in (1..).zip(&puzzles) {
        let searched = puzzle.as_ref().map_err(ToString::to_string).and_then(|puzzle| {
            let report = search(&mut player, puzzle, &flags, &format!("{number}/{}", puzzles.len()));
            Ok((
                puzzle,
                report.map_err(|cause| format!("{} line {}: {cause}", flags.file.display(), puzzle.line))?,
            ))
        });
        match searched {
            Ok((puzzle, report)) => totals.add(puzzle, &report, &flags, &mut out)?,
            Err(cause) => {
                tell(cause);
                unreadable += 1;
            }
        }
    }
    let wrong = totals.summarise(&flags, &mut out)?;
    Ok(if wrong + unreadable == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn search(player: &mut Player, puzzle: &Puzzle, flags: &Flags, label: &str) -> Result<Report, SearchError> {
    let status = ProgressBar::new_spinner();
    let progress = &mut |report: &Report| {
        let (best, nodes) = (report.best(), HumanCount(report.nodes));
        let (choice, score) = (best.first_move(), best.score);
        status.set_message(format!(
            "{label}: depth {} {choice} {score} {}, {nodes} nodes",
            report.depth,
            score.kind()
        ));
    };
    let solve = if flags.wld { Player::solve_outcome } else { Player::solve };
    player.forget();
    let report = solve(
        player,
        &puzzle.position,
        &Limits { depth: flags.depth, ..Limits::default() },
        &Cancel::new(),
        progress,
    );
    status.finish_and_clear();
    report
}

impl Totals {
    fn add(
        &mut self,
        puzzle: &Puzzle,
        report: &Report,
        flags: &Flags,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let best = report.best();
        let verdict = Verdict::new(puzzle, best, flags.wld);
        let expected = verdict.as_ref().map_or("-".into(), |verdict| format!("{:+}", verdict.expected));
        let is_wrong = flags.depth.is_none() && verdict.as_ref().is_some_and(|verdict| !verdict.is_right());
        (self.solved, self.nodes, self.elapsed) =
            (self.solved + 1, self.nodes + report.nodes, self.elapsed + report.elapsed);
        self.verdicts.extend(verdict);
        writeln!(
            out,
            "{:5} {:7} {:4} {:>6} {expected:>8} {:14} {:8.3}{}",
            puzzle.line,
            puzzle.position.empty_squares().len(),
            best.first_move(),
            best.score,
            report.nodes,
            report.elapsed.as_secs_f64(),
            if is_wrong { "  WRONG" } else { "" },
        )
    }

    /// Prints the closing lines and gives the number of wrong answers.
    fn summarise(&self, flags: &Flags, out: &mut impl Write) -> io::Result<usize> {
        let (seconds, checked) = (self.elapsed.as_secs_f64(), self.verdicts.len());
        let speed = self.nodes as f64 / seconds.max(1e-9) / 1e6;
        writeln!(
            out,
            "{} positions, {} nodes, {seconds:.3} s, {speed:.1} million nodes/s",
            self.solved, self.nodes
        )?;
        if flags.depth.is_none() {
            let wrong = self.verdicts.iter().filter(|verdict| !verdict.is_right()).count();
            writeln!(
                out,
                "{} right, {wrong} wrong, {} without an answer",
                checked - wrong,
                self.solved - checked
            )?;
            return Ok(wrong);
        }
        if checked > 0 {
            let error = self.verdicts.iter().map(|verdict| verdict.error).sum::<f64>() / checked as f64;
            let best_moves = self.verdicts.iter().filter(|verdict| verdict.is_best_move).count();
            writeln!(
                out,
                "mean error {error:.2} discs, best move {:.1}%",
                100.0 * best_moves as f64 / checked as f64
            )?;
        }
        Ok(0)
    }
}
