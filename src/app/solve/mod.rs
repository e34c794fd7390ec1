//! `banmen solve`: scores a stream of positions, and checks them against any answers that come with them.

mod exam;
mod output;
mod search;

use std::{io, process, thread};

pub(crate) use exam::Exam;
pub(crate) use output::Layout;
use output::Output;
use search::Outcome;
pub(crate) use search::Task;

use crate::app::jobs::map_in_order;
use crate::app::os::wait_for_hangup;
use crate::player::{Player, SettingError};
use crate::protocol::fault::Code;
use crate::record::{Games, Reading};

/// Prints an answer for each reading, and says whether all could be read and none was wrong.
pub(crate) fn solve(
    readings: Games<'_>,
    players: Vec<Player>,
    task: Task,
    layout: Layout,
) -> io::Result<bool> {
    let shows_progress = players.len() == 1 && layout == Layout::Table;
    let mut output = Output::start(task, layout)?;
    // A position may take hours, so a failed write would come too late.
    thread::Builder::new().spawn(|| {
        if wait_for_hangup() {
            process::exit(0);
        }
    })?;
    let work = |player: &mut Player, reading| match reading {
        Reading::Game(place, record) => search::search(player, place, record, task, shows_progress),
        Reading::Warning(problem) => Outcome::Warning(problem),
        Reading::Error(problem) | Reading::Broken(problem) => {
            Outcome::Failure(Code::BadRecord.fault(problem))
        }
    };
    map_in_order(readings, players, work, |outcome| output.add(outcome))?;
    output.finish()
}

/// Prints the error object of a run that cannot begin.
pub(crate) fn refuse_in_json(error: SettingError) -> io::Result<()> {
    Output::start(Task::default(), Layout::JsonWithErrors)?.add(Outcome::Failure(error.into()))
}
