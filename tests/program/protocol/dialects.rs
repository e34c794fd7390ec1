//! The choice of dialect, and what is particular to GTP, NBoard and UGI.

use super::engine::{Live, exit_status, kinds, replies};
use crate::scratch::Scratch;

#[test]
fn the_first_well_formed_command_picks_the_dialect() {
    let answer_to_name = |flags, first: &str| replies(flags, format!("{first}\nname\n")).join("|");
    for first in
        ["protocol_version", "7 clear_board", "boardsize 19", "play f5", "# note", "move z9", "nboard"]
    {
        assert!(answer_to_name(&[], first).ends_with("= banmen|"), "{first}");
    }
    for first in ["undo", "stop", "move a1"] {
        assert!(answer_to_name(&[], first).contains("error unknown-command \"name\""), "{first}");
    }
    assert!(answer_to_name(&[], "ugi").contains("ugiok|info string error unknown-command"));
    assert_eq!(answer_to_name(&[], "nboard 2"), "set myname banmen");
    assert_eq!(answer_to_name(&["--protocol", "gtp"], "undo"), "? cannot undo||= banmen|");
}

#[test]
fn debug_logs_show_the_seed_the_dialect_and_each_line() {
    let scratch = Scratch::new();
    let mut command = assert_cmd::Command::from_std(scratch.command("--seed 41"));
    let log = command.env("RUST_LOG", "debug").write_stdin("name\n").output().unwrap().stderr;
    let log = String::from_utf8(log).unwrap();
    for expected in ["seed 41", "dialect gtp", "> name", "< = banmen"] {
        assert!(log.contains(expected), "{log}");
    }
}

#[test]
fn gtp_frames_every_reply_exactly() {
    let input = "1 na\x01me # comment\r\n\n\tplay B F5\n22 play b f5\nfoo\n3 quit\nname\n";
    let (text, _) = Scratch::new().pipe("", input, 0);
    assert_eq!(text, "=1 banmen\n\n= \n\n?22 illegal move\n\n? unknown command\n\n=3 \n\n");
}

#[test]
fn gtp_loads_a_game_up_to_a_move() {
    let scratch = Scratch::with(&[("game.sgf", "(;GM[2]FF[4]SZ[8];B[fe];W[df];B[cc])")]);
    let (text, _) =
        scratch.pipe("", "loadsgf game.sgf 3\nundo\ngogui-rules_legal_moves\nloadsgf none.sgf\n", 0);
    assert!(text.starts_with("= \n\n= \n\n= F4 D6 F6\n\n? cannot load file"), "{text}");
}

#[test]
fn gtp_numbers_only_the_moves_that_a_file_holds() {
    let legal_after = |pass: &str, commands: &str| {
        let game = format!("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{pass};W[e3];B[d2])");
        let input = format!("loadsgf game.sgf {commands}\ngogui-rules_legal_moves\n");
        Scratch::with(&[("game.sgf", &game)]).pipe("", input, 0).0.replace("= ", "").trim().to_owned()
    };
    assert_eq!(legal_after("", "9"), "E3 F6");
    assert_eq!(legal_after(";B[]", "9"), "pass");
    assert_eq!(legal_after(";B[]", "10"), "E3 F6");
    assert_eq!(legal_after("", "10"), legal_after(";B[]", "11"));
    assert_eq!(legal_after("", "10\nundo"), "pass");
    assert_eq!(legal_after("", "10\nundo\nundo"), legal_after("", "8"));
}

#[test]
fn gtp_drops_a_carriage_return_unless_nothing_else_ends_lines() {
    assert_eq!(replies(&[], "1 na\rme\r\nplay b\r f5\r\r\n"), ["=1 banmen", "", "= ", ""]);
    assert_eq!(replies(&["--protocol", "gtp"], "na\rme\n"), ["= banmen", ""]);
    assert_eq!(replies(&[], "name\r1 name\r"), ["= banmen", "", "=1 banmen", ""]);
    assert_eq!(replies(&[], "move f5\rlegal\r"), ["ok", "ok f4 d6 f6"]);
}

#[test]
fn an_id_picks_gtp_even_for_an_unknown_command() {
    assert_eq!(replies(&[], "1 kgs-rules japanese\nundo\n"), ["?1 unknown command", "", "? cannot undo", ""]);
    assert_eq!(kinds(&replies(&[], "4\n4 5\nlegal\n")), ["error", "error", "ok"]);
}

#[test]
fn gogui_interrupts_with_a_comment() {
    let mut engine = Live::start(&[]);
    engine.send("time_settings 0 100000 1\n1 genmove b\n# interrupt");
    engine.expect("= ");
    engine.expect("=1 ");
}

#[test]
fn a_named_level_plays_the_same_game_whatever_the_clock() {
    let flags = ["--level", "2", "--seed", "9"];
    let moves = |lines: Vec<String>, start: &str| -> Vec<String> {
        let answers = lines.iter().filter_map(|line| line.strip_prefix(start)?.get(..2));
        answers.map(str::to_lowercase).collect()
    };
    let native = moves(replies(&flags, "go\ngo\n"), "bestmove ");
    let first = &native[0];
    let gtp = replies(&flags, "time_settings 100000 0 0\ngenmove b\ngenmove w\n");
    assert_eq!(moves(gtp, "= "), native);
    let ugi = format!("ugi\ngo p1time 99999999\nposition startpos moves {first}\ngo movetime 99999999\n");
    assert_eq!(moves(replies(&flags, ugi), "bestmove "), native);
    let nboard =
        format!("nboard 2\nset depth 60\nset game (;GM[Othello]TI[9999:00];)\ngo\nmove {first}\ngo\n");
    assert_eq!(moves(replies(&flags, nboard), "=== "), native);
}

#[test]
fn a_clock_cuts_short_a_level_or_a_depth_that_would_take_too_long() {
    let gtp = replies(&["--level", "20"], "time_left b 0 0\ngenmove b\n");
    assert_eq!(gtp[2].len(), "= f5".len());
    let nboard = "nboard 2\nset depth 60\nset game (;GM[Othello]TI[9999:00]B[F5//599939.5]W[D6];)\ngo\n";
    assert_eq!(kinds(&replies(&[], nboard)).last(), Some(&"==="));
}

#[test]
fn nboard_ping_stops_a_search_and_nothing_follows_its_pong() {
    let mut engine = Live::start(&["--book", "off"]);
    engine.send("nboard 2\nset depth 60\nping 1\nhint 2");
    engine.expect("set myname");
    engine.expect("pong 1");
    engine.expect("search");
    engine.send("move F5\nanalyze\nping 2\nlearn");
    engine.expect("pong 2");
    assert_eq!(engine.expect(""), "learned");
}

#[test]
fn ugi_answers_isready_during_any_search_and_quits_at_once() {
    let mut engine = Live::start(&["--protocol", "ugi"]);
    engine.send("go depth 60");
    engine.expect("info depth");
    engine.send("query p1turn\nisready");
    engine.expect("readyok");
    engine.send("quit");
    engine.expect("bestmove");
    engine.expect("response true");
    assert!(exit_status(&mut engine.child).success());
}
