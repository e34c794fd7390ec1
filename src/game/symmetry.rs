//! Moves that differ only by a turn or a reflection of the board, as the four first moves do.

use super::{Move, Position, Square, SquareSet};

/// One of the eight ways to lay a board on itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    /// A bit each for mirroring the columns, mirroring the rows and exchanging the two.
    steps: u8,
    last_column: u8,
}

impl Symmetry {
    /// Those that leave `position` as it is, starting with the one that moves nothing.
    pub(crate) fn of(position: &Position) -> impl Iterator<Item = Self> {
        let last_column = position.game().size() - 1;
        let keeps_position = |symmetry: &Self| {
            let mut held = SquareSet(!position.board().empties());
            held.all(|square| position.owner(square) == position.owner(symmetry.image(square)))
        };
        (0..8).map(move |steps| Self { steps, last_column }).filter(keeps_position)
    }

    pub(crate) fn image(self, square: Square) -> Square {
        let mirror = |step: u8, at: u8| if self.steps & step == 0 { at } else { self.last_column - at };
        let (column, row) = (mirror(1, square.column()), mirror(2, square.row()));
        Square::from_index(usize::from(if self.steps & 4 == 0 { row * 8 + column } else { column * 8 + row }))
    }
}

/// `played`, and every move that is its image under a symmetry of `position`.
pub(crate) fn equivalent_moves(position: &Position, played: Move) -> Vec<Move> {
    let images = Symmetry::of(position).filter_map(|symmetry| Some(symmetry.image(played.square()?)));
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
