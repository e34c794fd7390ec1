//! What `banmen solve` prints: a table with totals, or a line of JSON for each position.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Flags, Outcome};
use crate::app::cli::exit::tell;
use crate::game::Move;
use crate::protocol::Fault;
use crate::record::{Place, Record};
use crate::search::{Line, Report, ScoreKind};

pub(super) struct Solved {
    pub(super) place: Place,
    pub(super) record: Record,
    pub(super) report: Report,
}

/// How an answer compares with the file's.
struct Verdict {
    expected: i32,
    /// In discs.
    error: f64,
    is_best_move: bool,
}

impl Verdict {
    fn new(answers: &[(Move, i32)], found: &Line, outcome_only: bool) -> Option<Self> {
        let scores = || {
            answers.iter().map(|&(listed, score)| (listed, if outcome_only { score.signum() } else { score }))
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
    solved: u64,
    unreadable: u64,
    nodes: u64,
    elapsed: Duration,
    checked: u64,
    wrong: u64,
    best_moves: u64,
    error: f64,
}

pub(super) struct Output<'a> {
    flags: &'a Flags,
    totals: Totals,
}

impl<'a> Output<'a> {
    pub(super) fn start(flags: &'a Flags) -> io::Result<Self> {
        if !flags.json {
            writeln!(io::stdout(), " line empties move  score expected          nodes  seconds")?;
        }
        Ok(Self { flags, totals: Totals::default() })
    }

    pub(super) fn add(&mut self, outcome: Outcome) -> io::Result<()> {
        match outcome {
            Outcome::Solved(solved) => return self.add_solved(&solved),
            Outcome::Warning(problem) if self.flags.json_errors => {
                writeln!(io::stdout(), "{}", json!({ "warning": problem.to_string() }))?;
            }
            Outcome::Warning(problem) => tell(format_args!("warning: {problem}")),
            Outcome::Failure(Fault { code, text }) => {
                self.totals.unreadable += 1;
                if self.flags.json_errors {
                    writeln!(io::stdout(), "{}", json!({ "error": code.to_string(), "text": text }))?;
                } else {
                    tell(text);
                }
            }
        }
        Ok(())
    }

    fn add_solved(&mut self, solved: &Solved) -> io::Result<()> {
        let (Solved { place, record, report }, totals) = (solved, &mut self.totals);
        let verdict = Verdict::new(record.answers(), report.best(), self.flags.wld);
        let is_wrong =
            self.flags.depth.is_none() && verdict.as_ref().is_some_and(|verdict| !verdict.is_right());
        totals.solved += 1;
        totals.nodes += report.nodes;
        totals.elapsed += report.elapsed;
        totals.wrong += u64::from(is_wrong);
        if let Some(verdict) = &verdict {
            totals.checked += 1;
            totals.error += verdict.error;
            totals.best_moves += u64::from(verdict.is_best_move);
        }
        if self.flags.json && is_wrong {
            tell(place.problem("the file's answer is not the one found"));
        }
        let line = if self.flags.json {
            self.object(solved).to_string()
        } else {
            self.row(solved, verdict, is_wrong)
        };
        io::stdout().write_all((line + "\n").as_bytes())
    }

    fn object(&self, Solved { record, report, .. }: &Solved) -> Value {
        let (position, best) = (record.history().position(), report.best());
        // A wipe-out is proved at any depth, and the other moves beside it may be estimates.
        let kind = report.lines.iter().map(|line| line.score.kind()).fold(ScoreKind::Proof, Ord::min);
        let mut object = json!({
            "cells": position.cells(),
            "turn": position.turn().to_string(),
            "move": best.first_move().to_string(),
            "score": best.score.to_json(),
            "kind": kind.to_string(),
        });
        if self.flags.all {
            object["moves"] = report
                .lines
                .iter()
                .map(|line| (line.first_move().to_string(), line.score.to_json()))
                .collect();
        }
        object
    }

    fn row(
        &self,
        Solved { place, record, report }: &Solved,
        verdict: Option<Verdict>,
        is_wrong: bool,
    ) -> String {
        let others = report.lines[1..].iter().map(|line| format!(" {}:{}", line.first_move(), line.score));
        format!(
            "{:5} {:7} {:4} {:>6} {:>8} {:14} {:8.3}{}{}",
            place.line.or(place.game).unwrap_or_default(),
            record.history().position().empty_squares().len(),
            report.best().first_move(),
            report.best().score,
            verdict.map_or("-".into(), |verdict| format!("{:+}", verdict.expected)),
            report.nodes,
            report.elapsed.as_secs_f64(),
            if is_wrong { "  WRONG" } else { "" },
            others.collect::<String>(),
        )
    }

    /// Prints the closing lines, and says whether every position was read and none was wrong.
    pub(super) fn finish(self) -> io::Result<bool> {
        let Totals { solved, unreadable, nodes, elapsed, checked, wrong, best_moves, error } = self.totals;
        let (seconds, mut out) = (elapsed.as_secs_f64(), io::stdout());
        if !self.flags.json {
            let speed = nodes as f64 / seconds.max(1e-9) / 1e6;
            writeln!(out, "{solved} positions, {nodes} nodes, {seconds:.3} s, {speed:.1} million nodes/s")?;
            if self.flags.depth.is_none() {
                writeln!(
                    out,
                    "{} right, {wrong} wrong, {} without an answer",
                    checked - wrong,
                    solved - checked
                )?;
            } else if checked > 0 {
                let (error, percent) = (error / checked as f64, 100.0 * best_moves as f64 / checked as f64);
                writeln!(out, "mean error {error:.2} discs, best move {percent:.1}%")?;
            }
        }
        Ok(wrong + unreadable == 0)
    }
}
