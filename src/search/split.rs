//! The work that the threads of a search offer one another.
//!
//! A cache line takes as long to pass between two cores as a position takes to evaluate. So what is
//! read often lies apart from what is written often, and an idle thread only reads.

use std::iter;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use arrayvec::ArrayVec;

use super::candidate::Candidates;
use super::node::Node;
use super::score::Best;
use super::selectivity::Selectivity;
use crate::support::lock;

/// A value on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Apart<T>(pub(super) T);

/// The moves of a null-window node, open to any thread.
pub(super) struct Split {
    pub(super) parent: Option<Arc<Split>>,
    pub(super) node: Node,
    pub(super) depth: u32,
    pub(super) alpha: i32,
    pub(super) selectivity: Selectivity,
    pub(super) candidates: Candidates,
    /// The depths, once reduced, of the leading candidates that are worth another thread's taking.
    pub(super) offers: ArrayVec<u8, 64>,
    /// Set once a move exceeds `alpha`, which makes the others pointless.
    pub(super) refuted: AtomicBool,
    pub(super) progress: Apart<SplitProgress>,
}

/// What changes with each move of a split.
pub(super) struct SplitProgress {
    /// The first candidate that nobody has taken.
    pub(super) next: AtomicUsize,
    /// The threads at work here.
    pub(super) busy: AtomicUsize,
    pub(super) best: Mutex<Best>,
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

    /// The depth of the next move, if it is worth another thread's taking.
    pub(super) fn offer(&self) -> Option<u8> {
        self.offers.get(self.progress.0.next.load(Relaxed)).copied().filter(|_| !self.is_refuted())
    }
}

/// One thread's open splits, outermost first.
#[derive(Default)]
pub(super) struct OpenSplits {
    splits: Apart<Mutex<Vec<Arc<Split>>>>,
    /// How many have ever been posted.
    posts: Apart<AtomicUsize>,
}

impl OpenSplits {
    pub(super) fn post(&self, split: Arc<Split>) {
        lock(&self.splits.0).push(split);
        self.posts.0.fetch_add(1, Release);
    }

    pub(super) fn withdraw_last(&self) {
        lock(&self.splits.0).pop();
    }
}

/// The threads of one search.
pub(super) struct Team(pub(super) Vec<OpenSplits>);

impl Team {
    pub(super) fn new(threads: usize) -> Self {
        Self(iter::repeat_with(OpenSplits::default).take(threads).collect())
    }

    /// A number that changes whenever there may be new work.
    pub(super) fn posts(&self) -> usize {
        self.0.iter().fold(0, |sum, open| sum.wrapping_add(open.posts.0.load(Acquire)))
    }

    /// The split whose next move is deepest, under `within` if given.
    pub(super) fn find_work(&self, thief: usize, within: Option<&Split>) -> Option<Arc<Split>> {
        let is_wanted = |split: &&Arc<Split>| {
            within.is_none_or(|within| split.lineage().any(|outer| std::ptr::eq(outer, within)))
        };
        let best_offer = |open: &OpenSplits| {
            let splits = lock(&open.splits.0);
            let offers = splits.iter().filter(is_wanted).filter_map(|split| Some((split.offer()?, split)));
            offers.max_by_key(|offer| offer.0).map(|(depth, split)| (depth, Arc::clone(split)))
        };
        let others = self.0[thief + 1..].iter().chain(&self.0[..thief]);
        others.filter_map(best_offer).max_by_key(|offer| offer.0).map(|offer| offer.1)
    }
}
