//! The order in which moves are tried, which decides the size of the tree.

use arrayvec::ArrayVec;

use super::candidate::{Candidate, Candidates};
use super::kernel::Kernel;
use super::node::Node;
use super::score::{DISC, INFINITY};
use super::selectivity::Selectivity;
use super::worker::{Searched, Worker};
use crate::game::othello::{BORDER, Board, CORNERS, neighbours, squares};

/// A solve orders its moves by a search of one ply for every two empty squares beyond these.
const SHALLOW_SEARCH_EMPTIES: u32 = 16;
/// A move whose evaluation falls this far short of the bound is not worth that search.
const HOPELESS: i32 = 8 * DISC;

/// The number of `moves`, with corners counted twice.
#[inline(always)]
fn weighted_mobility(moves: u64) -> i32 {
    (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
}

/// How soon a solve of `depth` tries a move that has this `lead` over the bound, and leaves `child`
/// with these `replies`. The costs were fitted to the nodes of self-play endgames.
#[inline(always)]
fn solve_priority(child: Board, replies: u64, depth: u32, lead: i32) -> i32 {
    // Once a move is sure to refute, it matters more that its tree is narrow.
    let surplus = (lead - 12 * DISC).max(0);
    let future_replies = (neighbours(child.opponent) & child.empties()).count_ones() as i32;
    let border_discs = (child.opponent & BORDER).count_ones() as i32;
    lead - surplus * 2 / 3 + 20 * border_discs
        - 40 * future_replies
        - (80 + 25 * (depth as i32 - 12)) * weighted_mobility(replies)
}

/// Puts the highest priority first.
#[inline(always)]
fn sort(candidates: &mut [Candidate]) {
    for next in 1..candidates.len() {
        let (candidate, mut place) = (candidates[next], next);
        while place > 0 && candidates[place - 1].priority < candidate.priority {
            candidates[place] = candidates[place - 1];
            place -= 1;
        }
        candidates[place] = candidate;
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Appends `moves` to `candidates`, each with its forecast as its priority.
    #[inline(always)]
    pub(super) fn list(&self, board: Board, moves: u64, candidates: &mut Candidates) {
        for square in squares(moves) {
            let candidate = Candidate::new(self.kernel, board, square);
            self.prefetch_evaluation(board.played(square, candidate.flips));
            candidates.push(Candidate {
                priority: self.forecasts.get(board, square, candidate.flips),
                ..candidate
            });
        }
    }

    /// Brings the move with the best forecast to the front, and says whether it is so likely to
    /// exceed `alpha` that the others need not be evaluated first.
    #[inline(always)]
    pub(super) fn has_clear_favourite(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        evaluation: i32,
        candidates: &mut [Candidate],
    ) -> bool {
        let mut likeliest = i32::MIN;
        for (place, candidate) in (0..).zip(&*candidates) {
            likeliest = likeliest.max(candidate.priority << 6 | place);
        }
        candidates.swap(0, likeliest as usize % 64);
        let tuning = &self.shared.tuning;
        let lead = -self.estimate(node, evaluation, &mut candidates[0]) - alpha;
        lead > tuning.clear_lead + tuning.clear_lead_per_ply * (depth as i32 - 2)
    }

    /// The opponent's evaluation after `candidate`, at a node whose own is `evaluation`.
    #[inline(always)]
    fn estimate(&mut self, node: &Node, evaluation: i32, candidate: &mut Candidate) -> i32 {
        if let Some(estimate) = candidate.estimate {
            return estimate;
        }
        let Candidate { square, flips, .. } = *candidate;
        let estimate = self.evaluate_after(node, square, flips);
        self.forecasts.learn(node.board, square, flips, -estimate - evaluation);
        *candidate.estimate.insert(estimate)
    }

    /// Sorts `candidates` so that good moves that leave the opponent few replies come first.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        evaluation: i32,
        candidates: &mut [Candidate],
    ) -> Searched<()> {
        if candidates.len() < 2 {
            return Ok(());
        }
        let unknown = candidates.iter().filter(|candidate| candidate.estimate.is_none());
        self.evaluate_together(node, unknown.map(|candidate| (candidate.square, candidate.flips)));
        if depth < node.board.empty_count() {
            self.rate_for_midgame(node, depth, evaluation, candidates);
        } else {
            self.rate_for_solve(node, depth, alpha, evaluation, candidates)?;
        }
        sort(candidates);
        Ok(())
    }

    #[inline(always)]
    fn rate_for_midgame(&mut self, node: &Node, depth: u32, evaluation: i32, candidates: &mut [Candidate]) {
        // A narrow tree saves more the deeper it is.
        let reply_cost = self.shared.tuning.reply_cost * (depth as i32 - 2).min(8);
        for candidate in candidates {
            let child = node.board.played(candidate.square, candidate.flips);
            let replies = if depth > 2 { self.kernel.moves(child) } else { 0 };
            candidate.priority =
                -self.estimate(node, evaluation, candidate) - weighted_mobility(replies) * reply_cost;
        }
    }

    #[inline(always)]
    fn rate_for_solve(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        evaluation: i32,
        candidates: &mut [Candidate],
    ) -> Searched<()> {
        let plies = depth.saturating_sub(SHALLOW_SEARCH_EMPTIES) / 2;
        for candidate in candidates {
            let child = node.board.played(candidate.square, candidate.flips);
            let replies = self.kernel.moves(child);
            let mut value = self.estimate(node, evaluation, candidate);
            if plies > 0 && -value > alpha - HOPELESS {
                value =
                    self.shallow_value(&node.played(self.kernel, candidate.square, candidate.flips), plies)?;
            }
            candidate.priority = solve_priority(child, replies, depth, -value - alpha);
        }
        Ok(())
    }

    /// The value of a shallow search, for ordering the moves of a large solve.
    fn shallow_value(&mut self, node: &Node, depth: u32) -> Searched<i32> {
        let outer = std::mem::replace(&mut self.selectivity, Selectivity::MIDGAME);
        let value = self.principal(node, depth, -INFINITY, INFINITY, &mut ArrayVec::new());
        self.selectivity = outer;
        value
    }
}
