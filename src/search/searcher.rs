//! The way into a search: it holds what outlasts one, and starts and ends its threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::eval::Weights;
use super::kernel::{Cpu, Kernel, with_kernel};
use super::memory::HugeSlice;
use super::plan::Request;
use super::reporter::Reporter;
use super::root::Root;
use super::split::Team;
use super::table::SharedTable;
use super::tuning::Tuning;
use super::worker::{OwnTables, Shared, Worker};
use crate::game::Position;
use crate::search::{Budget, Progress, Report};

/// The weights, and the tables that carry knowledge from one search to the next.
#[derive(Debug)]
pub(crate) struct Searcher {
    pub(crate) cpu: Cpu,
    pub(crate) tuning: Tuning,
    weights: Arc<Weights>,
    table: SharedTable,
    /// One for each thread.
    own_tables: Vec<HugeSlice<OwnTables>>,
}

/// Ends the other threads when this one is done, even by a panic, which would leave them waiting.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Searcher {
    pub(crate) fn new(weights: Arc<Weights>, table_bytes: u64) -> Self {
        Self {
            cpu: Cpu::detect(),
            tuning: Tuning::BUILT_IN,
            weights,
            table: SharedTable::new(table_bytes),
            own_tables: Vec::new(),
        }
    }

    /// Makes the next search go exactly as the first would have.
    pub(crate) fn forget(&mut self) {
        self.table.forget();
        self.own_tables.iter_mut().for_each(|tables| tables[0].forget());
    }

    /// Searches an Othello position whose game is not over. Helper threads live only this long.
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
        let expected_nodes = request
            .goal
            .expected_nodes(position.board().empty_count())
            .saturating_mul(request.lines.min(8) as u64);
        self.table.begin_search(expected_nodes.min(budget.most_nodes(request.threads)));
        self.own_tables
            .resize_with(request.threads, || HugeSlice::zeroed(1).expect("there is memory for a thread"));
        let shared = &Shared {
            table: &self.table,
            weights: &self.weights,
            tuning: &self.tuning,
            budget,
            team: Team::new(request.threads),
            stopped: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        };
        let (first_tables, other_tables) = self.own_tables.split_first_mut().expect("there is a thread");
        let mut worker = Worker::new(kernel, shared, 0, &mut first_tables[0]);
        worker.reporter = Some(Reporter::new(progress));
        #[cfg(feature = "simulate")]
        let lockstep =
            &super::lockstep::Lockstep::begin(request.threads).inspect(|lockstep| lockstep.join(0));
        thread::scope(|scope| {
            let _stop = StopOnDrop(&shared.stopped);
            for (id, tables) in (1..).zip(other_tables) {
                let helper = move || {
                    let _stop = StopOnDrop(&shared.stopped);
                    #[cfg(feature = "simulate")]
                    lockstep.iter().for_each(|lockstep| lockstep.join(id));
                    Worker::new(kernel, shared, id, &mut tables[0]).serve();
                    #[cfg(feature = "simulate")]
                    super::lockstep::leave();
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, helper) {
                    log::warn!("searching with only {id} threads: {error}");
                    break;
                }
            }
            Root::search(&mut worker, position, request);
            #[cfg(feature = "simulate")]
            {
                worker.total_nodes();
                shared.stopped.store(true, Relaxed);
                super::lockstep::leave();
            }
        });
        let nodes = worker.total_nodes();
        let reporter = worker.reporter.expect("the first worker has the reporter");
        Report { nodes, elapsed: budget.elapsed(), ..reporter.latest().clone() }
    }
}
