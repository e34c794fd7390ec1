//! Openings files: the games in a file of any format, as starts for other games.

use std::path::Path;

use super::{Games, Problem, Reading};
use crate::game::{Game, History};

/// Every opening in the file: at least one, and none of them a finished game.
/// The first bad one fails the whole file, since a match without it would be another match.
pub(crate) fn read(path: &Path, game: Game) -> Result<Vec<History>, Problem> {
    let mut openings = Vec::new();
    for reading in Games::open(path, game)? {
        match reading {
            Reading::Game(place, record) if record.game() != game => {
                return Err(place.problem(format_args!("this is {}, not {game}", record.game())));
            }
            Reading::Game(place, record) if record.history().position().is_over() => {
                return Err(place.problem("the game is over, so it cannot be an opening"));
            }
            Reading::Game(_, record) => openings.push(record.into_history()),
            Reading::Warning(warning) => log::info!("{warning}"),
            Reading::Error(problem) | Reading::Broken(problem) => return Err(problem),
        }
    }
    Ok(openings)
}
