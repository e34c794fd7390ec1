//! The top of a search: passes of growing depth over the legal moves, and the lines reported.

use std::time::Duration;

use super::candidate::{Candidate, Candidates};
use super::eval::Stretch;
use super::kernel::{Kernel, enter};
use super::node::{Node, Variation};
use super::plan::{Pass, Request};
use super::score::{DISC, MAX_SCORE};
use super::urgency::Urgency;
use super::wipe_out::{EXHAUSTIVE_DEPTH, Mover, WipeOutSearch};
use super::worker::{Searched, Worker};
use crate::game::othello::{Board, squares};
use crate::game::{Move, Position, Square, Symmetry};
use crate::search::{Line, Report, Score, ScoreKind};

/// A legal move with what the latest pass found for it.
#[derive(Clone)]
struct RootMove {
    candidate: Candidate,
    /// A true score among the ranked moves. For the others it only orders them.
    score: i32,
    replies: Variation,
    /// It forces a wipe-out or allows one, so its score and replies are final.
    is_decided: bool,
    /// The squares after it in which the opponent is known to have no wipe-out.
    safe_for: u32,
}

impl RootMove {
    fn forces_wipe_out(&self) -> bool {
        self.is_decided && self.score > 0
    }

    /// Decides this move if a wipe-out follows within `depth`. `mover` is the opponent's part in it.
    fn seek_wipe_out<K: Kernel>(
        &mut self,
        worker: &mut Worker<'_, K>,
        board: Board,
        mover: Mover,
        depth: u32,
    ) {
        let mut search = WipeOutSearch::new(worker.kernel);
        let child = board.played(self.candidate.square, self.candidate.flips);
        if let Some(replies) = search.line(child, mover, depth) {
            let score = if mover == Mover::Defender { MAX_SCORE } else { -MAX_SCORE };
            (self.score, self.replies, self.is_decided) = (score, replies, true);
        }
        worker.nodes += search.nodes;
    }

    /// This move with its true score in `pass`, which is known to reach `floor`.
    fn scored<K: Kernel>(
        &self,
        worker: &mut Worker<'_, K>,
        node: &Node,
        pass: Pass,
        floor: Option<i32>,
        ceiling: i32,
    ) -> Searched<Self> {
        let child = worker.child(node, &self.candidate);
        let (guess, mut replies) = (floor.unwrap_or(self.score), Variation::new());
        let value = match pass {
            Pass::Midgame { depth, .. } => worker.aspire(&child, depth - 1, -guess, &mut replies),
            Pass::Solve(_) => {
                worker.final_value(&child, -guess, -ceiling..=-floor.unwrap_or(-ceiling).min(ceiling))
            }
        }?;
        Ok(Self { score: -value, replies, ..*self })
    }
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
    /// The depth to which every move has been tried for a wipe-out of the opponent.
    attacked_to: u32,
    /// The search's count of nodes when the latest pass had scored its first move.
    nodes_after_leader: u64,
    /// What was last published.
    report: Report,
}

