//! `banmen solve` and `banmen bench`.

use crate::scratch::{Scratch, repository};

/// A change in the search changes this count, and must say so. A refactoring keeps it.
const BENCH_NODES: &str = include_str!("../data/bench-nodes.txt").trim_ascii();

/// Each line has the cells, the side to move and the score.
const ENDGAMES: &str = include_str!("../data/endgames.txt");

#[test]
fn bench_gives_the_pinned_count_on_this_cpus_kernel_and_the_portable_one() {
    for arguments in ["bench", "bench --portable"] {
        let (out, _) = Scratch::new().run(arguments, 0);
        assert_eq!(out.split(' ').skip(2).take(2).collect::<Vec<_>>(), ["nodes", BENCH_NODES], "{out}");
    }
}

#[test]
fn solve_prints_each_score_and_fails_on_a_wrong_answer_in_the_file() {
    let (position, score) = ENDGAMES.lines().nth(5).unwrap().rsplit_once(' ').unwrap();
    let (out, _) = Scratch::with(&[("in.obf", position)]).run("solve in.obf --threads 2", 0);
    let row: Vec<&str> = out.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!((row[1], row[3]), ("18", score), "{out}");

    let answers = format!("{position}; {0}:{score}\n{position}; {0}:+64\n", row[2]);
    let (out, _) = Scratch::with(&[("in.obf", &answers)]).run("solve in.obf", 1);
    assert!(out.ends_with("1 right, 1 wrong, 0 without an answer\n"), "{out}");
}

fn labels(flags: &str, input: &str, status: i32) -> Vec<serde_json::Value> {
    let (out, _) = Scratch::new().pipe(&format!("solve - --json {flags}"), input, status);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_label_depends_on_neither_the_order_nor_the_jobs() {
    let positions: Vec<&str> = ENDGAMES.lines().map(|line| line.rsplit_once(' ').unwrap().0).collect();
    let forwards = labels("--depth 6 --all --jobs 1", &positions.repeat(3).join("\n"), 0);
    let reversed: Vec<&str> = positions.repeat(3).into_iter().rev().collect();
    let backwards = labels("--depth 6 --all --jobs 3", &reversed.join("\n"), 0);
    assert!(forwards.iter().eq(backwards.iter().rev()));
    for (label, position) in forwards.iter().zip(&positions) {
        let position: banmen::Position = position.parse().unwrap();
        assert_eq!((&label["cells"], &label["kind"]), (&position.cells().into(), &"estimate".into()));
        assert_eq!(label["moves"].as_object().unwrap().len(), position.legal_moves().count());
        assert_eq!(label["moves"][label["move"].as_str().unwrap()], label["score"]);
    }
}

#[test]
fn a_bad_line_is_named_and_the_others_are_still_labelled() {
    let (position, score) = ENDGAMES.lines().nth(5).unwrap().rsplit_once(' ').unwrap();
    let (out, errors) = Scratch::new().pipe("solve - --json", format!("{}\n{position}\n", &position[1..]), 1);
    assert!(errors.contains("(line 1): othello needs 64 cells, not 63"), "{errors}");
    assert!(out.ends_with(&format!("\"score\":{},\"kind\":\"proof\"}}\n", &score[1..])), "{out}");
    assert_eq!(out.lines().count(), 1);
}

#[test]
fn json_errors_come_in_their_place_with_a_code() {
    let found = labels("--depth 1 --json-errors", "f5a1\nf5\nd3c3b3d2e1d6d7e3f4\n", 1);
    let codes: Vec<_> = found.iter().map(|object| object["error"].as_str()).collect();
    assert_eq!(codes, [Some("bad-record"), None, None]);
    assert_eq!(labels("--depth 1 --json-errors", "f5\n---\nf5\n", 0)[1]["line"], 3);
    assert_eq!(labels("--json-errors --weights none", "", 1)[0]["error"], "bad-file");
}

#[test]
fn the_kind_holds_for_every_score_beside_a_wipe_out() {
    let label = |flags| labels(flags, "d3c3b3d2e1d6d7e3\n", 0).remove(0);
    assert_eq!(label("--depth 3")["kind"], "proof");
    let all = label("--depth 3 --all");
    assert_eq!((&all["score"], &all["kind"]), (&64.into(), &"estimate".into()));
}

#[test]
fn each_label_comes_before_the_next_position_is_sent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let scratch = Scratch::new();
    let mut command = scratch.command("solve - --json --depth 1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (output, (sender, lines)) = (child.stdout.take().unwrap(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for position in ENDGAMES.lines().take(3) {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert!(lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap().contains(&position[..64]));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_a_solve_that_would_take_years() {
    use std::process::Stdio;
    let scratch = Scratch::new();
    let mut child = scratch.command("solve f5 --json").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let status = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        child.try_wait().unwrap()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(status.is_some_and(|status| status.success()), "{status:?}");
}

#[test]
fn every_drawn_position_among_the_cases_gets_its_score() {
    let rows = include_str!("../cases/expected.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| row[1] == "position") {
        let scratch = Scratch::new();
        scratch.write(row[0], std::fs::read(repository("tests/cases").join(row[0])).unwrap());
        let (out, _) = scratch.run(&format!("solve {}", row[0]), 0);
        assert_eq!(out.lines().nth(1).unwrap().split_whitespace().nth(3), Some(row[3]), "{}", row[0]);
    }
}

#[test]
fn a_finished_game_has_its_final_score() {
    for (flags, score) in [("--depth 2 --all", -64), ("--wld", -1)] {
        let label = labels(flags, "d3c3b3d2e1d6d7e3f4\n", 0).remove(0);
        assert_eq!((&label["score"], &label["kind"]), (&score.into(), &"proof".into()));
        assert!(label["move"].is_null());
    }
}

#[test]
fn a_level_or_nodes_limit_a_label() {
    let label = |flags| labels(flags, "f5d6c3\n", 0).remove(0);
    assert_eq!(label("--level 8"), label("--depth 4"));
    assert_ne!(label("--level 1")["score"], label("--level 8")["score"]);
    assert_eq!(label("--nodes 2000"), label("--nodes 2000 --jobs 1"));
    assert_ne!(label("--nodes 2000")["score"], label("--nodes 20")["score"]);
}
