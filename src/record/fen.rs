//! A FEN as Edax has it: rows from the last to the first, `p` for Black and `P` for White.

use super::problem::{Fault, quote};
use super::tokens;
use crate::game::{Game, Position, Side};

/// Whether `text` starts with something meant as one.
pub(super) fn is_fen(game: Game, text: &str) -> bool {
    let board = tokens::first_word(text);
    board.matches('/').count() + 1 == usize::from(game.size())
        && board.contains(['p', 'P'])
        && board.chars().all(|c| "pP/12345678".contains(c))
}

pub(super) fn read(game: Game, text: &str) -> Result<Position, Fault> {
    let mut words = text.split_whitespace();
    let cells = |row: &str| {
        let runs = row.chars().map(|c| match c {
            'p' => Some("X".to_owned()),
            'P' => Some("O".to_owned()),
            _ => c.to_digit(10).map(|empty| "-".repeat(empty as usize)),
        });
        runs.collect::<Option<String>>().filter(|row| row.len() == usize::from(game.size()))
    };
    let board: Option<String> = words.next().and_then(|board| board.rsplit('/').map(cells).collect());
    let turn = words.next().and_then(|word| word.parse().ok()).and_then(tokens::side);
    let Some((board, turn)) = board.zip(turn) else {
        let example = write(&Position::start(game));
        return Err(Fault::new(format_args!("{} is not a position such as {example}", quote(text))));
    };
    Position::from_cells(game, &board, turn).map_err(Fault::new)
}

pub(super) fn write(position: &Position) -> String {
    let cells = position.cells().into_bytes();
    let run = |run: &[u8]| match run[0] {
        b'X' => "p".repeat(run.len()),
        b'O' => "P".repeat(run.len()),
        _ => run.len().to_string(),
    };
    let rows = cells.rchunks(position.game().size().into());
    let rows: Vec<String> = rows.map(|row| row.chunk_by(u8::eq).map(run).collect()).collect();
    format!("{} {} - - 0 1", rows.join("/"), if position.turn() == Side::X { 'b' } else { 'w' })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_has_the_fen_that_other_programs_give_it() {
        assert_eq!(write(&Position::start(Game::Othello)), "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1");
    }
}
