//! The summary, the JSON object, the page and the CSV files.

use serde_json::{Value, json};

use super::number;
use crate::scratch::Scratch;

fn sum(value: &Value) -> f64 {
    value.as_array().map_or_else(|| number(value), |items| items.iter().map(sum).sum())
}

fn rows(scratch: &Scratch, name: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(scratch.path(name)).unwrap();
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn everything_in(scratch: &Scratch, directory: &str) -> String {
    let files = std::fs::read_dir(scratch.path(directory)).unwrap();
    files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

#[test]
fn the_statistics_agree_with_the_logged_games() {
    let scratch = Scratch::new();
    let results = scratch.json("match greedy quadrant --games 600 --seed 1 --log log --report out");
    let (mut wins, mut lead, mut early, mut histogram, mut corners) = (0, 0, 0, vec![0; 65], [[0; 5]; 5]);
    for game in scratch.games("log") {
        let mut history = banmen::History::new(banmen::Game::Othello);
        let moves = banmen::Move::parse_list(banmen::Game::Othello, game["moves"].as_str().unwrap()).unwrap();
        history.play_all(&moves).unwrap();
        let (end, a) = (history.position(), if game["x"] == 0 { banmen::Side::X } else { banmen::Side::O });
        let cells = end.cells().into_bytes();
        let held = |mark| [0, 7, 56, 63].iter().filter(|&&corner| cells[corner] == mark).count();
        wins += u32::from(end.count(a) > end.count(!a));
        lead += end.final_score(a).unwrap();
        early += u32::from(cells.contains(&b'-'));
        histogram[end.count(a)] += 1;
        corners[held(b'X')][held(b'O')] += 1;
    }
    assert_eq!([&results["wins"], &results["ended_early"]], [wins, early]);
    assert!((number(&results["disc_difference"]) - f64::from(lead) / 600.0).abs() < 1e-9);
    assert_eq!([&results["histogram"]["a"], &results["corners"]], [&json!(histogram), &json!(corners)]);
    assert_eq!(sum(&results["histogram"]["o"]), 600.0);
    assert_eq!(rows(&scratch, "out/results.csv")[1][..3], ["all", "600", &wins.to_string()]);
    assert_eq!(rows(&scratch, "out/corners.csv")[4][2], corners[3][1].to_string());
}

#[test]
fn the_page_needs_no_other_file() {
    let scratch = Scratch::new();
    scratch.run("match quadrant random --report out", 0);
    let page = scratch.read("out/index.html");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(["src=", "href=", "url(", "<script"].iter().all(|reference| !page.contains(reference)));
}

#[test]
fn all_draws_and_a_clean_sweep_give_numbers() {
    let scratch = Scratch::new();
    for (players, score, elo) in [
        ("expert expert --seed 1", 0.5, json!(0.0)),
        ("rules random --fixed-colors --seed 4", 1.0, Value::Null),
        ("random rules --fixed-colors --seed 2", 0.0, Value::Null),
    ] {
        let line = format!("match {players} --game tictactoe --games 10 --sprt 0,5");
        let results = scratch.json(&line);
        assert_eq!([&results["score"], &results["elo"]], [&json!(score), &elo], "{players}");
        let [low, high] = [0, 1].map(|end| number(&results["score_interval"][end]));
        assert!(low <= score && score <= high && high - low > 0.1, "{players}: {low} to {high}");
        assert!(results["sprt"]["llr"].is_f64());
        let text = scratch.run(&format!("{line} --report out"), 0).0 + &everything_in(&scratch, "out");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{players}");
    }
}

#[test]
fn a_shard_with_no_games_or_one_gives_no_nan() {
    let scratch = Scratch::new();
    for (players, shard) in
        [("greedy random", "1/9"), ("greedy random", "9/9"), ("greedy random quadrant", "9/9")]
    {
        let summary =
            scratch.run(&format!("match {players} --games 1 --seed 1 --shard {shard} --report out"), 0).0;
        assert!(!(summary + &everything_in(&scratch, "out")).contains("NaN"), "{players} {shard}");
    }
}

#[test]
fn names_stay_text() {
    let scratch = Scratch::new();
    let players = r#"'random,name=<b>' 'greedy,name==1+1' 'quadrant,name=@"a",,</svg>&'"#;
    scratch.run(&format!("match {players} --games 4 --report out"), 0);
    for markup in [scratch.read("out/index.html"), scratch.read("out/1-3-histogram.svg")] {
        assert!(markup.contains("&lt;b&gt;") && !markup.contains("<b>"));
        assert_eq!(markup.matches("<svg").count(), markup.matches("</svg>").count());
    }
    let names: Vec<String> =
        rows(&scratch, "out/players.csv").into_iter().map(|row| row[0].clone()).collect();
    assert_eq!(names[1..], ["<b>", "'=1+1", "'@\"a\",</svg>&"]);
    assert!(rows(&scratch, "out/cross-table.csv")[0].contains(&"'=1+1".to_owned()));
}

#[test]
fn a_round_robin_ranks_the_field() {
    let scratch = Scratch::new();
    let results =
        scratch.json("match random lookahead rules --game tictactoe --games 400 --seed 1 --report out");
    assert_eq!(results["games"], 1200);
    assert!(results["pairings"].as_array().unwrap().iter().all(|pairing| pairing["games"] == 400));
    let table = rows(&scratch, "out/cross-table.csv");
    assert_eq!(table[0][3], "random");
    let [ours, theirs] = [&table[1][3], &table[3][1]].map(|score| score.parse::<f64>().unwrap());
    assert!(ours > 75.0 && (ours + theirs - 100.0).abs() < 1e-3 && table[1][1].is_empty(), "{table:?}");
}

#[test]
fn a_report_replaces_the_last_one_whole_or_not_at_all() {
    let scratch = Scratch::with(&[("out/mine.csv", "my own")]);
    scratch.run("match greedy random quadrant --games 4 --report out", 0);
    scratch.run("match greedy random --games 4 --fixed-colors --report out", 0);
    assert!(!scratch.path("out/standings.csv").exists() && !scratch.path("out/1-2-results.csv").exists());
    assert_eq!(scratch.read("out/mine.csv"), "my own");

    let before = everything_in(&scratch, "out");
    std::fs::create_dir(scratch.path("out/pairs.csv")).unwrap();
    scratch.refuses("match quadrant random --report out", 1, "pairs.csv is a directory");
    std::fs::remove_dir(scratch.path("out/pairs.csv")).unwrap();
    assert_eq!(everything_in(&scratch, "out"), before);
}

#[test]
fn reports_that_are_written_at_once_or_after_a_kill_leave_one_whole_report() {
    let scratch = &Scratch::with(&[("out/.banmen-new/index.html", "left by a kill")]);
    let lines = ["", "quadrant"].map(|third| format!("match greedy random {third} --games 2 --report"));
    let count = |folder| std::fs::read_dir(scratch.path(folder)).unwrap().count();
    let sizes = lines.each_ref().map(|line| {
        scratch.run(&format!("{line} alone"), 0);
        count("alone")
    });
    std::thread::scope(|scope| {
        for line in lines.iter().cycle().take(12) {
            scope.spawn(move || scratch.run(&format!("{line} out"), 0));
        }
    });
    assert_eq!(count("out"), sizes[rows(scratch, "out/players.csv").len() - 3]);
}
