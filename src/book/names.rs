//! The names that players give to Othello's openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::othello::Board;
use crate::game::{Game, History, Move, Position};

/// A line of moves and its name on each row.
const LIST: &str = include_str!("../../assets/opening-names.txt");

/// Each named opening as its moves, such as `f5d6`, and its name.
pub(crate) fn named_openings() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIST.lines().filter(|row| !row.starts_with('#')).map(|row| row.split_once(' ').expect("a row has a name"))
}

fn replayed(moves: &str) -> History {
    let mut history = History::new(Game::Othello);
    let moves = Move::parse_list(Game::Othello, moves).expect("a row starts with moves");
    history.play_all(&moves).expect("the moves are legal");
    history
}

static NAMES: LazyLock<HashMap<Position, &str>> = LazyLock::new(|| {
    named_openings().map(|(moves, name)| (replayed(moves).position().canonical().0, name)).collect()
});

/// How many named openings pass through `board` or end there, as they are written, which is from f5.
pub(crate) fn named_lines_through(board: Board) -> usize {
    static COUNTS: LazyLock<HashMap<Board, usize>> = LazyLock::new(|| {
        let mut counts = HashMap::new();
        for (moves, _) in named_openings() {
            replayed(moves).positions().for_each(|passed| *counts.entry(passed.board()).or_default() += 1);
        }
        counts
    });
    COUNTS.get(&board).copied().unwrap_or(0)
}

impl History {
    /// The name of the last named position that the game has passed through, under any symmetry
    /// and by any order of moves.
    ///
    /// ```
    /// use banmen::{Game, History, Move};
    ///
    /// let mut history = History::new(Game::Othello);
    /// history.play_all(&Move::parse_list(Game::Othello, "f5 d6 c3 d3 c4 f4")?)?;
    /// assert_eq!(history.opening(), Some("Tiger"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn opening(&self) -> Option<&'static str> {
        self.positions().rev().find_map(|position| NAMES.get(&position.canonical().0).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Symmetry;

    fn opening(moves: impl IntoIterator<Item = Move>) -> Option<&'static str> {
        let mut history = History::new(Game::Othello);
        moves.into_iter().try_for_each(|next| history.play(next)).ok()?;
        history.opening()
    }

    fn moves(list: &str) -> Vec<Move> {
        Move::parse_list(Game::Othello, list).unwrap()
    }

    #[test]
    fn every_line_has_its_own_name_from_all_four_first_moves() {
        for (list, name) in named_openings() {
            let turned =
                |symmetry: Symmetry| opening(moves(list).into_iter().map(|next| symmetry.apply(next)));
            let names: Vec<_> = Symmetry::all(Game::Othello).into_iter().filter_map(turned).collect();
            assert_eq!(names, [name; 4]);
        }
    }

    #[test]
    fn a_name_outlasts_its_line_and_needs_no_order_of_moves() {
        assert_eq!(opening(moves("f5")), None);
        assert_eq!(opening(moves("f5d6c3d3c4b5b4")), Some("Tiger"));
        assert_eq!(opening(moves("f5d6c4d3c3")), Some("Tiger"));
    }
}
