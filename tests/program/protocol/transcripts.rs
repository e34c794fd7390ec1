//! The project's own transcripts, and `--record` and `replay` themselves.

use std::fs;

use super::engine::Live;
use crate::scratch::{Scratch, repository};

/// A folder with the transcript `sample.txt`.
struct Sample(Scratch);

impl Sample {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let scratch = Scratch::new();
        scratch.write("sample.txt", text);
        Self(scratch)
    }

    fn recorded(flags: &str, input: impl AsRef<[u8]>) -> Self {
        let scratch = Scratch::new();
        scratch.pipe(&format!("{flags} --record sample.txt"), input, 0);
        Self(scratch)
    }

    fn text(&self) -> String {
        self.0.read("sample.txt")
    }

    #[track_caller]
    fn update(&self) {
        self.0.run("replay --update sample.txt", 0);
    }

    #[track_caller]
    fn assert_passes(&self) {
        self.0.run("replay sample.txt", 0);
    }

    #[track_caller]
    fn assert_fails(&self, flags: &str, with: &str) {
        let (report, _) = self.0.run(&format!("replay {flags} sample.txt"), 1);
        assert!(report.contains(with), "{report}");
    }
}

#[test]
fn the_projects_transcripts_pass_word_for_word() {
    let folder = repository("tests/transcripts");
    Scratch::new().run(&format!("replay --exact {}", shell_words::quote(folder.to_str().unwrap())), 0);
}

#[test]
fn a_recording_holds_the_flags_the_fresh_seed_and_no_progress() {
    let sample = Sample::recorded("--strategy random --level 3", "go\n".repeat(30) + "hint depth 2\n");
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
        Sample::recorded("", input).assert_passes();
    }
    Sample::recorded("--threads 2", "go depth 5\nhint depth 5\nstatus\n").assert_passes();
}

#[test]
fn a_search_after_an_unrepeatable_one_is_marked_until_the_next_game() {
    let text = Sample::recorded("", "go movetime 1\ngo depth 2\nnew\ngo depth 2\n").text();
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
    Sample::new(marked("a1")).assert_fails("", "sample.txt:3: ");
}

#[test]
fn engines_that_record_to_one_name_at_once_keep_separate_files() {
    let mut first = Live::start(&["--record", "game.txt"]);
    first.send("isready");
    first.expect("readyok");
    first.scratch.pipe("--record game.txt", "legal\n", 0);
    assert!(first.scratch.read("game.txt").ends_with("> isready\n< readyok\n"));
    assert!(first.scratch.read("game.2.txt").contains("> legal\n"));
}

#[test]
fn every_earlier_recording_is_kept() {
    let scratch = Scratch::with(&[("game.2.txt", "not ours")]);
    (1..=3).for_each(|plies| _ = scratch.pipe("--record game.txt", format!("perft {plies}\n"), 0));
    for (name, end) in
        [("game.2.txt", "ours"), ("game.3.txt", " 4\n"), ("game.4.txt", " 12\n"), ("game.txt", " 56\n")]
    {
        assert!(scratch.read(name).ends_with(end), "{name}");
    }
}

