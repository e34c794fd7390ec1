//! Tests that cross the formats.

mod cases;
mod faults;
mod fields;
mod properties;
mod spellings;
mod trees;

use super::{Format, Games, Reading, Record};
use crate::game::Game;

/// Black has to pass before the last move.
const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";
/// The shortest kind of game: Black wins 13-0.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

#[derive(Debug, Default)]
struct Read {
    records: Vec<Record>,
    warnings: Vec<String>,
    errors: Vec<String>,
}

impl Read {
    fn moves(&self) -> Vec<String> {
        self.records.iter().map(|record| Format::Moves.write(record).unwrap().trim().to_owned()).collect()
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_as(Game::Othello, bytes)
}

fn read_as(game: Game, bytes: impl AsRef<[u8]>) -> Read {
    let mut read = Read::default();
    let games =
        Games::new(bytes.as_ref(), "in", game).map_err(|problem| read.errors.push(problem.to_string()));
    for reading in games.into_iter().flatten() {
        match reading {
            Reading::Game(_, record) => read.records.push(record),
            Reading::Warning(warning) => read.warnings.push(warning.to_string()),
            Reading::Error(problem) | Reading::Broken(problem) => read.errors.push(problem.to_string()),
        }
    }
    read
}

/// A WTHOR file of 1999 with one game for each list of moves and Black's score.
fn wthor(games: &[(&str, u8)]) -> Vec<u8> {
    let mut bytes = vec![20, 24, 1, 31, games.len() as u8, 0, 0, 0, 0, 0, 0xcf, 0x07, 8, 0, 22, 0];
    for &(moves, score) in games {
        let codes = moves.as_bytes().chunks(2).map(|name| (name[1] - b'0') * 10 + name[0] - b'a' + 1);
        bytes.extend([1, 0, 1, 0, 2, 0, score, score].into_iter().chain(codes).chain([0; 60]).take(68));
    }
    bytes
}
