//! Small boards as plain text, several to a row.

use super::{Column, text_row};
use crate::game::{Game, Move, Position, SquareSet};

/// A board to draw, which need not be a legal position.
pub(crate) struct Diagram {
    pub(crate) title: String,
    /// A character for each square, with `-` for an empty one.
    pub(crate) cells: String,
    /// The squares to put in brackets.
    pub(crate) marked: SquareSet,
}

impl Diagram {
    pub(crate) fn of(position: &Position) -> Self {
        let title =
            if position.is_over() { "game over".into() } else { format!("{} to move", position.turn()) };
        Self { title, cells: position.cells(), marked: SquareSet::default() }
    }

    pub(crate) fn before(position: &Position, played: Move) -> Self {
        let title = format!("{} plays {played}", position.turn());
        Self { title, cells: position.cells(), marked: played.square().into_iter().collect() }
    }

    fn lines(&self, game: Game) -> Vec<String> {
        let size = usize::from(game.size());
        let cell = |(square, cell): (_, char)| {
            let cell = match cell {
                '-' => '.',
                '!'..='~' => cell,
                _ => '?',
            };
            if self.marked.contains(square) { format!("({cell})") } else { format!(" {cell} ") }
        };
        let cells: Vec<String> = game.squares().zip(self.cells.chars()).map(cell).collect();
        let letters: String = ('a'..).take(size).map(|letter| format!(" {letter} ")).collect();
        let rows = cells.chunks(size).zip(1..).map(|(cells, number)| format!("{number}{}", cells.concat()));
        [self.title.clone(), format!(" {letters}")].into_iter().chain(rows).collect()
    }
}

pub(crate) fn side_by_side(game: Game, diagrams: &[Diagram]) -> String {
    let drawn: Vec<Vec<String>> = diagrams.iter().map(|diagram| diagram.lines(game)).collect();
    let columns: Vec<Column> = drawn
        .iter()
        .map(|lines| Column::Left(lines.iter().map(String::len).max().unwrap_or(0) + 1))
        .collect();
    let row = |at: usize| text_row(&columns, &drawn.iter().map(|lines| &lines[at]).collect::<Vec<_>>());
    (0..drawn.first().map_or(0, Vec::len)).map(row).collect()
}
