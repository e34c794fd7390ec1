//! When the moves of a node are shared among threads.
//!
//! The young brothers wait for the eldest, whose score may make them pointless. But a thread that has
//! nothing else to do loses nothing by starting on them early, so they are offered as speculative.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use super::candidate::Candidates;
use super::endgame::DEEP_EMPTIES;
use super::kernel::{Kernel, enter};
use super::node::Node;
use super::score::{Best, DISC, MAX_SCORE};
use super::split::{Depths, Task};
use super::team::Posted;
use super::worker::{Searched, Worker};

// The shallowest moves that are handed out: each is then worth some tens of microseconds.
const SHARED_SOLVE_DEPTH: u32 = DEEP_EMPTIES - 1;
const SHARED_MIDGAME_DEPTH: u32 = 4;
/// A move this deep is posted even if no thread is idle, since one is likely to be before it is done.
const LONG_DEPTH: u8 = 14;
/// The young brothers do not wait for an eldest whose evaluation exceeds `alpha` by no more than this.
const DOUBTFUL_LEAD: i32 = 3 * DISC;

/// The moves of a node, to be scouted until one exceeds `alpha`.
struct Siblings {
    node: Node,
    depth: u32,
    alpha: i32,
    candidates: Candidates,
    /// The score, and its square in the low six bits.
    best: AtomicI32,
}

impl Siblings {
    fn new(node: &Node, depth: u32, alpha: i32, candidates: &Candidates) -> Self {
        Self {
            node: *node,
            depth,
            alpha,
            candidates: candidates.clone(),
            best: (Best::NONE.score << 6).into(),
        }
    }
}

impl<K: Kernel> Task<K> for Siblings {
    fn run(&self, worker: &mut Worker<'_, K>, rank: usize) -> Searched<ControlFlow<()>> {
        let candidate = &self.candidates[rank];
        let score =
            enter!(worker.kernel, || worker.scout_move(&self.node, candidate, rank, self.depth, self.alpha))?;
        self.best.fetch_max(score << 6 | candidate.square as i32, Relaxed);
        Ok(if score > self.alpha { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

/// One null-window solve.
struct Test {
    node: Node,
    alpha: i32,
}

impl<K: Kernel> Task<K> for Test {
    fn run(&self, worker: &mut Worker<'_, K>, _: usize) -> Searched<ControlFlow<()>> {
        worker
            .scout_entered(&self.node, self.node.board.empty_count(), self.alpha, None)
            .map(|_| ControlFlow::Continue(()))
    }
}

/// Whether the moves from `rank` on will probably all be needed. That is so after the eldest, or in
/// a solve after two more, if those look like refutations.
fn are_needed(node: &Node, depth: u32, alpha: i32, candidates: &Candidates, rank: usize) -> bool {
    let is_hopeless = || rank >= 3 || candidates[rank].estimate.is_none_or(|reply| -reply <= alpha);
    rank > 0 && (depth < node.board.empty_count() || is_hopeless())
}

impl<'a, K: Kernel> Worker<'a, K> {
    /// The depth to which the candidate at `rank` is first searched, if that is worth handing out.
    fn shared_depth(
        &self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        rank: usize,
    ) -> Option<u8> {
        let least = if depth == node.board.empty_count() { SHARED_SOLVE_DEPTH } else { SHARED_MIDGAME_DEPTH };
        let reduced = depth - 1 - self.reduction(node, candidates.get(rank)?, rank, depth, alpha);
        (reduced >= least).then_some(reduced as u8)
    }

    /// The depths of the candidates that are worth handing out. Those before `first` only keep their place.
    fn shared_depths(
        &self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        first: usize,
    ) -> Depths {
        let shared = |rank| {
            if rank < first { Some(0) } else { self.shared_depth(node, depth, alpha, candidates, rank) }
        };
        (0..).map_while(shared).collect()
    }

    /// Whether the candidates after `rank`, which must be in order, are worth offering to other threads.
    #[inline(always)]
    pub(super) fn is_worth_sharing(
        &self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        rank: usize,
    ) -> bool {
        self.shared.team.size() > 1 && self.would_be_taken(node, depth, alpha, candidates, rank)
    }

    fn would_be_taken(
        &self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &Candidates,
        rank: usize,
    ) -> bool {
        let Some(next_depth) = self.shared_depth(node, depth, alpha, candidates, rank + 1) else {
            return false;
        };
        if are_needed(node, depth, alpha, candidates, rank) {
            return self.has_taker(next_depth);
        }
        let is_doubtful = candidates[rank].estimate.is_some_and(|reply| -reply <= alpha + DOUBTFUL_LEAD);
        is_doubtful && self.shared.team.has_idle()
    }

    /// Whether a search of this `depth` is likely to find a thread.
    fn has_taker(&self, depth: u8) -> bool {
        self.shared.team.size() > 1 && (depth >= LONG_DEPTH || self.shared.team.has_idle())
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
        let end = candidates.len();
        let sure_from =
            (first..end).find(|&rank| are_needed(node, depth, alpha, candidates, rank)).unwrap_or(end);
        let depths = self.shared_depths(node, depth, alpha, candidates, first + 1);
        let split =
            self.split(Siblings::new(node, depth, alpha, candidates), depths, first, sure_from > first);
        self.complete(split.clone(), end, sure_from)?;
        let best = split.task.best.load(Relaxed);
        Ok(Best { score: best >> 6, square: best as usize % 64 })
    }

    /// Lets idle threads scout the candidates after `rank` against the score that it is `expected`
    /// to get, for as long as the result is kept. What they find is left in the table.
    pub(super) fn anticipate_rivals(
        &self,
        node: &Node,
        depth: u32,
        expected: i32,
        candidates: &Candidates,
        rank: usize,
    ) -> Option<Posted<'a, K>> {
        let next_depth = self.shared_depth(node, depth, expected, candidates, rank + 1)?;
        if expected >= MAX_SCORE || !self.has_taker(next_depth) {
            return None;
        }
        let depths = self.shared_depths(node, depth, expected, candidates, rank + 1);
        Some(self.speculate(Siblings::new(node, depth, expected, candidates), depths, rank + 1))
    }

    /// Lets idle threads ask whether the final score exceeds `alpha`, for as long as the result is kept.
    pub(super) fn anticipate_test(&self, node: &Node, alpha: i32) -> Option<Posted<'a, K>> {
        let empties = node.board.empty_count();
        let is_worthwhile = empties > SHARED_SOLVE_DEPTH && self.has_taker(empties as u8);
        is_worthwhile
            .then(|| self.speculate(Test { node: *node, alpha }, Depths::from_iter([empties as u8]), 0))
    }
}
