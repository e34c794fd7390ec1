//! Where the games of a match start. Both games of a round get the same opening.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::app::balanced::{BALANCED, BUILT_IN_CRC32};
use crate::app::jobs::{job_rng, shuffle};
use crate::app::players::{Play, PlayerSpec, Scoresheet};
use crate::game::{Game, History, Move, Position};
use crate::player::balanced::BUILT_IN;
use crate::record::{Games, Hints, Problem, Reading};
use crate::support::Rng;

/// Keeps the openings' random numbers apart from the players'.
const STREAM: u64 = u64::from_be_bytes(*b"openings");

/// Openings as the command line names them. A file with the name of a word is given as `./start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OpeningChoice {
    Start,
    Balanced,
    Random { plies: u8 },
    File(PathBuf),
}

impl From<PathBuf> for OpeningChoice {
    fn from(word: PathBuf) -> Self {
        match word.as_os_str().to_ascii_lowercase().to_str() {
            Some("start") => Self::Start,
            Some(BALANCED) => Self::Balanced,
            _ => Self::File(word),
        }
    }
}

impl OpeningChoice {
    /// Fails unless `game` has such openings.
    pub(crate) fn check(self, game: Game) -> Result<Self, String> {
        let most = Position::start(game).empty_squares().len() as u8 - 1;
        match self {
            Self::Random { plies } if plies > most => {
                Err(format!("{plies} random plies are too many for {game}; use at most {most}"))
            }
            Self::Balanced if game != Game::Othello => {
                Err(format!("the balanced openings are for othello; use --random-plies for {game}"))
            }
            _ => Ok(self),
        }
    }

    /// The balanced openings if two of the players may be deterministic, and otherwise the usual start.
    pub(crate) fn default_for(game: Game, players: &[PlayerSpec]) -> Self {
        let steady = players.iter().filter(|player| player.play() != Play::Random).count();
        if game == Game::Othello && steady >= 2 { Self::Balanced } else { Self::Start }
    }
}

#[derive(Debug)]
pub(crate) enum Openings {
    Start,
    Random {
        plies: u8,
    },
    /// Legal, unfinished games, in the order in which they are used.
    List {
        lines: Vec<Scoresheet>,
        crc32: u32,
    },
}

impl Openings {
    pub(crate) fn new(
        choice: &OpeningChoice,
        hints: Hints,
        seed: u64,
        warn: &mut dyn FnMut(Problem),
    ) -> anyhow::Result<Self> {
        let game = hints.game;
        let (path, games) = match *choice {
            OpeningChoice::Start | OpeningChoice::Random { plies: 0 } => return Ok(Self::Start),
            OpeningChoice::Random { plies } => return Ok(Self::Random { plies }),
            OpeningChoice::Balanced => (Path::new(BALANCED), Games::new(BUILT_IN.as_bytes(), BALANCED, game)),
            OpeningChoice::File(ref path) => (&**path, Games::open_with(path, hints)),
        };
        Self::shuffled(&read_games(games?, game, warn)?, path, game, seed)
    }

    /// They are shuffled so that a short match is a fair sample, and a new seed a new one.
    fn shuffled(openings: &[History], path: &Path, game: Game, seed: u64) -> anyhow::Result<Self> {
        let mut lines = Vec::new();
        let mut checksum = crc32fast::Hasher::new();
        for (index, opening) in openings.iter().enumerate() {
            anyhow::ensure!(
                *opening.start() == Position::start(game),
                "{}: opening {} has a set-up board; give moves from the usual start",
                path.display(),
                index + 1
            );
            let sheet = Scoresheet::from(opening);
            checksum.update(format!("{}\n", sheet.move_list()).as_bytes());
            lines.push(sheet);
        }
        shuffle(&mut lines, &mut Rng::new(seed ^ STREAM));
        Ok(Self::List { lines, crc32: checksum.finalize() })
    }

