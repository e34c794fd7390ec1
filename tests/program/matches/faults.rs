//! Engines that misbehave, played by `fixtures/mock.sh`.

use std::process::Stdio;

use serde_json::Value;

use super::number;
use crate::scratch::{Scratch, interrupt, wait_until};

fn with_mock(fault: &str, flags: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("engine")).unwrap();
    scratch.write("engine/mock.sh", include_str!("../../data/matches/mock.sh"));
    let player = format!("'native,dir=engine,cmd=sh mock.sh {fault}'");
    (scratch, format!("match {player} random --game tictactoe --games 2 --seed 1 --jobs 1 --log log {flags}"))
}

fn is_running(process: &str) -> bool {
    // A zombie has ended, although nobody may have collected it.
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    !status.contains(") Z ")
        && nix::sys::signal::kill(nix::unistd::Pid::from_raw(process.parse().unwrap()), None).is_ok()
}

fn assert_nothing_is_left(scratch: &Scratch) {
    // A mock that was ended for being slow may not even have got as far as writing its number.
    let processes = std::fs::read_to_string(scratch.path("engine/pids")).unwrap_or_default();
    wait_until("the engine's processes have ended", || !processes.lines().any(is_running));
}

fn play(fault: &str, flags: &str) -> (Scratch, Value) {
    let (scratch, line) = with_mock(fault, flags);
    let results = scratch.json(&line);
    assert_nothing_is_left(&scratch);
    assert_eq!(scratch.json("report log"), results);
    (scratch, results)
}

fn assert_loses_both(fault: &str, flags: &str, ending: &str, detail: &str) {
    let (scratch, results) = play(fault, flags);
    let games = scratch.games("log");
    assert_eq!([&results["losses"], &results["endings"][ending]["losses"]], [2, 2], "{fault}: {games:?}");
    assert!(games[0]["detail"].as_str().unwrap().contains(detail), "{fault}: {games:?}");
}

#[test]
fn a_crash_loses_with_the_engines_last_words() {
    assert_loses_both("crash", "", "crash", "3 after \"out of cheese\"");
}

#[test]
fn a_crash_is_seen_although_a_child_keeps_the_pipes_open() {
    assert_loses_both("orphan", "", "crash", "3");
}

#[test]
fn silence_and_endless_talk_are_stalls() {
    for fault in ["mute", "stall", "chatter"] {
        assert_loses_both(fault, "--timeout 300", "stall", "within 300 ms; the engine must flush its output");
    }
}

#[test]
fn a_flood_loses() {
    assert_loses_both("flood", "", "flood", "without an answer");
    assert_loses_both("endless-line", "", "flood", "a line of over");
}

#[test]
fn a_bad_answer_loses() {
    assert_loses_both("illegal", "", "illegal-move", "h8 is off the board");
    assert_loses_both("nonsense", "", "illegal-move", "\\u{1b}");
    assert_loses_both("refuse", "", "bad-reply", "error unsupported no");
    assert_loses_both("resign", "", "resignation", "resigned");
}

#[test]
fn an_overrun_loses_on_time() {
    assert_loses_both("slow", "--movetime 50 --margin 50", "time", "within 100 ms");
    assert_loses_both("stall", "--movetime 50", "time", "within 250 ms");
    // Each move is within the clock, and their sum is not.
    assert_loses_both("slow", "--time 500 --margin 0", "time", "no move within");
}

#[test]
fn a_game_during_which_the_match_was_suspended_is_played_again() {
    for flags in ["--movetime 2000", "--timeout 2000"] {
        let (scratch, results) = play("suspend-once", flags);
        assert!(scratch.path("engine/suspended").exists());
        assert_eq!(results["played_out"], 2, "{flags}: {}", results["endings"]);
    }
}

#[test]
fn an_engine_is_restarted_after_its_fault() {
    let (scratch, results) = play("crash-once", "");
    assert_eq!([&results["endings"]["crash"]["losses"], &results["played_out"]], [1, 1]);
    assert_eq!(scratch.read("engine/pids").lines().count(), 2);
}

#[test]
fn noise_on_standard_error_and_ignoring_quit_cost_no_game() {
    for fault in ["noisy", "linger"] {
        assert_eq!(play(fault, "").1["played_out"], 2, "{fault}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_is_charged_for_its_children_and_not_for_sleeping() {
    let [busy, asleep] = ["busy", "slow"].map(|fault| number(&play(fault, "").1["cpu_seconds"][0]));
    assert!(busy > asleep, "{busy} against {asleep}");
}

#[test]
fn no_engine_outlives_a_match_that_is_interrupted_or_killed() {
    for is_killed in [false, true] {
        let (scratch, line) = with_mock("stall", "--timeout 600000");
        let mut child = scratch.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the engine stalls", || scratch.path("engine/stalled").exists());
        assert!(scratch.read("engine/pids").lines().all(is_running));
        if is_killed {
            child.kill().unwrap()
        } else {
            interrupt(&child)
        }
        child.wait().unwrap();
        assert_nothing_is_left(&scratch);
        assert!(scratch.games("log").is_empty(), "an interrupted game is nobody's loss");
    }
}
