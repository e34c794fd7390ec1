//! The Othello expert's search: the tables that it keeps between moves, and its pondering.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::game::Position;
use crate::search::eval::Weights;
use crate::search::{Budget, Progress, Report, Request, Searcher, memory};
use crate::support::{Cancel, lock};

/// No protocol tells of a resignation, and a person may simply walk away.
const LONGEST_PONDERING: Duration = Duration::from_secs(300);

/// The search's settings. The table and the built-in weights wait for the first search.
#[derive(Debug)]
pub(super) struct Expert {
    pub(super) threads: usize,
    hash_mb: u64,
    /// Whether the size was asked for, and so must not change with the threads.
    is_hash_chosen: bool,
    /// `None` stands for the built-in ones.
    weights: Option<Arc<Weights>>,
    /// The thread that ponders holds the lock.
    searcher: Option<Arc<Mutex<Searcher>>>,
    pondering: Option<CancelOnDrop>,
}

#[derive(Debug)]
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Expert {
    const DEFAULT_HASH_MB: u64 = 64;

    pub(super) fn new() -> Self {
        Self {
            threads: 1,
            hash_mb: Self::DEFAULT_HASH_MB,
            is_hash_chosen: false,
            weights: None,
            searcher: None,
            pondering: None,
        }
    }

    pub(super) fn twin(&self) -> Self {
        Self { weights: self.weights.clone(), searcher: None, pondering: None, ..*self }
    }

    pub(super) fn hash_mb(&self) -> u64 {
        self.hash_mb
    }

    pub(super) fn set_hash_mb(&mut self, megabytes: u64) {
        (self.hash_mb, self.searcher, self.pondering) = (megabytes, None, None);
        self.is_hash_chosen = true;
    }

    /// Takes a thread for each core, and a table to suit unless its size was chosen.
    pub(super) fn use_cores(&mut self, cores: usize) {
        const MB_PER_CORE: u64 = 32;
        self.threads = cores;
        let spare_mb = memory::available_mb().map_or(u64::MAX, |available_mb| available_mb / 4);
        let suited_mb = (MB_PER_CORE * cores as u64).min(spare_mb);
        if !self.is_hash_chosen && suited_mb > self.hash_mb {
            (self.hash_mb, self.searcher, self.pondering) = (suited_mb, None, None);
        }
    }

    pub(super) fn set_weights(&mut self, weights: Option<Weights>) {
        (self.weights, self.searcher, self.pondering) = (weights.map(Arc::new), None, None);
    }

    pub(super) fn weights(&self) -> Arc<Weights> {
        self.weights.clone().unwrap_or_else(Weights::built_in)
    }

    pub(super) fn forget(&mut self) {
        self.stop_pondering();
        if let Some(searcher) = &self.searcher {
            lock(searcher).forget();
        }
    }

    pub(super) fn search(
        &mut self,
        position: &Position,
        request: Request,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Report {
        let request = Request { threads: self.threads, ..request };
        lock(self.idle_searcher()).search(position, &request, budget, progress)
    }

    /// Enough positions to keep every thread busy, and few enough that progress is soon seen.
    pub(super) fn batch_size(&self) -> usize {
        if self.threads == 1 { 1 } else { (4 * self.threads).min(Searcher::MOST_AT_ONCE) }
    }

    pub(super) fn search_each(
        &mut self,
        searches: Vec<(Position, Request)>,
        budget: &Budget,
    ) -> Option<Vec<Report>> {
        let threads = self.threads;
        lock(self.idle_searcher()).search_each(searches, threads, budget)
    }

    /// Searches on another thread until the searcher is next wanted. What it finds stays in the table.
    pub(super) fn ponder(&mut self, position: Position, request: Request) {
        let (searcher, cancel) = (Arc::clone(self.idle_searcher()), Cancel::new());
        let request = Request { threads: self.threads, ..request };
        let budget = Budget::until(&cancel).within(LONGEST_PONDERING);
        self.pondering = Some(CancelOnDrop(cancel));
        let think = move || {
            let mut searcher = lock(&searcher);
            // The next search may have come and gone before this thread began.
            if !budget.is_cancelled() {
                searcher.search(&position, &request, &budget, &mut |_| {});
            }
        };
        if let Err(error) = thread::Builder::new().spawn(think) {
            log::warn!("not pondering: {error}");
        }
    }

    pub(super) fn stop_pondering(&mut self) {
        self.pondering = None;
    }

    #[cfg(test)]
    pub(super) fn is_pondering(&self) -> bool {
        self.pondering.is_some()
    }

    fn idle_searcher(&mut self) -> &Arc<Mutex<Searcher>> {
        self.stop_pondering();
        let weights = self.weights();
        self.searcher.get_or_insert_with(|| Arc::new(Mutex::new(Searcher::new(weights, self.hash_mb << 20))))
    }
}
