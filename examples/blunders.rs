//! Lists the blunders in a file of games, with the library alone.
//!
//!     cargo run --release --no-default-features --example blunders -- games.pgn

use std::error::Error;
use std::path::PathBuf;

use banmen::{Cancel, Game, Games, Limits, Mark, Player, Reading, analyze};

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a file of games")?);
    let mut player = Player::new(0);
    for reading in Games::open(&path, Game::Othello)? {
        let (place, record) = match reading {
            Reading::Game(place, record) => (place, record),
            Reading::Error(problem) | Reading::Broken(problem) => return Err(problem.into()),
            _ => continue,
        };
        let analysis = analyze(&mut player, record.history(), &Limits::default(), &Cancel::new());
        let reviews = analysis.ok_or("the analysis was cancelled")?.reviews;
        for review in reviews.iter().filter(|review| review.mark() == Some(Mark::Blunder)) {
            let name = record.player(review.side()).unwrap_or("someone");
            let (played, loss, best) = (review.played, review.loss(), review.best);
            println!(
                "{place}: {name} lost {loss} discs with {played}; {best} was best in {}",
                review.position
            );
        }
    }
    Ok(())
}
