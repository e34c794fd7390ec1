//! The expert.

use super::minimax::Minimax;
use crate::budget::Budget;
use crate::game::{Game, Position};
use crate::limits::Limits;
use crate::report::{Line, Progress, Report, Score, ScoreKind};

pub(super) fn rank(
    position: &Position,
    count: usize,
    level: u8,
    limits: &Limits,
    budget: &Budget,
    progress: Progress<'_>,
) -> Report {
    let empties = position.empty_squares().len() as u8;
    let by_level = if *limits != Limits::default() {
        60
    } else if position.game() == Game::Othello && empties > 10 {
        level.min(5)
    } else {
        level
    };
    let mut search = Minimax::new(budget);
    let mut last = None;
    for depth in 1..=limits.depth.unwrap_or(by_level).min(empties) {
        let rated = if depth == 1 {
            Minimax::new(&Budget::new(&Limits::default(), position, Default::default(), &Default::default()))
                .rate_moves(position, 1)
        } else {
            search.rate_moves(position, depth)
        };
        let Some(mut rated) = rated else { break };
        rated.sort_by_key(|&(_, value)| -value);
        let score = |value| {
            if depth == empties {
                Score::whole(value, ScoreKind::Proof)
            } else {
                Score::estimate(value * 100)
            }
        };
        let lines = rated
            .iter()
            .take(count.max(1))
            .map(|&(first, value)| Line { score: score(value), moves: vec![first] })
            .collect();
        progress(last.insert(Report { lines, depth, nodes: search.nodes, elapsed: budget.elapsed() }));
    }
    last.expect("depth 1 always finishes")
}
