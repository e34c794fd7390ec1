//! Checks that the reasons of `explain` tell a blunder from the best move.
//!
//!     cargo bench --bench reasons -- [LEVEL] [--show] FILE...
//!
//! It reviews the games at LEVEL (default 12) and counts the blunders that each kind of reason holds against.
//! Then it counts again with each blunder and its best move swapped. A kind that does not hold three times as
//! often against the blunders is noise, and fails the run, as does explaining under 80% of them.
//! `--show` prints every blunder with its position and its reasons.

use std::error::Error;
use std::path::Path;

use banmen::{
    Cancel, Cause, Game, Games, Limits, Mark, Move, Player, Reading, Reason, Record, Review, analyze,
};
use rayon::prelude::*;

fn blunders(judge: &mut Player, record: &Record) -> Vec<Review> {
    judge.forget();
    let mut analysis =
        analyze(judge, record.history(), &Limits::default(), &Cancel::new()).expect("nothing cancels it");
    analysis.waive(record.given_plies());
    analysis.reviews.into_iter().filter(|review| review.mark() == Some(Mark::Blunder)).collect()
}

fn show(review: &Review) {
    let line = |moves: &[Move]| moves.iter().map(|next| format!(" {next}")).collect::<String>();
    println!("{} loses {}", review.position, review.loss());
    println!("  played{}\n  better{}", line(&review.refutation), line(&review.line));
    review.reasons().iter().for_each(|reason| println!("  [{}] {}", reason.squares, reason.text));
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (mut judge, mut records) = (Player::new(0), Vec::new());
    judge.set_level(12)?;
    for word in words.iter().filter(|word| !word.starts_with("--")) {
        if let Ok(level) = word.parse() {
            judge.set_level(level)?;
            continue;
        }
        for reading in Games::open(Path::new(word), Game::Othello)? {
            if let Reading::Game(_, record) = reading {
                records.push(record);
            }
        }
    }
    if records.is_empty() {
        println!("reasons: name some files of games to measure on");
        return Ok(());
    }
    let blunders: Vec<Review> = records.par_iter().map_init(|| judge.twin(), blunders).flatten().collect();
    blunders.iter().filter(|_| words.iter().any(|word| word == "--show")).for_each(show);

    let against: Vec<_> = blunders.iter().map(Review::reasons).collect();
    let swapped: Vec<_> = blunders
        .iter()
        .map(|review| Reason::against(&review.position, &review.line, &review.refutation))
        .collect();
    let explained =
        100.0 * against.iter().filter(|reasons| !reasons.is_empty()).count() as f64 / blunders.len() as f64;
    println!("{} games, {} blunders, {explained:.1}% with a reason", records.len(), blunders.len());
    println!("reason         first  holds swapped  ratio");
    let mut has_noise = false;
    for &cause in Cause::ALL {
        let [holds, noise] = [&against, &swapped]
            .map(|all| all.iter().flatten().filter(|reason| reason.cause == cause).count());
        let first =
            against.iter().filter(|reasons| reasons.first().is_some_and(|one| one.cause == cause)).count();
        println!("{:14} {first:5} {holds:6} {noise:7} {:6.1}", cause.code(), holds as f64 / noise as f64);
        has_noise |= holds < 3 * noise;
    }
    if has_noise || explained < 80.0 { Err("the reasons fall short".into()) } else { Ok(()) }
}
