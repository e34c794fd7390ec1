//! `banmen explore` and `banmen openings`.

use serde_json::{Value, json};

use crate::scratch::Scratch;

fn run(line: &str, input: &str) -> String {
    Scratch::new().pipe(line, input, 0).0
}

/// The number of games, and each move with its games, wins for `x`, draws and wins for `o`.
fn explore(moves: &str, games: &str) -> (Value, Value) {
    let object: Value =
        serde_json::from_str(&run(&format!("explore --json --level 1 --moves '{moves}'"), games)).unwrap();
    let row =
        |one: &Value| ["move", "games", "x_wins", "draws", "o_wins"].map(|name| one[name].clone()).to_vec();
    (object["games"].clone(), object["moves"].as_array().unwrap().iter().map(row).collect())
}

#[test]
fn symmetries_and_transpositions_count_and_moves_are_named_on_the_board_asked_about() {
    // The second is the first turned by half a circle, and the third reaches it in another order.
    let games = "f5d6c3d3c4f4 1-0\n\nc4e3f6e6f5c5 0-1\n\nf5d6c4d3c3b3 32-32\n\nf5d6c3d3c4\n\nf5f6";
    assert_eq!(explore("f5d6c3d3c4", games), (json!(4), json!([["f4", 2, 1, 0, 1], ["b3", 1, 0, 1, 0]])));
    assert_eq!(explore("c4e3f6e6f5", games).1, json!([["c5", 2, 1, 0, 1], ["g6", 1, 0, 1, 0]]));
    assert_eq!(explore("", games), (json!(5), json!([["f5", 5, 1, 1, 1]])));
    assert_eq!(explore("f5f4", games), (json!(0), json!([])));
}

#[test]
fn a_pass_is_a_move_and_the_table_has_the_engines_value() {
    assert_eq!(explore("d3c3b3b2f5a3a1c1", "d3c3b3b2f5a3a1c1e3").1, json!([["pass", 1, 0, 0, 0]]));
    let table = run("explore --moves d3c3b3d2e1d6d7e3", "d3c3b3d2e1d6d7e3f4");
    assert!(table.contains("\nf4          1   100%        1        0        0   100%     +64\n"), "{table}");
}

#[test]
fn openings_are_found_again_from_their_seed_and_serve_a_match() {
    let built_in = run("openings", "");
    let found = run("openings --count 3 --depth 4 --plies 6", "");
    assert_eq!((found.len(), built_in.len()), (3 * 13, 5000 * 17));
    assert_eq!(run("openings --count 3 --depth 4 --plies 6", ""), found);
    assert!(run("match greedy random --openings balanced --games 2", "").contains("from balanced openings"));
}
