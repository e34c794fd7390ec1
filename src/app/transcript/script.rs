//! A transcript acting as the engine's client.
//!
//! It sends a round when the engine is idle, or in the middle of a search once it has heard all
//! that the round before expects. It never sleeps, so a replay does not depend on timing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::file::{Entry, Failure, Round};
use super::files::Files;
use super::listener::{Comparison, Listener, Playback};
use super::pattern::is_progress;
use super::promise::chosen_move;
use crate::player::Strategy;
use crate::protocol::Link;
use crate::protocol::driver::{Client, Event, Input, Queue};
use crate::support::Cancel;

/// Tells whoever times the replay what the engine is doing.
pub(super) enum Activity {
    Command { line: usize },
    Job { cancel: Cancel, is_unrepeatable: bool },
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
        Self {
            unsent: rounds,
            queue,
            files,
            listener: Listener::new(rounds, comparison),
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
