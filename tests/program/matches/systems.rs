//! What each operating system does in its own way: paths, and the end of an engine's processes.

use std::env::consts::EXE_SUFFIX;
use std::path::MAIN_SEPARATOR as SLASH;
use std::process::Stdio;

use super::number;
use crate::scratch::{BANMEN, Scratch, wait_until};

#[test]
fn a_path_may_have_spaces_and_any_letters() {
    let scratch = Scratch::new();
    let [engine, weights, game] = [&format!("my engine{EXE_SUFFIX}"), "my weights", "game 1"]
        .map(|name| format!(".{SLASH}盤面 é{SLASH}{name}"));
    std::fs::create_dir(scratch.path("盤面 é")).unwrap();
    std::fs::copy(BANMEN, scratch.path(&engine)).unwrap();
    scratch.write(&weights, include_bytes!("../../../assets/othello.weights"));
    scratch.write(&game, "f5d6");

    let script = |lines: String| {
        let mut command = assert_cmd::Command::from_std(scratch.command("--strict"));
        let run = command.args(["--weights", &weights]).write_stdin(lines).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    assert_eq!(script(format!("load file {game}\nexport")), "ok\nrecord f5d6\nok\n");
    assert!(script(format!("loadsgf {game} 2\ngogui-rules_legal_moves")).contains("F4 D6 F6"));
    assert!(script(format!("loadsgf \"{game}\"\ngogui-rules_legal_moves")).contains("C3 C4 C5"));

    let bare = engine.trim_end_matches(".exe").to_owned();
    for command in [bare, format!("\"{engine}\" --seed 1"), format!("'{engine}' --weights '{weights}'")] {
        let player = format!("native,init=set strategy greedy,cmd={command}");
        let output = scratch.command("match --games 2 -j 1 --json random").arg(player).output().unwrap();
        let results: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&command);
        assert_eq!(results["played_out"], 2, "{command}");
        assert!(number(&results["cpu_seconds"][1]) > 0.0, "{results}");
    }
}

#[test]
fn a_killed_match_takes_even_the_children_of_its_engines_with_it() {
    let scratch = Scratch::new();
    // This "engine" never answers and never leaves, and holds its log for as long as it lives.
    let shell = if cfg!(windows) { "cmd /c" } else { "sh -c '\"$@\"; exit' sh" };
    let player =
        format!("native,cmd={shell} $BANMEN match lookahead random --games 1000000000 -j 1 --log held");
    let line = format!("match random {} --jobs 1 --timeout 600000", shell_words::quote(&player));
    let mut runner = scratch.command(&line).stdout(Stdio::null()).spawn().unwrap();
    wait_until("games are logged", || std::fs::read(scratch.path("held")).is_ok_and(|log| log.len() > 1000));
    let is_held = || scratch.run("match greedy random --log held", 1).1.contains("another match is writing");
    let (was_held, report) = (is_held(), scratch.command("report held").output().unwrap());
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(was_held && report.status.success(), "{report:?}");
    wait_until("the engine has ended", || !is_held());
}

#[cfg(windows)]
#[test]
fn a_wildcard_is_expanded_with_no_shell() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "f5d6");
    scratch.write("b.txt", "f5f6");
    assert_eq!(scratch.run("convert *.txt --to moves", 0).0, "f5d6\nf5f6\n");
}
