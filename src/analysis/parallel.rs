//! Analyses many games at once, and hands them back in the order given.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::thread;

use super::{Analyzed, analyze};
use crate::limits::{Cancel, Limits};
use crate::record::{Place, Record};
use crate::strategy::Player;

/// How many games are read ahead. It bounds the memory, yet a progress bar nearly always knows its total.
const READ_AHEAD: usize = 10_000;

/// What the caller hears, on its own thread.
pub(crate) enum Step {
    /// One more ply of some game has been reviewed.
    Ply,
    /// The next game in order.
    Game(Box<Analyzed>),
}

/// Gives each of `players` a thread, and analyses games until `next_game` has no more or `on_step` fails.
/// A player forgets between games, so the results don't depend on how the games are shared out.
pub(crate) fn analyze_all<C, E>(
    players: Vec<Player>,
    limits: &Limits,
    context: &mut C,
    mut next_game: impl FnMut(&mut C) -> Option<(Place, Record)>,
    mut on_step: impl FnMut(&mut C, Step) -> Result<(), E>,
) -> Result<(), E> {
    let cancel = Cancel::new();
    let (queue, jobs) = mpsc::channel();
    let jobs = Mutex::new(jobs);
    let (done, steps) = mpsc::channel();
    thread::scope(|scope| {
        for mut player in players {
            let (jobs, done, cancel) = (&jobs, done.clone(), &cancel);
            scope.spawn(move || {
                let work = AssertUnwindSafe(|| work(&mut player, limits, cancel, jobs, &done));
                // Otherwise the caller would wait for ever for this thread's game.
                panic::catch_unwind(work).map_err(|cause| done.send(Err(cause)))
            });
        }
        // Moved in here, so that the workers see it close however this ends.
        let queue = queue;
        let (mut queued, mut delivered, mut early) = (0, 0, BTreeMap::new());
        let mut games = true;
        loop {
            while games && queued < delivered + READ_AHEAD {
                games = next_game(context).is_some_and(|game| queue.send((queued, game)).is_ok());
                queued += usize::from(games);
            }
            if delivered == queued {
                return Ok(());
            }
            let step = match early.remove(&delivered) {
                Some(analyzed) => {
                    delivered += 1;
                    Step::Game(analyzed)
                }
                None => match steps.recv().expect("this thread holds a sender") {
                    Ok((_, Step::Ply)) => Step::Ply,
                    Ok((index, Step::Game(analyzed))) => {
                        early.insert(index, analyzed);
                        continue;
                    }
                    Err(cause) => {
                        cancel.cancel();
                        panic::resume_unwind(cause)
                    }
                },
            };
            on_step(context, step).inspect_err(|_| cancel.cancel())?;
        }
    })
}

type Jobs = Mutex<mpsc::Receiver<(usize, (Place, Record))>>;

fn work(
    player: &mut Player,
    limits: &Limits,
    cancel: &Cancel,
    jobs: &Jobs,
    done: &mpsc::Sender<thread::Result<(usize, Step)>>,
) {
    let next_job = || jobs.lock().ok()?.recv().ok();
    while let Some((index, (place, record))) = next_job() {
        let send = |step| drop(done.send(Ok((index, step))));
        player.forget();
        let Some(analysis) = analyze(player, record.history(), limits, cancel, &mut |_| send(Step::Ply))
        else {
            return;
        };
        send(Step::Game(Box::new(Analyzed { place, record, analysis })));
    }
}
