//! A job that one thread of a search has opened to the others.
//!
//! A cache line takes as long to pass between two cores as a position takes to evaluate. So what is
//! read often lies apart from what is written often.

use std::iter;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use arrayvec::ArrayVec;

use super::selectivity::Selectivity;
use super::worker::{Searched, Worker};

/// A value on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Apart<T>(pub(super) T);

/// Work in numbered parts, any of which any thread can do.
pub(super) trait Task<K>: Send + Sync {
    /// Does one part, and breaks if that has made the others pointless.
    fn run(&self, worker: &mut Worker<'_, K>, part: usize) -> Searched<ControlFlow<()>>;
}

/// The depths of a task's leading parts: those that are worth another thread's taking.
pub(super) type Depths = ArrayVec<u8, 64>;

/// How much a part is worth to an idle thread, or 0 for none. Any part that is sure to be needed
/// outranks a speculative one, and among equals the deeper goes first.
pub(super) type Offer = u8;
const NEEDED: Offer = 64;

/// A task, and how far it has got.
pub(super) struct Split<K, T: ?Sized = dyn Task<K>> {
    /// The split whose part this one serves.
    pub(super) parent: Option<Arc<Split<K>>>,
    pub(super) selectivity: Selectivity,
    pub(super) depths: Depths,
    /// Whether the parts may well prove to be pointless.
    pub(super) is_speculative: AtomicBool,
    /// Set once they have.
    pub(super) is_closed: AtomicBool,
    pub(super) progress: Apart<Progress>,
    pub(super) task: T,
}

/// What changes with each part of a split.
pub(super) struct Progress {
    /// The first part that nobody has taken.
    pub(super) next: AtomicUsize,
    /// The threads at work here, apart from the owner.
    pub(super) helpers: AtomicUsize,
}

impl<K> Split<K> {
    /// This split and those that it lies within.
    #[inline(always)]
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub(super) fn lies_within(&self, outer: &Self) -> bool {
        self.lineage().any(|split| std::ptr::addr_eq(split, outer))
    }

    #[inline(always)]
    pub(super) fn is_pointless(&self) -> bool {
        self.lineage().any(|split| split.is_closed.load(Relaxed))
    }

    /// What the next part is worth.
    pub(super) fn offer(&self) -> Offer {
        match self.depths.get(self.progress.0.next.load(Relaxed)) {
            Some(&depth) if !self.is_pointless() => {
                let is_speculative = self.lineage().any(|split| split.is_speculative.load(Relaxed));
                depth + if is_speculative { 0 } else { NEEDED }
            }
            _ => 0,
        }
    }
}
