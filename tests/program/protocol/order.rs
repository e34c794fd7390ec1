//! Order and interruption. A search of depth 60 from the start ends only if something ends it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use super::engine::{Live, exit_status, kinds, replies};
use crate::scratch::Scratch;

fn last_depth(input: &str) -> String {
    let (text, _) = Scratch::new().pipe("", input, 0);
    text.lines().rfind(|line| line.starts_with("info")).unwrap().split(' ').nth(2).unwrap().to_owned()
}

#[test]
fn neither_quit_nor_the_end_of_input_nor_an_earlier_stop_cuts_a_search_short() {
    for input in
        ["go depth 7", "go depth 7\nboard\nquit\n", "stop\ngo depth 7\n", "go depth 60\nstop\ngo depth 7\n"]
    {
        assert_eq!(last_depth(input), "7", "{input}");
    }
}

#[test]
fn one_stop_ends_everything_sent_before_it() {
    let lines =
        replies(&["--strategy", "lookahead"], "go depth 60\nperft 50\nhint depth 60\nsolve\nstop\nisready\n");
    assert_eq!(kinds(&lines), ["bestmove", "error", "hint", "ok", "ok", "readyok"]);
    assert!(!lines[4].ends_with("proof"), "{}", lines[4]);
}

#[test]
fn stop_is_seen_behind_megabytes_of_commands() {
    let lines =
        replies(&[], format!("go depth 60\n{}stop\nisready\n", "# padding, to be skipped\n".repeat(160_000)));
    assert_eq!(kinds(&lines), ["bestmove", "readyok"]);
}

#[test]
fn stop_reaches_a_search_that_is_under_way() {
    let mut engine = Live::start(&[]);
    engine.send("go depth 60\nisready");
    engine.expect("info depth");
    engine.send("stop");
    engine.expect("bestmove");
    engine.expect("readyok");
}

#[test]
fn an_infinite_search_answers_isready_and_waits_even_when_it_has_finished() {
    for flags in [&[][..], &["--game", "tictactoe"], &["--strategy", "random"]] {
        let mut engine = Live::start(flags);
        engine.send("status\ngo infinite\nisready");
        let before = engine.expect("ok game");
        engine.expect("readyok");
        engine.send("\n# still thinking\nisready");
        engine.expect("readyok");
        engine.send("status");
        engine.expect("bestmove");
        assert_eq!(engine.expect("ok game"), before);
    }
}

#[test]
fn the_end_of_input_ends_an_infinite_search() {
    assert_eq!(kinds(&replies(&[], "go infinite\nisready")), ["readyok", "bestmove"]);
}

#[test]
fn the_engine_leaves_quietly_when_its_reader_does() {
    for silent_job in ["perft 50", "go infinite", "go depth 60"] {
        let (scratch, pipe) = (Scratch::new(), Stdio::piped);
        let mut child = scratch.command("").stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "isready\n{silent_job}").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(exit_status(&mut child).success());
        let mut complaint = String::new();
        child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
        assert_eq!(complaint, "");
    }
}

#[test]
fn only_the_seed_restarts_the_random_stream() {
    let game = "go\n".repeat(20);
    let lines = replies(
        &["--seed", "5", "--strategy", "random"],
        format!("{game}new\n{game}new\nset seed 5\n{game}"),
    );
    assert_ne!(lines[..20], lines[21..41]);
    assert_eq!(lines[..20], lines[43..]);
}

#[test]
fn the_same_seed_gives_the_same_expert_game_after_new() {
    let game = format!("new\nset seed 3\n{}", "go depth 4\n".repeat(12));
    let lines = replies(&[], game.repeat(2));
    assert_eq!(lines[..14], lines[14..]);
}
