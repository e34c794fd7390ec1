//! Where the threads of a search find one another's splits.
//!
//! Each thread has a list of its open splits, and advertises the best offer on it. An idle thread
//! only reads the adverts, and locks just the one list that it means to take from.

use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::split::{Apart, Offer, Split};
use crate::support::lock;

/// A count of a list's changes, and in the low byte its best offer. It is only a hint.
type Advert = u32;

/// One thread's open splits, outermost first.
struct List<K> {
    splits: Apart<Mutex<Vec<Arc<Split<K>>>>>,
    advert: Apart<AtomicU32>,
}

impl<K> List<K> {
    /// Makes a `change` under the lock, and brings the advert up to date.
    fn update<R>(&self, is_news: bool, change: impl FnOnce(&mut Vec<Arc<Split<K>>>) -> R) -> R {
        let mut splits = lock(&self.splits.0);
        let result = change(&mut splits);
        let best = splits.iter().map(|split| split.offer()).max().unwrap_or(0);
        let old = self.advert.0.load(Relaxed);
        let new = ((old >> 8) + Advert::from(is_news)) << 8 | Advert::from(best);
        // Even writing the same value would cost every idle thread its copy of the cache line.
        if new != old {
            self.advert.0.store(new, Relaxed);
        }
        result
    }
}

/// The threads of one search.
pub(super) struct Team<K> {
    lists: Vec<List<K>>,
    /// How many have found nothing to do.
    pub(super) idle: Apart<AtomicUsize>,
}

/// A split on its owner's list. Dropping this closes it, and takes it off.
pub(super) struct Posted<'a, K>(&'a List<K>);

impl<K> Posted<'_, K> {
    /// Tells the other threads that the split's offer has risen.
    pub(super) fn readvertise(&self) {
        self.0.update(true, |_| ());
    }
}

impl<K> Drop for Posted<'_, K> {
    fn drop(&mut self) {
        self.0.update(false, |splits| splits.pop().inspect(|split| split.is_closed.store(true, Relaxed)));
    }
}

impl<K> Team<K> {
    pub(super) fn new(threads: usize) -> Self {
        let list = || List { splits: Apart::default(), advert: Apart::default() };
        Self { lists: iter::repeat_with(list).take(threads).collect(), idle: Apart::default() }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.lists.len()
    }

    pub(super) fn has_idle(&self) -> bool {
        self.idle.0.load(Relaxed) > 0
    }

    pub(super) fn post(&self, owner: usize, split: Arc<Split<K>>) -> Posted<'_, K> {
        self.lists[owner].update(true, |splits| splits.push(split));
        Posted(&self.lists[owner])
    }

    /// The split with the best offer, under `within` if given. `in_vain` remembers for each list the
    /// advert that last led to nothing.
    pub(super) fn find_work(
        &self,
        within: Option<&Split<K>>,
        in_vain: &mut [Advert],
    ) -> Option<Arc<Split<K>>> {
        loop {
            let adverts = self.lists.iter().map(|list| list.advert.0.load(Relaxed)).enumerate();
            let (owner, advert) = adverts
                .filter(|&(owner, advert)| advert as Offer != 0 && advert != in_vain[owner])
                .max_by_key(|&(_, advert)| advert as Offer)?;
            let found = self.lists[owner].update(false, |splits| {
                let wanted =
                    splits.iter().filter(|split| within.is_none_or(|outer| split.lies_within(outer)));
                let best = wanted.map(|split| (split.offer(), split)).max_by_key(|&(offer, _)| offer);
                best.filter(|&(offer, _)| offer != 0).map(|(_, split)| Arc::clone(split))
            });
            match found {
                // The advert was out of date, and another list may now have the best offer.
                Some(_) if self.lists[owner].advert.0.load(Relaxed) != advert => {}
                Some(split) => return Some(split),
                None => in_vain[owner] = advert,
            }
        }
    }
}
