//! A bad game is reported, and spares the games around it.

use super::{WIPE_OUT, read, wthor};
use crate::game::Game;
use crate::record::problem::{MAX_NESTING, MAX_RECORD_BYTES};
use crate::record::{Games, Reading, Tag};

const LIST: &str = "f5d6";
const GGF: &str = "(;GM[Othello]B[f5]W[d6];)";
const SGF: &str = "(;GM[2];B[f5];W[d6])";
const PGN: &str = "[Event \"\"]\n1. f5 d6";

#[track_caller]
fn assert_reported(good: &str, bad: &str, cause: &str) {
    let read = read(format!("{good}\n{bad}\n{good}\n"));
    let line = good.lines().count() + 1;
    let start = format!("in: game 2 (line {line}): {cause}");
    assert!(matches!(&read.errors[..], [error] if error.starts_with(&start)), "{start}\n{:?}", read.errors);
    assert_eq!(read.moves(), [LIST; 2], "{cause}");
}

#[test]
fn a_bad_list_names_its_move() {
    for (bad, cause) in [
        ("f5d6a1", "move 3: a1 flips nothing; x can play c3 c4 c5 c6 c7"),
        ("f5d6??c3", "move 3: \"??c3\" is not a move"),
        ("f5 d6 ?? c3", "move 3: \"??\" is not a move"),
        ("f5 d6 oops c3", "move 3: \"oops\" is not a move"),
        ("f5 d6 33 c4", "move 3: \"33\" is not a move"),
        ("f5d6 i9", "move 3: \"i9\" is not a move"),
        ("f5d6c", "move 3: \"c\" is not a move"),
        ("f5d6c33", "move 4: \"3\" is not a move"),
        ("f5 pass", "move 2: pass is not forced"),
        ("f5 d6 c3 none", "move 4: \"none\" is not a move"),
        ("f5d6c3 N/A d3", "move 4: \"N/A\" is not a move"),
        ("f5 oops c3", "move 2: \"oops\" is not a move"),
        ("f5 oops c3 d3 c4", "move 2: \"oops\" is not a move"),
        ("Tiger: a5d6c3d3c4", "move 1: a5 flips nothing"),
        ("f5d6c3d3 and c4e3f5e6", "either \"f5d6c3d3\" or \"c4e3f5e6\" could be the game"),
        ("w:f5 b:d6", "move 1: f5 is given to White"),
        ("+f5+d6", "move 2: d6 is given to Black, but it is White's turn"),
        ("1. f5 d6\n2. c3 a1\n3. c4 f4\n4. c5", "move 4: a1 flips nothing"),
        (&format!("{WIPE_OUT}a1"), "move 10: a1 comes after the end of the game"),
    ] {
        assert_reported(LIST, bad, cause);
    }
}

#[test]
fn a_bad_first_game_is_not_taken_for_a_title() {
    for bad in ["z9d6c3", "a1", "a1b2", "??", "xf5d6", "oops xf5d6c3d3c4", "f5d6c3x"] {
        let read = read(format!("{bad}\n{LIST}"));
        assert!(
            read.errors.len() == 1 && read.errors[0].starts_with("in: game 1 (line 1): move"),
            "{bad}: {read:?}"
        );
    }
}

#[test]
fn a_bad_tagged_game_names_its_cause() {
    for (good, bad, cause) in [
        (GGF, "(;GM[Othello]B[f5]W[z9];)", "move 2: \"z9\" is not a move"),
        (GGF, "(;GM[Othello]B[f5]B[d6];)", "move 2: d6 is given to Black"),
        (GGF, "(;GM[Othello]B[f5]W[d", "move 2: \"W[d\" is not a property"),
        (GGF, "(;GM[Othello]B[f5]", "move 2: the record is cut short"),
        (GGF, "GM[Othello]B[f5];)", "\"GM[Othello]B[f5];)\" is outside any game"),
        (GGF, "(;GM[Othello]TY[10]BO[10 -- *];)", "the board's size is \"10\", not 8"),
        (GGF, "(;GM[Othello]BO[8 ---O*----- *];)", "BO: othello needs 64 cells"),
        (GGF, "(;GM[Othello]TY[8a];)", "type \"8a\" is anti-Othello"),
        (SGF, "(;GM[1]SZ[19];B[dd])", "GM \"1\" is not Othello"),
        (SGF, "(;GM[2];B[f5];AB[a1])", "move 2: AB changes the board"),
        (PGN, "[Event \"\"]\n1. f5 d6 2. a1", "move 3: a1 flips nothing"),
        (PGN, "[Event \"\"]\n1. f5 d6 2. ?? d3", "move 3: \"??\" is not a move"),
        (PGN, "[Event \"\"]\n1. f5 {oh", "move 2: a comment is never closed"),
        (PGN, "[Event \"\"]\n1. f5 (d3", "move 2: a variation is never closed"),
        (PGN, "[Event \"\"]\n1. f5 * 1. f5", "move 2: f5 comes after the result"),
        (PGN, "[Event \"oh\n1. f5", "the tag \"[Event \\\"oh\" is never closed"),
    ] {
        assert_reported(good, bad, cause);
    }
}

#[test]
fn a_bad_row_is_reported() {
    let read = read("id,moves,note\n1,,\n2,f5d6\n3,\"f5\n4,f5d6,,\n5,f5,d6,c3\n6,f5d6\n");
    assert_eq!(read.moves(), [LIST; 3]);
    let causes = [
        "in: game 1 (line 2): the row has no moves",
        "in: game 3 (line 4): a quote is never closed",
        "in: game 5 (line 6): the row has 4 fields, but the header has 3",
    ];
    assert_eq!(read.errors, causes);
}

