//! Draws a game as plain text for a person to read.

use crate::game::{Game, History, Outcome, Position, Side, Square};

/// The labelled board, the counts and whose turn it is. No line starts with a reply's keyword.
pub(super) fn diagram(history: &History) -> String {
    let position = history.position();
    let game = position.game();
    let last = history.plies().iter().rev().find_map(|ply| ply.played.square());
    let squares: Vec<Square> = game.squares().collect();
    let letters: String = ('a'..).take(game.size().into()).map(|letter| format!(" {letter} ")).collect();

    let mut lines = vec![format!("   {letters}")];
    for (row, squares) in squares.chunks(game.size().into()).enumerate() {
        let cells: String = squares.iter().map(|&square| cell(position, square, last)).collect();
        let key = if game == Game::TicTacToe { number_key(row) } else { String::new() };
        lines.push(format!(" {} {cells}{key}", row + 1));
    }
    let [x, o] = [Side::X, Side::O].map(|side| position.count(side));
    lines.push(format!(" x {x}, o {o}; {}", state(position)));
    lines.extend(legend(position, last));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn cell(position: &Position, square: Square, last: Option<Square>) -> String {
    let mark = match position.owner(square) {
        Some(Side::X) => 'X',
        Some(Side::O) => 'O',
        None if position.legal_squares().contains(square) => '+',
        None => '.',
    };
    if Some(square) == last { format!("({mark})") } else { format!(" {mark} ") }
}

fn number_key(row: usize) -> String {
    format!("     {} {} {}", 3 * row, 3 * row + 1, 3 * row + 2)
}

fn state(position: &Position) -> String {
    match position.outcome() {
        Some(Outcome::Win(side)) => format!("{side} has won"),
        Some(Outcome::Draw) => "the game is drawn".to_owned(),
        None if position.must_pass() => format!("{} to move, and must pass", position.turn()),
        None => format!("{} to move", position.turn()),
    }
}

fn legend(position: &Position, last: Option<Square>) -> Option<String> {
    let legal = position.legal_squares();
    let legal = (!legal.is_empty()).then(|| format!("+ legal: {legal}"));
    let parts: Vec<String> = legal.into_iter().chain(last.map(|last| format!("() last: {last}"))).collect();
    (!parts.is_empty()).then(|| format!(" {}", parts.join("   ")))
}
