//! The `gogui-rules_*` answers, from which GoGui shows and referees a game that it does not know.

use crate::game::{Game, Outcome, Position, Side, Square};
use crate::support::text::joined;

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    GameId,
    BoardSize,
    Board,
    Markup,
    LegalMoves,
    SideToMove,
    Counts,
    FinalResult,
}

/// The entries of GoGui's Analyze window, as `type/label/command`.
pub(super) const ANALYZE_COMMANDS: &str = "\
pstring/Legal Moves/gogui-rules_legal_moves
string/Show Board/showboard
string/Result/gogui-rules_final_result";

/// The name of a game in `list_games` and `gogui-rules_game_id`.
pub(super) fn game_id(game: Game) -> &'static str {
    match game {
        Game::Othello => "Othello",
        Game::TicTacToe => "TicTacToe",
    }
}

pub(super) fn colour(side: Side) -> &'static str {
    match side {
        Side::X => "black",
        Side::O => "white",
    }
}

pub(super) fn answer(question: Question, position: &Position) -> String {
    let (game, legal) = (position.game(), position.legal_squares());
    match question {
        Question::GameId => game_id(game).to_owned(),
        Question::BoardSize => game.size().to_string(),
        Question::Board => board(position),
        // In tic-tac-toe every empty square is legal, so a mark would say nothing.
        Question::Markup if legal.is_empty() || game == Game::TicTacToe => String::new(),
        Question::Markup => format!("CIRCLE {legal}"),
        Question::LegalMoves if position.must_pass() => "pass".to_owned(),
        // GoGui compares a click with this list, letter for letter, in upper case.
        Question::LegalMoves => legal.to_string().to_uppercase(),
        Question::SideToMove => colour(position.turn()).to_owned(),
        // GoGui prints the first number beside the white stone.
        Question::Counts => format!("{} {}", position.count(Side::O), position.count(Side::X)),
        Question::FinalResult => final_result(position),
    }
}

/// The rows from the highest number down, as GoGui has row 1 at the bottom.
fn board(position: &Position) -> String {
    let squares: Vec<Square> = position.game().squares().collect();
    let cell = |&square: &Square| match position.owner(square) {
        Some(Side::X) => 'X',
        Some(Side::O) => 'O',
        None => '.',
    };
    let rows = squares.chunks(position.game().size().into()).rev();
    joined(rows.map(|row| joined(row.iter().map(cell), " ")), "\n")
}

fn final_result(position: &Position) -> String {
    let verdict = match position.outcome() {
        None => return "The game is not over.".to_owned(),
        Some(Outcome::Win(Side::X)) => "Black wins",
        Some(Outcome::Win(Side::O)) => "White wins",
        Some(Outcome::Draw) => "The game is drawn",
    };
    match position.game() {
        Game::Othello => {
            format!("{verdict}: Black {}, White {}.", position.count(Side::X), position.count(Side::O))
        }
        Game::TicTacToe => format!("{verdict}."),
    }
}
