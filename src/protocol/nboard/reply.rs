//! The lines that NBoard reads. It opens a dialog for a malformed one, so their shapes are exact.

use std::time::Duration;

use crate::game::Move;
use crate::search::{Line, Report, Score, ScoreKind};
use crate::support::text::joined;

fn name(played: Move) -> String {
    played.square().map_or("PA".to_owned(), |square| square.to_string().to_uppercase())
}

/// A `search` or a `book` line for each ranked move.
pub(super) fn hints(report: &Report) -> String {
    let source = if report.is_from_book { "book" } else { "search" };
    let hint = |Line { score, moves }: &Line| {
        let depth = match score.kind() {
            ScoreKind::Estimate => report.depth.to_string(),
            ScoreKind::Likely { confidence } => format!("{}@{confidence}%", report.depth),
            ScoreKind::Proof => "100%".to_owned(),
        };
        format!("{source} {} {:.2} 0 {depth}", joined(moves.iter().copied().map(name), ""), score.discs())
    };
    joined(report.lines.iter().map(hint), "\n")
}

/// The hints, and then the work done.
pub(super) fn thinking(report: &Report) -> String {
    format!("{}\nnodestats {} {:.3}", hints(report), report.nodes, report.elapsed.as_secs_f64())
}

/// The value of the position after `plies` turns. NBoard's graph is drawn from Black's side.
pub(super) fn analysis(plies: usize, for_black: Score) -> String {
    format!("analysis {plies} {:.2}", for_black.discs())
}

pub(super) fn decision(best: Move, score: Option<Score>, time: Duration) -> String {
    let score = score.map(|score| format!("{:.2}", score.discs())).unwrap_or_default();
    format!("=== {}/{score}/{:.3}", name(best), time.as_secs_f64())
}
