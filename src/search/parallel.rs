//! Sharing a search among threads, by young brothers wait with work stealing.
//!
//! A thread whose first move has failed posts the remaining ones as a split on its own list. Idle
//! threads take the deepest move on any list, and leave the shallow ones to their owner. There is no lock over the whole team,
//! and an owner that waits for its helpers works on the splits that they post.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{hint, thread};

use super::candidate::Candidates;
use super::endgame::DEEP_EMPTIES;
use super::kernel::Kernel;
use super::node::Node;
use super::score::Best;
use super::split::{Apart, Split, SplitProgress};
use super::worker::{Searched, Worker};
use crate::support::lock;

// The shallowest moves that are handed out: each is then worth some tens of microseconds.
const SHARED_SOLVE_DEPTH: u32 = DEEP_EMPTIES - 1;
const SHARED_MIDGAME_DEPTH: u32 = 4;

// An idle thread spins, then yields, then sleeps, by how often it has found no work.
const YIELD_AFTER: u32 = 100;
const SLEEP_AFTER: u32 = 1000;

/// Waits a little, and gives the core up once work has been scarce for a while.
fn pause(failures: u32) {
    match failures {
        ..YIELD_AFTER => (0..8).for_each(|_| hint::spin_loop()),
        YIELD_AFTER..SLEEP_AFTER => thread::yield_now(),
        _ => thread::sleep(Duration::from_micros(100)),
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The depth to which the candidate at `rank` is first searched, if that is worth handing out.
    #[inline(always)]
    fn offer(&self, node: &Node, depth: u32, alpha: i32, candidates: &Candidates, rank: usize) -> Option<u8> {
        let least = if depth == node.board.empty_count() { SHARED_SOLVE_DEPTH } else { SHARED_MIDGAME_DEPTH };
        let reduced = depth - 1 - self.reduction(node, candidates.get(rank)?, rank, depth, alpha);
        (reduced >= least).then_some(reduced as u8)
    }

    /// Whether the candidates from `rank` on are long enough to hand out, and likely all to be needed.
    #[inline(always)]
    pub(super) fn is_worth_sharing(
        &self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        rank: usize,
    ) -> bool {
        // The young brothers wait for the eldest, and in a solve for two more if those look like refutations.
        let is_hopeless = || rank >= 3 || candidates[rank].estimate.is_some_and(|reply| -reply <= alpha);
        self.shared.team.0.len() > 1
            && rank > 0
            && (depth < node.board.empty_count() || is_hopeless())
            && self.offer(node, depth, alpha, candidates, rank + 1).is_some()
    }

    /// Scouts the candidates from `first` on with any threads that are free, until one exceeds `alpha`.
    pub(super) fn share(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        first: usize,
    ) -> Searched<Best> {
        let offer = |rank| {
            if rank <= first { Some(depth as u8) } else { self.offer(node, depth, alpha, candidates, rank) }
        };
        let split = Arc::new(Split {
            parent: self.split.clone(),
            node: *node,
            depth,
            alpha,
            selectivity: self.selectivity,
            candidates: candidates.clone(),
            offers: (0..).map_while(offer).collect(),
            refuted: AtomicBool::new(false),
            progress: Apart(SplitProgress {
                next: AtomicUsize::new(first),
                busy: AtomicUsize::new(0),
                best: Mutex::new(Best::NONE),
            }),
        });
        let (open_splits, progress) = (&self.shared.team.0[self.id], &split.progress.0);
        open_splits.post(Arc::clone(&split));
        self.work_on(&split, candidates.len());
        open_splits.withdraw_last();
        self.help_while(Some(&split), || progress.busy.load(Acquire) > 0);

        // A move left unfinished means that this split was refuted, or that the poll fails.
        self.poll()?;
        Ok(*lock(&progress.best))
    }

    /// Works on other threads' splits until the search stops.
    pub(super) fn serve(&mut self) {
        self.help_while(None, || true);
        self.total_nodes();
    }

    /// Nobody waits for a stopped search, since a thread that has panicked will never sign off.
    fn help_while(&mut self, within: Option<&Split>, is_needed: impl Fn() -> bool) {
        let (team, mut failures, mut posts_seen) = (&self.shared.team, 0, None);
        while is_needed() && !self.shared.stopped.load(Relaxed) {
            let posts = Some(team.posts());
            if posts != posts_seen
                && let Some(split) = team.find_work(self.id, within)
            {
                self.work_on(&split, split.offers.len());
                failures = 0;
            } else {
                posts_seen = posts;
                #[cfg(feature = "simulate")]
                if super::lockstep::idle(self.nodes) {
                    continue;
                }
                pause(failures);
                failures = failures.saturating_add(1);
                // The first thread reports progress from here while it waits for a long move.
                if failures >= SLEEP_AFTER {
                    self.check_budget();
                }
            }
        }
    }

    /// Takes moves from `split` until none before `end` is left or wanted.
    fn work_on(&mut self, split: &Arc<Split>, end: usize) {
        let outer = (self.split.replace(Arc::clone(split)), self.selectivity);
        self.selectivity = split.selectivity;
        let progress = &split.progress.0;
        // Signing on comes before taking a move, and taking one releases it. So an owner that has
        // seen the moves run out also sees every thread that took one.
        progress.busy.fetch_add(1, Relaxed);
        let mut best = Best::NONE;
        self.kernel.enter(
            #[inline(always)]
            || {
                while self.poll().is_ok()
                    && let Ok(rank) =
                        progress.next.fetch_update(AcqRel, Acquire, |rank| (rank < end).then_some(rank + 1))
                    && let candidate = &split.candidates[rank]
                    && let Ok(score) = self.scout_move(&split.node, candidate, rank, split.depth, split.alpha)
                {
                    best = best.max(Best { score, square: candidate.square });
                    if score > split.alpha {
                        break;
                    }
                }
            },
        );
        let mut shared_best = lock(&progress.best);
        *shared_best = best.max(*shared_best);
        drop(shared_best);
        if best.score > split.alpha {
            split.refuted.store(true, Relaxed);
        }
        progress.busy.fetch_sub(1, Release);
        (self.split, self.selectivity) = outer;
    }
}
