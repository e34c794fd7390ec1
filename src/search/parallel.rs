//! Sharing tasks among a search's threads, by work stealing.
//!
//! A thread posts a task as a split, and works through its parts. Idle threads take the best part on
//! offer anywhere. An owner that has to wait for its helpers works on the splits that they post.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{hint, iter, thread};

use super::kernel::Kernel;
use super::split::{Apart, Depths, Progress, Split, Task};
use super::team::Posted;
use super::worker::{Aborted, Searched, Worker};

// An idle thread spins, then yields, then sleeps, by how often it has found no work.
const YIELD_AFTER: u64 = 100;
const SLEEP_AFTER: u64 = 1000;

/// A task whose parts each give a value.
struct Fork<F, T> {
    work: F,
    values: Vec<OnceLock<T>>,
}

impl<K, F, T: Send + Sync> Task<K> for Fork<F, T>
where
    F: Fn(&mut Worker<'_, K>, usize) -> Searched<T> + Send + Sync,
{
    fn run(&self, worker: &mut Worker<'_, K>, part: usize) -> Searched<ControlFlow<()>> {
        let value = (self.work)(worker, part)?;
        self.values[part].get_or_init(|| value);
        Ok(ControlFlow::Continue(()))
    }
}

impl<'a, K: Kernel> Worker<'a, K> {
    /// The value of `work` for each of `0..count`, which are at most 64 searches of about this `depth`.
    pub(super) fn fork<T: Clone + Send + Sync + 'static>(
        &mut self,
        count: usize,
        depth: u32,
        work: impl Fn(&mut Worker<'_, K>, usize) -> Searched<T> + Send + Sync + 'static,
    ) -> Searched<Vec<T>> {
        let task = Fork { work, values: iter::repeat_with(OnceLock::new).take(count).collect() };
        let split = self.split(task, iter::repeat_n(depth as u8, count).collect(), 0, false);
        self.complete(split.clone(), count, 0)?;
        split.task.values.iter().map(|value| value.get().cloned().ok_or(Aborted)).collect()
    }

    /// Offers `task` to threads with nothing better to do, for as long as the result is kept.
    /// Its only use is what it leaves in the table.
    pub(super) fn speculate(
        &self,
        task: impl Task<K> + 'static,
        depths: Depths,
        first: usize,
    ) -> Posted<'a, K> {
        self.shared.team.post(self.id, self.split(task, depths, first, true))
    }

    /// Prepares to share the parts of `task` from `first` on.
    pub(super) fn split<T>(
        &self,
        task: T,
        depths: Depths,
        first: usize,
        is_speculative: bool,
    ) -> Arc<Split<K, T>> {
        Arc::new(Split {
            parent: self.split.clone(),
            selectivity: self.selectivity,
            depths,
            is_speculative: AtomicBool::new(is_speculative),
            is_closed: AtomicBool::new(false),
            progress: Apart(Progress { next: AtomicUsize::new(first), helpers: AtomicUsize::new(0) }),
            task,
        })
    }

    /// Does the parts before `end` with any threads that are free. Once the owner gets as far as
    /// `sure_from`, they are no longer speculative.
    pub(super) fn complete(&mut self, split: Arc<Split<K>>, end: usize, sure_from: usize) -> Searched<()> {
        let progress = &split.progress.0;
        // The first part is taken before anybody else can see it.
        let first = progress.next.fetch_add(1, Relaxed);
        let posted = self.shared.team.post(self.id, Arc::clone(&split));
        let parts = iter::once(first).chain(iter::from_fn(|| split.take(end)));
        self.work_on(
            &split,
            parts.inspect(|&part| {
                if part >= sure_from && split.is_speculative.load(Relaxed) {
                    split.is_speculative.store(false, Relaxed);
                    posted.readvertise();
                }
            }),
        );
        self.help_while(Some(&split), || progress.helpers.load(Acquire) > 0);
        // A part left unfinished means that the task has its answer, or that this poll fails.
        self.poll()
    }

    /// Works on other threads' splits until the search stops.
    pub(super) fn serve(&mut self) {
        self.help_while(None, || true);
    }

    /// Nobody waits for a stopped search: a helper may have lost its core, or have panicked.
    fn help_while(&mut self, within: Option<&Split<K>>, is_needed: impl Fn() -> bool) {
        let (team, stopped) = (&self.shared.team, &self.shared.stopped);
        let is_needed = || is_needed() && !stopped.load(Relaxed);
        if !is_needed() {
            return;
        }
        let (mut in_vain, mut failures) = (vec![0; team.size()], 0);
        while is_needed() {
            let Some(split) = team.find_work(within, &mut in_vain) else {
                if failures == 0 {
                    team.idle.0.fetch_add(1, Relaxed);
                }
                failures += 1;
                self.pause(failures);
                continue;
            };
            if std::mem::take(&mut failures) > 0 {
                team.idle.0.fetch_sub(1, Relaxed);
            }
            // Signing on comes before taking a part, and taking one releases it. So an owner that has
            // seen the parts run out also sees every thread that took one.
            split.progress.0.helpers.fetch_add(1, Relaxed);
            // One part at a time, since a better offer may come up meanwhile.
            self.work_on(&split, iter::from_fn(|| split.take(split.depths.len())).take(1));
            split.progress.0.helpers.fetch_sub(1, Release);
        }
        if failures > 0 {
            team.idle.0.fetch_sub(1, Relaxed);
        }
    }

    /// Does `parts` of `split` until one fails or is no longer wanted.
    fn work_on(&mut self, split: &Arc<Split<K>>, mut parts: impl Iterator<Item = usize>) {
        let outer = (self.split.replace(Arc::clone(split)), self.selectivity);
        while self.poll().is_ok()
            && let Some(part) = parts.next()
        {
            self.selectivity = split.selectivity;
            if let Ok(ControlFlow::Break(())) = split.task.run(self, part) {
                split.is_closed.store(true, Relaxed);
            }
        }
        (self.split, self.selectivity) = outer;
    }

    /// Waits a little, and gives the core up once work has been scarce for a while.
    fn pause(&mut self, failures: u64) {
        #[cfg(feature = "simulate")]
        if super::lockstep::idle(self.nodes) {
            return;
        }
        if failures < YIELD_AFTER {
            return (0..8).for_each(|_| hint::spin_loop());
        }
        // On a busy machine each of these waits can last milliseconds, so the clock is read every time.
        self.check_budget();
        if failures < SLEEP_AFTER { thread::yield_now() } else { thread::sleep(Duration::from_micros(100)) }
    }
}

impl<K> Split<K> {
    /// Claims the next part, if it is before `end`.
    fn take(&self, end: usize) -> Option<usize> {
        self.progress.0.next.fetch_update(AcqRel, Acquire, |part| (part < end).then_some(part + 1)).ok()
    }
}
