//! Counts the lines of play of a given length, which checks the rules against published figures.

use super::Position;
use crate::support::Cancel;

/// The number of ways to play exactly `plies` more turns, or `None` if cancelled.
/// A pass is a turn, and a game that ends sooner counts nothing.
pub(crate) fn perft(position: &Position, plies: u32, cancel: &Cancel) -> Option<u64> {
    match plies {
        0 => Some(1),
        1 => Some((position.legal_squares().len() + usize::from(position.must_pass())) as u64),
        _ if cancel.poll() => None,
        _ => position.legal_moves().map(|next| perft(&position.after(next), plies - 1, cancel)).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    fn check(game: Game, counts: &[u64]) {
        for (plies, &count) in (1..).zip(counts) {
            assert_eq!(perft(&Position::start(game), plies, &Cancel::new()), Some(count));
        }
    }

    #[test]
    fn othello_matches_the_published_counts() {
        check(
            Game::Othello,
            &[4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_056, 212_258_216],
        );
    }

    #[test]
    fn tictactoe_matches_the_published_counts() {
        check(Game::TicTacToe, &[9, 72, 504, 3024, 15120, 54720, 148_176, 200_448, 127_872, 0]);
    }
}
