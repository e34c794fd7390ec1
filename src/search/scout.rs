//! The null-window search: does a position's score exceed `alpha`?
//!
//! Nearly all nodes are of this kind. It serves the midgame and the upper part of a solve alike: a
//! solve is a search whose depth equals the empty squares. A pass uses up no depth.

use super::blend::Blend;
use super::candidate::{Candidate, Candidates};
use super::endgame::{DEEP_EMPTIES, SMALL_EMPTIES, stability_bound};
use super::kernel::{Kernel, enter};
use super::node::Node;
use super::score::{Best, DISC, threshold};
use super::table::{Draft, Entry};
use super::worker::{Searched, Worker};
use crate::game::othello::Board;

// A midgame search solves up to this many empty squares, if it would stop no more than so far short.
const CHEAP_EMPTIES: u32 = 7;
const CHEAP_SHORTFALL: u32 = 3;
// In a proof, a node whose answer is plain needs no good order. So the lower rungs begin one square sooner
// for each such gap between its evaluation and the bound, by up to so many squares.
const PLAIN_GAP: u32 = 15 * DISC as u32;
const PLAIN_EMPTIES: u32 = 2;
const _: () = assert!(DEEP_EMPTIES + PLAIN_EMPTIES <= SMALL_EMPTIES as u32);
/// From this depth, every child is looked up in the table before any is searched.
const KNOWN_REFUTATION_DEPTH: u32 = DEEP_EMPTIES + 1;

