//! The searches that an analysis needs: remembered, and made side by side where there are threads for it.

use std::collections::HashMap;

use super::retrograde::analyze_by;
use super::review::{Analysis, Review};
use crate::game::{Game, History, Position};
use crate::player::Player;
use crate::search::{Limits, Line, Report, Score};
use crate::support::Cancel;

const TICTACTOE_SQUARES: u8 = 9;

/// A position, and how many of its best lines are wanted.
pub(crate) type Query = (Position, usize);

/// What searches have found.
#[derive(Debug, Default)]
pub(crate) struct Rankings(HashMap<Query, Vec<Line>>);

/// Answers `queries`, unless it is cancelled. Each Othello search has the `limits` for its position.
/// Tic-tac-toe is so small that it is always solved.
pub(crate) fn rank(
    player: &mut Player,
    queries: &[Query],
    limits: &dyn Fn(&Position) -> Limits,
    cancel: &Cancel,
) -> Option<Vec<Report>> {
    let limits = |position: &Position| match position.game() {
        Game::Othello => limits(position),
        Game::TicTacToe => Limits::depth(TICTACTOE_SQUARES),
    };
    player.rank_each(queries, &limits, cancel).filter(|_| !cancel.is_cancelled())
}

impl Rankings {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn insert(&mut self, query: Query, lines: Vec<Line>) {
        self.0.insert(query, lines);
    }

    /// Reviews every ply, last first, and gives each to `on_review` as soon as it is known.
    /// `search` gets up to `batch_size` queries at a time, and ends the analysis if it gives nothing.
    pub(crate) fn analyze(
        &mut self,
        history: &History,
        batch_size: usize,
        mut search: impl FnMut(&[Query]) -> Option<Vec<Report>>,
        on_review: &mut dyn FnMut(&Review),
    ) -> Option<Analysis> {
        let rank = &mut |position: &Position, count| {
            if !self.0.contains_key(&(*position, count)) {
                let queries = self.next_queries(history, batch_size);
                let found = search(&queries)?.into_iter().map(|report| report.lines);
                self.0.extend(queries.into_iter().zip(found));
            }
            self.0.get(&(*position, count)).cloned()
        };
        analyze_by(rank, history, on_review)
    }

    /// The search that the analysis needs next, and those that it will probably need after it.
    /// A dry run finds them, in which no search that is still to be made turns up a better move.
    pub(crate) fn next_queries(&self, history: &History, most: usize) -> Vec<Query> {
        let mut queries = Vec::new();
        let pretend = &mut |position: &Position, count| {
            if let Some(lines) = self.0.get(&(*position, count)) {
                return Some(lines.clone());
            }
            queries.push((*position, count));
            let hopeless =
                Line { score: Score::estimate(i32::MIN / 2), moves: position.legal_moves().collect() };
            (queries.len() < most).then(|| vec![hopeless])
        };
        analyze_by(pretend, history, &mut |_| {});
        queries
    }
}
