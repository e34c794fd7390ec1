//! The tic-tac-toe expert. The game is so small that a search ends before any limit could.

use std::cmp::Reverse;

use super::minimax::Minimax;
use crate::game::{Move, Position};
use crate::search::{Budget, Line, Report, Request, Score, ScoreKind};

/// The moves that `request` asks for when looking `depth` squares ahead: quick wins first, slow losses before
/// quick ones, and otherwise in board order.
pub(super) fn rank(position: &Position, request: &Request, depth: u8, budget: &Budget) -> Report {
    let empties = position.empty_squares().len() as u8;
    let depth = depth.clamp(1, empties);
    let unlimited = Budget::unlimited();
    let mut search = Minimax::new(&unlimited, haste);
    let rated = best_first(&mut search, position, depth);
    let line = |&(first, value): &(Move, i32)| {
        let is_proof = value != 0 || depth == empties;
        let score =
            if is_proof { Score::whole(value.signum(), ScoreKind::Proof) } else { Score::estimate(0) };
        Line { score, moves: best_play(&mut search, position, first, depth) }
    };
    let is_wanted =
        |(first, _): &&(Move, i32)| first.square().is_some_and(|square| square.bit() & request.among != 0);
    let lines = rated.iter().filter(is_wanted).take(request.lines.max(1)).map(line).collect();
    Report::searched(lines, depth, search.nodes, budget.elapsed())
}

/// The result, if the game is over. A win is worth more the more squares it leaves empty.
fn haste(position: &Position) -> i32 {
    position
        .final_score(position.turn())
        .map_or(0, |result| result * (1 + position.empty_squares().len() as i32))
}

fn best_first(search: &mut Minimax<'_>, position: &Position, depth: u8) -> Vec<(Move, i32)> {
    let mut rated = search.rate_moves(position, depth).expect("the budget is unlimited");
    rated.sort_by_key(|&(_, value)| Reverse(value));
    rated
}

/// `first` and the best replies, to `depth` squares in all or to the end of the game.
fn best_play(search: &mut Minimax<'_>, position: &Position, first: Move, depth: u8) -> Vec<Move> {
    let (mut moves, mut position) = (vec![first], position.after(first));
    for left in (1..depth).rev() {
        let Some(&(best, _)) = best_first(search, &position, left).first() else { break };
        moves.push(best);
        position = position.after(best);
    }
    moves
}
