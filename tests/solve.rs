//! `banmen solve` and `banmen bench`.

use assert_cmd::Command;

/// A change in the search changes this count, and must say so. A refactoring keeps it.
const BENCH_NODES: &str = "5718564";

/// Each line has the cells, the side to move and the score.
const ENDGAMES: &str = include_str!("../src/search/tests/endgames.txt");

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
