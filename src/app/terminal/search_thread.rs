//! Runs the searches on a thread of their own, one at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::message::{Answer, Message};
use crate::game::Position;
use crate::player::{Player, Strategy};
use crate::search::{Limits, Report};
use crate::support::{Cancel, Clock};

/// An instant reply would hide what the last move flipped.
const SHORTEST_TURN: Duration = Duration::from_millis(300);

/// What the board is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Move { position: Position, strategy: Strategy, level: u64 },
    Hint { position: Position, level: u64 },
}

pub(super) struct SearchThread {
    tasks: Sender<(u64, Task, Option<Clock>, Cancel)>,
    current: Option<Task>,
    serial: u64,
    cancel: Cancel,
}

impl SearchThread {
    /// `hinter` has a table of its own, so that asking for a hint does not change how `player` moves.
    pub(super) fn start(mut player: Player, mut hinter: Player, messages: Sender<Message>) -> Self {
        let (tasks, queue) = mpsc::channel();
        thread::spawn(move || {
            for (serial, task, clock, cancel) in queue {
                let send = |answer| drop(messages.send(Message::Answer(serial, answer)));
                let player = if matches!(task, Task::Hint { .. }) { &mut hinter } else { &mut player };
                let run = AssertUnwindSafe(|| perform(player, task, clock, &cancel, &send));
                if let Err(cause) =
                    panic::catch_unwind(run).unwrap_or_else(|_| Err("the search failed".into()))
                {
                    let _ = messages.send(Message::Failed(io::Error::other(cause)));
                }
            }
        });
        Self { tasks, current: None, serial: 0, cancel: Cancel::new() }
    }

    /// Works on `task`, and drops any other. A move is made under `clock` as it stands when the task is new.
    pub(super) fn pursue(&mut self, task: Option<Task>, clock: Option<Clock>) {
        if task != self.current {
            self.cancel.cancel();
            (self.current, self.serial, self.cancel) = (task, self.serial + 1, Cancel::new());
            if let Some(task) = task {
                let _ = self.tasks.send((self.serial, task, clock, self.cancel.clone()));
            }
        }
    }

    /// Asks for the best answer so far.
    pub(super) fn hurry(&self) {
        self.cancel.cancel();
    }

    pub(super) fn is_current(&self, serial: u64) -> bool {
        serial == self.serial
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub(super) fn perform(
    player: &mut Player,
    task: Task,
    clock: Option<Clock>,
    cancel: &Cancel,
    send: &dyn Fn(Answer),
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let limits = Limits::default();
    match task {
        Task::Move { position, strategy, level } => {
            let started = Instant::now();
            player.set_strategy(strategy);
            player.set_level(level)?;
            let chosen =
                player.choose(&position, &Limits { clock, ..limits.keep_level() }, cancel, &mut |_| {})?;
            let shortest = clock.map_or(SHORTEST_TURN, |clock| SHORTEST_TURN.min(clock.remaining / 100));
            while started.elapsed() < shortest && !cancel.is_cancelled() {
                thread::sleep(shortest / 20);
            }
            send(Answer::Move(chosen));
        }
        Task::Hint { position, level } => {
            player.set_level(level)?;
            let progress =
                &mut |report: &Report| send(Answer::Hint { lines: report.lines.clone(), is_final: false });
            let report = player.rank(&position, position.legal_squares().len(), &limits, cancel, progress)?;
            send(Answer::Hint { lines: report.lines, is_final: true });
        }
    }
    Ok(())
}
