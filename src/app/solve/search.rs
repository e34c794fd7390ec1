//! The search of one position.

use indicatif::{HumanCount, ProgressBar};

use crate::player::Player;
use crate::protocol::fault::{Code, Fault};
use crate::record::{Place, Problem, Record};
use crate::search::{Limits, Report};
use crate::support::Cancel;

/// What to find out about each position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Task {
    /// With none, it solves.
    pub(crate) depth: Option<u8>,
    /// Only a win, a draw or a loss.
    pub(crate) wld: bool,
    /// The score of every move.
    pub(crate) all: bool,
}

pub(super) struct Solved {
    pub(super) place: Place,
    pub(super) record: Record,
    pub(super) report: Report,
}

/// What came of one reading.
pub(super) enum Outcome {
    Solved(Box<Solved>),
    Warning(Problem),
    Failure(Fault),
}

pub(super) fn search(
    player: &mut Player,
    place: Place,
    record: Record,
    task: Task,
    shows_progress: bool,
) -> Outcome {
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
    let limits = Limits::depth(task.depth.unwrap_or(u8::MAX));
    let searched = match (task.wld, task.all) {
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
