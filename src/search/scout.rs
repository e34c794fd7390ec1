//! The null-window search: does a position's score exceed `alpha`?
//!
//! Nearly all nodes are of this kind. It serves the midgame and the upper part of a solve alike: a
//! solve is a search whose depth equals the empty squares. A pass uses up no depth.

use super::candidate::{Candidate, Candidates};
use super::endgame::{DEEP_EMPTIES, stability_bound};
use super::kernel::Kernel;
use super::node::Node;
use super::reduction::reduction;
use super::score::{Best, DISC, threshold};
use super::selectivity::Selectivity;
use super::table::{Draft, Entry};
use super::wipe_out::is_endangered;
use super::worker::{Searched, Worker};
use crate::game::othello::Board;

/// Up to this depth, the move that refuted a sibling is tried before any is evaluated.
const KILLER_DEPTH: u32 = 2;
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
        if depth == empties && empties < DEEP_EMPTIES {
            Ok(self.solve_small(node.board, threshold(alpha)) * DISC)
        } else if depth == 0 {
            Ok(match estimate {
                Some(estimate) => estimate,
                None => self.evaluate(node),
            })
        } else if depth == 1 {
            if estimate.is_some()
                && let Some(bound) = self.probcut(node, 1, alpha, estimate)?
            {
                return Ok(bound);
            }
            Ok(self.frontier(node, alpha + 1).score)
        } else {
            self.scout_interior(node, depth, alpha, estimate)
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
        self.kernel.enter(
            #[inline(always)]
            move || self.scout(node, depth, alpha, estimate),
        )
    }

    fn scout_interior(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        estimate: Option<i32>,
    ) -> Searched<i32> {
        self.kernel.enter(
            #[inline(always)]
            move || {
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
                        &node.passed(),
                        depth,
                        -alpha - 1,
                        estimate.map(|estimate| -estimate),
                    )?);
                }

                let draft = Draft::new(depth, self.selectivity_at(depth, empties));
                let entry = self.shared.table.probe(board);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
                    return Ok(bound);
                }
                if let Some(bound) = self.probcut(node, depth, alpha, estimate)? {
                    return Ok(bound);
                }
                let hash_move = match entry {
                    // A solve's own order finds cheaper refutations than a midgame search's move.
                    Some(entry) if depth < empties || entry.depth() == empties => entry.best_move(),
                    None if depth <= KILLER_DEPTH => self.killers[empties as usize],
                    _ => 0,
                };
                let best = self.scout_moves(node, depth, alpha, moves, hash_move & moves)?;
                if best.score > alpha {
                    self.killers[empties as usize] = 1 << best.square;
                }
                self.shared.table.store(board, Entry::new(draft, alpha, alpha + 1, best.score, best.square));
                Ok(best.score)
            },
        )
    }

    /// Tries `hash_move` (one move or none, and a killer if the table has none) before paying to order the rest.
    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        moves: u64,
        hash_move: u64,
    ) -> Searched<Best> {
        let mut candidates = Candidates::new();
        self.list(node.board, hash_move, depth, &mut candidates);
        self.list(node.board, moves ^ hash_move, depth, &mut candidates);
        if depth >= KNOWN_REFUTATION_DEPTH
            && let Some(best) = self.known_refutation(node.board, depth, alpha, &candidates)
        {
            return Ok(best);
        }

        let first_ordered = usize::from(hash_move != 0);
        let mut best = Best::NONE;
        for rank in 0..candidates.len() {
            if rank == first_ordered {
                self.order(node, depth, &mut candidates[rank..])?;
            }
            if self.is_worth_sharing(node, depth, alpha, &candidates, rank) {
                return self.share(node, depth, alpha, &candidates, rank, best);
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
        let child = node.played(candidate.square, candidate.flips);
        let may_reduce = self.selectivity != Selectivity::EXACT
            && depth < node.board.empty_count()
            && !is_endangered(child.board);
        let plies = if may_reduce { reduction(depth, rank, candidate.estimate, alpha) } else { 0 };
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
        let draft = Draft::new(depth - 1, self.selectivity_at(depth - 1, board.empty_count() - 1));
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
