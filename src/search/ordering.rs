//! The order in which moves are tried, which decides the size of the tree.

use arrayvec::ArrayVec;

use super::candidate::{Candidate, Candidates};
use super::kernel::Kernel;
use super::node::Node;
use super::score::INFINITY;
use super::selectivity::Selectivity;
use super::worker::{Searched, Worker};
use crate::game::othello::{Board, CORNERS, squares};

/// The hundredths of a disc that a move loses in the order for each reply that it allows. A narrow
/// tree saves more the deeper it is. Fitted by timing searches of self-play positions.
#[inline(always)]
fn reply_cost(depth: u32, is_solve: bool) -> i32 {
    if is_solve { 110 + 25 * (depth as i32 - 12) } else { 15 * (depth as i32 - 1).min(8) }
}

/// A solve orders its moves by a search of one ply for every two empty squares beyond these.
const SHALLOW_SEARCH_EMPTIES: u32 = 16;

/// The number of `moves`, with corners counted twice.
#[inline(always)]
fn weighted_mobility(moves: u64) -> i32 {
    (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
}

impl<K: Kernel> Worker<'_, K> {
    /// Appends `moves` to `candidates`, and starts fetching what the table knows of each.
    #[inline(always)]
    pub(super) fn list(&self, board: Board, moves: u64, depth: u32, candidates: &mut Candidates) {
        for square in squares(moves) {
            let candidate = Candidate::new(self.kernel, board, square);
            if depth > 2 {
                self.kernel.prefetch(self.shared.table.bucket(board.played(square, candidate.flips)));
            }
            candidates.push(candidate);
        }
    }

    /// Sorts `candidates` so that good moves that leave the opponent few replies come first.
    #[inline(always)]
    pub(super) fn order(&mut self, node: &Node, depth: u32, candidates: &mut [Candidate]) -> Searched<()> {
        if candidates.len() < 2 {
            return Ok(());
        }
        let is_solve = depth == node.board.empty_count();
        let shallow_depth = if is_solve { depth.saturating_sub(SHALLOW_SEARCH_EMPTIES) / 2 } else { 0 };
        for next in 0..candidates.len() {
            let mut candidate = candidates[next];
            let Candidate { square, flips, .. } = candidate;
            let replies = self.kernel.moves(node.board.played(square, flips));
            let estimate = self.evaluate_after(node, square, flips);
            candidate.estimate = Some(estimate);
            let value = if shallow_depth == 0 {
                -estimate
            } else {
                -self.shallow_value(&node.played(square, flips), shallow_depth)?
            };
            candidate.priority = value - weighted_mobility(replies) * reply_cost(depth, is_solve);

            let mut place = next;
            while place > 0 && candidates[place - 1].priority < candidate.priority {
                candidates[place] = candidates[place - 1];
                place -= 1;
            }
            candidates[place] = candidate;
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
