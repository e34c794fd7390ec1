//! From yes-or-no answers to a final score and the line that reaches it.

use std::ops::RangeInclusive;

use crate::search::candidate::Candidates;
use crate::search::kernel::{Kernel, enter};
use crate::search::node::{Node, Variation};
use crate::search::score::{DISC, MAX_SCORE, threshold};
use crate::search::table::Entry;
use crate::search::worker::{Searched, Worker};

impl<K: Kernel> Worker<'_, K> {
    /// The final score, clamped to `range`. Null windows walk to it from `guess`, as in MTD(f).
    pub(in crate::search) fn final_value(
        &mut self,
        node: &Node,
        guess: i32,
        range: RangeInclusive<i32>,
    ) -> Searched<i32> {
        let (mut lower, mut upper) = range.into_inner();
        let mut alpha = threshold(guess) * DISC;
        while lower < upper {
            alpha = alpha.clamp(lower + DISC, upper - DISC);
            let below = alpha - 2 * DISC;
            let _next = (below > lower && upper > alpha + DISC).then(|| self.anticipate_test(node, below));
            let bound = self.scout_entered(node, node.board.empty_count(), alpha, None)?;
            if bound > alpha {
                lower = bound.min(upper);
            } else {
                upper = bound.max(lower);
            }
        }
        Ok(lower)
    }

    /// Extends `line` to the end of the game with moves that keep `score`, or as far as time allows.
    pub(in crate::search) fn extend_to_the_end(
        &mut self,
        mut node: Node,
        mut score: i32,
        line: &mut Variation,
    ) -> Searched<()> {
        loop {
            if node.board.moves() == 0 {
                node = enter!(self.kernel, || node.passed(self.kernel));
                score = -score;
            }
            let (board, moves, empties) = (node.board, node.board.moves(), node.board.empty_count());
            let hash_move = moves & self.shared.table.probe(board).map_or(0, Entry::best_move);
            let mut candidates = Candidates::new();
            enter!(self.kernel, || {
                self.list(board, hash_move, &mut candidates);
                self.list(board, moves ^ hash_move, &mut candidates);
            });
            let mut next = None;
            for candidate in candidates {
                let child = self.child(&node, &candidate);
                if self.scout_entered(&child, empties - 1, DISC - score, None)? < DISC - score {
                    line.push(candidate.square as u8);
                    next = Some(child);
                    break;
                }
            }
            match next {
                Some(child) => (node, score) = (child, -score),
                // A selective solve can promise more than any move turns out to give.
                None if moves != 0 && score > -MAX_SCORE => score -= 2 * DISC,
                None => return Ok(()),
            }
        }
    }
}
