//! The n-ply player: minimax to a fixed depth, with ties broken at random.

use super::minimax::Minimax;
use super::simple::pick_best;
use crate::game::{Game, Move, Position, Square};
use crate::search::Budget;
use crate::support::Rng;

pub(super) const DEFAULT_DEPTH: u8 = 3;

pub(super) fn lookahead(position: &Position, depth: u8, budget: &Budget, rng: &mut Rng) -> Square {
    let mut search = Minimax::new(budget, face_value);
    let depth = depth.clamp(1, position.empty_squares().len() as u8);
    // Deepening step by step leaves an answer to fall back on when the budget runs out.
    let rated = (1..=depth).map_while(|depth| search.rate_moves(position, depth)).last().unwrap_or_default();
    let value =
        |square| rated.iter().find(|(rated, _)| *rated == Move::Place(square)).map_or(0, |&(_, value)| value);
    pick_best(position, rng, value)
}

fn face_value(position: &Position) -> i32 {
    let mover = position.turn();
    match position.game() {
        Game::Othello => position.count(mover) as i32 - position.count(!mover) as i32,
        Game::TicTacToe => position.final_score(mover).unwrap_or(0),
    }
}
