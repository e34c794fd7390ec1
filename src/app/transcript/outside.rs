//! Replays a transcript against another program, of which only its output can be seen.

use std::path::Path;
use std::time::Duration;

use super::file::{Entry, Failure, Round, Transcript};
use super::listener::{Comparison, Listener};
use super::promise::{Part, chosen_move, part};
use super::replay::{Difference, difference};
use crate::app::os::tell;
use crate::app::players::engine::Process;
use crate::app::players::{self, Ending, PlayerSpec};
use crate::protocol::LONGEST_LINE;
use crate::protocol::driver::{Event, Input};
use crate::support::Cancel;

/// Replays the transcript at `path` on `program`, which is given its starting flags. `None` is a pass.
pub(super) fn replay_outside(
    path: &Path,
    Transcript { flags, rounds }: &Transcript,
    program: &PlayerSpec,
    is_exact: bool,
    timeout: Duration,
) -> Result<Option<Difference>, Failure> {
    let program = with_flags(program, flags.as_ref().map_or(&[], |(_, words)| words));
    let process = Process::start(&program, Cancel::new(), None).map_err(|cause| Failure::new(None, cause))?;
    let listener = Listener::new(rounds, Comparison { is_exact, excuses_expert: false });
    let mut replay = Replay { process, listener, timeout, has_diverged: false };
    let mut playbacks = Vec::new();
    for (index, round) in rounds.iter().enumerate() {
        replay.send(round);
        replay.hear_reply(round)?;
        if index + 1 == rounds.len() && !replay.has_diverged {
            replay.hear_the_rest()?;
        }
        playbacks.push(replay.listener.end_round());
        if replay.has_diverged {
            let place = format!("{}:{}", path.display(), replay.listener.last_taken);
            tell(format_args!(
                "warning: {place}: a marked search chose another move, so the rest is not compared"
            ));
            break;
        }
    }
    playbacks.resize_with(rounds.len(), Default::default);
    Ok(difference(rounds, &playbacks))
}

/// A flag that the command has already is left as it is there.
fn with_flags(program: &PlayerSpec, words: &[String]) -> PlayerSpec {
    let is_new = |flag: &&[String]| {
        program.command.iter().all(|own| own.split('=').next() != flag[0].split('=').next())
    };
    let mut started = program.clone();
    started
        .command
        .extend(words.chunk_by(|_, next| !next.starts_with("--")).filter(is_new).flatten().cloned());
    started
}

struct Replay<'a> {
    process: Process,
    listener: Listener<'a>,
    timeout: Duration,
    /// An unrepeatable search has left the recorded game, and cannot be led back to it.
    has_diverged: bool,
}

impl<'a> Replay<'a> {
    fn send(&mut self, round: &'a Round) {
        self.listener.start_round(round);
        for input in round.iter().filter_map(Entry::input) {
            match input {
                Input::Line(line) => self.process.send(line),
                Input::TooLong => self.process.send(&"x".repeat(LONGEST_LINE + 1)),
                Input::End => self.process.close_input(),
            }
            self.listener.hear(Event::Took(input));
        }
        self.process.allow(self.timeout, Ending::Stall);
    }

    /// Listens until the round has all that it expects, or as many replies as it expects.
    fn hear_reply(&mut self, round: &Round) -> Result<(), Failure> {
        let is_closing = |line: &str| part(line) == Part::Closing;
        let mut replies_left =
            round.iter().filter_map(Entry::pattern).filter(|line| is_closing(line)).count();
        // A GTP reply runs on from its first line to an empty one.
        let mut is_in_gtp_reply = false;
        while self.listener.next_expected().is_some() || is_in_gtp_reply {
            let line = self.process.receive_indented().map_err(|cause| self.failure(cause))?;
            self.hear(&line);
            let ends_reply = match is_in_gtp_reply {
                true => line.is_empty(),
                false => is_closing(&line),
            };
            is_in_gtp_reply = if is_in_gtp_reply { !ends_reply } else { starts_gtp_reply(&line) };
            if ends_reply && !is_in_gtp_reply {
                self.process.allow(self.timeout, Ending::Stall);
                replies_left = replies_left.saturating_sub(1);
                if replies_left == 0 && self.listener.current.first_difference.is_some() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whatever the program still says counts as a difference, if it is more than the protocol allows.
    fn hear_the_rest(&mut self) -> Result<(), Failure> {
        self.process.close_input();
        self.process.allow(self.timeout, Ending::Stall);
        loop {
            match self.process.receive_indented() {
                Ok(line) => self.hear(&line),
                Err(players::Failure::Fault(Ending::Crash, _)) => return Ok(()),
                Err(_) if self.listener.current.first_difference.is_some() => return Ok(()),
                Err(_) => return Err(Failure::new(None, "the engine does not exit at the end of its input")),
            }
        }
    }

    fn hear(&mut self, line: &str) {
        let recorded = self.listener.marked_reply().and_then(|reply| reply.iter().find_map(Entry::pattern));
        let choices = recorded.and_then(|pattern| Some((pattern, chosen_move(pattern)?, chosen_move(line)?)));
        if choices.is_some() || recorded.is_some() && part(line) == Part::Closing {
            self.listener.hear(Event::Searched { repeatable: false });
        }
        match choices {
            Some((pattern, recorded, chosen)) if recorded != "*" && recorded != chosen => {
                self.has_diverged = true;
                self.listener.hear(Event::Said(pattern));
                self.listener.awaited = &[];
            }
            _ if self.has_diverged => {}
            _ => self.listener.hear(Event::Said(line)),
        }
    }

    fn failure(&self, cause: players::Failure) -> Failure {
        let line = self.listener.last_taken;
        match cause {
            players::Failure::Fault(Ending::Stall, _) => Failure::no_answer(line, self.timeout),
            other => Failure::new(line, format_args!("no answer: {other}")),
        }
    }
}

fn starts_gtp_reply(line: &str) -> bool {
    line.starts_with(['=', '?']) && !line.starts_with("===")
}
