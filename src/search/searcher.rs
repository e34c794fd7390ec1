//! The way into a search: it holds what outlasts one, and sets its threads to work.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use super::eval::Weights;
use super::helper::Helper;
use super::kernel::{Cpu, Kernel, with_kernel};
#[cfg(feature = "simulate")]
use super::lockstep::Lockstep;
use super::memory::HugeSlice;
use super::plan::Request;
use super::reporter::Reporter;
use super::root::Root;
use super::split::Apart;
use super::table::SharedTable;
use super::team::Team;
use super::tuning::Tuning;
use super::worker::{OwnTables, Shared, Worker};
use super::{Budget, Progress, Report};
use crate::game::Position;
use crate::support::lock;

/// A search of fewer nodes is over before a helper has woken.
const SHARED_NODES: u64 = 1 << 12;

/// The weights, the threads, and the tables that carry knowledge from one search to the next.
#[derive(Debug)]
pub(crate) struct Searcher {
    pub(crate) cpu: Cpu,
    pub(crate) tuning: Tuning,
    weights: Arc<Weights>,
    table: SharedTable,
    /// Those of the calling thread.
    own_tables: HugeSlice<OwnTables>,
    helpers: Vec<Helper>,
}

/// Sends the helpers away when the calling thread is done, even by a panic.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Searcher {
    /// The most positions that [`Searcher::search_each`] takes.
    pub(crate) const MOST_AT_ONCE: usize = 64;

    pub(crate) fn new(weights: Arc<Weights>, table_bytes: u64) -> Self {
        Self {
            cpu: Cpu::detect(),
            tuning: Tuning::BUILT_IN,
            weights,
            table: SharedTable::new(table_bytes),
            own_tables: OwnTables::new().expect("there is memory for one thread"),
            helpers: Vec::new(),
        }
    }

    /// Makes the next search go exactly as the first would have.
    pub(crate) fn forget(&mut self) {
        self.table.forget();
    }

    /// Searches an Othello position whose game is not over.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        request: &Request,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Report {
        with_kernel!(self.cpu, |kernel| self.search_with(kernel, position, request, budget, progress))
    }

    pub(super) fn search_with(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        request: &Request,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Report {
        let nodes = request.expected_nodes(position);
        self.lead(kernel, request.threads, nodes, budget, Some(progress), |worker| {
            Root::search(worker, position, request)
        })
    }

    /// Searches several positions side by side, which wastes less than sharing each in turn.
    /// It gives nothing if the budget runs out.
    pub(crate) fn search_each(
        &mut self,
        searches: Vec<(Position, Request)>,
        threads: usize,
        budget: &Budget,
    ) -> Option<Vec<Report>> {
        let nodes = searches.iter().map(|(position, request)| request.expected_nodes(position));
        let nodes = nodes.fold(0, u64::saturating_add);
        with_kernel!(self.cpu, |kernel| self.lead(kernel, threads, nodes, budget, None, |worker| {
            // A whole position outranks any of the moves in one.
            worker.fork(searches.len(), 63, move |worker, index| {
                let (position, request) = &searches[index];
                Ok(Root::search(worker, position, request))
            })
        }))
        .ok()
    }

    /// Runs `job` on the calling thread, with the others helping. It does not wait for them to leave,
    /// because one that has lost its core would hold up the reply.
    fn lead<K: Kernel, R>(
        &mut self,
        kernel: K,
        threads: usize,
        expected_nodes: u64,
        budget: &Budget,
        progress: Option<Progress<'_>>,
        job: impl FnOnce(&mut Worker<'_, K>) -> R,
    ) -> R {
        self.hire(threads - 1);
        let expected_nodes = expected_nodes.min(budget.most_nodes(threads));
        self.table.begin_search(expected_nodes);
        let helpers = if expected_nodes < SHARED_NODES { &[] } else { &self.helpers[..] };
        let shared = Arc::new(Shared {
            table: self.table.clone(),
            weights: Arc::clone(&self.weights),
            tuning: self.tuning,
            budget: budget.clone(),
            team: Team::new(1 + helpers.len()),
            stopped: AtomicBool::new(false),
            nodes: Apart(AtomicU64::new(0)),
            panic: Mutex::new(None),
            #[cfg(feature = "simulate")]
            lockstep: Lockstep::begin(1 + helpers.len()),
        });
        for (id, helper) in (1..).zip(helpers) {
            let shared = Arc::clone(&shared);
            helper.start(move |tables| help(Worker::new(kernel, &shared, id, tables, None)));
        }
        let reporter = progress.map(|progress| Reporter::new(progress));
        let mut worker = Worker::new(kernel, &shared, 0, &mut self.own_tables[0], reporter);
        let stop = StopOnDrop(&shared.stopped);
        let result = job(&mut worker);
        drop(stop);
        if let Some(cause) = lock(&shared.panic).take() {
            panic::resume_unwind(cause);
        }
        result
    }

    /// Starts or ends helpers until there are `count`, or as many as the system allows.
    fn hire(&mut self, count: usize) {
        self.helpers.truncate(count);
        while self.helpers.len() < count {
            match Helper::spawn() {
                Ok(helper) => self.helpers.push(helper),
                Err(error) => {
                    return log::warn!("searching with only {} threads: {error}", self.helpers.len() + 1);
                }
            }
        }
    }
}

/// A helper's part in a search. Its panic stops the search, and is passed to the calling thread.
fn help<K: Kernel>(mut worker: Worker<'_, K>) {
    if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| worker.serve())) {
        *lock(&worker.shared.panic) = Some(cause);
        worker.shared.stopped.store(true, Relaxed);
    }
}
