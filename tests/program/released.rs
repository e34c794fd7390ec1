//! What users of the releases rely on. Each release wrote the files in its folder of `tests/released`, but
//! for `flags.txt`. So none of them is ever updated: a failure means that the product has to be mended.

use std::fs;

use serde_json::Value;

use crate::scratch::{Scratch, repository};

const RELEASES: [&str; 2] = ["7c7dfb7", "c9a01e6"];

/// A copy of the files in one of a release's folders.
fn files(release: &str, folder: &str) -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(repository("tests/released").join(release).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            fs::copy(&path, scratch.path(path.file_name().unwrap())).unwrap();
        }
    }
    scratch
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
        // That release counted each game once for each side.
        (Value::String(old), _) if old == "games 1-2" => assert_eq!(new, "games 1-1"),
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
    for scratch in RELEASES.map(|release| files(release, "")) {
        let flags = scratch.read("flags.txt");
        for line in flags.lines().skip(1).filter(|line| cfg!(feature = "train") || !line.starts_with("train"))
        {
            scratch.run(&format!("{line} --help"), 0);
        }
    }
    for line in ["--none", "none", "bench --none", "--level 0", "match none"] {
        Scratch::new().run(&format!("{line} --help"), 2);
    }
}

#[test]
fn a_transcript_in_each_dialect_still_passes() {
    for release in RELEASES {
        assert_eq!(files(release, "transcripts").run("replay .", 0).0, "4 passed, 0 failed\n");
    }
}

#[test]
fn each_record_format_still_reads_whole() {
    for scratch in RELEASES.map(|release| files(release, "records")) {
        for (format, to) in [("ggf", "pgn"), ("sgf", "pgn"), ("pgn", "pgn"), ("txt", "moves")] {
            let expected = scratch.read(if to == "pgn" { "games.pgn" } else { "games.txt" });
            assert_eq!(
                scratch.run(&format!("convert games.{format} --to {to}"), 0),
                (expected, String::new())
            );
        }
    }
}

/// The match that each release's `pair-unfinished.jsonl` is a part of.
const PAIRS: [&str; 2] =
    ["match quadrant greedy --random-plies 4", "match quadrant greedy --openings balanced"];

#[test]
fn an_unfinished_match_resumes_to_the_same_totals() {
    for (release, pair) in RELEASES.into_iter().zip(PAIRS) {
        let scratch = files(release, "matches");
        let totals = scratch.run(&format!("{pair} --log pair-unfinished.jsonl --json"), 0).0;
        assert_json_kept(&scratch.read("pair.json"), &totals);
    }
}

#[test]
fn a_new_log_has_the_same_fields() {
    for (release, pair) in RELEASES.into_iter().zip(PAIRS) {
        let scratch = files(release, "matches");
        scratch.run(&format!("{pair} --games 12 --seed 5 --jobs 1 --log log"), 0);
        let (old, new) = (scratch.read("pair-unfinished.jsonl"), scratch.read("log"));
        // The old log's last line is torn.
        let (whole, new): (Vec<_>, Vec<_>) =
            (old.rsplit_once('\n').unwrap().0.lines().collect(), new.lines().collect());
        (0..whole.len()).for_each(|at| assert_json_kept(whole[at], new[at]));
    }
}

#[test]
fn finished_logs_give_the_same_reports() {
    for scratch in RELEASES.map(|release| files(release, "matches")) {
        for name in ["round-robin", "sprt"] {
            let report = scratch.run(&format!("report {name}.jsonl --json"), 0).0;
            assert_json_kept(&scratch.read(&format!("{name}.json")), &report);
        }
    }
}

#[test]
fn analyses_have_the_same_fields() {
    for (release, line, old) in [
        ("7c7dfb7", "analyze ending.pgn --level 10", "ending.json"),
        ("c9a01e6", "analyze ending.pgn --level 10", "ending.json"),
        ("c9a01e6", "analyze ending.pgn --level 10 --summary", "summary.json"),
        ("c9a01e6", "explore tictactoe.txt --game tictactoe --moves b2", "explore.json"),
        ("c9a01e6", "solve position.txt --all", "solve.json"),
    ] {
        let scratch = files(release, "analysis");
        assert_json_kept(&scratch.read(old), &scratch.run(&format!("{line} --json"), 0).0);
    }
}

#[test]
fn a_book_gives_the_same_moves_and_grows_on() {
    let scratch = files("c9a01e6", "");
    assert_eq!(scratch.run("replay book.txt --exact", 0).0, "1 passed, 0 failed\n");
    scratch.run("book export --book grown.book --to edax --output again.dat", 0);
    let [old, new] = ["grown.dat", "again.dat"].map(|name| fs::read(scratch.path(name)).unwrap());
    // The header has the time of saving.
    assert_eq!(old[18..], new[18..]);
    let (_, said) = scratch.run("book grow f5d6 --positions 14 --output grown.book", 0);
    assert!(said.contains("has 14 positions, 2 of them new"), "{said}");
}

#[test]
#[cfg(feature = "train")]
fn self_play_games_are_carried_on_and_fitted() {
    for (release, style) in RELEASES.into_iter().zip(["", "--level"]) {
        let scratch = files(release, "");
        let games = || fs::read(scratch.path("self-play.games")).unwrap();
        let old = games();
        scratch.run(
            &format!("train play --games 5 --depth 1 --solve 6 --seed 8 {style} --out self-play.games"),
            0,
        );
        assert_eq!(
            games().strip_prefix(&old[..]).map(<[u8]>::len),
            Some(240),
            "one game is added to the four"
        );
        assert!(
            scratch.run("train fit self-play.games --out fitted", 0).0.starts_with("epoch 1: training error")
        );
    }
}

/// A file of this `version`, filled with small pseudo-random numbers.
fn weights(version: u32) -> Vec<u8> {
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
    body.extend((version == 2).then_some(200_u16.to_le_bytes()).iter().flatten());
    [&b"banmen weights\n\0"[..], &version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
        .concat()
}

#[test]
fn weights_of_each_version_give_the_same_values() {
    for (version, release) in (1..).zip(RELEASES) {
        let scratch = files(release, "");
        scratch.write(&format!("version-{version}.weights"), weights(version));
        assert_eq!(scratch.run("replay weights.txt --exact", 0).0, "1 passed, 0 failed\n");
    }
}
