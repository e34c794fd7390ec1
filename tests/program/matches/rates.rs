//! The known rates of the simple strategies, with fixed colours.

use serde_json::Value;

use super::number;
use crate::scratch::Scratch;

const GAMES: f64 = 40_000.0;

fn play(game: &str, players: &str) -> Value {
    Scratch::new().json(&format!("match {players} --game {game} --games {GAMES} --fixed-colors --seed 1"))
}

/// Allows four standard errors, of this sample and of a reference of a million games, and rounding.
fn assert_rate(count: &Value, percent: f64) {
    let (found, expected) = (number(count) / GAMES, percent / 100.0);
    let tolerance = 4.0 * (expected * (1.0 - expected) * (1.0 / GAMES + 1e-6)).sqrt() + 0.000_05;
    assert!((found - expected).abs() < tolerance, "{:.3}% is not {percent}%", 100.0 * found);
}

fn assert_rates(results: &Value, percents: [f64; 3]) {
    for (field, percent) in ["wins", "losses", "draws"].into_iter().zip(percents) {
        assert_rate(&results[field], percent);
    }
}

#[test]
fn othello_random_against_random() {
    let results = play("othello", "random random");
    assert_rates(&results, [45.42, 50.40, 4.18]);
    assert_rate(&results["ended_early"], 0.95);
    assert_rate(&results["wiped_out"]["x"], 0.01);
}

#[test]
fn othello_quadrant_against_random() {
    let results = play("othello", "quadrant random");
    assert_rates(&results, [55.07, 41.98, 2.95]);
    assert_rate(&results["ended_early"], 2.9);
    assert_rate(&results["wiped_out"]["x"], 0.24);
}

#[test]
fn othello_greedy_against_random() {
    assert_rates(&play("othello", "greedy random"), [59.68, 36.86, 3.46]);
}

#[test]
fn tictactoe_random_against_random() {
    assert_rates(&play("tictactoe", "random random"), [58.49, 28.81, 12.70]);
}

#[test]
fn tictactoe_rules_against_random() {
    assert_rates(&play("tictactoe", "rules random"), [89.55, 1.31, 9.14]);
}
