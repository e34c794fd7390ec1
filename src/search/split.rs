//! The work that the threads of a search offer one another.

use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::candidate::Candidates;
use super::node::Node;
use super::score::Best;
use super::selectivity::Selectivity;

/// The moves of a null-window node, open to any thread.
pub(super) struct Split {
    pub(super) parent: Option<Arc<Split>>,
    pub(super) node: Node,
    pub(super) depth: u32,
    pub(super) alpha: i32,
    pub(super) selectivity: Selectivity,
    pub(super) candidates: Candidates,
    /// The first candidate that nobody has taken.
    pub(super) next: AtomicUsize,
    /// The threads at work here.
    pub(super) busy: AtomicUsize,
    pub(super) best: Mutex<Best>,
    /// Set once a move exceeds `alpha`, which makes the others pointless.
    pub(super) refuted: AtomicBool,
}

impl Split {
    /// This split and those that it lies within.
    #[inline(always)]
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    #[inline(always)]
    pub(super) fn is_refuted(&self) -> bool {
        self.lineage().any(|split| split.refuted.load(Relaxed))
    }

    fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.candidates.len() && !self.is_refuted()
    }
}

/// One thread's open splits, outermost first, on cache lines of their own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct OpenSplits {
    splits: Mutex<Vec<Arc<Split>>>,
    /// The length of `splits`, so that idle threads can look without taking the lock.
    posted: AtomicUsize,
}

impl OpenSplits {
    pub(super) fn change(&self, change: impl FnOnce(&mut Vec<Arc<Split>>)) {
        let mut splits = lock(&self.splits);
        change(&mut splits);
        self.posted.store(splits.len(), Relaxed);
    }
}

/// The threads of one search.
pub(super) struct Team(pub(super) Vec<OpenSplits>);

impl Team {
    pub(super) fn new(threads: usize) -> Self {
        Self(iter::repeat_with(OpenSplits::default).take(threads).collect())
    }

    /// The largest split that has a move left, under `within` if given.
    pub(super) fn find_work(&self, thief: usize, within: Option<&Split>) -> Option<Arc<Split>> {
        let is_wanted = |split: &&Arc<Split>| {
            split.has_work()
                && within.is_none_or(|within| split.lineage().any(|outer| std::ptr::eq(outer, within)))
        };
        let others =
            self.0[thief + 1..].iter().chain(&self.0[..thief]).filter(|open| open.posted.load(Relaxed) > 0);
        let offers = others.filter_map(|open| open.splits.try_lock().ok()?.iter().find(is_wanted).cloned());
        offers.max_by_key(|split| split.depth)
    }
}

/// The data behind these locks is whole at every moment, so another thread's panic is no obstacle.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
