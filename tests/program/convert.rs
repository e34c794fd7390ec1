//! `banmen convert`, run as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::scratch::{Scratch, repository};

#[test]
fn a_game_comes_from_a_file_standard_input_or_the_command_line() {
    let folder = Scratch::with(&[("misnamed.sgf", "1. F5 D6 2. C3")]);
    for source in ["misnamed.sgf", "-", "", "f5d6c3", "f5 d6 c3"] {
        let run = folder.pipe(&format!("convert {source} --to moves"), "f5,d6,c3", 0);
        assert_eq!(run, ("f5d6c3\n".into(), String::new()), "{source}");
    }
}

#[test]
fn each_format_is_written_as_documented() {
    let game = "[Black \"Ann\"]\n[Date \"2024.03.01\"]\nd3c3b3b2f5a3a1c1e3";
    let written = |format| Scratch::new().pipe(&format!("convert --to {format}"), game, 0).0;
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
    let (output, errors) = folder.run("convert f5d6.txt club.txt --to moves", 1);
    assert_eq!(output, "f5d6\nc4\n");
    assert!(errors.starts_with("banmen: f5d6.txt: "), "{errors}");
    assert!(errors.contains("banmen: club.txt: game 2 (line 2): move 3: a1 flips nothing"), "{errors}");
    assert_eq!(folder.run("convert club.txt -n 3 --to moves", 0), ("c4\n".into(), String::new()));
    folder.refuses("convert club.txt -n 4 --to moves", 1, "the last is game 3");
}

#[test]
fn an_unusual_start_cannot_be_a_move_list() {
    let cause = "game 1 (line 1): the game starts from an unusual position";
    Scratch::new().refuses("convert '(;GM[2]AB[a1];B[f5])' --to moves", 1, cause);
}

#[test]
fn a_wrong_result_is_only_a_warning() {
    let (output, errors) = Scratch::new().pipe("convert --to pgn", "d3c3b3d2e1d6d7e3f4 0-1", 0);
    assert!(output.contains("[Result \"13-0\"]"), "{output}");
    assert!(errors.starts_with("banmen: warning: standard input: game 1"), "{errors}");
}

#[test]
fn an_output_file_is_replaced_whole_or_left_alone() {
    let folder = Scratch::with(&[("good.txt", "F5 D6"), ("bad.txt", "f5a1"), ("out.txt", "c4\n")]);
    let kept = || (folder.read("out.txt"), fs::read_dir(folder.path("")).unwrap().count());
    for (inputs, status) in [("bad.txt", 1), ("good.txt missing.txt", 1), ("./out.txt", 2)] {
        folder.run(&format!("convert {inputs} -o out.txt"), status);
        assert_eq!(kept(), ("c4\n".into(), 3));
    }
    folder.run("convert bad.txt good.txt -o out.txt", 1);
    assert_eq!(kept(), ("f5d6\n".into(), 3));
}

#[test]
fn a_missing_or_unknown_format_or_encoding_is_bad_usage() {
    for flags in ["", "--to doc", "-o out.doc", "--to pgn --from doc", "--to pgn --encoding morse"] {
        Scratch::new().run(&format!("convert f5 {flags}"), 2);
    }
}

#[test]
fn a_game_is_named_in_either_case() {
    assert_eq!(Scratch::new().run("convert '4 0' --game TicTacToe --to moves", 0).0, "b2a1\n");
}

#[test]
fn a_named_format_is_not_guessed_at() {
    let from = |format, input, status| {
        Scratch::new().pipe(&format!("convert --from {format} --to moves"), input, status)
    };
    let (output, errors) = from("moves", "f5\nf6\nMy games\nc5 c4 c3 b4 a3 b6\nd3", 1);
    assert_eq!((output.as_str(), errors.lines().count()), ("f5\nd3\n", 3), "{errors}");
    assert_eq!(from("text", "f5\nf6", 0).0, "f5f6\n");
    assert_eq!(from("numbers", "19\n37 43", 0).0, "d3\nf5d6\n");
    assert_eq!(from("PGN", "1. f5 d6 *", 0).0, "f5d6\n");
    for format in ["positions", "csv", "json", "jsonl", "ggf", "sgf", "wthor"] {
        assert_eq!(from(format, "f5d6c3d3c4f4f6f3e6e7\n", 1).0, "");
    }
}

