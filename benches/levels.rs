//! Measures how the levels up to 10 play, and prints the rows of `assets/levels.txt`.
//!
//!     cargo bench --bench levels -- [GAMES] [FILE...]
//!
//! Each level plays GAMES games (default 200) against itself, which are graded as `grade` does it, and as
//! many against the level below. The FILEs hold tournament games, which are graded too. They also decide
//! which openings are common: those whose first six squares are played in at least 0.5% of them.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use banmen::{Cancel, Game, Games, Grade, History, Limits, Player, Position, Reading, Side, Wdl, analyze};
use rayon::prelude::*;

const OPENING_PLIES: usize = 6;

fn player(level: u64, seed: u64) -> Player {
    let mut player = Player::new(seed);
    player
        .set_level(level)
        .and_then(|()| player.set_hash_mb(Grade::JUDGE_HASH_MB))
        .expect("these are in range");
    // As on the board. Level 10 would otherwise play one game over and over.
    player.set_variety(2).expect("it is in range");
    player
}

fn play(levels: [u64; 2], number: u64) -> History {
    let mut players = [player(levels[0], 2 * number), player(levels[1], 2 * number + 1)];
    let (mut game, limits, cancel) = (History::new(Game::Othello), Limits::default(), Cancel::new());
    while let Ok(next) =
        players[game.position().turn() as usize].choose(game.position(), &limits, &cancel, &mut |_| {})
    {
        game.play(next).expect("players choose legal moves");
    }
    game
}

/// What each side of each game lost, least first.
fn losses(games: &[History]) -> Vec<f64> {
    let graded = games.par_iter().flat_map_iter(|game| {
        let analysis = analyze(&mut player(Grade::JUDGE, 0), game, &Limits::default(), &Cancel::new());
        [Side::X, Side::O]
            .into_iter()
            .filter_map(move |side| Some(Grade::of(analysis.as_ref()?, side, 0)?.loss))
    });
    let mut losses: Vec<f64> = graded.collect();
    losses.sort_by(f64::total_cmp);
    losses
}

fn score_against_the_level_below(level: u64, games: u64) -> f64 {
    let result = |number: u64| {
        let (side, levels) =
            [(Side::X, [level, level - 1]), (Side::O, [level - 1, level])][number as usize % 2];
        Wdl::of(play(levels, number).position().outcome().expect("the game is over"), side)
    };
    100.0 * (0..games).into_par_iter().map(result).sum::<Wdl>().score().unwrap_or_default()
}

fn opening(game: &History) -> Option<Position> {
    Some(game.plies().get(OPENING_PLIES)?.before.canonical().0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut count, mut tournament) = (200, Vec::new());
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        if let Ok(number) = word.parse() {
            count = number;
            continue;
        }
        for reading in Games::open(Path::new(&word), Game::Othello)? {
            if let Reading::Game(_, record) = reading {
                tournament.push(record.into_history());
            }
        }
    }
    let mut played = HashMap::<_, usize>::new();
    tournament.iter().filter_map(opening).for_each(|position| *played.entry(position).or_default() += 1);
    let is_common =
        |position: &Position| played.get(position).is_some_and(|times| times * 200 >= tournament.len());
    let row = |name: &str, games: &[History], remark: &str| {
        let losses = losses(games);
        let [low, high] = [1, 3].map(|quarter| losses[losses.len() * quarter / 4]);
        let common = 100 * games.iter().filter_map(opening).filter(is_common).count() / games.len();
        let common =
            if tournament.is_empty() { String::new() } else { format!(", {common}% common openings") };
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        println!(
            "{name} {mean:.1} # half of {} games lose {low:.0} to {high:.0}{common}{remark}",
            games.len()
        );
    };
    for level in 1..=10 {
        let games: Vec<History> = (0..count).into_par_iter().map(|number| play([level; 2], number)).collect();
        let score = (level > 1).then(|| score_against_the_level_below(level, count));
        let remark = score.map(|score| format!(", {score:.0}% against level {}", level - 1));
        row(&level.to_string(), &games, &remark.unwrap_or_default());
    }
    if !tournament.is_empty() {
        row("tournament", &tournament, "");
    }
    Ok(())
}
