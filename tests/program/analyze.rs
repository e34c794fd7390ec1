//! `banmen analyze`, run as a user runs it. Only proofs are pinned, since estimates may improve.

use serde_json::{Value, json};

use crate::scratch::Scratch;

#[track_caller]
fn analyze(arguments: &str, input: &str) -> String {
    Scratch::new().pipe(&format!("analyze {arguments}"), input, 0).0
}

fn document(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&analyze(&format!("{arguments} --json"), input)).unwrap()
}

fn games(arguments: &str, input: &str) -> Vec<Value> {
    let document = document(arguments, input);
    assert_eq!((&document["version"], &document["point_of_view"]), (&json!(1), &json!("x")));
    document["games"].as_array().unwrap().clone()
}

#[test]
fn the_table_names_the_move_that_decided_the_game() {
    // O can draw only by taking the corner that blocks the diagonal.
    let table = analyze("--game tictactoe", "4 0 2 1 6");
    assert!(
        table.contains("   4  O      b1??        +1  a3        +0       1  proof     blunder, decisive\n                     better: a3 "),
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
        let reply = &games(&format!("--game tictactoe {effort} 1"), "4 1")[0]["moves"][1];
        assert_eq!((&reply["loss"], &reply["proven"]), (&json!(1), &json!(true)), "{effort}");
        assert_eq!(reply["mark"], "blunder");
    }
}

#[test]
fn a_move_that_wipes_out_is_proven_best() {
    let moves = &games("--depth 1", "d3c3b3d2e1d6d7e3f4")[0]["moves"];
    assert_eq!((&moves[8]["best"], &moves[8]["proven"]), (&json!("f4"), &json!(true)));
}

#[test]
fn json_gives_the_proven_loss_of_an_othello_ending() {
    // Only a1 and h1 are empty. After Black's h1, White's a1 flips a2 and White ends with four discs.
    // After Black's a1, White has no move, so Black takes h1 too and White keeps only a3.
    let start = format!("-OXXXXO-XXXXXXXXO{} x", "X".repeat(47));
    let game = &games("", &format!("{start} h1 a1"))[0];
    let expected = json!({
        "number": 1, "side": "x", "move": "h1", "value": 56, "best": "a1", "best_value": 62, "loss": 6,
        "kind": "proof", "proven": true, "mark": "mistake", "line": ["a1", "pass", "h1"], "given": false,
        "refutation": ["h1", "a1"],
        "reasons": [{
            "code": "corner", "squares": ["a1"],
            "text": "It gives up the corner a1: White can take it at once, and does not get it in the line after a1.",
        }],
    });
    assert_eq!(game["moves"][0], expected);
    assert_eq!((&game["x"]["loss"], &game["o"]["loss"]), (&json!(6), &json!(0)));
}

#[test]
fn passes_wipe_outs_and_unfinished_games_are_analysed() {
    let [pass, wipe_out, empty] = &games("--depth 2", "d3c3b3b2f5a3a1c1e3\nd3c3b3d2e1d6d7e3f4\nstart")[..]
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
    let alone = games("--depth 3 --jobs 1", input);
    assert!(alone.iter().map(|game| game["number"].as_u64().unwrap()).eq(1..=5));
    assert_eq!(games("--depth 3 --jobs 4", input), alone);
}

#[test]
fn a_bad_game_leaves_a_whole_document_of_the_others() {
    let scratch = Scratch::new();
    let output = scratch.pipe("analyze --json --depth 1", "f5a1\nf5\n", 1).0;
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap()["games"][0]["number"], 2);
    assert_eq!(scratch.pipe("analyze --html", "f5a1", 1).0, "");
    scratch.run("analyze f5 --level 3 --depth 3", 2);
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let game = "[Black \"<script>alert(1)</script>\x1b[2J\"]\n[Event \"a&b\"]\n[Variant \"tictactoe\"]\nb2 a1 c1 b1 a3";
    let page = analyze("--html", game);
    assert!(
        page.contains("&lt;script&gt;alert(1)") && page.contains("a&amp;b") && page.ends_with("</html>\n")
    );
    assert!(["<script", "http:", "https:", "src=", "NaN"].iter().all(|foreign| !page.contains(foreign)));
    assert_eq!(
        [r#"<svg class="graph""#, "<figure>", r#"type="radio""#].map(|tag| page.matches(tag).count()),
        [1, 1, 6]
    );
    assert!(!analyze("", game).contains('\x1b'));
}

