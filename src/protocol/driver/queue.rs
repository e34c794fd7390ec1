//! The lines that wait their turn, and what each does to the search in progress.
//!
//! A `stop` stays in the queue until its turn comes, so it ends every search ahead of it and can
//! reach none behind it. There are no threads here: a link adds whatever locking it needs.

use std::collections::VecDeque;

use super::client::Event;
use super::input::Input;
use crate::game::Game;
use crate::protocol::{Dialect, Role};
use crate::support::Cancel;

#[derive(Debug)]
struct Job {
    cancel: Cancel,
    open_ended: bool,
    interrupted: bool,
}

/// Inputs in the order sent.
#[derive(Debug)]
pub(crate) struct Queue {
    dialect: Option<Dialect>,
    starting_game: Game,
    waiting: VecDeque<(Input, Role)>,
    /// The bytes that the waiting inputs came as.
    bytes: usize,
    /// How many inputs at the front were reported ahead of their turn.
    taken: usize,
    /// How many inputs at the front are known not to break into a bounded search.
    patient: usize,
    job: Option<Job>,
    abandoned: bool,
}

impl Queue {
    pub(super) fn new(dialect: Option<Dialect>, starting_game: Game) -> Self {
        let waiting = VecDeque::new();
        Self { dialect, starting_game, waiting, bytes: 0, taken: 0, patient: 0, job: None, abandoned: false }
    }

    /// The dialect that `line` would be in, if it came next.
    pub(crate) fn dialect_of(&self, line: &str) -> Option<Dialect> {
        self.dialect.or_else(|| Dialect::picked_by(line, self.starting_game))
    }

    /// Adds an input, which may break into the job in progress.
    pub(crate) fn push(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        let mut role = Role::Command;
        if let Input::Line(line) = &input {
            self.dialect = self.dialect_of(line);
            role = self.dialect.unwrap_or(Dialect::Native).role(line);
        }
        self.bytes += input.size();
        self.waiting.push_back((input, role));
        self.attend_job(emit);
    }

    /// The next input that needs running, if one has arrived.
    pub(crate) fn pop(&mut self, emit: &mut dyn FnMut(Event)) -> Option<Input> {
        if self.abandoned {
            return Some(Input::End);
        }
        while self.waiting.front()?.1 == Role::Silent {
            self.remove_front(emit);
        }
        Some(self.remove_front(emit))
    }

    /// Starts a job, and lets the inputs that are already waiting break into it.
    pub(crate) fn begin_job(&mut self, open_ended: bool, emit: &mut dyn FnMut(Event)) -> Cancel {
        let cancel = Cancel::new();
        self.job = Some(Job { cancel: cancel.clone(), open_ended, interrupted: false });
        self.attend_job(emit);
        cancel
    }

    /// Whether a job is in progress that only the client can end.
    pub(crate) fn awaits_interruption(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.open_ended && !job.interrupted)
    }

    /// Ends the job, and says whether it was interrupted.
    pub(crate) fn end_job(&mut self) -> bool {
        self.job.take().is_some_and(|job| job.interrupted)
    }

    fn attend_job(&mut self, emit: &mut dyn FnMut(Event)) {
        match &self.job {
            _ if self.abandoned => self.interrupt(),
            Some(Job { interrupted: true, .. }) | None => {}
            Some(Job { open_ended: true, .. }) => self.attend_open_ended_job(emit),
            Some(Job { open_ended: false, .. }) => self.attend_bounded_job(emit),
        }
    }

    fn attend_open_ended_job(&mut self, emit: &mut dyn FnMut(Event)) {
        while let Some(&(_, role)) = self.waiting.front() {
            if matches!(role, Role::Command | Role::Stop) {
                self.take_first(1, emit);
                return self.interrupt();
            }
            self.remove_front(emit);
            if let Role::Probe(answer) | Role::UrgentProbe(answer) = role {
                emit(Event::Said(answer));
            }
        }
    }

    fn attend_bounded_job(&mut self, emit: &mut dyn FnMut(Event)) {
        while let Some(&(_, role)) = self.waiting.get(self.patient) {
            if role == Role::Stop {
                self.take_first(self.patient + 1, emit);
                return self.interrupt();
            }
            if let Role::UrgentProbe(answer) = role {
                self.take_first(self.patient + 1, emit);
                self.waiting[self.patient].1 = Role::Silent;
                emit(Event::Said(answer));
            }
            self.patient += 1;
        }
    }

    fn interrupt(&mut self) {
        if let Some(job) = &mut self.job {
            job.interrupted = true;
            job.cancel.cancel();
        }
    }

    /// Reports the first `count` inputs, but for those that were reported before.
    fn take_first(&mut self, count: usize, emit: &mut dyn FnMut(Event)) {
        while self.taken < count {
            emit(Event::Took(&self.waiting[self.taken].0));
            self.taken += 1;
        }
    }

    fn remove_front(&mut self, emit: &mut dyn FnMut(Event)) -> Input {
        let (input, _) = self.waiting.pop_front().expect("an input is waiting");
        // The end of input is worth reporting only when it breaks into a search.
        if self.taken == 0 && input != Input::End {
            emit(Event::Took(&input));
        }
        self.bytes -= input.size();
        (self.taken, self.patient) = (self.taken.saturating_sub(1), self.patient.saturating_sub(1));
        input
    }
}

/// For a client that reads ahead by itself, and that can go away. A [`Host`](super::Host) does neither.
#[cfg(feature = "cli")]
impl Queue {
    /// Whether no more than these many bytes and lines are waiting.
    pub(crate) fn is_within(&self, bytes: usize, lines: usize) -> bool {
        self.bytes <= bytes && self.waiting.len() <= lines
    }

    /// Cancels the job and gives up on every waiting input, as nobody is listening any more.
    pub(crate) fn abandon(&mut self) {
        self.abandoned = true;
        self.interrupt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs every `go` of the script as a job, and lists what the client would be told.
    fn trace(dialect: Dialect, script: &[&str]) -> Vec<&'static str> {
        let mut queue = Queue::new(Some(dialect), Game::Othello);
        for line in script {
            queue.push(Input::line(line), &mut |_| {});
        }
        let mut told = Vec::new();
        while let Some(Input::Line(line)) = queue.pop(&mut |_| {}) {
            if line.starts_with("go") {
                let cancel = queue.begin_job(line.ends_with("infinite"), &mut |event| {
                    told.extend(matches!(event, Event::Said(_)).then_some("ready at once"));
                });
                assert_eq!(queue.end_job(), cancel.is_cancelled());
                told.push(if cancel.is_cancelled() { "stopped" } else { "ran" });
            } else if line == "isready" {
                told.push("ready in turn");
            }
        }
        told
    }

    #[test]
    fn stop_ends_every_search_before_it_and_none_after() {
        let script = ["stop", "go", "board", "go", "stop", "go", "quit"];
        assert_eq!(trace(Dialect::Native, &script), ["stopped", "stopped", "ran"]);
    }

    #[test]
    fn native_isready_jumps_only_an_infinite_search() {
        let script = ["go", "isready", "go infinite", "", "isready", "# note", "board", "isready"];
        assert_eq!(
            trace(Dialect::Native, &script),
            ["ran", "ready in turn", "ready at once", "stopped", "ready in turn"]
        );
    }

    #[test]
    fn ugi_isready_jumps_any_search_that_has_not_been_stopped() {
        let script = ["go", "query p1turn", "isready", "stop", "isready"];
        assert_eq!(trace(Dialect::Ugi, &script), ["ready at once", "stopped", "ready in turn"]);
    }
}
