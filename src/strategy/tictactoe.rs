//! The tic-tac-toe expert. The game is so small that a search ends before any limit could.

use std::cmp::Reverse;

use crate::budget::Budget;
use crate::game::{Move, Position};
use crate::report::{Line, Report, Score, ScoreKind};

/// The best `count` moves when looking `depth` squares ahead: quick wins first, slow losses before
/// quick ones, and otherwise in board order.
pub(super) fn rank(position: &Position, count: usize, depth: u8, budget: &Budget) -> Report {
    let empties = position.empty_squares().len() as u8;
    let depth = depth.clamp(1, empties);
    let mut nodes = 0;
    let mut rated: Vec<_> = position
        .legal_moves()
        .map(|first| (first, -value(&position.after(first), depth - 1, -WIN, WIN, &mut nodes)))
        .collect();
    rated.sort_by_key(|&(_, value)| Reverse(value));
    let line = |&(first, value): &(Move, i32)| {
        let is_proof = value != 0 || depth == empties;
        let score =
            if is_proof { Score::whole(value.signum(), ScoreKind::Proof) } else { Score::estimate(0) };
        Line { score, moves: best_play(position, first, depth, &mut nodes) }
    };
    let lines = rated.iter().take(count.max(1)).map(line).collect();
    Report { lines, depth, nodes, elapsed: budget.elapsed() }
}

/// Beyond the value of the quickest win.
const WIN: i32 = 10;

/// Alpha-beta, in which a win is worth more the more squares it leaves empty.
fn value(position: &Position, depth: u8, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    if let Some(result) = position.final_score(position.turn()) {
        return result * (1 + position.empty_squares().len() as i32);
    } else if depth == 0 {
        return 0;
    }
    for next in position.legal_moves() {
        alpha = alpha.max(-value(&position.after(next), depth - 1, -beta, -alpha, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// `first` and the best replies, to `depth` squares in all or to the end of the game.
fn best_play(position: &Position, first: Move, depth: u8, nodes: &mut u64) -> Vec<Move> {
    let (mut moves, mut position) = (vec![first], position.after(first));
    for left in (0..depth - 1).rev() {
        let Some(best) =
            position.legal_moves().min_by_key(|&next| value(&position.after(next), left, -WIN, WIN, nodes))
        else {
            break;
        };
        moves.push(best);
        position = position.after(best);
    }
    moves
}