/// Ann twice answers the centre with an edge, once mirrored, and once throws away a won game.
const SEASON: &str = "date,black,white,moves
2024-01-05,Bo,Ann Lee,b2 b1 a1 c3 a3 a2 c1
2024-02-05,Bo,ann lee,b2 a2 a1 c3 c1 b1 a3
2024-02-09,LEE Ann,Bo,b2 b1 b3 a1 c1 a3 a2 c2 c3
2024-02-09,Bo,Cy,b2";

#[test]
fn a_summary_finds_a_players_repeated_mistake_and_thrown_game() {
    let summary =
        |more: &str| analyze(&format!("--game tictactoe --player 'Ann Lee' --summary {more}"), SEASON);
    let json: Value = serde_json::from_str(&summary("--json")).unwrap();
    let fields = |object: &Value| {
        ["games", "wins", "draws", "losses", "blunders"].map(|name| object[name].as_u64().unwrap())
    };
    assert_eq!(
        [fields(&json), fields(&json["sides"][1]), fields(&json["periods"][1])],
        [[3, 0, 1, 2, 3], [2, 0, 0, 2, 2], [2, 0, 1, 1, 2]]
    );
    assert_eq!(
        (&json["loss"], &json["stages"][0]["loss"], &json["openings"][0]["games"]),
        (&json!(3.0), &json!(3.0), &json!(2))
    );
    let [repeated] = &json["repeated"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!((&repeated["move"], &repeated["games"][1]["number"]), (&json!("b1"), &json!(2)));
    assert_eq!((&json["thrown_away"][0]["move"], &json["thrown_away"][1]), (&json!("b3"), &Value::Null));
    assert!(
        summary("")
            .contains("3 played: 0 won, 1 drawn, 2 lost. The loss is 1.0 a game, 100% of it in the opening")
    );
    assert_eq!(summary("--html").matches(r#"<svg class="bars""#).count(), 4);
}

#[test]
fn a_player_with_no_games_is_told_the_nearest_names() {
    assert_eq!(games("--game tictactoe --player cy", SEASON).len(), 1);
    let scratch = Scratch::with(&[("season.csv", SEASON)]);
    scratch.refuses(
        "analyze season.csv --game tictactoe --player Ann",
        1,
        "no game has a player \"Ann\"; try \"LEE Ann\"",
    );
}

#[test]
fn a_summary_counts_each_game_once_in_its_periods() {
    let periods = &document("--game tictactoe --summary", &"b2 a1\n".repeat(20))["periods"];
    assert_eq!(
        [&periods[0]["period"], &periods[1]["period"], &periods[2]],
        [&json!("games 1-10"), &json!("games 11-20"), &Value::Null]
    );
    let alone = analyze("--game tictactoe --summary --player Bo", "black,white,moves\nBo,Bo,b2\nBo,Cy,b2");
    assert!(alone.contains("2 played, 1 of them on both sides"), "{alone}");
}

#[test]
fn saved_puzzles_are_problems_whose_answers_solve_confirms() {
    let scratch = Scratch::new();
    let game = format!("-OXXXXO-XXXXXXXXO{} x h1 a1\n", "X".repeat(47));
    scratch.pipe("analyze --puzzles worst.obf", game.repeat(2), 0);
    let saved = scratch.read("worst.obf");
    assert!(saved.ends_with(" X; A1:+62; H1:+56;\n") && saved.lines().count() == 2, "{saved}");
    assert!(scratch.run("solve worst.obf", 0).0.contains("1 right, 0 wrong"));
    scratch.run("analyze worst.obf --puzzles worst.obf", 2);
    assert_eq!(scratch.read("worst.obf"), saved);
}

#[test]
fn moves_that_nobody_chose_are_not_judged() {
    // b1 loses, but it was given. X then chooses to throw the win away.
    let game = "[Variant \"tictactoe\"]\n[GivenPlies \"2\"]\nb2 b1 b3\n\n".repeat(2);
    let analysed = &games("", &game)[0];
    let fields =
        |ply: usize| json!(["given", "loss", "mark", "value"].map(|name| &analysed["moves"][ply][name]));
    assert_eq!([1, 2].map(fields), [json!([true, 0, null, 1]), json!([false, 1, "blunder", 0])]);
    assert_eq!([&analysed["o"]["loss"], &analysed["o"]["blunders"]], [0, 0]);
    assert!(analyze("", &game).contains("\n   2  O      b1          +1                        given\n"));
    let page = analyze("--html", &game);
    assert!(!page.contains("b1??") && page.contains("b3??") && page.contains("so it is not judged"));
    let summary = document("--summary", &game);
    assert_eq!([&summary["moves"], &summary["blunders"], &summary["sides"][1]["moves"]], [2, 2, 0]);
    assert_eq!([&summary["repeated"][0]["move"], &summary["repeated"][1]], [&json!("b3"), &Value::Null]);
    assert_eq!(analyze("--to pgn", &game).matches("blunder").count(), 2);
    let scratch = Scratch::new();
    scratch.pipe("analyze --puzzles worst.obf", &game, 0);
    assert!(scratch.read("worst.obf").contains("b3 lost") && !scratch.read("worst.obf").contains("b1 lost"));
}

const STUDIED: &str = "[Black \"Ann\"]\n[Annotator \"Bo\"]\n\n\
    1. f5 {My usual} d6 (1... f4 {The Parallel} 2. e3) 2. c3 d3 3. c4 b3 $1 4. b2 {Too soon?} b1 5. a1 *\n";

#[test]
fn the_annotated_game_keeps_what_it_had_and_is_not_doubled() {
    for format in ["pgn", "sgf", "ggf"] {
        let once = analyze(&format!("--depth 2 --to {format}"), STUDIED);
        assert_eq!(analyze(&format!("--depth 2 --to {format}"), &once), once);
        let deeper = |input| analyze(&format!("--depth 3 --to {format}"), input);
        assert_ne!(deeper(STUDIED), once);
        assert_eq!(deeper(&once), deeper(STUDIED));
        let kept = ["Ann", "Bo", "My usual", "The Parallel", "Too soon?", "[banmen: ??", "better line"];
        assert!(format == "ggf" || kept.iter().all(|text| once.contains(text)), "{once}");
    }
}

#[test]
fn a_persons_mark_and_work_on_a_better_line_outlive_the_next_analysis() {
    let once = analyze("--to pgn", "[Variant \"tictactoe\"]\nb2 b1 $2");
    assert!(once.contains("[banmen: blunder") && !once.contains("b1??") && !once.contains("$4"), "{once}");
    let (line, rest) = once.rsplit_once(')').unwrap();
    let again = analyze("--to pgn", &format!("{line} {{I see}}){rest}"));
    assert_eq!(
        ["I see", "[banmen: blunder", "better line"].map(|text| again.matches(text).count()),
        [1, 1, 0]
    );
    assert_eq!(analyze("--to pgn", &again), again);
}

#[test]
fn the_outputs_name_picks_the_format_and_ggf_says_what_it_leaves_out() {
    let scratch = Scratch::with(&[("game.pgn", STUDIED)]);
    let (_, warning) = scratch.run("analyze game.pgn --depth 1 -o out.GGF", 0);
    assert!(warning.contains("ggf leaves out the comments, marks and variations"), "{warning}");
    assert!(scratch.read("out.GGF").starts_with("(;GM[Othello]"));
    scratch.refuses("analyze game.pgn --summary -o out.pgn", 2, "a summary is not a game record");
}