    pub(super) fn source(&self) -> OpeningSource {
        match *self {
            Self::Start => OpeningSource::Start,
            Self::Random { plies } => OpeningSource::Random { plies },
            Self::List { ref lines, crc32 } => OpeningSource::File { count: lines.len(), crc32 },
        }
    }

    pub(super) fn of_round(&self, game: Game, seed: u64, round: u64) -> Scoresheet {
        match self {
            Self::Start => Scoresheet::new(game),
            Self::Random { plies } => play_at_random(game, *plies, job_rng(seed ^ STREAM, round)),
            Self::List { lines, .. } => lines[(round % lines.len() as u64) as usize].clone(),
        }
    }
}

/// Plays `squares` squares, and starts again if that ends the game.
fn play_at_random(game: Game, squares: u8, mut rng: Rng) -> Scoresheet {
    let mut sheet = Scoresheet::new(game);
    while sheet.squares().count() < usize::from(squares) {
        let moves: Vec<Move> = sheet.position().legal_moves().collect();
        sheet.play(moves[rng.below(moves.len())]).expect("the move is legal");
        if sheet.position().is_over() {
            sheet = Scoresheet::new(game);
        }
    }
    sheet
}

/// The openings as logs describe them. A file is known by its moves, wherever it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "from", rename_all = "lowercase")]
pub(super) enum OpeningSource {
    Start,
    Random { plies: u8 },
    File { count: usize, crc32: u32 },
}

impl OpeningSource {
    /// How many there are, unless they are made up as needed.
    pub(super) fn count(self) -> Option<u64> {
        match self {
            Self::Start => Some(1),
            Self::Random { .. } => None,
            Self::File { count, .. } => Some(count as u64),
        }
    }

    /// The squares in each, unless they come from a list.
    pub(super) fn length(self) -> Option<u8> {
        match self {
            Self::Start => Some(0),
            Self::Random { plies } => Some(plies),
            Self::File { .. } => None,
        }
    }
}

impl fmt::Display for OpeningSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("the usual start"),
            Self::Random { plies: 1 } => f.write_str("1 random ply"),
            Self::Random { plies } => write!(f, "{plies} random plies"),
            Self::File { count: 5000, crc32: BUILT_IN_CRC32 } => f.write_str("balanced openings"),
            Self::File { count, .. } => write!(f, "a list of {count} openings"),
        }
    }
}

/// Every opening in the file: at least one, and none of them a finished game.
/// The first bad one fails the whole file, since a match without it would be another match.
fn read_games(games: Games, game: Game, warn: &mut dyn FnMut(Problem)) -> Result<Vec<History>, Problem> {
    let mut openings = Vec::new();
    for reading in games {
        match reading {
            Reading::Game(place, record) if record.game() != game => {
                return Err(place.problem(format_args!("this is {}, not {game}", record.game())));
            }
            Reading::Game(place, record) if record.history().position().is_over() => {
                return Err(place.problem("the game is over, so it cannot be an opening"));
            }
            Reading::Game(_, record) => openings.push(record.into_history()),
            Reading::Warning(warning) => warn(warning),
            Reading::Error(problem) | Reading::Broken(problem) => return Err(problem),
        }
    }
    Ok(openings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_openings_file_fails_at_its_first_bad_opening() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |text: &str, game| {
            std::fs::write(&file, text).unwrap();
            read_games(Games::open(file.path(), game).unwrap(), game, &mut drop)
                .map_err(|problem| (problem.place.line, problem.cause))
        };
        let openings = read("2\nX-------- o 4\n4 0 Centre\n", Game::TicTacToe).unwrap();
        assert_eq!(
            openings.iter().map(|opening| opening.position().cells()).collect::<Vec<_>>()[1..],
            ["X---O----", "O---X----"]
        );
        let refusal = read("f5\nd3c3b3d2e1d6d7e3f4", Game::Othello).unwrap_err();
        assert_eq!(refusal, (Some(2), "the game is over, so it cannot be an opening".into()));
        assert_eq!(read("(;GM[2];B[f5])", Game::TicTacToe).unwrap_err().1, "this is othello, not tictactoe");
    }
}
