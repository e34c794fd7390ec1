//! Runs a search's threads one at a time, to show how it would scale on cores that are not there.
//!
//! Each thread has a clock that counts its work, and the one whose clock is furthest behind runs next.
//! That makes a search on any number of threads repeatable. It ignores caches, locks and memory, so
//! real cores gain less. Only the feature `simulate` builds this module.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::support::lock;

/// The work between two comparisons of the clocks. A node is one unit.
const QUANTUM: u64 = 1000;
/// What running the network adds to the unit of its node.
pub(super) const FRESH_EVALUATION: u64 = 6;

/// What some searches took, in units of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// From start to end, by the first thread's clock.
    pub elapsed: u64,
    /// The work of all the threads, without their waiting.
    pub work: u64,
}

thread_local! {
    /// The total of the simulation that this thread has started.
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
    /// The simulated search that this thread is in, and its number there.
    static SEAT: RefCell<Option<(Arc<Lockstep>, usize)>> = const { RefCell::new(None) };
    /// This thread's work in that search.
    static WORK: Cell<u64> = const { Cell::new(0) };
    /// The work at which it last compared clocks.
    static COMPARED_AT: Cell<u64> = const { Cell::new(0) };
}

/// Simulates every search that `job` starts on this thread.
pub fn simulate(job: impl FnOnce()) -> Usage {
    USAGE.set(Some(Usage::default()));
    job();
    USAGE.take().unwrap_or_default()
}

struct State {
    /// A thread that has left the search has none.
    clocks: Vec<Option<u64>>,
    running: usize,
    usage: Usage,
}

/// The clocks of one search's threads.
pub(super) struct Lockstep {
    state: Mutex<State>,
    turns: Vec<Condvar>,
}

impl Lockstep {
    /// The clocks for a search that is starting, if this thread is in [`simulate`].
    pub(super) fn begin(threads: usize) -> Option<Arc<Self>> {
        let state = State { clocks: vec![Some(0); threads], running: 0, usage: USAGE.get()? };
        Some(Arc::new(Self {
            state: Mutex::new(state),
            turns: (0..threads).map(|_| Condvar::new()).collect(),
        }))
    }

    /// Makes the calling thread the one numbered `id`, and waits for its first turn.
    pub(super) fn join(self: &Arc<Self>, id: usize) {
        SEAT.set(Some((Arc::clone(self), id)));
        WORK.set(0);
        COMPARED_AT.set(0);
        drop(self.wait_for_turn(lock(&self.state), id));
    }

    /// Gives the turn to the thread that is furthest behind, or to the first once all have left.
    fn pass_turn(&self, state: &mut State) {
        let present = state.clocks.iter().enumerate().filter_map(|(id, clock)| Some(((*clock)?, id)));
        state.running = present.min().map_or(0, |(_, id)| id);
        self.turns[state.running].notify_one();
    }

    fn wait_for_turn<'a>(&self, state: MutexGuard<'a, State>, id: usize) -> MutexGuard<'a, State> {
        self.turns[id].wait_while(state, |state| state.running != id).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds to this thread's work.
#[inline(always)]
pub(super) fn charge(units: u64) {
    WORK.set(WORK.get() + units);
}

/// Lets the other threads catch up, if it is time to. `uncharged` is work that will be charged later.
#[inline(always)]
pub(super) fn poll(uncharged: u64) {
    if WORK.get() + uncharged >= COMPARED_AT.get() + QUANTUM {
        advance(uncharged, 0);
    }
}

/// Lets this thread's clock run on while it has nothing to do. Says whether the search is simulated.
pub(super) fn idle(uncharged: u64) -> bool {
    advance(uncharged, QUANTUM)
}

fn advance(uncharged: u64, waiting: u64) -> bool {
    let total = WORK.get() + uncharged;
    let compared_at = COMPARED_AT.replace(total);
    SEAT.with_borrow(|seat| {
        let Some((lockstep, id)) = seat else { return false };
        let work = total - compared_at;
        let mut state = lock(&lockstep.state);
        state.usage.work += work;
        state.clocks[*id] = state.clocks[*id].map(|clock| clock + work + waiting);
        lockstep.pass_turn(&mut state);
        drop(lockstep.wait_for_turn(state, *id));
        true
    })
}

/// Ends this thread's part in a search that has been stopped. The first thread waits for the others.
pub(super) fn leave(uncharged: u64) {
    let Some((lockstep, id)) = SEAT.take() else { return };
    let (mut state, work) = (lock(&lockstep.state), WORK.get() + uncharged - COMPARED_AT.get());
    let clock = state.clocks[id].take().unwrap_or_default() + work;
    state.usage.work += work;
    lockstep.pass_turn(&mut state);
    if id == 0 {
        let usage = lockstep.wait_for_turn(state, 0).usage;
        USAGE.set(Some(Usage { elapsed: usage.elapsed + clock, ..usage }));
    }
}
