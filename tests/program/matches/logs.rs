//! Resuming, sharding and merging.

use std::process::Stdio;

use super::{fixture, totals};
use crate::scratch::{Scratch, repository, wait_until};

const MATCH: &str = "match quadrant random --seed 3 --random-plies 2";

#[test]
fn a_log_cut_anywhere_resumes_to_the_same_totals() {
    let scratch = Scratch::new();
    let line = format!("{MATCH} --games 9 --log log");
    let whole = totals(scratch.json(&line));
    let log = scratch.read("log");
    let line_ends = log.match_indices('\n').flat_map(|(end, _)| [end - 1, end, end + 1, end + 9]);
    for length in [0, 5, 40].into_iter().chain(line_ends).filter(|&length| length <= log.len()) {
        scratch.write("log", &log[..length]);
        assert_eq!(totals(scratch.json(&line)), whole, "cut at {length}");
        assert_eq!(scratch.games("log").len(), 9, "cut at {length}");
    }
    assert_eq!(totals(scratch.json("report log")), whole);
}

#[test]
fn a_killed_match_resumes_to_the_same_totals() {
    let scratch = Scratch::new();
    let line = format!("{MATCH} --games 20000");
    let mut child = scratch.command(&format!("{line} --log log")).stdout(Stdio::null()).spawn().unwrap();
    wait_until("games are logged", || scratch.path("log").metadata().is_ok_and(|log| log.len() > 50_000));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(totals(scratch.json(&format!("{line} --log log"))), totals(scratch.json(&line)));
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_shows_what_it_logged_and_holds_the_log_until_then() {
    let scratch = Scratch::new();
    let line = "match lookahead random --games 1000000000 --jobs 1 --log log --json";
    let child = scratch.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("games are logged", || scratch.path("log").metadata().is_ok_and(|log| log.len() > 2000));
    let rival = scratch.command(line).output().unwrap();
    crate::scratch::interrupt(&child);
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&rival.stderr).contains("another match is writing"));
    assert_eq!(output.status.code(), Some(130));
    let shown: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(shown["complete"], false);
    assert_eq!(shown, scratch.json("report log"));
}

#[test]
fn a_match_takes_its_seed_from_the_log_and_can_be_made_longer() {
    let scratch = Scratch::new();
    let seed = scratch.json("match greedy random --games 5 --log log")["seed"].take();
    let longer = totals(scratch.json("match greedy random --games 12 --log log"));
    assert_eq!(longer, totals(scratch.json(&format!("match greedy random --games 12 --seed {seed}"))));
    assert_eq!(longer, totals(scratch.json("match greedy random --log log")));
    assert_eq!(longer, totals(scratch.json("report log")));
}

#[test]
fn a_decided_test_stays_decided_at_the_same_game() {
    let scratch = Scratch::new();
    let line = "match greedy random --sprt 0,20 --seed 1 --jobs 3 --log log";
    let decided = scratch.json(line);
    let log = scratch.read("log");
    assert_eq!(scratch.json("report log"), decided);
    assert_eq!(scratch.json(line), decided);
    assert_eq!(scratch.read("log"), log);
}

#[test]
fn shards_merge_into_the_whole_match() {
    let scratch = Scratch::new();
    for (players, logs) in [("greedy random", ["a", "b", "c"]), ("greedy random quadrant", ["d", "e", "f"])] {
        let line = format!("match {players} --games 31 --seed 1 --random-plies 3");
        for (log, index) in logs.iter().zip(1..) {
            scratch.json(&format!("{line} --shard {index}/3 --log {log}"));
        }
        let [first, second, third] = logs;
        let whole = totals(scratch.json(&line));
        assert_eq!(totals(scratch.json(&format!("report {third} {first} {second}"))), whole);
        scratch.write("joined", logs.map(|log| scratch.read(log)).concat());
        assert_eq!(totals(scratch.json("report joined")), whole);
        let (summary, warning) = scratch.run(&format!("report {first} {second}"), 0);
        assert!(summary.contains("Incomplete") && warning.contains("of the match's"), "{summary}{warning}");
    }
}

#[test]
fn logs_that_do_not_belong_together_are_refused() {
    let scratch = Scratch::new();
    scratch.write("one", "f5d6");
    scratch.write("two", "f5f6");
    scratch.json("match lookahead random --games 4 --seed 1 --openings one --shard 1/2 --log ours");
    let ours = scratch.read("ours");
    for (line, cause) in [
        ("lookahead random --seed 2 --openings one", "seed"),
        ("lookahead,depth=2 random --seed 1 --openings one", "players"),
        ("lookahead random --seed 1 --openings two", "openings"),
        ("lookahead random --seed 1 --openings one --fixed-colors", "fixed_colors"),
    ] {
        scratch.json(&format!("match {line} --games 4 --shard 2/2 --log {cause}"));
        scratch.refuses(
            &format!("report ours {cause}"),
            1,
            &format!("does not belong with ours: it has {cause}"),
        );
        scratch.refuses(&format!("match {line} --games 4 --shard 1/2 --log ours"), 1, cause);
    }
    let same = "match lookahead random --seed 1 --openings one --log ours";
    scratch.refuses(&format!("{same} --shard 2/2"), 1, "shard 1/2, not 2/2");
    scratch.refuses(&format!("{same} --shard 1/2 --games 2"), 1, "4 games, not 2");
    scratch.refuses("report ours ours", 1, "has been read already");
    assert_eq!(scratch.read("ours"), ours);
}

