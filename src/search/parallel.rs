//! Sharing a search among threads, by young brothers wait with work stealing.
//!
//! A thread whose first move has failed posts the remaining ones as a split on its own list. Idle
//! threads take moves from the largest split on any list. There is no lock over the whole team,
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
use super::split::{Split, lock};
use super::worker::{Searched, Worker};

// The shallowest nodes whose moves are shared: each move is then worth some tens of microseconds.
const SHARED_SOLVE_DEPTH: u32 = DEEP_EMPTIES;
const SHARED_MIDGAME_DEPTH: u32 = 6;
// Scouting ahead visits moves twice. From depth 6, that loses games at a few milliseconds a move.
const SCOUT_AHEAD_DEPTH: u32 = 12;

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
        let least_depth =
            if depth == node.board.empty_count() { SHARED_SOLVE_DEPTH } else { SHARED_MIDGAME_DEPTH };
        // The young brothers wait for the eldest, and for two more if those look like refutations.
        let is_hopeless = || rank >= 3 || candidates[rank].estimate.is_some_and(|reply| -reply <= alpha);
        self.shared.team.0.len() > 1
            && depth >= least_depth
            && (1..candidates.len() - 1).contains(&rank)
            && is_hopeless()
    }

    /// Scouts the candidates from `first` on with any threads that are free, improving on `best`.
    pub(super) fn share(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        first: usize,
        best: Best,
    ) -> Searched<Best> {
        let split = Arc::new(Split {
            parent: self.split.clone(),
            node: *node,
            depth,
            alpha,
            selectivity: self.selectivity,
            candidates: candidates.clone(),
            next: AtomicUsize::new(first),
            busy: AtomicUsize::new(0),
            best: Mutex::new(best),
            refuted: AtomicBool::new(false),
        });
        let open_splits = &self.shared.team.0[self.id];
        open_splits.change(|splits| splits.push(Arc::clone(&split)));
        self.work_on(&split);
        open_splits.change(|splits| drop(splits.pop()));
        self.help_while(Some(&split), || split.busy.load(Acquire) > 0);

        // A move left unfinished means that this split was refuted, or that the poll fails.
        self.poll()?;
        Ok(*lock(&split.best))
    }

    /// Has the team scout the midgame candidates from `first` on, until one exceeds `alpha`.
    ///
    /// The principal line must take its moves in turn, since each may raise the score to beat. After
    /// this it finds their results in the table.
    pub(super) fn scout_ahead(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        first: usize,
    ) -> Searched<()> {
        if self.shared.team.0.len() > 1 && depth >= SCOUT_AHEAD_DEPTH && first + 1 < candidates.len() {
            self.share(node, depth, alpha, candidates, first, Best::NONE)?;
        }
        Ok(())
    }

    /// Works on other threads' splits until the search stops.
    pub(super) fn serve(&mut self) {
        self.help_while(None, || true);
        self.total_nodes();
    }

    /// Nobody waits for a stopped search, since a thread that has panicked will never sign off.
    fn help_while(&mut self, within: Option<&Split>, is_needed: impl Fn() -> bool) {
        let mut failures = 0;
        while is_needed() && !self.shared.stopped.load(Relaxed) {
            if let Some(split) = self.shared.team.find_work(self.id, within) {
                self.work_on(&split);
                failures = 0;
            } else {
                pause(failures);
                failures = failures.saturating_add(1);
                // The first thread reports progress from here while it waits for a long move.
                if failures >= SLEEP_AFTER {
                    self.check_budget();
                }
            }
        }
    }

    /// Takes moves from `split` until none is left or wanted.
    fn work_on(&mut self, split: &Arc<Split>) {
        let outer = (self.split.replace(Arc::clone(split)), self.selectivity);
        self.selectivity = split.selectivity;
        // Signing on comes before taking a move, and taking one releases it. So an owner that has
        // seen the moves run out also sees every thread that took one.
        split.busy.fetch_add(1, Relaxed);
        self.kernel.enter(
            #[inline(always)]
            || {
                while self.poll().is_ok() {
                    let rank = split.next.fetch_add(1, AcqRel);
                    let Some(candidate) = split.candidates.get(rank) else { break };
                    let Ok(score) = self.scout_move(&split.node, candidate, rank, split.depth, split.alpha)
                    else {
                        break;
                    };
                    let mut best = lock(&split.best);
                    *best = Best { score, square: candidate.square }.max(*best);
                    if score > split.alpha {
                        split.refuted.store(true, Relaxed);
                    }
                }
            },
        );
        split.busy.fetch_sub(1, Release);
        (self.split, self.selectivity) = outer;
    }
}
