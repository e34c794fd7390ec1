//! What `banmen solve` prints: a table with totals, or a line of JSON for each position.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::search::{Outcome, Solved, Task};
use crate::app::os::tell;
use crate::app::reports::Column::{self, Left, Right};
use crate::app::reports::{json_discs, text_row};
use crate::game::Move;
use crate::protocol::fault::Fault;
use crate::search::{Line, ScoreKind};
use crate::support::text::joined;

/// How the answers are printed. Errors and warnings go to standard error, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Table,
    Json,
    JsonWithErrors,
}

const HEADER: [&str; 7] = ["line", "empties", "move", "score", "expected", "nodes", "seconds"];
/// The last one, for remarks, has no heading.
const COLUMNS: [Column; 8] = [Right(5), Right(7), Left(4), Right(6), Right(8), Right(13), Right(8), Left(0)];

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

pub(super) struct Output {
    task: Task,
    layout: Layout,
    totals: Totals,
}

impl Output {
    pub(super) fn start(task: Task, layout: Layout) -> io::Result<Self> {
        if layout == Layout::Table {
            write!(io::stdout(), "{}", text_row(&COLUMNS, &HEADER))?;
        }
        Ok(Self { task, layout, totals: Totals::default() })
    }

    pub(super) fn add(&mut self, outcome: Outcome) -> io::Result<()> {
        match outcome {
            Outcome::Solved(solved) => return self.add_solved(&solved),
            Outcome::Warning(problem) if self.layout == Layout::JsonWithErrors => {
                writeln!(io::stdout(), "{}", json!({ "warning": problem.to_string() }))?;
            }
            Outcome::Warning(problem) => tell(format_args!("warning: {problem}")),
            Outcome::Failure(Fault { code, text }) => {
                self.totals.unreadable += 1;
                if self.layout == Layout::JsonWithErrors {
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
        let verdict = Verdict::new(record.answers(), report.best(), self.task.wld);
        let is_wrong = self.task.is_exact() && verdict.as_ref().is_some_and(|verdict| !verdict.is_right());
        totals.solved += 1;
        totals.nodes += report.nodes;
        totals.elapsed += report.elapsed;
        totals.wrong += u64::from(is_wrong);
        if let Some(verdict) = &verdict {
            totals.checked += 1;
            totals.error += verdict.error;
            totals.best_moves += u64::from(verdict.is_best_move);
        }
        if self.layout == Layout::Table {
            return io::stdout().write_all(row(solved, verdict, is_wrong).as_bytes());
        } else if is_wrong {
            tell(place.problem("the file's answer is not the one found"));
        }
        io::stdout().write_all(format!("{}\n", self.object(solved)).as_bytes())
    }

    fn object(&self, Solved { place, record, report }: &Solved) -> Value {
        let (position, best) = (record.history().position(), report.best());
        // A wipe-out is proved at any depth, and the other moves beside it may be estimates.
        let kind = report.lines.iter().map(|line| line.score.kind()).fold(ScoreKind::Proof, Ord::min);
        let mut object = json!({
            "cells": position.cells(),
            "turn": position.turn().to_string(),
            "move": best.moves.first().map(Move::to_string),
            "score": json_discs(best.score.hundredths()),
            "kind": kind.to_string(),
        });
        if self.layout == Layout::JsonWithErrors {
            object["line"] = json!(place.line);
            object["legal"] = json!(joined(position.legal_moves(), " "));
        }
        if self.task.all {
            object["moves"] = report
                .lines
                .iter()
                .filter_map(|line| {
                    Some((line.moves.first()?.to_string(), json_discs(line.score.hundredths())))
                })
                .collect();
        }
        object
    }

    /// Prints the closing lines, and says whether every position was read and none was wrong.
    pub(super) fn finish(self) -> io::Result<bool> {
        let Totals { solved, unreadable, nodes, elapsed, checked, wrong, best_moves, error } = self.totals;
        let (seconds, mut out) = (elapsed.as_secs_f64(), io::stdout());
        if self.layout == Layout::Table {
            let speed = nodes as f64 / seconds.max(1e-9) / 1e6;
            writeln!(out, "{solved} positions, {nodes} nodes, {seconds:.3} s, {speed:.1} million nodes/s")?;
            if self.task.is_exact() {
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

fn row(Solved { place, record, report }: &Solved, verdict: Option<Verdict>, is_wrong: bool) -> String {
    let others = report.lines[1..].iter().map(|line| format!("{}:{}", line.first_move(), line.score));
    let remarks: Vec<String> = is_wrong.then(|| "WRONG".into()).into_iter().chain(others).collect();
    let cells = [
        place.line.or(place.game).unwrap_or_default().to_string(),
        record.history().position().empty_squares().len().to_string(),
        report.best().moves.first().map_or("-".into(), Move::to_string),
        report.best().score.to_string(),
        verdict.map_or("-".into(), |verdict| format!("{:+}", verdict.expected)),
        report.nodes.to_string(),
        format!("{:.3}", report.elapsed.as_secs_f64()),
        remarks.join(" "),
    ];
    text_row(&COLUMNS, &cells)
}
