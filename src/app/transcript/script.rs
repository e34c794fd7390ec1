//! A transcript acting as the engine's client.
//!
//! It sends a round when the engine is idle, or in the middle of a search once it has heard all
//! that the round before expects. It never sleeps, so a replay does not depend on timing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::file::{Entry, Failure, Meaning, Round};
use super::files::Files;
use super::pattern::{is_other_choice, is_progress, keeps_promise, matches};
use super::promise::{Part, chosen_move, facts, part};
use crate::player::Strategy;
use crate::protocol::Link;
use crate::protocol::driver::{Client, Event, Input, Queue};
use crate::support::Cancel;

/// How closely the engine must follow the transcript.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    /// Word for word, and not only in what the protocol promises.
    pub(super) is_exact: bool,
    /// Go on with `expert`'s recorded moves, to find out whether anything else differs.
    pub(super) excuses_expert: bool,
}

/// What the engine did.
#[derive(Debug)]
pub(super) enum Heard {
    /// It took the input on this line of the transcript, or the end of input that follows them all.
    Took(Option<usize>),
    Unrepeatable,
    Reply {
        line: String,
        repeatable: bool,
    },
}

/// Tells whoever times the replay what the engine is doing.
pub(super) enum Activity {
    Command { line: usize },
    Job { cancel: Cancel, is_unrepeatable: bool },
}

/// One round as it really went.
#[derive(Debug, Default)]
pub(super) struct Playback {
    pub(super) heard: Vec<Heard>,
    /// The line of the transcript at which the engine first departed from it.
    pub(super) first_difference: Option<usize>,
}

/// Follows the engine's replies through the transcript.
struct Listener<'a> {
    comparison: Comparison,
    /// The lines of the inputs that the engine has yet to take.
    untaken: std::vec::IntoIter<usize>,
    last_taken: usize,
    last_command: String,
    /// What the current round has still to hear.
    awaited: &'a [Entry],
    last_line: usize,
    last_search_is_repeatable: bool,
    /// The reply being heard is from a search whose choice may differ.
    is_excused: bool,
    /// The reply being heard is to a command that names this file, which is nowhere.
    missing_file: Option<PathBuf>,
    /// Why the rest of the replay shows nothing.
    failure: Option<Failure>,
    current: Playback,
}

impl<'a> Listener<'a> {
    fn next_expected(&self) -> Option<(usize, &'a str)> {
        self.awaited.iter().enumerate().find_map(|(index, entry)| Some((index, entry.pattern()?)))
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Took(input) => {
                self.last_command = if let Input::Line(line) = input { line.clone() } else { String::new() };
                self.is_excused = false;
                let line = self.untaken.next();
                self.last_taken = line.unwrap_or(self.last_taken);
                self.current.heard.push(Heard::Took(line));
            }
            Event::Searched { repeatable } => {
                self.last_search_is_repeatable = repeatable;
                self.current.heard.extend((!repeatable).then_some(Heard::Unrepeatable));
            }
            Event::Said(text) => {
                text.lines().filter(|line| !line.is_empty()).for_each(|line| self.compare(line))
            }
        }
    }

    fn compare(&mut self, line: &str) {
        let is_lenient = !self.comparison.is_exact;
        while let Some((index, pattern)) = self.next_expected()
            && is_lenient
            && facts(&self.last_command, pattern).is_empty()
            && !matches(pattern, line)
        {
            self.awaited = &self.awaited[index + 1..];
        }
        let expected = self.next_expected();
        let is_match = expected.is_some_and(|(_, pattern)| {
            matches(pattern, line)
                || (is_lenient && keeps_promise(&self.last_command, pattern, line))
                || (self.is_excused && is_other_choice(pattern, line))
        });
        let is_optional = is_progress(line) || (is_lenient && part(line) == Part::Data);
        if !is_match && !is_optional {
            self.note_difference();
        }
        if let Some(file) = self.missing_file.take().filter(|_| !is_match) {
            let cause = format_args!("cannot find {}, here or beside the transcript", file.display());
            self.failure.get_or_insert(Failure::new(self.last_taken, cause));
        }
        if let Some((index, _)) = expected.filter(|_| is_match || !is_optional) {
            self.awaited = &self.awaited[index + 1..];
        }
        self.current
            .heard
            .push(Heard::Reply { line: line.to_owned(), repeatable: self.last_search_is_repeatable });
    }

    fn note_difference(&mut self) {
        let line =
            self.next_expected().map_or(self.last_line.max(self.last_taken), |(at, _)| self.awaited[at].line);
        self.current.first_difference.get_or_insert(line);
    }

    fn end_round(&mut self) -> Playback {
        if self.next_expected().is_some() {
            self.note_difference();
        }
        std::mem::take(&mut self.current)
    }

    fn start_round(&mut self, round: &'a [Entry]) {
        let first = round
            .iter()
            .position(|entry| matches!(entry.meaning, Meaning::Expect(_) | Meaning::Unrepeatable));
        self.awaited = &round[first.unwrap_or(round.len())..];
        self.last_line = round.iter().rfind(|entry| entry.pattern().is_some()).map_or(0, |entry| entry.line);
    }

    /// The entries after the mark, if the transcript marks the reply that comes next.
    fn marked_reply(&self) -> Option<&'a [Entry]> {
        let is_reply = |entry: &Entry| entry.pattern().is_some_and(|pattern| !is_progress(pattern));
        let mut before_reply = self.awaited.iter().take_while(|entry| !is_reply(entry));
        before_reply
            .position(|entry| entry.meaning == Meaning::Unrepeatable)
            .map(|at| &self.awaited[at + 1..])
    }
}

