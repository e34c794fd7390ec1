//! Compares an engine's replies with a transcript, as they come.

use std::path::PathBuf;

use super::file::{Entry, Failure, Meaning, Round};
use super::pattern::{is_other_choice, is_progress, keeps_promise, matches};
use super::promise::{Part, facts, part};
use crate::protocol::driver::{Event, Input};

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

/// One round as it really went.
#[derive(Debug, Default)]
pub(super) struct Playback {
    pub(super) heard: Vec<Heard>,
    /// The line of the transcript at which the engine first departed from it.
    pub(super) first_difference: Option<usize>,
}

/// Follows the engine's replies through the transcript.
pub(super) struct Listener<'a> {
    pub(super) comparison: Comparison,
    /// The lines of the inputs that the engine has yet to take.
    pub(super) untaken: std::vec::IntoIter<usize>,
    pub(super) last_taken: usize,
    last_command: String,
    /// What the current round has still to hear.
    pub(super) awaited: &'a [Entry],
    last_line: usize,
    last_search_is_repeatable: bool,
    /// The reply being heard is from a search whose choice may differ.
    pub(super) is_excused: bool,
    /// The reply being heard is to a command that names this file, which is nowhere.
    pub(super) missing_file: Option<PathBuf>,
    /// Why the rest of the replay shows nothing.
    pub(super) failure: Option<Failure>,
    pub(super) current: Playback,
}

impl<'a> Listener<'a> {
    pub(super) fn new(rounds: &[Round], comparison: Comparison) -> Self {
        let sends = rounds.iter().flatten().filter(|entry| entry.input().is_some());
        Self {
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
        }
    }

    pub(super) fn next_expected(&self) -> Option<(usize, &'a str)> {
        self.awaited.iter().enumerate().find_map(|(index, entry)| Some((index, entry.pattern()?)))
    }

    pub(super) fn hear(&mut self, event: Event) {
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

    pub(super) fn end_round(&mut self) -> Playback {
        if self.next_expected().is_some() {
            self.note_difference();
        }
        std::mem::take(&mut self.current)
    }

    pub(super) fn start_round(&mut self, round: &'a [Entry]) {
        let first = round
            .iter()
            .position(|entry| matches!(entry.meaning, Meaning::Expect(_) | Meaning::Unrepeatable));
        self.awaited = &round[first.unwrap_or(round.len())..];
        self.last_line = round.iter().rfind(|entry| entry.pattern().is_some()).map_or(0, |entry| entry.line);
    }

    /// The entries after the mark, if the transcript marks the reply that comes next.
    pub(super) fn marked_reply(&self) -> Option<&'a [Entry]> {
        let is_reply = |entry: &Entry| entry.pattern().is_some_and(|pattern| !is_progress(pattern));
        let mut before_reply = self.awaited.iter().take_while(|entry| !is_reply(entry));
        before_reply
            .position(|entry| entry.meaning == Meaning::Unrepeatable)
            .map(|at| &self.awaited[at + 1..])
    }
}