#[test]
fn damage_in_a_table_costs_one_row_and_no_names() {
    for bad in ["\"Ann,Bob,f5f6", "Ann,\"Bob,f5f6", "Ann,Bob,\"f5f6", "Lee, Ann,Bob,f5f6", "Ann,Bob,", "Ann"]
    {
        for good in ["Cy,Di,f5d6", "\"Cy\",\"Di\",\"f5d6\""] {
            for rows in [[bad, good, good], [good, bad, good], [good, good, bad]] {
                let read = read(format!("black,white,moves\n{}", rows.join("\n")));
                assert_eq!((read.moves(), read.errors.len()), (vec![LIST.into(); 2], 1), "{rows:?}");
                assert!(read.records.iter().all(|record| record.tag(Tag::White) == Some("Di")), "{rows:?}");
            }
        }
    }
}

#[test]
fn a_line_of_json_torn_anywhere_costs_that_line() {
    let good = r#"{"black":"Ann","moves":"f5d6"}"#;
    for whole in [good, r#"{"players":[{"name":"A"}],"position":{"moves":[{"m":"f5"},{"m":"f6"}]},"n":1}"#] {
        for cut in 1..whole.len() {
            let torn = &whole[..cut];
            for lines in
                [[torn, good, good], [good, torn, good], [good, good, torn], [good, &whole[cut..], good]]
            {
                let read = read(lines.join("\n"));
                let named = read.records.iter().filter(|record| record.tag(Tag::Black).is_some());
                assert!(named.count() == 2 && !read.errors.is_empty(), "{lines:?}: {:?}", read.errors);
            }
        }
    }
    assert_reported(good, r#"{"moves":"f5d6"#, "the JSON is cut short");
    assert_reported(good, &good[1..], "\"\\\"black");
    assert_eq!(read([&good[1..], good].join("\n")).errors.len(), 1);
}

#[test]
fn damage_in_a_json_list_costs_one_game() {
    let good = r#"{"moves": "f5d6"}"#;
    for bad in
        [r#"{"moves": "f5f6}"#, r#""moves": "f5f6"}"#, r#"{"moves": "f5f6""#, r#"{"moves" "f5"}"#, "{}"]
    {
        for (before, gap, after) in [("[", ",", "]"), ("{\"games\": [\n  ", ",\n  ", "\n], \"count\": 3}")] {
            let read = read(format!("{before}{}{after}", [good, bad, good].join(gap)));
            assert_eq!(
                (read.moves(), read.errors.len()),
                (vec![LIST.into(); 2], 1),
                "{bad} {:?}",
                read.errors
            );
            assert!(read.errors[0].starts_with("in: game 2"), "{:?}", read.errors);
        }
    }
}

#[test]
fn a_damaged_wthor_file_gives_up_its_good_games() {
    let mut bytes = wthor(&[(LIST, 32), ("f5i6", 32), (LIST, 32), (LIST, 32), (LIST, 32)]);
    bytes.truncate(bytes.len() - 100);
    let read = read(bytes);
    assert_eq!(read.moves(), [LIST; 2]);
    let causes = [
        "in: game 2: move 2: the byte 69 is not a square",
        "in: game 4: the file ends after 36 of the game's 68 bytes",
        "in: the header promises 5 games, but the file holds 4",
    ];
    assert_eq!(read.errors, causes);
}

#[test]
fn the_limits_refuse_one_game_and_no_more() {
    let long = "no\n".repeat(MAX_RECORD_BYTES / 3);
    assert_reported(LIST, &"f5".repeat(MAX_RECORD_BYTES), "the line is longer than the limit of 1 MiB");
    assert_reported(SGF, &format!("(;GM[2]C[{long}])"), "the record is larger than the limit of 1 MiB");
    assert_reported(
        PGN,
        &format!("[Event \"\"]\n{{{long}}}"),
        "the record is larger than the limit of 1 MiB",
    );
    assert_reported(LIST, &"f5 pass ".repeat(MAX_RECORD_BYTES / 9), "move 2: pass is not forced");
    let nested = |depth| format!("(;GM[2]{};B[f5];W[d6]{})", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(read(nested(MAX_NESTING - 1)).moves(), [LIST]);
    assert_reported(SGF, &nested(MAX_NESTING), "variations nest deeper than the limit of 1000");
    assert_reported(
        PGN,
        &format!("[Event \"\"]\n{}", nested(MAX_NESTING).replace(";GM[2]", "")),
        "variations nest",
    );
}

#[test]
fn json_that_is_all_colons_is_refused() {
    let read = read(format!("{{\"a\"{}}}", ":".repeat(MAX_RECORD_BYTES - 9)));
    assert_eq!((read.records.len(), read.errors.len()), (0, 1));
}

#[test]
fn one_line_may_hold_any_number_of_games() {
    let count = 2 * MAX_RECORD_BYTES / 1000;
    let game = format!("(;GM[2]C[{}];B[f5])", "é".repeat(500));
    assert_eq!(read(game.repeat(count)).records.len(), count);
}

#[test]
fn an_input_without_games_says_so() {
    for (text, cause) in
        [("", "no games"), ("# only\n", "no games"), ("Dear Ann,\n", "no games"), ("\x7fELF\0", "not text")]
    {
        assert!(matches!(&read(text).errors[..], [error] if error.contains(cause)), "{text:?}");
    }
    for byte in [0, b'(', b'f', b'[', 0xff] {
        let first = Games::new(std::io::repeat(byte), "endless", Game::Othello).map(|mut games| games.next());
        assert!(matches!(first, Err(_) | Ok(Some(Reading::Error(_) | Reading::Warning(_)))));
    }
}