impl<'r> Root<'r> {
    /// Runs the search, and tells the worker's reporter about each pass.
    pub(super) fn search<K: Kernel>(
        worker: &mut Worker<'_, K>,
        position: &'r Position,
        request: &'r Request,
    ) -> Report {
        let must_pass = position.must_pass();
        let board = if must_pass { position.board().passed() } else { position.board() };
        let symmetries: Vec<Symmetry> = Symmetry::of(position).collect();
        let among = if must_pass { u64::MAX } else { request.among };
        let wanted =
            symmetries.iter().fold(0, |wanted, symmetry| wanted | symmetry.bits(among)) & board.moves();
        let is_first_of_its_kind = |&square: &usize| {
            symmetries.iter().all(|symmetry| symmetry.square(Square::from_index(square)).index() >= square)
        };
        let mut moves = Vec::with_capacity(16);
        // This is the pass of depth 1. It never polls, so even a stopped search has a move.
        let node = enter!(worker.kernel, || {
            let node = Node::new(worker.kernel, board);
            for square in squares(wanted).filter(is_first_of_its_kind) {
                let candidate = Candidate::new(worker.kernel, board, square);
                let score = -worker.evaluate_after(&node, square, candidate.flips);
                moves.push(RootMove {
                    candidate,
                    score,
                    replies: Variation::new(),
                    is_decided: false,
                    safe_for: 0,
                });
            }
            node
        });
        moves.sort_by_key(|root_move| -root_move.score);
        let ranked = if must_pass { 1 } else { request.lines.clamp(1, moves.len()) };
        let report = Report::searched(Vec::new(), 0, 0, Duration::ZERO);
        let mut root = Self {
            position,
            request,
            node,
            symmetries,
            moves,
            ranked,
            attacked_to: 0,
            nodes_after_leader: 0,
            report,
        };
        root.deepen(worker);
        Report { nodes: worker.total_nodes(), elapsed: worker.shared.budget.elapsed(), ..root.report }
    }

    fn deepen<K: Kernel>(&mut self, worker: &mut Worker<'_, K>) {
        let empties = self.node.board.empty_count();
        let (mut depth, mut kind) = (1, ScoreKind::Estimate);
        self.publish(worker, depth, kind);
        let mut urgency = Urgency::default();
        for pass in self.request.goal.passes(empties) {
            let leader = (self.moves[0].candidate.square, self.moves[0].score);
            if !worker.shared.budget.allows_another_pass(urgency.percent()) || worker.poll().is_err() {
                return;
            }
            let nodes_before = worker.total_nodes();
            let finished = self.run(worker, pass).is_ok();
            urgency.note(
                self.moves[0].candidate.square != leader.0,
                worker.total_nodes() - nodes_before,
                self.nodes_after_leader.saturating_sub(nodes_before),
            );
            if finished {
                (depth, kind) = (pass.depth(empties), pass.kind());
            }
            if finished
                || self.request.move_only && (self.moves[0].candidate.square, self.moves[0].score) != leader
            {
                self.publish(worker, depth, kind);
            }
            let has_won = self.moves[self.ranked - 1].forces_wipe_out();
            if has_won || self.moves.iter().all(|root_move| root_move.is_decided) {
                return;
            }
        }
    }

    /// Decides the moves that force a wipe-out within `depth`, which no other move can better.
    fn find_wipe_outs<K: Kernel>(&mut self, worker: &mut Worker<'_, K>, depth: u32) -> Searched<()> {
        let depth = depth.min(EXHAUSTIVE_DEPTH);
        if depth > self.attacked_to {
            for root_move in self.moves.iter_mut().filter(|root_move| !root_move.is_decided) {
                worker.poll()?;
                root_move.seek_wipe_out(worker, self.node.board, Mover::Defender, depth - 1);
            }
            self.attacked_to = depth;
            self.sort_decided();
        }
        Ok(())
    }

    /// Puts wipe-outs of the opponent first and the mover's own last, the one quick and the other slow.
    fn sort_decided(&mut self) {
        self.moves.sort_by_key(|root_move| {
            let haste = 64 - root_move.replies.len() as i32;
            if root_move.is_decided { -root_move.score.signum() * haste } else { 0 }
        });
    }

    /// Whether the move at `index` proves to allow a wipe-out within `depth`. Another then has its place.
    fn drops_out<K: Kernel>(&mut self, worker: &mut Worker<'_, K>, index: usize, depth: u32) -> bool {
        let (root_move, depth) = (&mut self.moves[index], (depth - 1).min(EXHAUSTIVE_DEPTH));
        if root_move.is_decided || root_move.safe_for >= depth {
            return false;
        }
        root_move.safe_for = depth;
        root_move.seek_wipe_out(worker, self.node.board, Mover::Attacker, depth);
        let is_lost = root_move.is_decided;
        self.sort_decided();
        is_lost
    }

