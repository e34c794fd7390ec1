//! Plain alpha-beta over either game.

use crate::game::{Move, Position};
use crate::search::Budget;

/// Beyond any score of either game.
const INFINITY: i32 = 100;

/// A search in progress.
pub(super) struct Minimax<'a> {
    budget: &'a Budget,
    /// What a position at the end of a line is worth to its mover.
    judge: fn(&Position) -> i32,
    pub(super) nodes: u64,
}

impl<'a> Minimax<'a> {
    pub(super) fn new(budget: &'a Budget, judge: fn(&Position) -> i32) -> Self {
        Self { budget, judge, nodes: 0 }
    }

    /// The value of each legal move when looking `depth` squares ahead, in board order.
    /// It is `None` if the budget ran out, which never happens at depth 1.
    pub(super) fn rate_moves(&mut self, position: &Position, depth: u8) -> Option<Vec<(Move, i32)>> {
        let rate = |next| Some((next, self.value_of(position, next, depth, -INFINITY, INFINITY)?));
        position.legal_moves().map(rate).collect()
    }

    fn value_of(&mut self, position: &Position, next: Move, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        let depth = depth - u8::from(next != Move::Pass);
        Some(-self.value(&position.after(next), depth, -beta, -alpha)?)
    }

    fn value(&mut self, position: &Position, depth: u8, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if depth == 0 || position.is_over() {
            return Some((self.judge)(position));
        }
        if self.budget.is_spent(self.nodes) {
            return None;
        }
        for next in position.legal_moves() {
            alpha = alpha.max(self.value_of(position, next, depth, alpha, beta)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}
