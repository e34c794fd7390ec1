//! OBF problem files: a position on each line, with the exact scores of its moves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use nom::character::complete::{char, i32 as integer, space0};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use super::plain::{fold, is_blank, without_comment};
use super::problem::{Fault, Place, Problem, quote};
use super::tokens::{self, boundary, is_separator};
use crate::game::{Game, Move, Position};
use crate::text::Lines;

/// One line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(crate) line: usize,
    pub(crate) position: Position,
    /// Legal moves with their scores in discs, in the file's order. There may be none.
    pub(crate) scores: Vec<(Move, i32)>,
}

/// Every line of the file at `path`, as a puzzle or as what is wrong with it.
pub(crate) fn open(path: &Path) -> Result<Vec<Result<Puzzle, Problem>>, Problem> {
    let place = Place::of_file(path);
    read(File::open(path).map_err(|cause| place.problem(cause))?, &place)
}

/// Like [`open`]. It fails as a whole when the input cannot be read or holds no position at all.
pub(crate) fn read(source: impl Read, place: &Place) -> Result<Vec<Result<Puzzle, Problem>>, Problem> {
    const MAX_TITLE_LINES: usize = 32;
    let (mut puzzles, mut titles) = (Vec::new(), 0);
    for line in Lines::new(source).map_err(|cause| place.problem(cause))? {
        let line = line.map_err(|error| place.unreadable(error))?;
        let text = fold(&line.text);
        if is_blank(&text) {
            continue;
        }
        if puzzles.is_empty() && is_title(&text) {
            titles += 1;
            if titles > MAX_TITLE_LINES {
                break;
            }
            continue;
        }
        let puzzle = puzzle(line.number, without_comment(&text));
        puzzles.push(puzzle.map_err(|fault| place.at_line(line.number).problem(fault)));
    }
    if puzzles.is_empty() {
        return Err(place.problem("no positions found; each line needs 64 cells and the side to move"));
    }
    Ok(puzzles)
}

/// A damaged position must not pass for a title, so a title has few cells in it.
fn is_title(text: &str) -> bool {
    let count = |marks: &str| text.chars().filter(|&c| marks.contains(c)).count();
    count("XOxo*") == 0 || (count("XOxo*-.") < 32 && count("XOxo*-.") < text.len() / 2)
}

fn puzzle(line: usize, text: &str) -> Result<Puzzle, Fault> {
    let unnumbered = tokens::move_number(text).map_or(text, |(rest, _)| rest.trim_start());
    let (position, mut rest) = tokens::position(Game::Othello, unnumbered)?;
    let mut scores = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            return Ok(Puzzle { line, position, scores });
        }
        let malformed = || {
            let word = quote(tokens::first_word(rest));
            Fault::new(format_args!("{word} is not a move with its score, such as G8:+18"))
        };
        let (after, (played, score)) = scored_move(rest).map_err(|_| malformed())?;
        rest = after;
        let is_filler = played == Move::Pass && (score == -127 || position.is_over());
        if is_filler {
            continue;
        }
        position.play(played).map_err(Fault::new)?;
        if !(-64..=64).contains(&score) {
            return Err(Fault::new(format_args!("{played} cannot score {score}; use -64 to +64")));
        }
        scores.push((played, score));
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

    fn read_text(text: &str) -> Vec<Result<Puzzle, Problem>> {
        read(text.as_bytes(), &Place::named("t.obf")).unwrap()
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
        ] {
            let [Ok(puzzle)] = &read_text(&text)[..] else { panic!("{text}") };
            assert_eq!(
                (puzzle.position, &puzzle.scores[..]),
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
            assert_eq!(problem.to_string(), format!("t.obf: line 2: {cause}"));
        }
    }
}
