//! `banmen convert`, run as a user runs it.

use std::fs;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;

use crate::scratch::Scratch;

/// The status, standard output and standard error of a run in `folder`.
fn convert(folder: &Scratch, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("banmen");
    let Output { status, stdout, stderr } = command
        .current_dir(folder.path(""))
        .arg("convert")
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn a_game_comes_from_a_file_standard_input_or_the_command_line() {
    let folder = Scratch::with(&[("misnamed.sgf", "1. F5 D6 2. C3")]);
    for source in [&["misnamed.sgf"][..], &["-"], &[], &["f5d6c3"], &["f5", "d6", "c3"]] {
        let run = convert(&folder, &[source, &["--to", "moves"]].concat(), "f5,d6,c3");
        assert_eq!(run, (0, "f5d6c3\n".into(), String::new()), "{source:?}");
    }
}

#[test]
fn each_format_is_written_as_documented() {
    let game = "[Black \"Ann\"]\n[Date \"2024.03.01\"]\nd3c3b3b2f5a3a1c1e3";
    let written = |format| convert(&Scratch::with(&[]), &["--to", format], game).1;
    assert_eq!(
        written("ggf"),
        "(;GM[Othello]PC[]DT[2024.03.01]PB[Ann]PW[]RE[?]TI[0]TY[8]\
         BO[8 ---------------------------O*------*O--------------------------- *]\
         B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA]W[e3];)\n"
    );
    assert_eq!(
        written("sgf").replace(env!("CARGO_PKG_VERSION"), "V"),
        "(;FF[4]GM[2]CA[UTF-8]AP[banmen:V]SZ[8]DT[2024-03-01]PB[Ann]RE[Void]AB[e4][d5]AW[d4][e5]PL[B]\
         ;B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3])\n"
    );
    assert_eq!(
        written("pgn"),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"2024.03.01\"]\n[Round \"?\"]\n[Black \"Ann\"]\n[White \"?\"]\n\
         [Result \"*\"]\n\n1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3 *\n\n"
    );
}

#[test]
fn a_bad_game_or_file_fails_the_run_but_not_the_other_games() {
    let folder = Scratch::with(&[("club.txt", "f5d6\nf5d6a1\nc4\n")]);
    let (status, output, errors) = convert(&folder, &["f5d6.txt", "club.txt", "--to", "moves"], "");
    assert_eq!((status, output.as_str()), (1, "f5d6\nc4\n"));
    assert!(errors.starts_with("banmen: f5d6.txt: "), "{errors}");
    assert!(errors.contains("banmen: club.txt: game 2 (line 2): move 3: a1 flips nothing"), "{errors}");
    assert_eq!(
        convert(&folder, &["club.txt", "-n", "3", "--to", "moves"], ""),
        (0, "c4\n".into(), String::new())
    );
    assert!(convert(&folder, &["club.txt", "-n", "4", "--to", "moves"], "").2.contains("the last is game 3"));
}

#[test]
fn an_unusual_start_cannot_be_a_move_list() {
    let (status, output, errors) = convert(&Scratch::with(&[]), &["--to", "moves"], "(;GM[2]AB[a1];B[f5])");
    assert_eq!((status, output.as_str()), (1, ""));
    assert!(errors.contains("game 1 (line 1): the game starts from an unusual position"), "{errors}");
}

#[test]
fn a_wrong_result_is_only_a_warning() {
    let (status, output, errors) = convert(&Scratch::with(&[]), &["--to", "pgn"], "d3c3b3d2e1d6d7e3f4 0-1");
    assert!(status == 0 && output.contains("[Result \"13-0\"]"), "{output}");
    assert!(errors.starts_with("banmen: warning: standard input: game 1"), "{errors}");
}

#[test]
fn an_output_file_is_replaced_whole_or_left_alone() {
    let folder = Scratch::with(&[("good.txt", "F5 D6"), ("bad.txt", "f5a1"), ("out.txt", "c4\n")]);
    let kept = || {
        (fs::read_to_string(folder.path("out.txt")).unwrap(), fs::read_dir(folder.path("")).unwrap().count())
    };
    for (inputs, status) in [(&["bad.txt"][..], 1), (&["good.txt", "missing.txt"], 1), (&["./out.txt"], 2)] {
        assert_eq!(convert(&folder, &[inputs, &["-o", "out.txt"]].concat(), "").0, status, "{inputs:?}");
        assert_eq!(kept(), ("c4\n".into(), 3));
    }
    assert_eq!(convert(&folder, &["bad.txt", "good.txt", "-o", "out.txt"], "").0, 1);
    assert_eq!(kept(), ("f5d6\n".into(), 3));
}

#[test]
fn a_missing_or_unknown_format_is_bad_usage() {
    for arguments in [&["f5"][..], &["f5", "--to", "doc"], &["f5", "-o", "out.doc"]] {
        assert_eq!(convert(&Scratch::with(&[]), arguments, "").0, 2, "{arguments:?}");
    }
}

#[test]
fn a_game_is_named_in_either_case() {
    let arguments = ["convert", "4 0", "--game", "TicTacToe", "--to", "moves"];
    assert_cmd::cargo::cargo_bin_cmd!("banmen").args(arguments).assert().success().stdout("b2a1\n");
}
