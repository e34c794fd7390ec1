//! A game that deterministic players repeat is no new evidence.

use serde_json::{Value, json};

use super::{number, totals};
use crate::scratch::Scratch;

const STEADY: &str = "expert,depth=1,hash=1 expert,depth=2,hash=1";

fn counts(results: &Value) -> Value {
    json!([results["games"], results["distinct_games"], results["counted_games"]])
}

/// Everything that claims to know how strong a player is.
fn estimates(results: &Value) -> Vec<Value> {
    let of_pairing = ["score", "score_interval", "elo_interval", "disc_difference_interval", "pairs"];
    let of_player = ["score_interval", "rating"].map(|field| results["players"][0][field].clone());
    of_pairing.map(|field| results[field].clone()).into_iter().chain(of_player).collect()
}

#[test]
fn players_that_may_both_be_deterministic_get_the_balanced_openings() {
    let scratch = Scratch::with(&[("balanced", "f5f6"), ("start/note", "")]);
    for (line, from) in [
        (STEADY, "file"),
        ("expert,depth=1 'native,cmd=$BANMEN --strategy greedy'", "file"),
        ("expert,depth=1 expert,depth=2 random", "file"),
        ("expert,depth=1 expert,depth=2 --openings start", "start"),
        ("expert,depth=1 expert,level=2", "start"),
        ("expert,depth=1 expert,depth=1,variety=4", "start"),
        ("expert expert --game tictactoe", "start"),
        ("greedy random --openings balanced", "file"),
    ] {
        let openings = scratch.json(&format!("match {line} --games 2"))["openings"].take();
        assert!(
            openings["from"] == from && (from == "start" || openings["count"] == 5000),
            "{line}: {openings}"
        );
    }
    assert_eq!(scratch.json("match greedy random --games 2 --openings ./balanced")["openings"]["count"], 1);
    scratch.refuses("match rules random --game tictactoe --openings balanced", 2, "are for othello");
}

#[test]
fn two_games_played_many_times_say_what_two_games_do() {
    let scratch = Scratch::new();
    let line = format!("match {STEADY} --openings start --seed 1");
    let many = scratch.json(&format!("{line} --games 21 --log log"));
    assert_eq!(counts(&many), json!([21, 2, 2]));
    assert_eq!(estimates(&many), estimates(&scratch.json(&format!("{line} --games 2"))));
    assert_eq!(scratch.json("report log"), many);
    let (summary, _) = scratch.run("report log --report out", 0);
    assert!(
        [summary, scratch.read("out/index.html")]
            .iter()
            .all(|text| text.contains("Distinct games: 2 of 21."))
    );
}

#[test]
fn a_reflected_or_transposed_opening_makes_no_new_game() {
    let scratch = Scratch::with(&[("openings", "f5f6e6f4\nf5f6e6f4\nf5f4e3f6\n")]);
    scratch.write("transposed", "a1b2c3\nc3b2a1\n");
    let perfect = "match expert expert --game tictactoe --games 8 --seed 1";
    assert_eq!(counts(&scratch.json(&format!("{perfect} --openings transposed"))), json!([8, 4, 2]));
    // Each leaves one move to play, so no tie is broken by where a square lies.
    scratch.write("reflected", "a1b1c1b2a2a3c2c3\na1a2a3b2b1c1b3c3\n");
    assert_eq!(counts(&scratch.json(&format!("{perfect} --openings reflected"))), json!([8, 4, 2]));
    assert_eq!(
        counts(&scratch.json(&format!("match {STEADY} --games 12 --openings openings"))),
        json!([12, 4, 4])
    );
}

#[test]
fn jobs_shards_and_resuming_find_the_same_repeats() {
    let scratch = Scratch::new();
    let line = format!("match {STEADY} --random-plies 2 --seed 1");
    let whole = totals(scratch.json(&format!("{line} --games 41 --jobs 1")));
    assert!(number(&whole["counted_games"]) <= number(&whole["distinct_games"]).min(24.0), "{whole}");
    for shard in 1..=2 {
        scratch.json(&format!("{line} --games 41 --jobs 3 --shard {shard}/2 --log {shard}"));
    }
    assert_eq!(totals(scratch.json("report 2 1")), whole);
    scratch.json(&format!("{line} --games 15 --log log"));
    assert_eq!(totals(scratch.json(&format!("{line} --games 41 --log log"))), whole);
}

#[test]
fn a_sequential_test_ends_undecided_when_only_repeats_are_left() {
    let scratch = Scratch::new();
    for openings in ["--openings start", "--random-plies 1"] {
        let line = format!("match expert expert --game tictactoe --sprt 0,20 --seed 1 {openings}");
        let results = scratch.json(&line);
        assert_eq!([&results["sprt"]["accepted"], &results["complete"]], [&Value::Null, &json!(true)]);
        assert!(number(&results["games"]) < 400.0, "{results}");
        assert!(scratch.run(&line, 0).0.contains("bring no new games"));
    }
}

#[test]
fn every_game_counts_once_a_player_is_known_or_seen_to_vary() {
    let scratch = Scratch::new();
    let play = |players: &str| {
        let results =
            scratch.json(&format!("match {players} --game tictactoe --games 200 --seed 1 --log log"));
        assert_eq!(scratch.json("report log"), results);
        std::fs::remove_file(scratch.path("log")).unwrap();
        results
    };
    assert_eq!(counts(&play("rules random")), json!([200, null, 200]));
    let built_in = play("rules expert");
    assert!(number(&built_in["distinct_games"]) < 200.0 && built_in["counted_games"] == 200, "{built_in}");
    assert_eq!(play("'native,cmd=$BANMEN --game tictactoe --strategy rules' expert")["counted_games"], 200);
    assert_eq!(counts(&play("'native,cmd=$BANMEN' expert")), json!([200, 2, 2]));
}

#[test]
fn a_round_robin_rates_by_the_games_that_count() {
    let scratch = Scratch::new();
    let ratings = |games| {
        let results =
            scratch.json(&format!("match {STEADY} expert,depth=3,hash=1 --openings start --games {games}"));
        [0, 1, 2].map(|player| number(&results["players"][player]["rating"]))
    };
    assert_eq!(ratings(8), ratings(2));
}