#[test]
fn a_recording_replaces_no_other_kind_of_file() {
    let scratch = Scratch::with(&[("g.pgn", "[Black \"A\"]\n1. f5 d6\n"), ("notes", "# to do\n")]);
    scratch.run("book grow f5 --depth 1 -o y.book", 0);
    for name in ["g.pgn", "notes", "y.book"] {
        let before = fs::read(scratch.path(name)).unwrap();
        scratch.refuses(&format!("--record {name}"), 2, "not a transcript");
        assert_eq!(fs::read(scratch.path(name)).unwrap(), before);
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
}

#[test]
fn only_what_the_protocol_promises_is_compared() {
    for text in [
        "> move a1\n< error illegal-move in other words\n",
        "> help\n<   gone  a command of old\n< ok\n> help go\n< ok\n> legal\n< ok d3 c4 f5 e6\n",
        "> id\n< ok name banmen version 0.0.1\n",
        "> status\n< ok game othello turn x\n",
        "> load text f5\n< warning of old\n< ok\n> export\n< warning too\n< record f5\n< ok\n",
        "> options\n< option level value 10 min 1 max 20\n< ok\n",
        "> list_commands\n< = protocol_version\n< genmove\n> version\n< = 0.0.1\n",
        "> ugi\n< id name banmen 0.0.1\n< ugiok\n",
    ] {
        Sample::new(text).assert_passes();
        Sample::new(text).assert_fails("--exact", "answered differently");
    }
    for text in [
        "> move a1\n< error syntax a1 flips nothing; x can play d3 c4 f5 e6\n",
        "> help\n< error syntax\n",
        "> legal\n< ok\n",
        "> options\n< option gone value 1\n< ok\n",
        "> move f5\n< ok\n> export\n< record d3\n< ok\n",
        "> move d3c3b3d2e1d6d7e3f4\n< result x 12 0\n< ok\n",
    ] {
        Sample::new(text).assert_fails("", "answered differently");
    }
}

#[test]
fn a_transcript_finds_its_files_beside_it_and_a_missing_one_is_never_recorded() {
    let scratch = Scratch::with(&[("old/g.txt", "f5d6\n")]);
    scratch.run("book grow f5 --depth 1 -o my.book", 0);
    let input = format!(
        "options\nload file {}\nexport\nset book my.book\noptions\n",
        scratch.path("old/g.txt").display()
    );
    scratch.pipe("--book my.book --record old/t.txt", input, 0);
    fs::rename(scratch.path("my.book"), scratch.path("old/my.book")).unwrap();
    fs::rename(scratch.path("old"), scratch.path("new")).unwrap();
    assert_eq!(scratch.run("replay --exact new", 0).0, "1 passed, 0 failed\n");

    let before = scratch.read("new/t.txt");
    fs::remove_file(scratch.path("new/g.txt")).unwrap();
    assert!(scratch.run("replay --update new", 1).0.contains("cannot find"));
    assert_eq!(scratch.read("new/t.txt"), before);
    for text in ["> games file none\n", "> loadsgf none\n< =\n", "> set weights none\n< ok\n"] {
        Sample::new(text).assert_fails("--update", ":1: cannot find none");
    }
    Sample::new("> load file none\n< error bad-file\n> legal\n").update();
}

#[test]
fn a_difference_is_shown_with_its_file_and_line() {
    let sample = Sample::new("# opening\n> move f5\n< ok\n> legal\n< ok f4 d6\n");
    sample.assert_fails("", "sample.txt:5: ");
    sample.assert_fails("", " > legal\n-< ok f4 d6\n+< ok f4 d6 f6\n");
    Sample::new("> legal\n").assert_fails("", "+< ok d3 c4 f5 e6\n");
    Sample::new("> isready\n< readyok\n< readyok\n").assert_fails("", "sample.txt:3: ");
    Sample::new("< ok\n> new\n< ok\n").assert_fails("", "sample.txt:1: ");
    Sample::new("> go depth 1\n< info depth 2 ...\n< bestmove *\n").assert_fails("", "sample.txt:2: ");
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
        Sample::new(text).assert_fails("", "`expert` chose differently, as a newer one may; --update");
    }
    let greedy = "#! banmen-transcript 1 --strategy greedy\n";
    for text in
        [go("a1"), go("f2") + "> isready\n< no\n", greedy.to_owned() + &go("f2"), solve("b3 score +1")]
    {
        Sample::new(text).assert_fails("", "the engine answered differently");
    }
}

#[test]
fn update_keeps_comments_wildcards_and_line_endings() {
    let before =
        "# opening\n> move f5\n\n> legal\n# stale\n< ok\n> id\n< ok name * version * protocol 1\n# end\n";
    let sample = Sample::new(before.replace('\n', "\r\n"));
    sample.update();
    let after = "# opening\n> move f5\n# stale\n< ok\n\n> legal\n< ok f4 d6 f6\n> id\n< ok name * version * protocol 1\n# end\n";
    assert_eq!(sample.text(), after.replace('\n', "\r\n"));
    sample.assert_passes();
}

#[test]
fn update_puts_each_reply_after_its_command() {
    let sample = Sample::new(
        "> perft 1\n> perft 2\n> perft 3\n< ok 56\n> go depth 1\n< info depth 9 ...\n< bestmove *\n",
    );
    sample.update();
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
        ("#! banmen-transcript 1 --record other.txt\n> stop\n", ":1: error: unexpected argument '--record'"),
    ] {
        let sample = Sample::new(text);
        let timeout = if text.contains("perft") { "1" } else { "100" };
        sample.assert_fails(&format!("--update --timeout {timeout}"), cause);
        assert_eq!(sample.text(), text);
    }
}

#[test]
fn a_missing_file_or_an_empty_folder_fails() {
    Scratch::new().refuses("replay .", 1, "no transcripts");
    Scratch::new().run("replay none.txt", 1);
}

#[test]
fn a_transcript_saved_by_a_windows_editor_reads_the_same() {
    let text = "\u{feff}#! banmen-transcript 1 --game tictactoe\r\n> perft 2 \r\n<\tok  72\r\n";
    Sample::new(text).assert_passes();
    Sample::new(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).assert_passes();
}
