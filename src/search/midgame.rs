//! The midgame's principal variation search, and its last ply.

use super::candidate::Candidates;
use super::kernel::Kernel;
use super::node::{Node, Variation};
use super::score::{Best, DISC, INFINITY};
use super::table::{Draft, Entry};
use super::worker::{Searched, Worker};
use crate::game::othello::{CORNERS, squares};

/// How far either side of the last score a pass first looks.
const ASPIRATION_WIDTH: i32 = 9 * DISC / 4;

/// The squares that touch a corner, which are seldom good.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

impl<K: Kernel> Worker<'_, K> {
    /// The score at `depth`, found with a narrow window round `guess` that widens as needed.
    pub(super) fn aspire(
        &mut self,
        node: &Node,
        depth: u32,
        guess: i32,
        line: &mut Variation,
    ) -> Searched<i32> {
        let mut width = if depth < 3 { 2 * INFINITY } else { ASPIRATION_WIDTH };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let score = self.principal(node, depth, alpha.max(-INFINITY), beta.min(INFINITY), line)?;
            width *= 2;
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                beta = score + width;
            } else {
                return Ok(score);
            }
        }
    }

    /// The score at a `depth` short of the end, or a bound if it is outside `alpha..beta`.
    pub(super) fn principal(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        beta: i32,
        line: &mut Variation,
    ) -> Searched<i32> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                line.clear();
                let board = node.board;
                if depth == 0 {
                    return Ok(self.evaluate(node));
                }
                let moves = self.kernel.moves(board);
                if moves == 0 {
                    if self.kernel.moves(board.passed()) == 0 {
                        return Ok(board.final_score() * DISC);
                    }
                    return Ok(-self.principal(&node.passed(), depth, -beta, -alpha, line)?);
                }
                if depth == 1 {
                    let best = self.frontier(node, beta);
                    line.push(best.square as u8);
                    return Ok(best.score);
                }
                self.nodes += 1;
                self.poll()?;

                // The table only suggests a move here, since a cut-off would leave the line short.
                let hash_move = moves & self.shared.table.probe(board).map_or(0, Entry::best_move);
                let mut candidates = Candidates::new();
                self.list(board, hash_move, depth, &mut candidates);
                self.list(board, moves ^ hash_move, depth, &mut candidates);
                self.order(node, depth, &mut candidates[usize::from(hash_move != 0)..])?;

                let mut best = Best::NONE;
                let mut rest = Variation::new();
                for (rank, candidate) in candidates.iter().enumerate() {
                    let floor = alpha.max(best.score);
                    let mut score = if rank == 0 {
                        INFINITY
                    } else {
                        self.scout_move(node, candidate, rank, depth, floor)?
                    };
                    rest.clear();
                    if score > floor && (rank == 0 || score < beta) {
                        let child = node.played(candidate.square, candidate.flips);
                        score = -self.principal(&child, depth - 1, -beta, -floor, &mut rest)?;
                    }
                    if score > best.score {
                        best = Best { score, square: candidate.square };
                        line.clear();
                        line.push(candidate.square as u8);
                        line.extend(rest.iter().copied());
                        if score >= beta {
                            break;
                        }
                        if rank == 0 || score > alpha {
                            self.scout_ahead(node, depth, alpha.max(score), &candidates, rank + 1)?;
                        }
                    }
                }
                let draft = Draft::new(depth, self.selectivity);
                self.shared.table.store(board, Entry::new(draft, alpha, beta, best.score, best.square));
                Ok(best.score)
            },
        )
    }

    /// A search of one ply, which ends at the first move to reach `beta`.
    pub(super) fn frontier(&mut self, node: &Node, beta: i32) -> Best {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = self.kernel.moves(node.board);
                if moves == 0 {
                    let is_over = self.kernel.moves(node.board.passed()) == 0;
                    let score = if is_over {
                        node.board.final_score() * DISC
                    } else {
                        -self.frontier(&node.passed(), INFINITY).score
                    };
                    return Best { score, square: 0 };
                }
                let empties = node.board.empty_count() as usize;
                let likely = moves & self.killers[empties];
                let others = moves ^ likely;
                let mut best = Best::NONE;
                for group in
                    [likely, others & CORNERS, others & !(CORNERS | BESIDE_CORNERS), others & BESIDE_CORNERS]
                {
                    for square in squares(group) {
                        let score = -self.evaluate_after(node, square, self.kernel.flips(node.board, square));
                        if score > best.score {
                            best = Best { score, square };
                            if score >= beta {
                                self.killers[empties] = 1 << square;
                                return best;
                            }
                        }
                    }
                }
                best
            },
        )
    }
}
