//! The project's own transcripts, and `--record` and `replay` themselves.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::engine::{Live, banmen, output, replies};

/// A transcript in a folder of its own.
struct Sample {
    folder: TempDir,
    path: PathBuf,
}

impl Sample {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sample.txt");
        fs::write(&path, text).unwrap();
        Self { folder, path }
    }

    fn recorded(flags: &[&str], input: impl AsRef<[u8]>) -> Self {
        let sample = Self::new("");
        replies(&[flags, &["--record", sample.name()]].concat(), input);
        sample
    }

    fn name(&self) -> &str {
        self.path.to_str().unwrap()
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn replay(&self, flags: &[&str]) -> (Option<i32>, String) {
        replay(&[flags, &[self.name()]].concat())
    }

    #[track_caller]
    fn assert_passes(&self) {
        let (status, report) = self.replay(&[]);
        assert_eq!(status, Some(0), "{report}\n{}", String::from_utf8_lossy(&fs::read(&self.path).unwrap()));
    }

    #[track_caller]
    fn assert_fails(&self, flags: &[&str], with: &str) {
        let (status, report) = self.replay(flags);
        assert!(status == Some(1) && report.contains(with), "{status:?}: {report}");
    }
}

fn replay(arguments: &[&str]) -> (Option<i32>, String) {
    let output = output(banmen(&[&["replay"], arguments].concat()), "");
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_projects_transcripts_pass() {
    let (status, report) = replay(&[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")]);
    assert_eq!(status, Some(0), "{report}");
}

#[test]
fn a_recording_holds_the_flags_the_fresh_seed_and_no_progress() {
    let sample =
        Sample::recorded(&["--strategy", "random", "--level", "3"], "go\n".repeat(30) + "hint depth 2\n");
    let text = sample.text();
    assert!(text.starts_with("#! banmen-transcript 1 --seed "), "{text}");
    assert!(text.contains(" --strategy random --level 3\n> go\n< bestmove "), "{text}");
    assert!(!text.contains("info") && !text.contains("unrepeatable"), "{text}");
    sample.assert_passes();
}

#[test]
fn recordings_replay_in_every_dialect_whatever_cut_their_searches_short() {
    let timed_game = "go movetime 2\n".repeat(64) + "status\n";
    let too_long = format!("{}\nstatus\n", "x".repeat(70_000));
    for input in [
        timed_game.as_bytes(),
        too_long.as_bytes(),
        b"\xff\xfe\n\n# note\nhelp\nboard\nexport pgn\noptions\nquit\nid\n",
        b"go depth 60\nboard\nperft 40\nsolve\nstop\nhint all depth 3\ngo depth 3\nstatus\n",
        b"hint 2 infinite\nisready\nlegal\ngo infinite\n",
        b"time_settings 1 0 0\n1 genmove b\n2 genmove w\nshowboard\nfoo\nlist_commands\nquit\n",
        b"ugi\nposition startpos moves f5\ngo depth 60\nquery p1turn\nisready\nstop\ngo movetime 5\nfoo\n",
        b"nboard 2\nset depth 60\nhint 2\ngo\nping 1\nset depth 2\nmove F5\ngo\nanalyze\nmove A1\n",
    ] {
        Sample::recorded(&[], input).assert_passes();
    }
    Sample::recorded(&["--threads", "2"], "go depth 5\nhint depth 5\nstatus\n").assert_passes();
}

#[test]
fn a_search_after_an_unrepeatable_one_is_marked_until_the_next_game() {
    let text = Sample::recorded(&[], "go movetime 1\ngo depth 2\nnew\ngo depth 2\n").text();
    assert_eq!(text.matches("#! unrepeatable\n< bestmove").count(), 2, "{text}");
}

#[test]
fn a_marked_search_goes_on_with_any_legal_recorded_move() {
    let marked = |chosen| {
        format!("> go movetime 1\n#! unrepeatable\n< bestmove {chosen}\n> export\n< record {chosen}\n< ok\n")
    };
    for legal in ["d3", "c4", "f5", "e6"] {
        Sample::new(marked(legal)).assert_passes();
    }
    Sample::new(marked("a1")).assert_fails(&[], "sample.txt:3: ");
}

#[test]
fn engines_that_record_to_one_name_at_once_keep_separate_files() {
    let sample = Sample::new("");
    let mut first = Live::start(&["--record", sample.name()]);
    first.send("isready");
    first.expect("readyok");
    replies(&["--record", sample.name()], "legal\n");
    assert!(sample.text().ends_with("> isready\n< readyok\n"));
    assert!(fs::read_to_string(sample.folder.path().join("sample.2.txt")).unwrap().contains("> legal\n"));
}

#[test]
fn a_difference_is_shown_with_its_file_and_line() {
    let sample = Sample::new("# opening\n> move f5\n< ok\n> legal\n< ok f4 d6\n");
    sample.assert_fails(&[], "sample.txt:5: ");
    sample.assert_fails(&[], " > legal\n-< ok f4 d6\n+< ok f4 d6 f6\n");
    Sample::new("> legal\n").assert_fails(&[], "+< ok d3 c4 f5 e6\n");
    Sample::new("> isready\n< readyok\n< readyok\n").assert_fails(&[], "sample.txt:3: ");
    Sample::new("< ok\n> new\n< ok\n").assert_fails(&[], "sample.txt:1: ");
    Sample::new("> go depth 1\n< info depth 2 ...\n< bestmove *\n").assert_fails(&[], "sample.txt:2: ");
}

#[test]
fn a_failure_that_is_only_the_experts_choice_names_update() {
    // No expert misses the wipe-out by f4.
    let moves = "d3c3b3d2e1d6d7e3";
    let go = |chosen| {
        format!(
            "> move {moves}\n< ok\n> go depth 2\n< bestmove {chosen}\n> export\n< record {moves}{chosen}\n< ok\n"
        )
    };
    let plays: String = moves
        .as_bytes()
        .chunks(2)
        .zip("bw".chars().cycle())
        .map(|(at, side)| format!("> play {side} {}\n< =\n", str::from_utf8(at).unwrap()))
        .collect();
    let solve = |answer| format!("> new tictactoe\n< ok\n> solve\n< ok move {answer} kind proof\n");
    let hint = "> hint 1 depth 1\n< hint d3 score +33.33 kind estimate depth 1 pv d3\n< ok\n";
    for text in [go("f2"), plays + "> genmove b\n< = f2\n", hint.into(), solve("b3 score +0")] {
        Sample::new(text).assert_fails(&[], "`expert` chose differently, as a newer one may; --update");
    }
    let greedy = "#! banmen-transcript 1 --strategy greedy\n";
    for text in
        [go("a1"), go("f2") + "> isready\n< no\n", greedy.to_owned() + &go("f2"), solve("b3 score +1")]
    {
        Sample::new(text).assert_fails(&[], "the engine answered differently");
    }
}

#[test]
fn update_keeps_comments_wildcards_and_line_endings() {
    let before =
        "# opening\n> move f5\n\n> legal\n# stale\n< ok\n> id\n< ok name * version * protocol 1\n# end\n";
    let sample = Sample::new(before.replace('\n', "\r\n"));
    assert_eq!(sample.replay(&["--update"]).0, Some(0));
    let after = "# opening\n> move f5\n# stale\n< ok\n\n> legal\n< ok f4 d6 f6\n> id\n< ok name * version * protocol 1\n# end\n";
    assert_eq!(sample.text(), after.replace('\n', "\r\n"));
    sample.assert_passes();
}

#[test]
fn update_puts_each_reply_after_its_command() {
    let sample = Sample::new(
        "> perft 1\n> perft 2\n> perft 3\n< ok 56\n> go depth 1\n< info depth 9 ...\n< bestmove *\n",
    );
    assert_eq!(sample.replay(&["--update"]).0, Some(0));
    assert_eq!(
        sample.text(),
        "> perft 1\n< ok 4\n> perft 2\n< ok 12\n> perft 3\n< ok 56\n> go depth 1\n< info ...\n< bestmove *\n"
    );
}

#[test]
fn what_cannot_be_checked_fails_and_is_never_updated() {
    for (text, cause) in [
        ("", "no commands"),
        ("# only a comment\n>\n", "no commands"),
        ("> go infinite\n< bestmove *\n", ":1: no answer"),
        ("> perft 50\n< ok *\n", ": no answer in 1 s"),
        ("> quit\n> isready\n< readyok\n", ":2: no answer"),
        ("> isready\nreadyok\n", ":2: \"readyok\" must start with"),
        ("#! banmen-transcript 2\n> stop\n", ":1: the format's version is \"2\""),
        ("#! banmen-transcript 1 --record other.txt\n> stop\n", ":1: unexpected argument '--record'"),
    ] {
        let sample = Sample::new(text);
        let timeout = if text.contains("perft") { "1" } else { "100" };
        sample.assert_fails(&["--update", "--timeout", timeout], cause);
        assert_eq!(sample.text(), text);
    }
}

#[test]
fn a_missing_file_or_an_empty_folder_fails() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(replay(&[folder.path().to_str().unwrap()]).0, Some(1));
    assert_eq!(replay(&[folder.path().join("none.txt").to_str().unwrap()]).0, Some(1));
}

#[test]
fn a_transcript_saved_by_a_windows_editor_reads_the_same() {
    let text = "\u{feff}#! banmen-transcript 1 --game tictactoe\r\n> perft 2 \r\n<\tok  72\r\n";
    Sample::new(text).assert_passes();
    Sample::new(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).assert_passes();
}
