//! How a search asks the network: through a cache, and for several moves at once where it can.

use arrayvec::ArrayVec;

use super::eval::{Inputs, Patterns, believed};
use super::kernel::{Kernel, enter};
#[cfg(feature = "simulate")]
use super::lockstep;
use super::node::Node;
use super::score::DISC;
use super::worker::Worker;
use crate::game::othello::Board;

/// The most positions that are evaluated together.
const BATCH: usize = 16;

impl<K: Kernel> Worker<'_, K> {
    /// Hints that `board` may be evaluated soon.
    #[inline(always)]
    pub(super) fn prefetch_evaluation(&self, board: Board) {
        self.kernel.prefetch(self.score_cache.slot(board));
    }

    /// `known` if the caller has the node's evaluation already, and otherwise [`Worker::evaluate`].
    #[inline(always)]
    pub(super) fn evaluation(&mut self, node: &Node, known: Option<i32>) -> i32 {
        match known {
            Some(evaluation) => evaluation,
            None => self.evaluate(node),
        }
    }

    /// The network's score, or the final one if the game is over.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node) -> i32 {
        self.nodes += 1;
        match self.score_cache.get(node.board) {
            Some(score) => score,
            None => self.evaluate_afresh(node.board, &node.patterns),
        }
    }

    /// [`Worker::evaluate`] after a move, which updates the patterns only if they are needed.
    #[inline(always)]
    pub(super) fn evaluate_after(&mut self, node: &Node, square: usize, flips: u64) -> i32 {
        self.nodes += 1;
        let board = node.board.played(square, flips);
        match self.score_cache.get(board) {
            Some(score) => score,
            None => self.evaluate_afresh(board, &node.patterns.played(self.kernel, square, flips)),
        }
    }

    /// Brings the positions after `moves`, each a square and its flips, into the cache.
    /// Their rows then come from memory side by side, which is quicker than one position at a time.
    pub(super) fn evaluate_together(&mut self, node: &Node, moves: impl Iterator<Item = (usize, u64)>) {
        let (kernel, weights) = (self.kernel, &*self.shared.weights);
        enter!(kernel, || {
            // With no branch on what the cache holds, no look at it waits for the one before.
            let (mut unknown, mut count) = ([(0, 0); BATCH], 0);
            for (square, flips) in moves.take(BATCH) {
                unknown[count % BATCH] = (square, flips);
                count += usize::from(self.score_cache.get(node.board.played(square, flips)).is_none());
            }
            let mut batch = ArrayVec::<_, BATCH>::new();
            for &(square, flips) in &unknown[..count] {
                let board = node.board.played(square, flips);
                let (moves, threats) = (kernel.moves(board), kernel.moves(board.passed()));
                if moves != 0 {
                    let patterns = node.patterns.played(kernel, square, flips);
                    let inputs = Inputs::new(kernel, board, patterns, moves, threats);
                    weights.prefetch(kernel, &inputs);
                    batch.push((board, inputs));
                }
            }
            for (_, inputs) in &batch {
                weights.touch(inputs);
            }
            for (board, inputs) in &batch {
                #[cfg(feature = "simulate")]
                lockstep::charge(lockstep::FRESH_EVALUATION);
                self.score_cache.insert(*board, believed(*board, weights.evaluate(kernel, inputs)));
            }
        });
    }

    fn evaluate_afresh(&mut self, board: Board, patterns: &Patterns) -> i32 {
        #[cfg(feature = "simulate")]
        lockstep::charge(lockstep::FRESH_EVALUATION);
        let (kernel, weights) = (self.kernel, &*self.shared.weights);
        let score = enter!(kernel, || {
            let (moves, threats) = (kernel.moves(board), kernel.moves(board.passed()));
            if moves != 0 {
                let inputs = Inputs::new(kernel, board, *patterns, moves, threats);
                weights.prefetch(kernel, &inputs);
                weights.touch(&inputs);
                believed(board, weights.evaluate(kernel, &inputs))
            } else if threats != 0 {
                -self.evaluate_afresh(board.passed(), &patterns.passed(kernel))
            } else {
                board.final_score() * DISC
            }
        });
        self.score_cache.insert(board, score);
        score
    }
}
