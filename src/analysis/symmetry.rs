//! Moves that differ only by a turn or a reflection of the board, as the four first moves do.

use crate::game::{Move, Position, Square, SquareSet};

/// `played`, and every move that is its image under a symmetry of `position`.
pub(super) fn equivalent_moves(position: &Position, played: Move) -> Vec<Move> {
    let last = position.game().size() - 1;
    let image = |symmetry: u8, square: Square| {
        let mirror = |bit: u8, at: u8| if symmetry & bit == 0 { at } else { last - at };
        let (column, row) = (mirror(1, square.column()), mirror(2, square.row()));
        if symmetry & 4 == 0 { Square::new(column, row) } else { Square::new(row, column) }
    };
    let keeps_position = |&symmetry: &u8| {
        let owner_of_image = |square| image(symmetry, square).and_then(|image| position.owner(image));
        position.game().squares().all(|square| position.owner(square) == owner_of_image(square))
    };
    let images = (0..8).filter(keeps_position).filter_map(|symmetry| image(symmetry, played.square()?));
    images.collect::<SquareSet>().map(Move::Place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn only_a_symmetric_position_has_equivalent_moves() {
        let moves = |list| Move::parse_list(Game::Othello, list).unwrap();
        let (start, [f5, d6]) = (Position::start(Game::Othello), moves("f5d6").try_into().unwrap());
        assert_eq!(equivalent_moves(&start, f5), moves("d3 c4 f5 e6"));
        assert_eq!(equivalent_moves(&start.play(f5).unwrap(), d6), [d6]);
    }
}
