//! The search of one position.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::game::Ply;
use crate::player::Player;
use crate::protocol::fault::{Code, Fault};
use crate::record::{Place, Problem, Record};
use crate::search::{Limits, Line, Report, Score, ScoreKind};
use crate::support::Cancel;

/// What to find out about each position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Task {
    /// With none, it solves. Limits that are all open leave it to the player's level.
    pub(crate) limits: Option<Limits>,
    /// Only a win, a draw or a loss.
    pub(crate) wld: bool,
    /// The score of every move.
    pub(crate) all: bool,
}

impl Task {
    pub(super) fn is_exact(self) -> bool {
        self.limits.is_none()
    }

    pub(super) fn limits(self) -> Limits {
        self.limits.unwrap_or(Limits::depth(u8::MAX))
    }
}

pub(super) struct Solved {
    pub(super) place: Place,
    pub(super) record: Record,
    /// Of a finished game it has one line, with the final score and no move.
    pub(super) report: Report,
}

/// What came of one reading.
pub(super) enum Outcome {
    Solved(Box<Solved>),
    Warning(Problem),
    Failure(Fault),
}

/// Refuses a board with one bare move after it, which can be read in two ways.
pub(super) fn check_reading(place: &Place, record: &Record) -> Result<(), Fault> {
    match record.history().plies() {
        [Ply { played, .. }] if !record.has_usual_start() => {
            Err(Code::BadRecord.fault(place.problem(format_args!(
                "{played} could be the answer or a move to play first; write an answer as {played}:SCORE"
            ))))
        }
        _ => Ok(()),
    }
}

pub(super) fn search(
    player: &mut Player,
    place: Place,
    record: Record,
    task: Task,
    shows_progress: bool,
) -> Outcome {
    if let Err(fault) = check_reading(&place, &record) {
        return Outcome::Failure(fault);
    }
    let position = record.history().position();
    if let Some(score) = position.final_score(position.turn()) {
        let score = Score::whole(if task.wld { score.signum() } else { score }, ScoreKind::Proof);
        let report = Report::searched(vec![Line { score, moves: Vec::new() }], 0, 0, Duration::ZERO);
        return Outcome::Solved(Box::new(Solved { place, record, report }));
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
    let (limits, cancel) = (task.limits(), Cancel::new());
    let searched = match (task.wld, task.all) {
        (true, _) => player.solve_outcome(position, &limits, &cancel, progress),
        (_, true) => player.rank(position, usize::MAX, &limits, &cancel, progress),
        _ if limits.depth.is_none() => player.rank(position, 1, &limits, &cancel, progress),
        _ => player.solve(position, &limits, &cancel, progress),
    };
    status.iter().for_each(ProgressBar::finish_and_clear);
    match searched {
        Ok(report) => Outcome::Solved(Box::new(Solved { place, record, report })),
        Err(cause) => Outcome::Failure(Fault::from(cause.clone()).code.fault(place.problem(cause))),
    }
}
