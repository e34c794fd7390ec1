//! What users of the release rely on. The release itself wrote the files here, but for `flags.txt`, so
//! none of them is ever updated: a failure means that the product has to be mended.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(released(name)).unwrap()
}

/// A folder with a copy of the file, for a command that writes.
fn copy(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(released(name), folder.path().join(Path::new(name).file_name().unwrap())).unwrap();
    folder
}

fn banmen(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = cargo_bin_cmd!("banmen");
    command.current_dir(folder).args(line.split(' '));
    command
}

#[track_caller]
fn output(folder: impl AsRef<Path>, line: &str) -> String {
    String::from_utf8(banmen(folder, line).assert().success().get_output().stdout.clone()).unwrap()
}

/// Every field of `old` must be in `new` with its value, or with its type if each run has its own.
fn assert_kept(old: &Value, new: Option<&Value>, path: &str) {
    let new = new.unwrap_or_else(|| panic!("{path} is gone"));
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().for_each(|(key, old)| assert_kept(old, new.get(key), &format!("{path}.{key}")));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).for_each(|at| assert_kept(&old[at], new.get(at), &format!("{path}[{at}]")));
        }
        (Value::Number(_), Value::Number(_)) if path.contains(".cpu_") => {}
        (Value::String(_), Value::String(_)) if path.ends_with(".engine") => {}
        _ if old.is_f64() && new.is_f64() => {
            assert!((old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9, "{path}: {old}, {new}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

fn assert_json_kept(old: &str, new: &str) {
    assert_kept(&serde_json::from_str(old).unwrap(), Some(&serde_json::from_str(new).unwrap()), "");
}

#[test]
fn every_flag_is_still_taken() {
    // clap reads from the left, so `--help` succeeds only if all before it is known and well formed.
    let is_taken = |line| banmen(released(""), &format!("{line} --help")).ok().is_ok();
    let flags = read("flags.txt");
    for line in flags.lines().skip(1).filter(|line| cfg!(feature = "train") || !line.starts_with("train")) {
        assert!(is_taken(line), "{line}");
    }
    for line in ["--none", "none", "bench --none", "--level 0", "match none"] {
        assert!(!is_taken(line), "{line}");
    }
}

#[test]
fn a_transcript_in_each_dialect_still_passes() {
    assert_eq!(output(released(""), "replay transcripts"), "4 passed, 0 failed\n");
}

#[test]
fn each_record_format_still_reads_whole() {
    for (format, to) in [("ggf", "pgn"), ("sgf", "pgn"), ("pgn", "pgn"), ("txt", "moves")] {
        let expected = read(if to == "pgn" { "records/games.pgn" } else { "records/games.txt" });
        let mut command = banmen(released("records"), &format!("convert games.{format} --to {to}"));
        command.assert().success().stderr("").stdout(expected);
    }
}

#[test]
fn an_unfinished_match_resumes_to_the_same_totals() {
    let folder = copy("matches/pair-unfinished.jsonl");
    let line = "match quadrant greedy --random-plies 4 --log pair-unfinished.jsonl --json";
    assert_json_kept(&read("matches/pair.json"), &output(&folder, line));
}

#[test]
fn a_new_log_has_the_same_fields() {
    let folder = TempDir::new().unwrap();
    output(&folder, "match quadrant greedy --games 12 --seed 5 --random-plies 4 --jobs 1 --log log");
    let (old, new) =
        (read("matches/pair-unfinished.jsonl"), fs::read_to_string(folder.path().join("log")).unwrap());
    // The old log's last line is torn.
    let whole: Vec<&str> = old.rsplit_once('\n').unwrap().0.lines().collect();
    let new: Vec<&str> = new.lines().collect();
    (0..whole.len()).for_each(|at| assert_json_kept(whole[at], new[at]));
}

#[test]
fn finished_logs_give_the_same_reports() {
    for name in ["round-robin", "sprt"] {
        let report = output(released("matches"), &format!("report {name}.jsonl --json"));
        assert_json_kept(&read(&format!("matches/{name}.json")), &report);
    }
}

#[test]
fn an_analysis_has_the_same_fields() {
    let analysis = output(released("analysis"), "analyze ending.pgn --level 10 --json");
    assert_json_kept(&read("analysis/ending.json"), &analysis);
}

#[test]
#[cfg(feature = "train")]
fn self_play_games_are_carried_on_and_fitted() {
    let folder = copy("self-play.games");
    output(&folder, "train play --games 5 --depth 1 --solve 6 --seed 8 --out self-play.games");
    let [old, new] = [released("self-play.games"), folder.path().join("self-play.games")]
        .map(|path| fs::read(path).unwrap());
    assert_eq!(new.strip_prefix(&old[..]).map(<[u8]>::len), Some(240), "one game is added to the four");
    assert!(output(&folder, "train fit self-play.games --out fitted").starts_with("epoch 1: training error"));
}

/// A file in the layout of version 1, filled with small pseudo-random numbers.
fn version_1_weights() -> Vec<u8> {
    let mut state = 1_u32;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 27).cast_signed() - 16
    };
    let mut body: Vec<u8> = (0..239_161 * 32).map(|_| next() as u8).collect();
    for _head in 0..20 {
        body.extend((0..32 * 16 * 4).map(|_| next() as u8));
        body.extend((0..16 + 16 + 1).flat_map(|_| (8 * next()).to_le_bytes()));
    }
    body.extend([u8::MAX; 65 * 65 * 4]);
    [&b"banmen weights\n\0"[..], &1_u32.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

#[test]
fn weights_of_version_1_give_the_same_values() {
    let folder = copy("weights.txt");
    fs::write(folder.path().join("version-1.weights"), version_1_weights()).unwrap();
    assert_eq!(output(&folder, "replay weights.txt"), "1 passed, 0 failed\n");
}