#[test]
fn a_damaged_log_or_another_file_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let line = format!("{MATCH} --games 3 --jobs 1 --log log");
    scratch.json(&line);
    let log = scratch.read("log");
    let header = log.lines().next().unwrap();
    for (contents, cause) in [
        ("my only copy of a note".to_owned(), "line 1: not a line of a match log"),
        (header.replace(r#""version":1"#, r#""version":2"#), "upgrade banmen"),
        (log.replace('\n', "\r"), "line 1: not a line of a match log"),
        (log[header.len() + 1..].to_owned(), "lost its first line"),
        (log.replace(r#"{"number":2"#, r#"{"num"#), "line 3"),
        (log.replace(r#""number":3"#, r#""number":0"#), "no game 0"),
        (log.replace(r#""number":3"#, r#""number":2"#), "disagree"),
        (log.replace(r#""moves":""#, r#""moves":"a1"#), "a1 flips nothing"),
        (log.replace(r#"{"name":"random","spec":"random"}"#, "").replace(",]", "]"), "players, not 1"),
    ] {
        scratch.write("log", &contents);
        scratch.refuses("report log", 1, cause);
        scratch.refuses(&line, 1, cause);
        assert_eq!(scratch.read("log"), contents);
    }
}

#[test]
fn a_log_of_version_1_still_reads_and_resumes() {
    let scratch = Scratch::new();
    let stored = std::fs::read_to_string(fixture("version-1.jsonl")).unwrap();
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(fixture("version-1.json")).unwrap()).unwrap();
    scratch.write("windows", format!("\u{feff}{}\r\n", stored.replace('\n', "\r\n")));
    let reported = scratch.json("report windows");
    for (field, value) in totals(expected).as_object().unwrap() {
        assert_eq!(totals(reported[field].clone()), *value, "{field}");
    }

    // The same command must still play the same games.
    scratch.write("whole", &stored);
    scratch.write("half", stored.lines().take(3).collect::<Vec<_>>().join("\n"));
    scratch.write("openings", "f5d6\nf5f6\nf5f4\n");
    scratch.json("match quadrant greedy --openings openings --log half");
    let moves = |log| scratch.games(log).into_iter().map(|mut game| game["moves"].take()).collect::<Vec<_>>();
    assert_eq!(moves("half"), moves("whole"));
}

#[test]
fn a_game_says_how_many_of_its_squares_were_given() {
    let scratch = Scratch::with(&[("openings", "f5d6c3")]);
    scratch.json("match greedy random --games 1 --openings openings --log log");
    assert_eq!(scratch.games("log")[0]["opening"], 3);
    scratch.write("log", scratch.read("log").replace(r#""opening":3"#, r#""opening":61"#));
    scratch.refuses("report log", 1, "longer than the game");
}

#[test]
fn a_log_that_does_not_identify_its_expert_resumes_only_with_one_that_plays_its_moves() {
    let scratch = Scratch::new();
    let released = std::fs::read_to_string(repository("tests/released/7c7dfb7/matches/sprt.jsonl")).unwrap();
    scratch.write("old", &released);
    let line = "match expert,depth=2 random --sprt 0,10 --seed 7 --games 6 --log";
    scratch.refuses(&format!("{line} old"), 1, "expert,depth=2 is of an earlier release");
    assert_eq!(scratch.read("old"), released);
    scratch.write("no-games", released.lines().next().unwrap());
    scratch.refuses(&format!("{line} no-games"), 1, "of an earlier release");
    scratch.json(&format!("{line} new"));
    scratch.refuses("report old new", 1, "built-in weights");

    // Such a log began at the usual start, whoever played.
    let line = "match expert,depth=1 expert,depth=2 --log same";
    let results = scratch.json(&format!("{line} --openings start --games 3"));
    let revision = results["players"][0]["revision"].as_str().unwrap();
    scratch
        .write("same", scratch.read("same").replace(revision, "banmen 0.1.0").replace(r#""opening":0,"#, ""));
    let resumed = scratch.json(&format!("{line} --games 8"));
    assert_eq!([&resumed["games"], &resumed["counted_games"]], [8, 2]);
    assert_eq!(scratch.json("report same"), resumed);
}
