//! Colours, openings, seeds and the sequential test.

use serde_json::json;

use super::{number, totals};
use crate::scratch::Scratch;

#[test]
fn the_number_of_jobs_changes_nothing() {
    let scratch = Scratch::new();
    for line in [
        "quadrant greedy random --games 701 --random-plies 4",
        "lookahead,depth=2 expert,level=2,hash=1 --games 12",
        "greedy random --sprt 0,20",
    ] {
        let with = |flags| totals(scratch.json(&format!("match {line} {flags}")));
        let alone = with("--seed 5 --jobs 1");
        assert_eq!(alone, with("--seed 5 --jobs 5"), "{line}");
    }
    let counts = |seed| scratch.json(&format!("match random random --seed {seed}"))["final_counts"].take();
    assert_ne!(counts(1), counts(2));
}

#[test]
fn each_opening_is_played_once_with_each_colour() {
    let scratch = Scratch::new();
    scratch.write("openings", "# Three ways to answer f5\r\nF5D6 Perpendicular\r\nf5 f6\r\n\r\nf5f4\r\n");
    for (source, log) in [("--openings openings", "file"), ("--random-plies 2", "random")] {
        scratch.json(&format!("match random greedy --games 6 --seed 1 {source} --log {log}"));
        for pair in scratch.games(log).chunks(2) {
            assert_eq!(pair[0]["moves"].as_str().unwrap()[..4], pair[1]["moves"].as_str().unwrap()[..4]);
            assert_eq!([&pair[0]["x"], &pair[1]["x"]], [0, 1]);
        }
    }
    let games = scratch.games("file");
    let mut used: Vec<&str> =
        games.iter().step_by(2).map(|game| &game["moves"].as_str().unwrap()[..4]).collect();
    used.sort_unstable();
    assert_eq!(used, ["f5d6", "f5f4", "f5f6"]);
}

#[test]
fn an_odd_number_of_games_is_played_exactly() {
    let results = Scratch::new().json("match greedy random --games 7");
    assert_eq!([&results["games"], &results["as_x"]["games"], &results["as_o"]["games"]], [7, 4, 3]);
    assert_eq!(results["pairs"].as_array().unwrap().iter().map(number).sum::<f64>(), 3.0);
}

#[test]
fn the_longest_random_opening_leaves_a_move_to_play() {
    let scratch = Scratch::new();
    scratch.json("match random rules --game tictactoe --random-plies 8 --log log");
    assert!(scratch.games("log").iter().all(|game| game["moves"].as_str().unwrap().len() == 18));
}

#[test]
fn players_that_would_repeat_themselves_earn_a_warning() {
    let scratch = Scratch::new();
    let warning = |line| scratch.run(&format!("match --game tictactoe --games 4 {line}"), 0).1;
    assert!(warning("expert expert --fixed-colors").contains("only repeat one game"));
    assert!(warning("expert expert").contains("only repeat the same 2 games"));
    assert_eq!(warning("expert expert --random-plies 1"), "");
    assert_eq!(warning("expert random"), "");
}

#[test]
fn a_sequential_test_says_which_bound_it_reached() {
    let scratch = Scratch::new();
    let better = scratch.json("match greedy random --sprt 0,20 --seed 1");
    assert_eq!([&better["sprt"]["accepted"], &better["complete"]], [&json!("H1"), &json!(true)]);
    assert!(number(&better["sprt"]["llr"]) >= number(&better["sprt"]["bounds"][1]));
    let summary = |flags| scratch.run(&format!("match random greedy --sprt -5,15 --seed 1 {flags}"), 0).0;
    assert!(summary("").contains("H0 accepted") && summary("").contains("lower bound"));
    assert!(summary("--games 4").contains("undecided"));
}

#[test]
fn bad_flags_are_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("illegal", "f5d6\nf5f5\n");
    for (line, status, cause) in [
        ("random", 2, "2 to 64 players"),
        ("rules random", 2, "rules does not play othello"),
        ("random random --games 0", 2, "--games"),
        ("random random --shard 0/2 --seed 1", 2, "not a shard"),
        ("random random --shard 1/2", 2, "--seed"),
        ("random random --sprt 5,5", 2, "ELO0 below ELO1"),
        ("random random --sprt 0,NaN", 2, "ELO0 below ELO1"),
        ("random random --sprt 0,5 --alpha 0", 2, "alpha"),
        ("random random greedy --sprt 0,5", 2, "exactly two"),
        ("random random --random-plies 60", 2, "at most 59"),
        ("random expert,inc=5", 2, "inc needs a time"),
        ("random gtp,cmd=x,movetime=1500", 2, "whole seconds"),
        ("random nboard,cmd=x", 2, "needs a depth or a time"),
        ("random random --openings missing", 1, "missing"),
        ("random random --openings illegal", 1, "line 2"),
        ("random expert,weights=missing", 1, "missing"),
        ("random native,cmd=./missing", 1, "cannot start ./missing"),
        ("random random --report illegal/report", 1, "cannot write a report"),
    ] {
        scratch.refuses(&format!("match {line} --log log"), status, cause);
        assert!(!scratch.path("log").exists(), "{line} left a log that the mended command would refuse");
    }
}