impl<K: Kernel> Worker<'_, K> {
    /// A lower bound on the score if it exceeds `alpha`, and otherwise an upper bound.
    /// `estimate` is the node's evaluation, if the caller has it.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        estimate: Option<i32>,
    ) -> Searched<i32> {
        let empties = node.board.empty_count();
        if self.is_cheap_to_solve(depth, empties, estimate.map_or(0, |estimate| estimate - alpha)) {
            Ok(self.solve_small(node.board, threshold(alpha)) * DISC)
        } else if depth >= 2 {
            self.scout_interior(node, depth, alpha, estimate)
        } else {
            let evaluation = self.evaluation(node, estimate);
            if depth == 0 {
                Ok(evaluation)
            } else if self.is_selective()
                && let Some(bound) = self.static_cut(node.board, 1, alpha, evaluation)
            {
                Ok(bound)
            } else {
                Ok(self.frontier(node, alpha, evaluation).score)
            }
        }
    }

    /// Whether the endgame's lower rungs take over at a node whose evaluation has this `lead` over the bound.
    #[inline(always)]
    fn is_cheap_to_solve(&self, depth: u32, empties: u32, lead: i32) -> bool {
        if self.is_selective() {
            // Near the end a solve costs no more than a guess.
            depth == empties && empties < DEEP_EMPTIES
                || empties <= CHEAP_EMPTIES && depth > 0 && depth + CHEAP_SHORTFALL >= empties
        } else {
            depth == empties && empties < DEEP_EMPTIES + (lead.unsigned_abs() / PLAIN_GAP).min(PLAIN_EMPTIES)
        }
    }

    /// [`Worker::scout`] behind a real call: for code outside the kernel, and to break a recursion.
    pub(super) fn scout_entered(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        estimate: Option<i32>,
    ) -> Searched<i32> {
        enter!(self.kernel, move || self.scout(node, depth, alpha, estimate))
    }

    /// [`Node::played`] for code outside the kernel.
    pub(super) fn child(&self, node: &Node, candidate: &Candidate) -> Node {
        enter!(self.kernel, || node.played(self.kernel, candidate.square, candidate.flips))
    }

    fn scout_interior(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        estimate: Option<i32>,
    ) -> Searched<i32> {
        enter!(self.kernel, move || {
            self.nodes += 1;
            self.poll()?;
            let (board, empties) = (node.board, node.board.empty_count());
            if depth == empties
                && let Some(bound) = stability_bound(board, threshold(alpha), empties)
            {
                return Ok(bound * DISC);
            }
            let moves = self.kernel.moves(board);
            if moves == 0 {
                if self.kernel.moves(board.passed()) == 0 {
                    return Ok(board.final_score() * DISC);
                }
                return Ok(-self.scout_interior(
                    &node.passed(self.kernel),
                    depth,
                    -alpha - 1,
                    estimate.map(|estimate| -estimate),
                )?);
            }

            let draft = Draft::new(depth, self.selectivity);
            let entry = self.shared.table.probe(board);
            if let Some(bound) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
                return Ok(bound);
            }
            let evaluation = self.evaluation(node, estimate);
            if self.is_selective()
                && let Some(bound) = self.probcut(node, depth, alpha, evaluation)?
            {
                return Ok(bound);
            }
            // A solve's own order finds cheaper refutations than a midgame search's move.
            let hash_move =
                entry.filter(|entry| depth < empties || entry.depth() == empties).map_or(0, Entry::best_move);
            let blend = if depth < empties { self.blend(depth, evaluation) } else { Blend::NONE };
            let best =
                self.scout_moves(node, depth, blend.bar(alpha), evaluation, moves, hash_move & moves)?;
            let score = blend.apply(best.score);
            self.shared.table.store(board, Entry::new(draft, alpha, alpha + 1, score, best.square));
            Ok(score)
        })
    }

    /// Tries `hash_move` (one move or none), or else a clear favourite, before paying to order the rest.
    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        evaluation: i32,
        moves: u64,
        hash_move: u64,
    ) -> Searched<Best> {
        let is_solve = depth == node.board.empty_count();
        let mut candidates = Candidates::new();
        self.list(node.board, hash_move, &mut candidates);
        self.list(node.board, moves ^ hash_move, &mut candidates);
        if is_solve
            && depth >= KNOWN_REFUTATION_DEPTH
            && let Some(best) = self.known_refutation(node.board, depth, alpha, &candidates)
        {
            return Ok(best);
        }

        let has_first = hash_move != 0
            || !is_solve && self.has_clear_favourite(node, depth, alpha, evaluation, &mut candidates);
        let mut best = Best::NONE;
        for rank in 0..candidates.len() {
            if rank == usize::from(has_first) {
                self.order(node, depth, alpha, evaluation, &mut candidates[rank..])?;
            }
            if rank >= usize::from(has_first) && self.is_worth_sharing(node, depth, alpha, &candidates, rank)
            {
                return Ok(best.max(self.share(node, depth, alpha, &candidates, rank)?));
            }
            let score = self.scout_move(node, &candidates[rank], rank, depth, alpha)?;
            if score > best.score {
                best = Best { score, square: candidates[rank].square };
                if score > alpha {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Scouts the move that came `rank`th in the order, less deeply at first if it looks unpromising.
    #[inline(always)]
    pub(super) fn scout_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        rank: usize,
        depth: u32,
        alpha: i32,
    ) -> Searched<i32> {
        let board = node.board.played(candidate.square, candidate.flips);
        let plies = self.reduction(node, candidate, rank, depth, alpha);
        // Most moves end here, before their patterns are made or the table is asked.
        if self.is_selective()
            && depth < node.board.empty_count()
            && let Some(estimate) = candidate.estimate
            && let Some(bound) = self.static_cut(board, depth - 1 - plies, -alpha - 1, estimate)
            && -bound <= alpha
        {
            return Ok(-bound);
        }
        if depth - plies > 2 {
            self.kernel.prefetch(self.shared.table.bucket(board));
        }
        let child = node.played(self.kernel, candidate.square, candidate.flips);
        if plies > 0 {
            let score = -self.scout(&child, depth - 1 - plies, -alpha - 1, candidate.estimate)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.scout(&child, depth - 1, -alpha - 1, candidate.estimate)?)
    }

    /// The enhanced transposition cut-off: a move that the table already shows to exceed `alpha`.
    #[inline(always)]
    fn known_refutation(
        &self,
        board: Board,
        depth: u32,
        alpha: i32,
        candidates: &[Candidate],
    ) -> Option<Best> {
        let draft = Draft::new(depth - 1, self.selectivity);
        for candidate in candidates {
            self.kernel.prefetch(self.shared.table.bucket(board.played(candidate.square, candidate.flips)));
        }
        for candidate in candidates {
            if let Some(entry) = self.shared.table.probe(board.played(candidate.square, candidate.flips))
                && let Some(bound) = entry.cutoff(draft, -alpha - 1)
                && -bound > alpha
            {
                return Some(Best { score: -bound, square: candidate.square });
            }
        }
        None
    }
}
