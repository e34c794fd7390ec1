//! Runs a transcript against the engine, under a timer, and says how the two differ.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use similar::TextDiff;

use super::file::{Failure, Round, Transcript};
use super::files::Files;
use super::listener::{Comparison, Playback};
use super::rewrite::rewrite;
use super::script::{Activity, Script};
use crate::protocol::driver::Server;

/// The result of a marked search is not compared, so it is stopped after this long.
const TIME_FOR_UNREPEATABLE: Duration = Duration::from_secs(1);
/// That of a main thread, on which the engine otherwise runs.
const STACK_BYTES: usize = 8 << 20;

/// How the engine departed from a transcript.
#[derive(Debug)]
pub(super) struct Difference {
    /// The first line of the transcript that is wrong.
    pub(super) line: usize,
    original: String,
    /// The transcript as it would have to be to pass.
    pub(super) updated: String,
}

impl Difference {
    /// A unified diff from what was expected to what was heard.
    pub(super) fn diff(&self) -> String {
        TextDiff::from_lines(&self.original, &self.updated)
            .unified_diff()
            .header("expected", "actual")
            .to_string()
    }
}

/// Replays `transcript` on `server`, which has `timeout` for each command. `None` is a pass.
pub(super) fn replay(
    transcript: Transcript,
    mut server: Server,
    files: Files,
    comparison: Comparison,
    timeout: Duration,
) -> Result<Option<Difference>, Failure> {
    server.engine.flags.is_replay = true;
    let (timer, activities) = mpsc::channel();
    // The thread is not scoped, because an engine that hangs has to be left behind.
    let engine = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mut script = Script::new(&transcript.rounds, server.queue(), files, comparison, timer);
        // A refusal under `--strict` ends the engine, and the transcript says whether it should.
        let _ = server.serve(&mut script);
        Ok(difference(&transcript.rounds, &script.finish()?))
    });
    let engine = engine.map_err(|cause| Failure::new(None, cause))?;
    let last_line = keep_time(&activities, timeout)?;
    engine.join().unwrap_or_else(|_| Err(Failure::new(last_line, "the engine crashed")))
}

/// Waits for the engine to finish, and returns the line of its last command.
fn keep_time(activities: &Receiver<Activity>, timeout: Duration) -> Result<Option<usize>, Failure> {
    let (mut line, mut job, mut is_hurried) = (None, None, false);
    loop {
        match activities.recv_timeout(if is_hurried { TIME_FOR_UNREPEATABLE } else { timeout }) {
            Ok(Activity::Command { line: next }) => (line, job, is_hurried) = (Some(next), None, false),
            Ok(Activity::Job { cancel, is_unrepeatable }) => {
                (job, is_hurried) = (Some(cancel), is_unrepeatable)
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(line),
            Err(RecvTimeoutError::Timeout) => {
                if let Some(job) = &job {
                    job.cancel();
                }
                if !std::mem::take(&mut is_hurried) {
                    return Err(Failure::no_answer(line, timeout));
                }
            }
        }
    }
}

pub(super) fn difference(rounds: &[Round], playbacks: &[Playback]) -> Option<Difference> {
    let line = playbacks.iter().find_map(|playback| playback.first_difference)?;
    let as_written = |round: &Round| round.iter().map(|entry| entry.text.clone()).collect::<Vec<_>>();
    let updated =
        rounds.iter().zip(playbacks).flat_map(|(round, playback)| match playback.first_difference {
            Some(_) => rewrite(round, &playback.heard),
            None => as_written(round),
        });
    let original = rounds.iter().flat_map(as_written).map(|line| line + "\n").collect();
    Some(Difference { line, original, updated: updated.map(|line| line + "\n").collect() })
}
