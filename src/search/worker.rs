//! One thread's part in a search: what it shares, what it keeps, and when it must give up.

use std::any::Any;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use bytemuck::Zeroable;

use super::blend::Blend;
use super::endgame::{Children, SMALL_EMPTIES};
use super::eval::Weights;
use super::forecast::Forecasts;
use super::kernel::Kernel;
#[cfg(feature = "simulate")]
use super::lockstep;
use super::memory::HugeSlice;
use super::reporter::Reporter;
use super::score_cache::ScoreCache;
use super::selectivity::Selectivity;
use super::small_table::SmallTable;
use super::split::{Apart, Split};
use super::table::SharedTable;
use super::team::Team;
use super::tuning::Tuning;
use crate::search::Budget;

/// Nodes between looks at the clock: some tens of microseconds.
const CHECK_INTERVAL: u64 = 1024;

/// The search was stopped, or another thread made this part of it pointless.
/// It unwinds through `?`, so nothing is ever stored from a node that was cut short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

pub(super) type Searched<T> = Result<T, Aborted>;

/// What all the threads of one search see. It borrows nothing, so that a helper can be late to leave.
pub(super) struct Shared<K> {
    pub(super) table: SharedTable,
    pub(super) weights: Arc<Weights>,
    pub(super) tuning: Tuning,
    pub(super) budget: Budget,
    pub(super) team: Team<K>,
    pub(super) stopped: AtomicBool,
    pub(super) nodes: Apart<AtomicU64>,
    /// Why a helper has failed.
    pub(super) panic: Mutex<Option<Box<dyn Any + Send>>>,
    #[cfg(feature = "simulate")]
    pub(super) lockstep: Option<Arc<lockstep::Lockstep>>,
}

/// What one thread keeps from search to search.
#[derive(Debug, Zeroable)]
#[repr(align(128))]
pub(super) struct OwnTables {
    small_table: SmallTable,
    children: [Children; SMALL_EMPTIES],
    score_cache: ScoreCache,
    forecasts: Forecasts,
    /// That of the shared table when these were last used, or 0 if they never were.
    epoch: u32,
}

impl OwnTables {
    pub(super) fn new() -> io::Result<HugeSlice<Self>> {
        HugeSlice::zeroed(1)
    }

    /// Clears what could make a search go differently, if the shared table has been cleared.
    fn follow(&mut self, table: &SharedTable) {
        let last = std::mem::replace(&mut self.epoch, table.epoch());
        if last != 0 && last != self.epoch {
            self.small_table.forget();
            self.forecasts.forget();
        }
    }
}

pub(super) struct Worker<'a, K> {
    pub(super) kernel: K,
    pub(super) shared: &'a Shared<K>,
    /// The thread's place in the team.
    pub(super) id: usize,
    pub(super) small_table: &'a mut SmallTable,
    pub(super) children: &'a mut [Children; SMALL_EMPTIES],
    pub(super) score_cache: &'a mut ScoreCache,
    pub(super) forecasts: &'a mut Forecasts,
    /// Only the first thread has one.
    pub(super) reporter: Option<Reporter<'a>>,
    pub(super) selectivity: Selectivity,
    /// The innermost split whose part this thread is searching.
    pub(super) split: Option<Arc<Split<K>>>,
    /// Room for the frontier to keep each square's flips, which spares clearing an array at every node.
    pub(super) flips: [u64; 64],
    /// The nodes not yet added to the shared count.
    pub(super) nodes: u64,
    next_check: u64,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub(super) fn new(
        kernel: K,
        shared: &'a Shared<K>,
        id: usize,
        tables: &'a mut OwnTables,
        reporter: Option<Reporter<'a>>,
    ) -> Self {
        #[cfg(feature = "simulate")]
        shared.lockstep.iter().for_each(|lockstep| lockstep.join(id));
        tables.follow(&shared.table);
        let OwnTables { small_table, children, score_cache, forecasts, .. } = tables;
        let selectivity = Selectivity::EXACT;
        Self {
            kernel,
            shared,
            id,
            small_table,
            children,
            score_cache,
            forecasts,
            reporter,
            selectivity,
            split: None,
            flips: [0; 64],
            nodes: 0,
            next_check: 0,
        }
    }

    /// Whether lines may be cut short, reduced or blended.
    #[inline(always)]
    pub(super) fn is_selective(&self) -> bool {
        self.selectivity != Selectivity::EXACT
    }

    /// The mix at a midgame node.
    #[inline(always)]
    pub(super) fn blend(&self, depth: u32, evaluation: i32) -> Blend {
        if self.is_selective() { Blend::new(&self.shared.tuning, depth, evaluation) } else { Blend::NONE }
    }

    /// Fails if this thread's present work is no longer wanted.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Searched<()> {
        #[cfg(feature = "simulate")]
        lockstep::poll(self.nodes);
        if self.nodes >= self.next_check || self.shared.budget.is_cancelled() {
            self.check_budget();
        }
        let is_pointless = self.split.as_ref().is_some_and(|split| split.is_pointless());
        if is_pointless || self.shared.stopped.load(Relaxed) { Err(Aborted) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn check_budget(&mut self) {
        let total = self.total_nodes();
        let budget = &self.shared.budget;
        self.next_check = CHECK_INTERVAL.min(budget.nodes_left(total));
        if budget.is_spent(total) {
            self.shared.stopped.store(true, Relaxed);
        } else if let Some(reporter) = &mut self.reporter {
            reporter.heartbeat(total, budget.elapsed());
        }
    }

    /// The nodes of all threads, after handing in this one's.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.nodes);
        #[cfg(feature = "simulate")]
        lockstep::charge(own);
        self.next_check = self.next_check.saturating_sub(own);
        let total = &self.shared.nodes.0;
        // A waiting thread asks often, and has nothing to add.
        if own == 0 { total.load(Relaxed) } else { total.fetch_add(own, Relaxed) + own }
    }
}

#[cfg(feature = "simulate")]
impl<K> Drop for Worker<'_, K> {
    fn drop(&mut self) {
        lockstep::leave(self.nodes);
    }
}
