//! The Othello expert: what each level asks of the search, and the tables it keeps between moves.

use std::sync::Arc;

use crate::budget::Budget;
use crate::game::Position;
use crate::report::{Progress, Report};
use crate::search::eval::Weights;
use crate::search::{Request, Searcher};

/// The search's settings. The table and the built-in weights wait for the first search.
#[derive(Debug)]
pub(super) struct Expert {
    pub(super) threads: usize,
    hash_mb: u64,
    /// `None` stands for the built-in ones.
    weights: Option<Arc<Weights>>,
    searcher: Option<Searcher>,
}

impl Expert {
    const DEFAULT_HASH_MB: u64 = 64;

    pub(super) fn new() -> Self {
        Self { threads: 1, hash_mb: Self::DEFAULT_HASH_MB, weights: None, searcher: None }
    }

    pub(super) fn hash_mb(&self) -> u64 {
        self.hash_mb
    }

    pub(super) fn set_hash_mb(&mut self, megabytes: u64) {
        (self.hash_mb, self.searcher) = (megabytes, None);
    }

    pub(super) fn set_weights(&mut self, weights: Option<Weights>) {
        (self.weights, self.searcher) = (weights.map(Arc::new), None);
    }

    pub(super) fn weights(&self) -> Arc<Weights> {
        self.weights.clone().unwrap_or_else(Weights::built_in)
    }

    pub(super) fn forget(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.forget();
        }
    }

    pub(super) fn search(
        &mut self,
        position: &Position,
        request: Request,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Report {
        let weights = self.weights();
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(weights, self.hash_mb << 20));
        searcher.search(position, &Request { threads: self.threads, ..request }, budget, progress)
    }
}