    /// Scores the ranked moves, and shows that each of the others is no better than they are.
    fn run<K: Kernel>(&mut self, worker: &mut Worker<'_, K>, pass: Pass) -> Searched<()> {
        let depth = pass.depth(self.node.board.empty_count());
        let (Pass::Midgame { selectivity, .. } | Pass::Solve(selectivity)) = pass;
        worker.selectivity = selectivity;
        let is_solve = matches!(pass, Pass::Solve(_));
        let ceiling = if is_solve && self.request.outcome_only { 2 * DISC } else { MAX_SCORE };
        self.find_wipe_outs(worker, depth)?;
        let mut index = self.moves.partition_point(RootMove::forces_wipe_out);
        if worker.shared.team.size() > 1 && index + 1 < self.ranked {
            index = self.score_side_by_side(worker, pass, index, ceiling)?;
        }
        while self.moves.get(index).is_some_and(|root_move| !root_move.is_decided) {
            let mut floor = None;
            if index >= self.ranked {
                let bar = self.moves[self.ranked - 1].score;
                if bar >= ceiling {
                    break;
                }
                let (bound, settled) = self.challenge(worker, depth, bar, index)?;
                if bound <= bar {
                    index += settled;
                    continue;
                }
                floor = Some(bound);
            }
            // Only a move that may be chosen is worth this search.
            if self.drops_out(worker, index, depth) {
                continue;
            }
            let expected = floor.unwrap_or(self.moves[index].score);
            let _rivals = (self.ranked == 1 && worker.shared.team.size() > 1).then(|| {
                worker.anticipate_rivals(&self.node, depth, expected, &self.open_candidates(), index)
            });
            self.score(worker, pass, index, floor, ceiling)?;
            if index == 0 {
                self.nodes_after_leader = worker.total_nodes();
            }
            index += 1;
        }
        if is_solve && !self.request.outcome_only {
            let undecided = self.moves[..self.ranked].iter_mut().filter(|root_move| !root_move.is_decided);
            for root_move in undecided {
                let child = worker.child(&self.node, &root_move.candidate);
                // The scores stand even if time runs out and leaves a line short.
                let _ = worker.extend_to_the_end(child, -root_move.score, &mut root_move.replies);
            }
        }
        Ok(())
    }

    /// The moves before the first that is decided.
    fn open_candidates(&self) -> Candidates {
        let open = self.moves.iter().take_while(|root_move| !root_move.is_decided);
        open.map(|root_move| root_move.candidate).collect()
    }

    /// Gives the ranked moves from `first` on a thread each, and returns the index after them.
    fn score_side_by_side<K: Kernel>(
        &mut self,
        worker: &mut Worker<'_, K>,
        pass: Pass,
        first: usize,
        ceiling: i32,
    ) -> Searched<usize> {
        let (node, depth, mut end) = (self.node, pass.depth(self.node.board.empty_count()), first);
        while end < self.ranked && !self.moves[end].is_decided {
            end += usize::from(!self.drops_out(worker, end, depth));
        }
        if end == first {
            return Ok(end);
        }
        let (moves, nodes_before) = (self.moves[first..end].to_vec(), worker.total_nodes());
        let mut scored = worker.fork(moves.len(), depth, move |worker, index| {
            moves[index].scored(worker, &node, pass, None, ceiling)
        })?;
        self.nodes_after_leader = nodes_before + (worker.total_nodes() - nodes_before) / scored.len() as u64;
        scored.sort_by_key(|root_move| -root_move.score);
        self.moves.splice(first..end, scored);
        Ok(end)
    }

