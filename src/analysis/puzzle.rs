//! Won endgames with a narrow path.

use std::ops::RangeInclusive;

use crate::game::{Game, Move, Position, Side};
use crate::player::Player;
use crate::search::score::DISC;
use crate::search::{Goal, Limits, Request, Selectivity};
use crate::support::{Cancel, Rng};

const MOST_WINNING_MOVES: usize = 2;
/// In the games that puzzles come from, a side wants no larger lead than this. So they stay close.
const ENOUGH_LEAD: i32 = 3 * DISC;
/// The most by which those games misjudge a move, so that each is different.
const BLUR: usize = 4 * DISC as usize;

/// A position that the mover wins, but with no more than two of its moves, and not with all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    /// Every legal move with its proven score in discs, best first and then in board order.
    pub(crate) answers: Vec<(Move, i32)>,
}

impl Puzzle {
    /// With fewer empty squares there is little to find, and with more the proofs are slow.
    pub(crate) const EMPTIES: RangeInclusive<usize> = 6..=20;

    /// The puzzle that an Othello `position` is, if it is one and nothing is cancelled.
    pub(crate) fn at(player: &mut Player, position: Position, cancel: &Cancel) -> Option<Self> {
        let mut solve = |lines, outcome_only| {
            let request = Request { lines, outcome_only, ..Request::best(Goal::Solve(Selectivity::EXACT)) };
            let report = player.search(&position, request, &Limits::default(), cancel, &mut |_| {});
            report.ok().filter(|_| !cancel.is_cancelled()).map(|report| report.lines)
        };
        // Proving who wins is much cheaper than proving by how much, and most positions fail here.
        let best = solve(MOST_WINNING_MOVES + 1, true)?;
        if !(1..best.len()).contains(&best.iter().filter(|line| line.score.hundredths() > 0).count()) {
            return None;
        }
        let lines = solve(usize::MAX, false)?;
        let mut answers: Vec<_> =
            lines.iter().map(|line| (line.first_move(), line.score.hundredths() / DISC)).collect();
        answers.sort_by_key(|&(answer, discs)| (-discs, answer.square()));
        Some(Self { position, answers })
    }

    /// The first puzzle with `empties` empty squares in the games that `rng` leads to, unless it is cancelled.
    pub(crate) fn make(player: &mut Player, empties: usize, rng: &mut Rng, cancel: &Cancel) -> Option<Self> {
        while !cancel.poll() {
            let position = close_game(player, empties, rng);
            // With two or three moves to choose from, a guess would do too well.
            if position.legal_squares().len() > MOST_WINNING_MOVES + 1
                && let Some(puzzle) = Self::at(player, position, cancel)
            {
                return Some(puzzle);
            }
        }
        None
    }
}

/// Plays by the network alone, so that neither the level nor the threads can change the game.
fn close_game(player: &Player, empties: usize, rng: &mut Rng) -> Position {
    let value = |after: &Position, mover: Side| match after.final_score(mover) {
        Some(discs) => discs * DISC,
        None => -player.evaluate(after).map_or(0, |score| score.hundredths()),
    };
    let mut position = Position::start(Game::Othello);
    while position.empty_squares().len() > empties {
        let appeal = |after: &Position| -(value(after, position.turn()) - ENOUGH_LEAD).abs();
        let followers = position.legal_moves().map(|next| position.after(next));
        match followers.max_by_key(|after| appeal(after) + rng.below(BLUR) as i32) {
            Some(next) => position = next,
            None => break,
        }
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value for the mover, by looking at every line to its end.
    fn minimax(position: &Position) -> i32 {
        let values = position.legal_moves().map(|next| -minimax(&position.after(next)));
        values.max().or(position.final_score(position.turn())).unwrap()
    }

    #[test]
    fn a_puzzle_is_won_by_one_move_or_two_and_has_every_true_score() {
        let mut player = Player::new(0);
        for seed in 0..20 {
            let empties = 6 + seed as usize % 3;
            let Puzzle { position, answers } =
                Puzzle::make(&mut player, empties, &mut Rng::new(seed), &Cancel::new()).unwrap();
            assert_eq!(
                (position.empty_squares().len(), position.legal_squares().len()),
                (empties, answers.len())
            );
            assert!(answers.iter().all(|&(answer, discs)| discs == -minimax(&position.after(answer))));
            assert!(answers[0].1 > 0 && answers[2].1 <= 0, "{answers:?}");
        }
    }
}
