//! `banmen solve` and `banmen bench`.

use assert_cmd::Command;

/// A change in the search changes this count, and must say so. A refactoring keeps it.
const BENCH_NODES: &str = include_str!("../data/bench-nodes.txt").trim_ascii();

/// Each line has the cells, the side to move and the score.
const ENDGAMES: &str = include_str!("../data/endgames.txt");

fn banmen(arguments: &[&str], input: &str) -> (String, String, Option<i32>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.obf"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_banmen"));
    let output = command.args(arguments).current_dir(&folder).write_stdin(input).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (out, errors, output.status.code())
}

#[test]
fn bench_gives_the_pinned_count_on_this_cpus_kernel_and_the_portable_one() {
    for arguments in [&["bench"][..], &["bench", "--portable"]] {
        let (out, _, _) = banmen(arguments, "");
        assert_eq!(out.split(' ').skip(2).take(2).collect::<Vec<_>>(), ["nodes", BENCH_NODES], "{out}");
    }
}

#[test]
fn solve_prints_each_score_and_fails_on_a_wrong_answer_in_the_file() {
    let (position, score) = ENDGAMES.lines().nth(5).unwrap().rsplit_once(' ').unwrap();
    let (out, _, status) = banmen(&["solve", "in.obf", "--threads", "2"], position);
    let row: Vec<&str> = out.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!((row[1], row[3], status), ("18", score, Some(0)), "{out}");

    let answers = format!("{position}; {0}:{score}\n{position}; {0}:+64\n", row[2]);
    let (out, _, status) = banmen(&["solve", "in.obf"], &answers);
    assert!(out.ends_with("1 right, 1 wrong, 0 without an answer\n"), "{out}");
    assert_eq!(status, Some(1));
}

fn labels(arguments: &[&str], input: &str) -> Vec<serde_json::Value> {
    let (out, _, _) = banmen(&[&["solve", "-", "--json"], arguments].concat(), input);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_label_depends_on_neither_the_order_nor_the_jobs() {
    let positions: Vec<&str> = ENDGAMES.lines().map(|line| line.rsplit_once(' ').unwrap().0).collect();
    let forwards = labels(&["--depth", "6", "--all", "--jobs", "1"], &positions.repeat(3).join("\n"));
    let reversed: Vec<&str> = positions.repeat(3).into_iter().rev().collect();
    let backwards = labels(&["--depth", "6", "--all", "--jobs", "3"], &reversed.join("\n"));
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
    let (out, errors, status) =
        banmen(&["solve", "-", "--json"], &format!("{}\n{position}\n", &position[1..]));
    assert!(errors.contains("(line 1): othello needs 64 cells, not 63"), "{errors}");
    assert!(out.ends_with(&format!("\"score\":{},\"kind\":\"proof\"}}\n", &score[1..])), "{out}");
    assert_eq!((out.lines().count(), status), (1, Some(1)));
}

#[test]
fn each_label_comes_before_the_next_position_is_sent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_banmen"));
    let command =
        command.args(["solve", "-", "--json", "--depth", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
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
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_banmen"));
    let mut child = command.args(["solve", "f5", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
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
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let rows = include_str!("../cases/expected.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| row[1] == "position") {
        let (out, errors, status) = banmen(&["solve", &format!("{cases}/{}", row[0])], "");
        assert_eq!(
            (out.lines().nth(1).unwrap().split_whitespace().nth(3), status),
            (Some(row[3]), Some(0)),
            "{errors}"
        );
    }
}