pub(super) struct Script<'a> {
    unsent: &'a [Round],
    queue: Queue,
    files: Files,
    listener: Listener<'a>,
    playbacks: Vec<Playback>,
    timer: Sender<Activity>,
    is_in_job: bool,
    has_ended_input: bool,
}

impl<'a> Script<'a> {
    pub(super) fn new(
        rounds: &'a [Round],
        queue: Queue,
        files: Files,
        comparison: Comparison,
        timer: Sender<Activity>,
    ) -> Self {
        let sends = rounds.iter().flatten().filter(|entry| entry.input().is_some());
        let listener = Listener {
            comparison,
            untaken: sends.map(|entry| entry.line).collect::<Vec<_>>().into_iter(),
            last_taken: 0,
            last_command: String::new(),
            awaited: &[],
            last_line: 0,
            last_search_is_repeatable: true,
            is_excused: false,
            missing_file: None,
            failure: None,
            current: Playback::default(),
        };
        Self {
            unsent: rounds,
            queue,
            files,
            listener,
            playbacks: Vec::new(),
            timer,
            is_in_job: false,
            has_ended_input: false,
        }
    }

    /// How each round went, unless the engine could not get through them all.
    pub(super) fn finish(mut self) -> Result<Vec<Playback>, Failure> {
        if let Some(failure) = self.listener.failure {
            return Err(failure);
        }
        if let Some(line) = self.listener.untaken.next() {
            return Err(Failure::new(line, "no answer: the engine had exited before this line"));
        }
        self.playbacks.push(self.listener.end_round());
        // The first playback is of the silence before anything was sent.
        Ok(self.playbacks.split_off(1))
    }

    fn send_next_round(&mut self) {
        let Some((round, later)) = self.unsent.split_first() else {
            self.has_ended_input = true;
            return self.queue.push(Input::End, &mut |event| self.listener.hear(event));
        };
        self.unsent = later;
        self.playbacks.push(self.listener.end_round());
        self.listener.start_round(round);
        for input in round.iter().filter_map(Entry::input) {
            self.queue.push(input.clone(), &mut |event| self.listener.hear(event));
        }
    }

    /// Sends what a client would send during a search, and gives up on one that can never answer.
    fn attend_job(&mut self) {
        while self.listener.next_expected().is_none() && !self.has_ended_input {
            // After a difference the count of lines heard says nothing of how far the round has got.
            if self.listener.current.first_difference.is_some() && !self.queue.awaits_interruption() {
                break;
            }
            self.send_next_round();
        }
        let awaits_progress = self.listener.next_expected().is_some_and(|(_, pattern)| is_progress(pattern));
        if !awaits_progress {
            self.give_up_if_waiting();
        }
    }

    fn give_up_if_waiting(&mut self) {
        if self.queue.awaits_interruption() {
            let cause = "no answer: this search waits for a `stop`, which is not sent";
            self.listener.failure.get_or_insert(Failure::new(self.listener.last_taken, cause));
            self.queue.abandon();
        }
    }

    fn announce(&mut self, activity: Activity) {
        if self.timer.send(activity).is_err() {
            self.queue.abandon();
        }
    }
}

impl Client for Script<'_> {
    fn receive(&mut self) -> Input {
        loop {
            if let Some(input) = self.queue.pop(&mut |event| self.listener.hear(event)) {
                self.announce(Activity::Command { line: self.listener.last_taken });
                return input;
            }
            self.send_next_round();
        }
    }
}

impl Link for Script<'_> {
    fn send(&mut self, text: &str) {
        self.listener.hear(Event::Said(&self.files.as_named(text)));
        if self.is_in_job {
            self.attend_job();
        }
    }

    fn begin_job(&mut self, open_ended: bool) -> Cancel {
        let cancel = self.queue.begin_job(open_ended, &mut |event| self.listener.hear(event));
        self.is_in_job = true;
        self.attend_job();
        let is_unrepeatable = self.listener.marked_reply().is_some();
        self.announce(Activity::Job { cancel: cancel.clone(), is_unrepeatable });
        cancel
    }

    fn end_job(&mut self) -> bool {
        self.is_in_job = false;
        self.give_up_if_waiting();
        self.queue.end_job()
    }

    fn locate(&mut self, file: &Path) -> PathBuf {
        let found = self.files.find(file);
        found.unwrap_or_else(|| self.listener.missing_file.insert(file.into()).clone())
    }

    fn settle(&mut self, strategy: Strategy, repeatable: bool) -> Option<String> {
        let marked = self.listener.marked_reply();
        self.listener.hear(Event::Searched { repeatable: repeatable && marked.is_none() });
        self.listener.is_excused = self.listener.comparison.excuses_expert && strategy == Strategy::Expert;
        let reply = marked.or(self.listener.is_excused.then_some(self.listener.awaited));
        reply?.iter().filter_map(Entry::pattern).find_map(chosen_move).map(str::to_owned)
    }
}
