//! `banmen analyze`, run as a user runs it. Only proofs are pinned, since estimates may improve.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn analyze(arguments: &[&str], input: &str) -> Assert {
    cargo_bin_cmd!("banmen").arg("analyze").args(arguments).write_stdin(input).assert()
}

fn text(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn games(arguments: &[&str], input: &str) -> Vec<Value> {
    let output = text(analyze(&[arguments, &["--json"]].concat(), input).success());
    let document: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&document["version"], &document["point_of_view"]), (&json!(1), &json!("x")));
    document["games"].as_array().unwrap().clone()
}

#[test]
fn the_table_names_the_move_that_decided_the_game() {
    // O can draw only by taking the corner that blocks the diagonal.
    let table = text(analyze(&["--game", "tictactoe"], "4 0 2 1 6").success());
    assert!(
        table.contains("   4  O      b1??        +1  a3        +0       1  proof     blunder, decisive\n"),
        "{table}"
    );
    let closing = "X won.\n\
        Move 4 decided the game: O's b1 went from a draw (+0) to a win for X (+1). Best was a3, and that is proven.\n\
        X's total loss is 0: 0 inaccuracies, 0 mistakes, 0 blunders.\n\
        O's total loss is 1: 0 inaccuracies, 0 mistakes, 1 blunder.\n";
    assert!(table.ends_with(closing), "{table}");
}

#[test]
fn a_tictactoe_blunder_is_proven_however_little_effort_is_asked_for() {
    for effort in ["--level", "--depth"] {
        // After the centre, only a corner draws.
        let reply = &games(&["--game", "tictactoe", effort, "1"], "4 1")[0]["moves"][1];
        assert_eq!((&reply["loss"], &reply["proven"]), (&json!(1), &json!(true)), "{effort}");
        assert_eq!(reply["mark"], "blunder");
    }
}

#[test]
fn a_move_that_wipes_out_is_proven_best() {
    let moves = &games(&["--depth", "1"], "d3c3b3d2e1d6d7e3f4")[0]["moves"];
    assert_eq!((&moves[8]["best"], &moves[8]["proven"]), (&json!("f4"), &json!(true)));
}

#[test]
fn json_gives_the_proven_loss_of_an_othello_ending() {
    // Only a1 and h1 are empty. After Black's h1, White's a1 flips a2 and White ends with four discs.
    // After Black's a1, White has no move, so Black takes h1 too and White keeps only a3.
    let start = format!("-OXXXXO-XXXXXXXXO{} x", "X".repeat(47));
    let game = &games(&[], &format!("{start} h1 a1"))[0];
    let expected = json!({
        "number": 1, "side": "x", "move": "h1", "value": 56, "best": "a1", "best_value": 62, "loss": 6,
        "kind": "proof", "proven": true, "mark": "mistake",
    });
    assert_eq!(game["moves"][0], expected);
    assert_eq!((&game["x"]["loss"], &game["o"]["loss"]), (&json!(6), &json!(0)));
}

#[test]
fn passes_wipe_outs_and_unfinished_games_are_analysed() {
    let [pass, wipe_out, empty] =
        &games(&["--depth", "2"], "d3c3b3b2f5a3a1c1e3\nd3c3b3d2e1d6d7e3f4\nstart")[..]
    else {
        panic!("three games went in");
    };
    let ply = &pass["moves"][8];
    assert_eq!((&ply["move"], &ply["number"], &ply["loss"]), (&json!("pass"), &Value::Null, &json!(0)));
    assert_eq!((&pass["moves"][9]["number"], &pass["finished"]), (&json!(9), &json!(false)));
    assert_eq!((&wipe_out["value"], &wipe_out["result"]), (&json!(64), &json!("x")));
    assert_eq!((&wipe_out["x"]["count"], &wipe_out["moves"][8]["loss"]), (&json!(13), &json!(0)));
    assert_eq!((&empty["moves"], &empty["decisive_move"]), (&json!([]), &Value::Null));
}

#[test]
fn the_results_and_their_order_do_not_depend_on_the_number_of_jobs() {
    let input = "d3c3b3b2f5a3a1c1e3\nf5\nd3c3b3d2e1d6d7e3f4\nc4\nf5d6c3\n";
    let alone = games(&["--depth", "3", "--jobs", "1"], input);
    assert!(alone.iter().map(|game| game["number"].as_u64().unwrap()).eq(1..=5));
    assert_eq!(games(&["--depth", "3", "--jobs", "4"], input), alone);
}

#[test]
fn a_bad_game_leaves_a_whole_document_of_the_others() {
    let output = text(analyze(&["--json", "--depth", "1"], "f5a1\nf5\n").code(1));
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap()["games"][0]["number"], 2);
    analyze(&["--html"], "f5a1").code(1).stdout("");
    analyze(&["--level", "3", "--depth", "3"], "f5").code(2);
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let game = "[Black \"<script>alert(1)</script>\x1b[2J\"]\n[Event \"a&b\"]\n[Variant \"tictactoe\"]\nb2 a1 c1 b1 a3";
    let page = text(analyze(&["--html"], game).success());
    assert!(
        page.contains("&lt;script&gt;alert(1)") && page.contains("a&amp;b") && page.ends_with("</html>\n")
    );
    assert!(["<script", "http:", "https:", "src=", "NaN"].iter().all(|foreign| !page.contains(foreign)));
    assert_eq!(
        [r#"<svg class="graph""#, r#"<svg class="board""#].map(|tag| page.matches(tag).count()),
        [1, 1]
    );
    assert!(!text(analyze(&[], game).success()).contains('\x1b'));
}
