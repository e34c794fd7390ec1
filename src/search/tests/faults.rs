//! Threads that fail or stall. A panic must reach the caller, and nobody may be left waiting.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::mpsc;
use std::thread::{self, ThreadId};

use super::*;
use crate::search::kernel::Entrance;
use crate::search::layers::{Activations, Head, Row};
use crate::support::Cancel;

/// The portable kernel, until it has generated moves `fuse` times on the doomed threads.
#[derive(Clone, Copy)]
struct Faulty {
    caller: ThreadId,
    dooms_caller: bool,
    fuse: &'static AtomicI64,
    fault: &'static (dyn Fn() + Sync),
}

impl Faulty {
    fn new(dooms_caller: bool, fuse: i64, fault: &'static (dyn Fn() + Sync)) -> Self {
        Self { caller: thread::current().id(), dooms_caller, fuse: Box::leak(Box::new(fuse.into())), fault }
    }
}

impl Kernel for Faulty {
    type Lanes = u64;

    fn enter_by<E: Entrance, R>(self, body: impl FnOnce() -> R) -> R {
        E::plain(body)
    }

    fn moves(self, board: Board) -> u64 {
        let is_doomed = (thread::current().id() == self.caller) == self.dooms_caller;
        if is_doomed && self.fuse.fetch_sub(1, Relaxed) <= 0 {
            (self.fault)();
        }
        board.moves()
    }

    fn flips(self, board: Board, square: usize) -> u64 {
        board.flips(square)
    }

    fn load(self, values: &[u64]) -> u64 {
        values[0]
    }

    fn add(self, first: Row, second: &Row) -> Row {
        Portable.add(first, second)
    }

    fn activate(self, values: Row, gates: Row) -> Activations {
        Portable.activate(values, gates)
    }

    fn propagate(self, corners: &[Activations; 4], head: &Head) -> i32 {
        Portable.propagate(corners, head)
    }

    #[cfg(feature = "train")]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], values: &[f32; N], factor: f32) {
        Portable.add_scaled(sums, values, factor);
    }

    fn prefetch<T>(self, _: &T) {}
}

/// Gives `run` a solve that would take days, and waits for its panic.
fn assert_ends_in_a_panic(run: impl FnOnce(&mut Searcher, &Position, &Request) + Send + 'static) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let position = played_position(&mut Rng::new(3), 44);
        let request = Request { threads: 3, ..Request::best(PROVE) };
        let searcher = &mut searcher(1 << 20);
        let _ = sender.send(catch_unwind(AssertUnwindSafe(|| run(searcher, &position, &request))).is_err());
    });
    assert_eq!(receiver.recv_timeout(Duration::from_secs(60)), Ok(true));
}

#[test]
fn a_panic_on_either_kind_of_thread_ends_the_search() {
    for dooms_caller in [false, true] {
        for fuse in [1, 20_000, 50_000, 100_000] {
            assert_ends_in_a_panic(move |searcher, position, request| {
                let kernel = Faulty::new(dooms_caller, fuse, &|| panic!("the fuse has burnt down"));
                searcher.search_with(kernel, position, request, &Budget::unlimited(), &mut |_| {});
            });
        }
    }
}

#[test]
fn a_stopped_search_answers_without_a_helper_that_has_lost_its_core() {
    let (mut searcher, position) = (searcher(1 << 20), played_position(&mut Rng::new(3), 44));
    let (request, cancel) = (Request { threads: 3, ..Request::best(PROVE) }, Cancel::new());
    let has_stalled: &AtomicBool = Box::leak(Box::default());
    let is_answered: &AtomicBool = Box::leak(Box::default());
    let stall = Box::leak(Box::new({
        let cancel = cancel.clone();
        move || {
            has_stalled.store(true, Relaxed);
            cancel.cancel();
            while !is_answered.load(Relaxed) {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }));
    let kernel = Faulty::new(false, 50_000, stall);
    searcher.search_with(kernel, &position, &request, &Budget::until(&cancel), &mut |_| {});
    is_answered.store(true, Relaxed);
    assert!(has_stalled.load(Relaxed));
}

#[test]
fn a_panic_in_the_progress_callback_ends_the_search() {
    assert_ends_in_a_panic(|searcher, position, request| {
        // A repeated depth is a heartbeat, which comes from deep inside the shared work.
        let mut last_depth = 0;
        searcher.search(position, request, &Budget::unlimited(), &mut |report| {
            assert_ne!(std::mem::replace(&mut last_depth, report.depth), report.depth);
        });
    });
}
