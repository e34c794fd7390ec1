//! The midgame's principal variation search.

use super::candidate::{Candidate, Candidates};
use super::kernel::{Kernel, enter};
use super::node::{Node, Variation};
use super::score::{Best, DISC, INFINITY};
use super::table::{Draft, Entry};
use super::worker::{Searched, Worker};

impl<K: Kernel> Worker<'_, K> {
    /// The score at `depth`, found with a narrow window round `guess` that widens as needed.
    pub(super) fn aspire(
        &mut self,
        node: &Node,
        depth: u32,
        guess: i32,
        line: &mut Variation,
    ) -> Searched<i32> {
        let mut width = if depth < 3 { 2 * INFINITY } else { self.shared.tuning.aspiration_width };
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
        enter!(self.kernel, move || {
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
                return Ok(-self.principal(&node.passed(self.kernel), depth, -beta, -alpha, line)?);
            }
            let evaluation = self.evaluate(node);
            if depth == 1 {
                let best = self.frontier(node, beta - 1, evaluation);
                line.push(best.square as u8);
                return Ok(best.score);
            }
            self.nodes += 1;
            self.poll()?;

            let blend = self.blend(depth, evaluation);
            let (window, alpha, beta) = (alpha..beta, blend.bar(alpha), blend.bar(beta - 1) + 1);
            // The table only suggests a move here, since a cut-off would leave the line short.
            let entry = self.shared.table.probe(board);
            let hash_move = moves & entry.map_or(0, Entry::best_move);
            let mut candidates = Candidates::new();
            self.list(board, hash_move, &mut candidates);
            self.list(board, moves ^ hash_move, &mut candidates);
            self.order(node, depth, alpha, evaluation, &mut candidates[usize::from(hash_move != 0)..])?;

            let mut best = Best::NONE;
            let mut rest = Variation::new();
            let mut rank = 0;
            while rank < candidates.len() && best.score < beta {
                let floor = alpha.max(best.score);
                let (mut score, settled) = match rank {
                    0 => (INFINITY, 1),
                    _ => self.scout_next(node, depth, floor, &mut candidates, rank)?,
                };
                let Candidate { square, flips, .. } = candidates[rank];
                rest.clear();
                if score > floor && (rank == 0 || score < beta) {
                    let expected = match rank {
                        0 => entry.and_then(Entry::score).map(|score| blend.bar(score).max(floor)),
                        _ => Some(score),
                    };
                    let _rivals = expected
                        .and_then(|score| self.anticipate_rivals(node, depth, score, &candidates, rank));
                    let child = node.played(self.kernel, square, flips);
                    score = -self.principal(&child, depth - 1, -beta, -floor, &mut rest)?;
                }
                if score > best.score {
                    best = Best { score, square };
                    line.clear();
                    line.push(square as u8);
                    line.extend(rest.iter().copied());
                }
                rank += settled;
            }
            let draft = Draft::new(depth, self.selectivity);
            let score = blend.apply(best.score);
            self.shared.table.store(board, Entry::new(draft, window.start, window.end, score, best.square));
            Ok(score)
        })
    }

    /// Scouts the candidate at `rank`, or all from there on if other threads can help, and brings the
    /// best to `rank`. Gives its score, and how many candidates that settles.
    #[inline(always)]
    pub(super) fn scout_next(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        candidates: &mut Candidates,
        rank: usize,
    ) -> Searched<(i32, usize)> {
        if !self.is_worth_sharing(node, depth, alpha, candidates, rank) {
            return Ok((self.scout_move(node, &candidates[rank], rank, depth, alpha)?, 1));
        }
        let best = self.share(node, depth, alpha, candidates, rank)?;
        let rest = &mut candidates[rank..];
        let place =
            rest.iter().position(|candidate| candidate.square == best.square).expect("it is among them");
        rest[..=place].rotate_right(1);
        Ok((best.score, if best.score > alpha { 1 } else { rest.len() }))
    }
}