    /// Scouts for a move from `index` on that exceeds `bar`, as [`Worker::scout_next`] does.
    fn challenge<K: Kernel>(
        &mut self,
        worker: &mut Worker<'_, K>,
        depth: u32,
        bar: i32,
        index: usize,
    ) -> Searched<(i32, usize)> {
        let (node, mut candidates) = (&self.node, self.open_candidates());
        // A reduction keeps the best move well enough, but would drop runners-up from a list.
        let may_reduce = self.ranked == 1;
        enter!(worker.kernel, || {
            if !may_reduce {
                return Ok((worker.scout_move(node, &self.moves[index].candidate, 0, depth, bar)?, 1));
            }
            let result = worker.scout_next(node, depth, bar, &mut candidates, index)?;
            let is_challenger = |root_move: &RootMove| root_move.candidate.square == candidates[index].square;
            if result.0 > bar
                && let Some(place) = self.moves.iter().position(is_challenger)
            {
                self.moves[index..=place].rotate_right(1);
            }
            Ok(result)
        })
    }

    /// Finds the true score of the move at `index`, and ranks it among those before it.
    /// A challenger from outside the ranked moves comes with the `floor` that it was shown to reach.
    fn score<K: Kernel>(
        &mut self,
        worker: &mut Worker<'_, K>,
        pass: Pass,
        index: usize,
        floor: Option<i32>,
        ceiling: i32,
    ) -> Searched<()> {
        let result = self.moves[index].scored(worker, &self.node, pass, floor, ceiling);
        // Cut short, a challenger has still been shown to beat the bar.
        let bounded = |score| RootMove { score, replies: Variation::new(), ..self.moves[index] };
        if let Some(scored) = result.clone().ok().or_else(|| floor.map(bounded)) {
            self.moves.remove(index);
            let ranked = &self.moves[..index.min(self.ranked)];
            self.moves.insert(ranked.partition_point(|other| other.score >= scored.score), scored);
        }
        result.map(drop)
    }

    fn publish<K: Kernel>(&mut self, worker: &mut Worker<'_, K>, depth: u32, kind: ScoreKind) {
        let mut lines: Vec<Line> = Vec::new();
        for root_move in &self.moves[..self.ranked] {
            for &symmetry in &self.symmetries {
                let line = self.line(root_move, symmetry, kind, worker.shared.weights.stretch);
                let is_wanted =
                    line.first_move().square().is_none_or(|first| first.bit() & self.request.among != 0);
                if is_wanted && lines.iter().all(|other| other.first_move() != line.first_move()) {
                    lines.push(line);
                }
            }
        }
        lines.truncate(self.request.lines.max(1));
        let (nodes, elapsed) = (worker.total_nodes(), worker.shared.budget.elapsed());
        self.report = Report::searched(lines, depth as u8, nodes, elapsed);
        if let Some(reporter) = &mut worker.reporter {
            reporter.publish(&self.report);
        }
    }

    fn line(&self, root_move: &RootMove, symmetry: Symmetry, kind: ScoreKind, stretch: Stretch) -> Line {
        let mut position = *self.position;
        let mut moves = Vec::with_capacity(root_move.replies.len() + 2);
        let replies = root_move.replies.iter().map(|&square| usize::from(square));
        for square in [root_move.candidate.square].into_iter().chain(replies) {
            let pass = position.must_pass().then_some(Move::Pass);
            for next in pass.into_iter().chain([Move::Place(symmetry.square(Square::from_index(square)))]) {
                position = position.after(next);
                moves.push(next);
            }
        }
        let value = if moves[0] == Move::Pass { -root_move.score } else { root_move.score };
        let kind = if root_move.is_decided { ScoreKind::Proof } else { kind };
        let value = if kind == ScoreKind::Estimate { stretch.apply(value) } else { value };
        let value = if self.request.outcome_only { value.signum() * DISC } else { value };
        let score = if kind == ScoreKind::Estimate {
            Score::estimate(value)
        } else {
            Score::whole(value / DISC, kind)
        };
        Line { score, moves }
    }
}
