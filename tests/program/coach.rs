//! Reasons, puzzles, the filters and diagrams.

use serde_json::{Value, json};

use crate::scratch::Scratch;

const GAME: &str = "f5d6c3f3f4d3c4g6f6e6c5c6d7d8e7g5e3d2g4h3f7b5h5g3b4b6c8b8c7e8f8g8h4h6e2d1c1a3a6a5e1f2g7c2a4h8a2b7\
    f1b3b1b2h7a7a8a1g1g2h2h1";

fn club() -> Scratch {
    let games = "black,white,date,moves\nAnn Lee,Bo,2023-12-31,f5d6c3\nBo,\"LEE, Ann\",2024-03-01,f5f6e6\n\
        Cy,Bo,2024-03-31,f5f4e3\nAnn Lee,Cy,2025-01-01,f5d6c5\n";
    Scratch::with(&[("club.csv", games)])
}

#[test]
fn three_commands_share_the_filters() {
    let club = club();
    for (filters, kept) in [
        ("--player 'ann lee'", "f5d6c3 f5f6e6 f5d6c5"),
        ("--player 'Ann Lee' --side o", "f5f6e6"),
        ("--since 2024 --until 2024-03", "f5f6e6 f5f4e3"),
        ("--player Bo --side o --since 2024-03-31", "f5f4e3"),
    ] {
        let count = kept.split(' ').count();
        assert_eq!(
            club.run(&format!("convert club.csv --to moves {filters}"), 0).0,
            kept.replace(' ', "\n") + "\n"
        );
        assert_eq!(club.json(&format!("explore club.csv --level 1 {filters}"))["games"], count);
        let analysis = club.json(&format!("analyze club.csv --depth 1 {filters}"));
        assert_eq!(analysis["games"].as_array().unwrap().len(), count);
    }
}

#[test]
fn a_filter_that_cannot_be_meant_is_refused() {
    let club = club();
    club.refuses("explore club.csv --player 'Ann Le'", 1, "no game has a player \"Ann Le\"; try \"Ann Lee\"");
    club.refuses("convert club.csv --to moves --side x", 2, "--player");
    club.refuses("convert club.csv --to moves --since 03/04/2024", 2, "2024-03-31");
    club.refuses("convert club.csv --to moves --since 2025 --until 2024", 2, "after");
    let (games, warning) = club.run("convert club.csv --to moves --player Cy --until 2023", 0);
    assert!(games.is_empty() && warning.contains("left out every game"), "{warning}");
}

#[test]
fn puzzles_follow_their_seed_on_any_number_of_threads_and_the_solver_agrees() {
    let scratch = Scratch::new();
    let (made, _) = scratch.run("puzzles --empties 9 --count 6 --seed 3 --jobs 1", 0);
    assert_eq!(scratch.run("puzzles --empties 9 --count 6 --seed 3 --jobs 3", 0).0, made);
    assert_eq!(made.lines().filter(|line| line[..64].matches('-').count() == 9).count(), 6);
    scratch.pipe("solve -", &made, 0);

    // Each is a game of no moves, and the second copy is a repeat.
    let (taken, complaint) = scratch.pipe("puzzles --empties 9 --count 7 -", made.repeat(2), 1);
    assert!(taken == made && complaint.contains("only 6 of the 7"), "{complaint}");
    scratch.refuses("puzzles --empties 21", 2, "6..=20");
    scratch.refuses("puzzles --player Bo", 2, "no games to choose from");
}

#[test]
fn a_summary_by_reason_adds_up_the_marked_moves_that_the_analysis_explains() {
    let scratch = Scratch::new();
    let analysis = scratch.json(&format!("analyze {GAME} --level 10"));
    let summary = scratch.json(&format!("analyze {GAME} --level 10 --summary"));
    let marked =
        || analysis["games"][0]["moves"].as_array().unwrap().iter().filter(|one| !one["mark"].is_null());
    let rows = summary["reasons"].as_array().unwrap();
    for row in rows {
        assert_eq!(row["moves"], marked().filter(|one| one["reasons"][0]["code"] == row["reason"]).count());
    }
    assert_eq!(
        json!(rows.iter().map(|row| &row["moves"]).filter_map(Value::as_u64).sum::<u64>()),
        marked().count()
    );
    let text = marked().find_map(|one| one["reasons"][0]["text"].as_str()).unwrap();
    assert!(scratch.run(&format!("analyze {GAME} --level 10"), 0).0.contains(&format!("why: {text}\n")));
}

#[test]
fn many_diagrams_share_one_sheet() {
    let club = club();
    club.run("convert club.csv --moves 2-3 --output club.svg", 0);
    let sheet = club.read("club.svg");
    assert_eq!(["<svg", ">Moves 2–3<", "<circle"].map(|part| sheet.matches(part).count()), [1, 4, 28]);
    club.refuses("convert club.csv --to pgn --moves 2-3", 2, "only for --to svg");
    club.refuses("convert f5d6 --to svg --moves 9-", 1, "there is no move 9");
}
