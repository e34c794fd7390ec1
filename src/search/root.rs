//! The top of a search: passes of growing depth over the legal moves, and the lines reported.

use super::Request;
use super::kernel::Kernel;
use super::midgame::Variation;
use super::node::{DISC, MAX_SCORE, Node, squares};
use super::ordering::Candidate;
use super::plan::Pass;
use super::worker::{Searched, Worker};
use crate::game::{Move, Position, Square, Symmetry};
use crate::report::{Line, Score, ScoreKind};

/// A legal move with what the latest pass found for it.
#[derive(Clone)]
struct RootMove {
    candidate: Candidate,
    /// A true score among the ranked moves. For the others it only orders them.
    score: i32,
    replies: Variation,
}

pub(super) struct Root<'r> {
    position: &'r Position,
    request: &'r Request,
    /// The position, or the one after it if the mover must pass.
    node: Node,
    symmetries: Vec<Symmetry>,
    /// Best first. Of moves that mirror each other only one is here, so that they score the same.
    moves: Vec<RootMove>,
    /// How many moves get a true score.
    ranked: usize,
}

impl<'r> Root<'r> {
    /// Runs the search and leaves its result with the worker's reporter.
    pub(super) fn search<K: Kernel>(
        worker: &mut Worker<'_, K>,
        position: &'r Position,
        request: &'r Request,
    ) {
        let must_pass = position.must_pass();
        let board = if must_pass { position.board().passed() } else { position.board() };
        let symmetries: Vec<Symmetry> = Symmetry::of(position).collect();
        let is_first_of_its_kind = |&square: &usize| {
            symmetries.iter().all(|symmetry| symmetry.image(Square::from_index(square)).index() >= square)
        };
        let mut moves = Vec::with_capacity(16);
        // This is the pass of depth 1. It never polls, so even a stopped search has a move.
        let node = worker.kernel.enter(
            #[inline(always)]
            || {
                let node = Node::new(board);
                for square in squares(worker.kernel.moves(board)).filter(is_first_of_its_kind) {
                    let candidate = Candidate::new(worker.kernel, board, square);
                    let score = -worker.evaluate_after(&node, square, candidate.flips);
                    moves.push(RootMove { candidate, score, replies: Variation::new() });
                }
                node
            },
        );
        moves.sort_by_key(|root_move| -root_move.score);
        let ranked = if must_pass { 1 } else { request.lines.clamp(1, moves.len()) };
        Self { position, request, node, symmetries, moves, ranked }.deepen(worker);
    }

    fn deepen<K: Kernel>(&mut self, worker: &mut Worker<'_, K>) {
        let empties = self.node.board.empty_count();
        let (mut depth, mut kind) = (1, ScoreKind::Estimate);
        self.publish(worker, depth, kind);
        let mut is_unsettled = false;
        for pass in self.request.goal.passes(empties) {
            let leader = (self.moves[0].candidate.square, self.moves[0].score);
            if !worker.shared.budget.allows_another_pass(is_unsettled) || worker.poll().is_err() {
                return;
            }
            let finished = self.run(worker, pass).is_ok();
            is_unsettled =
                self.moves[0].candidate.square != leader.0 || self.moves[0].score < leader.1 - DISC;
            if finished {
                (depth, kind) = (pass.depth(empties), pass.kind());
            }
            if finished || (self.request.move_only && self.moves[0].candidate.square != leader.0) {
                self.publish(worker, depth, kind);
            }
        }
    }

    /// Scores the ranked moves, and shows that each of the others is no better than they are.
    fn run<K: Kernel>(&mut self, worker: &mut Worker<'_, K>, pass: Pass) -> Searched<()> {
        let depth = pass.depth(self.node.board.empty_count());
        let (Pass::Midgame { selectivity, .. } | Pass::Solve(selectivity)) = pass;
        worker.selectivity = selectivity;
        let is_solve = matches!(pass, Pass::Solve(_));
        let ceiling = if is_solve && self.request.outcome_only { 2 * DISC } else { MAX_SCORE };
        for index in 0..self.moves.len() {
            let mut contender = self.moves[index].clone();
            let child = self.node.played(contender.candidate.square, contender.candidate.flips);
            let mut floor = -ceiling;
            if index >= self.ranked {
                let bar = self.moves[self.ranked - 1].score;
                if bar >= ceiling {
                    break;
                }
                // A reduction keeps the best move well enough, but would drop runners-up from a list.
                let rank = if self.ranked == 1 { index } else { 0 };
                let bound = worker.kernel.enter(
                    #[inline(always)]
                    || worker.scout_move(&self.node, &contender.candidate, rank, depth, bar),
                )?;
                if bound <= bar {
                    continue;
                }
                (floor, contender.score) = (bound.min(ceiling), bound);
            }
            contender.replies.clear();
            let value = if is_solve {
                worker.final_value(&child, -contender.score, -ceiling..=-floor)
            } else {
                worker.aspire(&child, depth - 1, -contender.score, &mut contender.replies)
            };
            // Cut short, a challenger has still been shown to beat the bar.
            if value.is_ok() || index >= self.ranked {
                contender.score = value.map_or(contender.score, |value| -value);
                let place = self.moves[..index.min(self.ranked)]
                    .partition_point(|other| other.score >= contender.score);
                self.moves.remove(index);
                self.moves.insert(place, contender);
            }
            value?;
            if !is_solve && self.ranked == 1 {
                let candidates = self.moves.iter().map(|root_move| root_move.candidate).collect();
                worker.scout_ahead(&self.node, depth, self.moves[0].score, &candidates, index + 1)?;
            }
        }
        if is_solve && !self.request.outcome_only {
            for RootMove { candidate, score, replies } in &mut self.moves[..self.ranked] {
                // The scores stand even if time runs out and leaves a line short.
                let _ = worker.extend_to_the_end(
                    self.node.played(candidate.square, candidate.flips),
                    -*score,
                    replies,
                );
            }
        }
        Ok(())
    }

    fn publish<K: Kernel>(&self, worker: &mut Worker<'_, K>, depth: u32, kind: ScoreKind) {
        let mut lines: Vec<Line> = Vec::new();
        for root_move in &self.moves[..self.ranked] {
            for &symmetry in &self.symmetries {
                let line = self.line(root_move, symmetry, kind);
                if lines.iter().all(|other| other.first_move() != line.first_move()) {
                    lines.push(line);
                }
            }
        }
        lines.truncate(self.request.lines.max(1));
        let (nodes, elapsed) = (worker.total_nodes(), worker.shared.budget.elapsed());
        if let Some(reporter) = &mut worker.reporter {
            reporter.publish(lines, depth, nodes, elapsed);
        }
    }

    fn line(&self, root_move: &RootMove, symmetry: Symmetry, kind: ScoreKind) -> Line {
        let mut position = *self.position;
        let mut moves = Vec::with_capacity(root_move.replies.len() + 2);
        let replies = root_move.replies.iter().map(|&square| usize::from(square));
        for square in [root_move.candidate.square].into_iter().chain(replies) {
            let pass = position.must_pass().then_some(Move::Pass);
            for next in pass.into_iter().chain([Move::Place(symmetry.image(Square::from_index(square)))]) {
                position = position.after(next);
                moves.push(next);
            }
        }
        let value = if moves[0] == Move::Pass { -root_move.score } else { root_move.score };
        let value = if self.request.outcome_only { value.signum() * DISC } else { value };
        let score = if kind == ScoreKind::Estimate {
            Score::estimate(value)
        } else {
            Score::whole(value / DISC, kind)
        };
        Line { score, moves }
    }
}
