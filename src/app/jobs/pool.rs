//! Analyses many games at once, and hands them back in the order given.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::analysis::analyze_with;
use crate::app::reports::analysis::Analyzed;
use crate::player::Player;
use crate::record::{Place, Record};
use crate::search::Limits;
use crate::support::Cancel;

/// How many games may wait. It bounds the memory, yet a progress bar nearly always knows its total.
const CAPACITY: usize = 10_000;

pub(crate) enum Step {
    /// One more ply of some game has been reviewed.
    Ply,
    Game(Box<Analyzed>),
}

struct Job {
    index: usize,
    place: Place,
    record: Record,
}

/// A step and the index of its game, or the panic of a worker.
type Message = thread::Result<(usize, Step)>;

/// Threads that analyse games. Dropping it stops them.
pub(crate) struct Pool {
    jobs: Sender<Job>,
    messages: Receiver<Message>,
    cancel: Cancel,
    added: usize,
    delivered: usize,
    /// Games that were finished before an earlier one.
    early: BTreeMap<usize, Step>,
}

impl Pool {
    /// Gives each of `players` a thread.
    pub(crate) fn start(players: Vec<Player>, limits: Limits) -> Self {
        let ((jobs, queue), (sender, messages)) = (mpsc::channel(), mpsc::channel());
        let (queue, cancel) = (Arc::new(Mutex::new(queue)), Cancel::new());
        for player in players {
            let (queue, sender, cancel) = (queue.clone(), sender.clone(), cancel.clone());
            thread::spawn(move || {
                let work = AssertUnwindSafe(|| work(player, &limits, &cancel, &queue, &sender));
                // Otherwise the pool would wait for ever for this thread's game.
                if let Err(cause) = panic::catch_unwind(work) {
                    let _ = sender.send(Err(cause));
                }
            });
        }
        Self { jobs, messages, cancel, added: 0, delivered: 0, early: BTreeMap::new() }
    }

    pub(crate) fn has_room(&self) -> bool {
        self.added - self.delivered < CAPACITY
    }

    pub(crate) fn add(&mut self, place: Place, record: Record) {
        let _ = self.jobs.send(Job { index: self.added, place, record });
        self.added += 1;
    }

    /// Waits for the next step. There is none once every game added has been handed back.
    pub(crate) fn next_step(&mut self) -> Option<Step> {
        while self.delivered < self.added {
            if let Some(game) = self.early.remove(&self.delivered) {
                self.delivered += 1;
                return Some(game);
            }
            match self.messages.recv().ok()?.unwrap_or_else(|cause| panic::resume_unwind(cause)) {
                (_, Step::Ply) => return Some(Step::Ply),
                (index, game) => self.early.insert(index, game),
            };
        }
        None
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn work(
    mut player: Player,
    limits: &Limits,
    cancel: &Cancel,
    queue: &Mutex<Receiver<Job>>,
    sender: &Sender<Message>,
) {
    let next_job = || queue.lock().ok()?.recv().ok();
    while let Some(Job { index, place, record }) = next_job() {
        let send = |step| drop(sender.send(Ok((index, step))));
        // So that the results don't depend on how the games are shared out.
        player.forget();
        let Some(analysis) =
            analyze_with(&mut player, record.history(), &|_| *limits, cancel, &mut |_| send(Step::Ply))
        else {
            return;
        };
        send(Step::Game(Box::new(Analyzed { place, record, analysis })));
    }
}