#[test]
fn a_named_encoding_is_obeyed() {
    let table = b"black,moves\n\xa3o,f5\n";
    let (output, errors) = Scratch::new().pipe("convert --encoding ISO_8859_2 --to pgn", table, 0);
    assert!(output.contains("[Black \"Ło\"]") && errors.is_empty(), "{output}{errors}");
}

#[test]
fn a_line_on_a_pipe_is_answered_before_the_next_is_sent() {
    let solve = "solve - --json --depth 1";
    for (command, line, answer) in [
        (solve, "f5", "\"turn\":\"o\""),
        (solve, r#"{"moves":"f5d6"}"#, "\"turn\":\"x\""),
        ("convert --from moves --to moves", "F5 D6", "f5d6"),
    ] {
        let folder = Scratch::new();
        let mut child = folder.command(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
            assert!(answers.next().unwrap().unwrap().contains(answer), "{command}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_match_log_gives_its_players_numbers_and_openings() {
    let log = fs::read_to_string(repository("tests/released/7c7dfb7/matches/pair-unfinished.jsonl")).unwrap();
    let lines: Vec<&str> = log.lines().collect();
    let folder = Scratch::with(&[("m.jsonl", &[lines[0], lines[2], &lines[3][..30], lines[1]].join("\n"))]);
    let (output, errors) = folder.run("convert m.jsonl -n 1 --to pgn", 0);
    assert!(output.contains("[Round \"1\"]\n[Black \"quadrant\"]\n[White \"greedy\"]"), "{output}{errors}");
    let (output, errors) = folder.run("convert m.jsonl --to moves", 1);
    assert_eq!((output.lines().count(), &*errors), (2, "banmen: m.jsonl: line 3: the JSON is cut short\n"));

    folder.run("match random greedy --games 2 --random-plies 5 --log new.jsonl", 0);
    for (log, given) in [("m.jsonl", 4), ("new.jsonl", 5)] {
        let games = banmen::Games::open(&folder.path(log), banmen::Game::Othello).unwrap();
        let (record, warnings) = games.select(2).unwrap();
        assert_eq!((record.player(banmen::Side::X), record.given_plies()), (Some("greedy"), given));
        assert_eq!(warnings, []);
    }
}

#[test]
fn what_a_format_leaves_out_is_named_once() {
    let game = "[Black \"Ann\"]\n1. f5 {Usual} d6 (1... f6) *\n";
    let scratch = Scratch::with(&[("in.pgn", &game.repeat(3))]);
    let (_, warnings) = scratch.run("convert in.pgn --to ggf", 0);
    assert!(warnings.lines().count() == 1 && warnings.contains("the variations and comments,"), "{warnings}");
    assert_eq!(scratch.run("convert in.pgn --to sgf", 0).1, "");
}

#[test]
fn positions_and_numbers_go_together_and_read_back() {
    let (scratch, game) = (Scratch::new(), "d3c3b3b2f5a3a1c1e3\n");
    let convert = |flags: &str, input: &str| scratch.pipe(&format!("convert {flags}"), input, 0).0;
    let (numbers, positions) = (convert("--to numbers", game), convert("--to positions", game));
    assert_eq!(numbers, "19 18 17 9 37 16 0 2 20\n");
    assert_eq!(convert("--from numbers --to moves", &numbers), game);
    let turns: String = positions.lines().map(|line| &line[65..]).collect();
    assert_eq!(turns, "xoxoxoxoo");
    assert!(positions.starts_with(&format!("{}\n", banmen::Position::start(banmen::Game::Othello))));
    assert_eq!(convert("--from positions --to positions", &positions), positions);
    assert_eq!(convert("--game tictactoe --to numbers", "a1 c2 c3"), "0 5 8\n");
    assert!(scratch.pipe("convert --to numbers", positions.lines().last().unwrap(), 1).1.contains("unusual"));
}
