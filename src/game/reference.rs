//! Slow, obvious Othello and seeded positions, against which the tests check the fast code.

use super::othello::Board;
use super::{Game, Position};
use crate::support::Rng;

/// The discs turned by playing `square`, found by walking outwards one square at a time.
pub(crate) fn flips(board: Board, square: usize) -> u64 {
    let mut flips = 0;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let (mut column, mut row) = (square as i32 % 8 + right, square as i32 / 8 + down);
        let mut run = 0;
        while (0..8).contains(&column) && (0..8).contains(&row) {
            let bit = 1 << (row * 8 + column);
            if board.mover & bit != 0 {
                flips |= run;
            }
            if board.opponent & bit == 0 {
                break;
            }
            run |= bit;
            (column, row) = (column + right, row + down);
        }
    }
    flips
}

/// The empty squares on which [`flips`] finds something.
pub(crate) fn moves(board: Board) -> u64 {
    let legal = |&square: &usize| board.empties() >> square & 1 == 1 && flips(board, square) != 0;
    (0..64).filter(legal).map(|square| 1 << square).sum()
}

/// Discs thrown on the board with no regard for whether a game could put them there.
pub(crate) fn scattered_board(rng: &mut Rng) -> Board {
    let mut bits = |rounds| (0..=rounds).fold(0, |bits, _| bits | rng.next_u64());
    let (density, imbalance) = (bits(0) % 4, bits(0) % 3);
    let (occupied, opponent) = (bits(density), bits(imbalance));
    Board { mover: occupied & !opponent, opponent: occupied & opponent }
}

/// An unfinished Othello position with `empties` empty squares, reached by random play.
pub(crate) fn played_position(rng: &mut Rng, empties: usize) -> Position {
    let start = Position::start(Game::Othello);
    let mut position = start;
    while position.is_over() || position.empty_squares().len() > empties {
        let moves: Vec<_> = position.legal_moves().collect();
        position = moves.get(rng.below(moves.len())).map_or(start, |&next| position.after(next));
    }
    position
}

#[test]
fn the_bitboards_agree_with_the_reference() {
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let board = scattered_board(&mut rng);
        assert_eq!(board.moves(), moves(board), "{board:x?}");
        for square in super::SquareSet(board.empties()) {
            assert_eq!(board.flips(square.index()), flips(board, square.index()), "{board:x?} {square}");
        }
    }
}
