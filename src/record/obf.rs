//! OBF problem files: a position on each line, with the exact scores of its moves.

use nom::character::complete::{char, i32 as integer, space0};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use super::problem::{Fault, quote};
use super::tokens::{self, boundary, is_separator};
use crate::game::{Game, Move, Position};

/// Whether the text after a position is its answers.
pub(super) fn starts_with_answer(text: &str) -> bool {
    tokens::one_move(Game::Othello, text.trim_start_matches(is_separator))
        .is_ok_and(|(rest, _)| rest.trim_start().starts_with(':'))
}

/// The legal moves that `text` lists with their scores in discs.
pub(super) fn answers(position: &Position, mut text: &str) -> Result<Vec<(Move, i32)>, Fault> {
    let mut answers = Vec::new();
    loop {
        text = text.trim_start_matches(is_separator);
        if text.is_empty() {
            return Ok(answers);
        }
        let malformed = || {
            let word = quote(tokens::first_word(text));
            Fault::new(format_args!("{word} is not a move with its score, such as G8:+18"))
        };
        let (after, (played, score)) = scored_move(text).map_err(|_| malformed())?;
        text = after;
        let is_filler = played == Move::Pass && (score == -127 || position.is_over());
        if is_filler {
            continue;
        }
        position.play(played).map_err(Fault::new)?;
        if !(-64..=64).contains(&score) {
            return Err(Fault::new(format_args!("{played} cannot score {score}; use -64 to +64")));
        }
        answers.push((played, score));
    }
}

impl Position {
    /// A line of a problem file (`.obf`) without its ending, with the `answers` scored in discs.
    pub fn to_obf(&self, answers: &[(Move, i32)]) -> String {
        let answers: String = answers.iter().map(|(played, score)| format!(" {played}:{score:+};")).collect();
        format!("{self};{answers}").to_uppercase()
    }
}

fn scored_move(input: &str) -> IResult<&str, (Move, i32)> {
    let pair =
        separated_pair(|input| tokens::one_move(Game::Othello, input), (space0, char(':'), space0), integer);
    terminated(pair, boundary).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::record::{Games, Problem, Reading, Record};

    fn read_text(text: &str) -> Vec<Result<Record, Problem>> {
        let readings = Games::new(text.as_bytes(), "t.obf", Game::Othello).unwrap();
        let kept = |reading| match reading {
            Reading::Game(_, record) => Some(Ok(record)),
            Reading::Warning(_) => None,
            Reading::Error(problem) | Reading::Broken(problem) => Some(Err(problem)),
        };
        readings.filter_map(kept).collect()
    }

    #[test]
    fn a_line_reads_the_same_however_it_is_typed() {
        let start = Position::start(Game::Othello);
        let cells = start.cells();
        let rows: Vec<&str> = (0..8).map(|row| &cells[row * 8..][..8]).collect();
        let scores = ["f5", "d3"].map(|word| Move::parse(Game::Othello, word).unwrap());
        for text in [
            format!("{cells} X; F5:+0; D3:-2; --:-127;"),
            format!(
                "\u{feff}My problems\r\n-----\r\n\r\n% set 1\r\n{} x;f5:0,d3 : -2 # easy",
                cells.to_lowercase()
            ),
            format!("1. {}\tＸ；\u{3000}Ｆ５：＋０；Ｄ３：－２", rows.join(" ")),
            format!("{cells}X;F5:0;D3:-2"),
            start.to_obf(&[(scores[0], 0), (scores[1], -2)]),
        ] {
            let [Ok(puzzle)] = &read_text(&text)[..] else { panic!("{text}") };
            assert_eq!(
                (*puzzle.history().position(), puzzle.answers()),
                (start, &[(scores[0], 0), (scores[1], -2)][..])
            );
        }
    }

    #[test]
    fn a_bad_line_gives_its_number_and_cause_and_spares_the_others() {
        let cells = Position::start(Game::Othello).cells();
        for (bad, cause) in [
            (format!("{} X; F5:+0;", &cells[1..]), "othello needs 64 cells, not 63"),
            (format!("{cells}X X;"), "othello needs 64 cells, not 65"),
            (format!("?{} X;", &cells[1..]), "'?' is not a cell; use X, O or -"),
            (format!("{cells} Z;"), "\"Z\" is not a side to move; use X or O"),
            (cells.clone(), "the side to move is missing; use X or O after the cells"),
            (format!("{cells} X; A1:+0;"), "a1 flips nothing; x can play d3 c4 f5 e6"),
            (format!("{cells} X; F5:+99;"), "f5 cannot score 99; use -64 to +64"),
            (format!("{cells} X; F5:+1.5;"), "\"F5:+1.5\" is not a move with its score, such as G8:+18"),
        ] {
            let [Err(problem), Ok(_)] = &read_text(&format!("\n{bad}\n{cells} O"))[..] else {
                panic!("{bad}")
            };
            assert_eq!(problem.to_string(), format!("t.obf: game 1 (line 2): {cause}"));
        }
    }
}
