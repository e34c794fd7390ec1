//! Reads the names of games, sides and moves, in any letter case. Legality is judged elsewhere.

use std::fmt::Display;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, map_opt, value, verify};
use nom::multi::many1;
use nom::{IResult, Parser};

use super::{Game, Move, Side, Square};
use crate::support::text::joined;

/// A word that names nothing. It prints the word and what would have been accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word:?} is not {expected}")]
pub struct NotationError {
    word: String,
    expected: String,
}

impl NotationError {
    /// Longer than a whole game written as one word, and short enough for one line of an error.
    const LONGEST_QUOTE: usize = 160;

    fn new(word: &str, expected: impl Into<String>) -> Self {
        Self { word: word.chars().take(Self::LONGEST_QUOTE).collect(), expected: expected.into() }
    }

    fn not_a_move(game: Game, word: &str) -> Self {
        let expected = match game {
            Game::Othello => "a move; use a square from a1 to h8, or pass",
            Game::TicTacToe => "a move; use a square from a1 to c3, or a number from 0 to 8",
        };
        Self::new(word, expected)
    }
}

/// The one of `choices` that prints as `word`. `what` names their kind in the error.
pub(crate) fn find_named<T: Copy + Display>(
    what: &str,
    choices: &[T],
    word: &str,
) -> Result<T, NotationError> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word));
    found
        .copied()
        .ok_or_else(|| NotationError::new(word, format!("a {what}; use one of {}", joined(choices, ", "))))
}

impl FromStr for Game {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        find_named("game", Self::ALL, word)
    }
}

impl FromStr for Side {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        find_named("side", &[Self::X, Self::O], word)
    }
}

impl Square {
    /// A nom parser for a name such as `f5`.
    pub(crate) fn parser(input: &str) -> IResult<&str, Self> {
        let name = (satisfy(|c| c.is_ascii_alphabetic()), satisfy(|c| matches!(c, '1'..='8')));
        map_opt(name, |(column, row)| Self::new(column.to_ascii_lowercase() as u8 - b'a', row as u8 - b'1'))
            .parse(input)
    }
}

impl Move {
    fn parser(game: Game, input: &str) -> IResult<&str, Self> {
        let digit = verify(satisfy(|c| c.is_ascii_digit()), |_| game == Game::TicTacToe);
        let key = map_opt(digit, |digit| game.squares().nth(digit as usize - '0' as usize));
        alt((value(Self::Pass, tag_no_case("pass")), alt((Square::parser, key)).map(Self::Place)))
            .parse(input)
    }

    /// Reads one move: `f5`, `pass`, or in tic-tac-toe a number from `0` to `8`.
    pub fn parse(game: Game, word: &str) -> Result<Self, NotationError> {
        let parsed = all_consuming(|input| Self::parser(game, input)).parse(word);
        parsed.map(|(_, read)| read).map_err(|_| NotationError::not_a_move(game, word))
    }

    /// Reads moves written with spaces or without: `f5 d6 c3` or `f5d6c3`.
    ///
    /// Tic-tac-toe's numbers need their spaces, so that a mistyped `10` is not two moves.
    pub fn parse_list(game: Game, text: &str) -> Result<Vec<Self>, NotationError> {
        let mut moves = Vec::new();
        for word in text.split_whitespace() {
            let run = all_consuming(many1(|input| Self::parser(Game::Othello, input))).parse(word);
            match run {
                Ok((_, run)) => moves.extend(run),
                Err(_) => moves.push(Self::parse(game, word)?),
            }
        }
        Ok(moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_reads_back_in_either_case() {
        for square in Game::Othello.squares() {
            for name in [square.to_string(), square.to_string().to_uppercase()] {
                assert_eq!(Move::parse(Game::Othello, &name), Ok(Move::Place(square)));
            }
        }
    }

    #[test]
    fn numbers_are_tictactoe_squares_row_by_row() {
        assert_eq!(Move::parse_list(Game::TicTacToe, "0 5 8"), Move::parse_list(Game::TicTacToe, "a1c2c3"));
        for word in ["9", "10", "-1"] {
            assert!(Move::parse_list(Game::TicTacToe, word).is_err(), "{word}");
        }
        assert!(Move::parse(Game::Othello, "4").is_err());
    }
}
