//! The midgame's last ply, where half of all evaluations happen.

use super::kernel::{Kernel, enter};
use super::node::Node;
use super::score::{Best, DISC, INFINITY};
use super::worker::Worker;
use crate::game::othello::squares;

/// A move goes before the others if its forecast is no further than this below the score to beat.
const HOPE: i32 = 3 * DISC;

impl<K: Kernel> Worker<'_, K> {
    /// A search of one ply, which ends at the first move that takes the score past `alpha`.
    pub(super) fn frontier(&mut self, node: &Node, alpha: i32, evaluation: i32) -> Best {
        enter!(self.kernel, move || {
            self.nodes += 1;
            let (board, moves) = (node.board, self.kernel.moves(node.board));
            if moves == 0 {
                let score = match self.kernel.moves(board.passed()) {
                    0 => board.final_score() * DISC,
                    _ => -self.frontier(&node.passed(self.kernel), INFINITY, -evaluation).score,
                };
                return Best { score, square: 0 };
            }
            let blend = self.blend(1, evaluation);
            let bar = blend.bar(alpha);

            let (mut likeliest, mut hopeful) = (i32::MIN, 0);
            for square in squares(moves) {
                let flips = self.kernel.flips(board, square);
                self.flips[square % 64] = flips;
                self.prefetch_evaluation(board.played(square, flips));
                let forecast = self.forecasts.get(board, square, flips);
                likeliest = likeliest.max(forecast << 6 | square as i32);
                hopeful |= u64::from(evaluation + forecast > bar - HOPE) << square;
            }
            let first = 1 << (likeliest & 63);
            let groups = [first, hopeful & !first, moves & !(hopeful | first)];

            let mut best = Best::NONE;
            'search: for group in groups {
                for square in squares(group) {
                    let flips = self.flips[square % 64];
                    let score = -self.evaluate_after(node, square, flips);
                    self.forecasts.learn(board, square, flips, score - evaluation);
                    if score > best.score {
                        best = Best { score, square };
                        if score > bar {
                            break 'search;
                        }
                    }
                }
            }
            Best { score: blend.apply(best.score), ..best }
        })
    }
}
