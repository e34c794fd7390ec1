//! The lines that wait their turn, and what each does to the search in progress.
//!
//! A `stop` stays in the queue until its turn comes, so it ends every search ahead of it and can
//! reach none behind it. There are no threads here: a link adds whatever locking it needs.

use std::collections::VecDeque;

use super::dialect::Dialect;
use super::input::{Input, LONGEST_LINE};
use super::link::Event;
use crate::game::Game;
use crate::limits::Cancel;

/// What a line does to a search that was sent before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Nothing: a blank line, a comment, or a probe that has had its answer.
    Silent,
    /// It waits, or ends an open-ended search.
    Command,
    /// It waits, or is answered at once during an open-ended search.
    Probe,
    /// It is answered at once during any search.
    UrgentProbe,
    /// It ends any search.
    Stop,
}

const PROBE_ANSWER: &str = "readyok";

/// These stand for the inputs that have no text. Neither byte occurs in UTF-8.
const TOO_LONG: u8 = 0xfe;
const END: u8 = 0xff;

struct Job {
    cancel: Cancel,
    open_ended: bool,
    interrupted: bool,
}

/// Inputs in the order sent. They are packed, so that a flood of short lines costs only its bytes.
pub(crate) struct Queue {
    dialect: Option<Dialect>,
    starting_game: Game,
    /// Each input followed by a line feed.
    bytes: VecDeque<u8>,
    roles: VecDeque<Role>,
    /// How many inputs at the front were reported ahead of their turn, and their size.
    taken: usize,
    taken_bytes: usize,
    /// How many inputs at the front are known not to break into a bounded search.
    patient: usize,
    job: Option<Job>,
    abandoned: bool,
}

impl Queue {
    pub(super) fn new(dialect: Option<Dialect>, starting_game: Game) -> Self {
        Self {
            dialect,
            starting_game,
            bytes: VecDeque::new(),
            roles: VecDeque::new(),
            taken: 0,
            taken_bytes: 0,
            patient: 0,
            job: None,
            abandoned: false,
        }
    }

    /// Makes room for `size` bytes and one more line, which growing by doubling would overshoot.
    pub(super) fn reserve(&mut self, size: usize) {
        self.bytes.reserve_exact(size + LONGEST_LINE + 1);
    }

    /// The bytes that are waiting.
    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The dialect that `line` would be in, if it came next.
    pub(super) fn dialect_of(&self, line: &str) -> Option<Dialect> {
        self.dialect.or_else(|| Dialect::picked_by(line, self.starting_game))
    }

    /// Adds an input, which may break into the job in progress.
    pub(crate) fn push(&mut self, input: &Input, report: &mut dyn FnMut(Event)) {
        let (role, bytes) = match input {
            Input::Line(line) => {
                self.dialect = self.dialect_of(line);
                (self.dialect.unwrap_or(Dialect::Native).role(line), line.as_bytes())
            }
            Input::TooLong => (Role::Command, &[TOO_LONG][..]),
            Input::End => (Role::Command, &[END][..]),
        };
        self.roles.push_back(role);
        self.bytes.extend(bytes.iter().chain(b"\n"));
        self.attend_job(report);
    }

    /// The next input that needs running, if one has arrived.
    pub(crate) fn pop(&mut self, report: &mut dyn FnMut(Event)) -> Option<Input> {
        if self.abandoned {
            return Some(Input::End);
        }
        while *self.roles.front()? == Role::Silent {
            self.remove_front(report);
        }
        Some(self.remove_front(report))
    }

    /// Starts a job, and lets the inputs that are already waiting break into it.
    pub(crate) fn begin_job(&mut self, open_ended: bool, report: &mut dyn FnMut(Event)) -> Cancel {
        let cancel = Cancel::new();
        self.job = Some(Job { cancel: cancel.clone(), open_ended, interrupted: false });
        self.attend_job(report);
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

    /// Cancels the job and gives up on every waiting input, as nobody is listening any more.
    pub(crate) fn abandon(&mut self) {
        self.abandoned = true;
        self.interrupt();
    }

    fn attend_job(&mut self, report: &mut dyn FnMut(Event)) {
        match &self.job {
            _ if self.abandoned => self.interrupt(),
            Some(Job { interrupted: true, .. }) | None => {}
            Some(Job { open_ended: true, .. }) => self.attend_open_ended_job(report),
            Some(Job { open_ended: false, .. }) => self.attend_bounded_job(report),
        }
    }

    fn attend_open_ended_job(&mut self, report: &mut dyn FnMut(Event)) {
        while let Some(&role) = self.roles.front() {
            if matches!(role, Role::Command | Role::Stop) {
                self.take_first(1, report);
                return self.interrupt();
            }
            self.remove_front(report);
            if role != Role::Silent {
                report(Event::Said(PROBE_ANSWER));
            }
        }
    }

    fn attend_bounded_job(&mut self, report: &mut dyn FnMut(Event)) {
        while let Some(&role) = self.roles.get(self.patient) {
            if role == Role::Stop {
                self.take_first(self.patient + 1, report);
                return self.interrupt();
            }
            if role == Role::UrgentProbe {
                self.take_first(self.patient + 1, report);
                self.roles[self.patient] = Role::Silent;
                report(Event::Said(PROBE_ANSWER));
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
    fn take_first(&mut self, count: usize, report: &mut dyn FnMut(Event)) {
        while self.taken < count {
            let (input, size) = self.unpack(self.taken_bytes);
            report(Event::Took(&input));
            self.taken += 1;
            self.taken_bytes += size;
        }
    }

    fn remove_front(&mut self, report: &mut dyn FnMut(Event)) -> Input {
        let (input, size) = self.unpack(0);
        if self.taken > 0 {
            self.taken -= 1;
            self.taken_bytes -= size;
        } else if input != Input::End {
            // The end of input is worth reporting only when it breaks into a search.
            report(Event::Took(&input));
        }
        self.roles.pop_front();
        self.bytes.drain(..size);
        self.patient = self.patient.saturating_sub(1);
        input
    }

    /// The input that starts at `offset`, and the bytes that it takes up.
    fn unpack(&self, offset: usize) -> (Input, usize) {
        let packed: Vec<u8> = self.bytes.range(offset..).copied().take_while(|&byte| byte != b'\n').collect();
        let input = match packed[..] {
            [TOO_LONG] => Input::TooLong,
            [END] => Input::End,
            _ => Input::Line(String::from_utf8_lossy(&packed).into_owned()),
        };
        (input, packed.len() + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs every `go` of the script as a job, and lists what the client would be told.
    fn trace(dialect: Dialect, script: &[&str]) -> Vec<&'static str> {
        let mut queue = Queue::new(Some(dialect), Game::Othello);
        for line in script {
            queue.push(&Input::line(line), &mut |_| {});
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
