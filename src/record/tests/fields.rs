//! Players, dates and given openings, wherever a table, JSON or free text keeps them.

use super::read;
use crate::game::Side;
use crate::record::{Format, Record, Tag};

#[track_caller]
fn only_game(text: impl AsRef<[u8]>) -> Record {
    let mut read = read(text);
    assert_eq!((read.records.len(), &read.errors), (1, &vec![]), "{read:?}");
    read.records.remove(0)
}

fn players(record: &Record) -> [&str; 2] {
    [Side::X, Side::O].map(|side| record.player(side).unwrap_or("-"))
}

#[test]
fn every_heading_gives_the_players_and_the_date() {
    for text in [
        "gameDate,blackPlayerId,blackPlayerName,WHITE_NAME,moves\n13/03/2025,7,Ann,Bo,f5d6",
        "日付,黒,白,結果,棋譜\n2025年3月13日,Ann,Bo,,f5d6",
        "year,date,Player (Black),Player (White),moves\n2025,13 Mar 2025,Ann,Bo,f5d6",
        r#"{"blackPlayerName":"Ann","white":{"name":"Bo"},"created_at":1741867200,"moves":"f5d6"}"#,
        r#"{"players":[{"name":"Bo","color":"white"},{"name":"Ann","color":"black"}],"date":"3/13/25","moves":"f5d6"}"#,
        r#"{"players":[{"name":"Bo","side":"O"},{"name":"Ann"}],"日付":"2025/3/13","moves":[37,43]}"#,
        r#"{"players":[{"name":"Bo","isBlack":false},{"name":"Ann"}],"date":"令和7年3月13日","moves":"f5"}"#,
        "黒：Ann\n白：Bo\nDate: March 13, 2025\nf5d6",
    ] {
        let record = only_game(text);
        assert_eq!(players(&record), ["Ann", "Bo"], "{text}");
        assert!(Format::Pgn.write(&record).unwrap().contains("[Date \"2025.03.13\"]"), "{text}");
    }
}

#[test]
fn a_tournament_keeps_the_name_inside_it() {
    for heading in ["Tournament", "tournamentName", "大会名"] {
        assert_eq!(only_game(format!("{heading},moves\nCup,f5d6")).tag(Tag::Event), Some("Cup"));
    }
}

#[test]
fn an_ambiguous_date_is_settled_by_its_column_or_else_told() {
    let settled = read("date,moves\n03/04/2025,f5d6\n13/04/2025,f5f6");
    assert_eq!((settled.records[0].year_and_month(), settled.warnings), (Some((2025, Some(4))), vec![]));
    let open = read("date,moves\n03/04/2025,f5d6");
    assert!(Format::Pgn.write(&open.records[0]).unwrap().contains("2025.??.??"));
    assert!(open.warnings[0].contains("could be 2025-04-03 or 2025-03-04"));
}

#[test]
fn a_name_may_look_like_squares() {
    for (text, names) in [
        ("Black: C4\nWhite: E3\nf5d6c3", ["C4", "E3"]),
        ("f5d6c3\nBlack: f5d6\nWhite: D3", ["f5d6", "D3"]),
        ("Event: E6 F4\nBlack: Ann\nWhite: d6\n\nMoves: f5 d6 c3", ["Ann", "d6"]),
        ("Black: Ann\nWhite: Bo\nBlack: f5\nWhite: d6\nBlack: c3", ["Ann", "Bo"]),
    ] {
        let record = only_game(text);
        assert_eq!((players(&record), &*Format::Moves.write(&record).unwrap()), (names, "f5d6c3\n"));
    }
}

#[test]
fn an_opening_that_nobody_chose_is_noted() {
    const MOVES: &str = "f5d6c3d3c4f4f6f3e6e7";
    for (text, given) in [
        (format!("variant,moves\nXOT,{MOVES}"), 8),
        (format!("variant,moves\nstandard,{MOVES}"), 0),
        (format!(r#"{{"xot":true,"moves":"{MOVES}"}}"#), 8),
        (format!("{MOVES}\nXOT: no"), 0),
        (r#"{"position":{"startPos":"f5d6c3","moves":[{"t":5},{"m":"d3"}]}}"#.into(), 3),
    ] {
        assert_eq!(only_game(&text).given_plies(), given, "{text}");
    }
}

#[test]
fn a_declared_encoding_is_obeyed_and_a_guess_is_told() {
    let declared = read(b"(;GM[2]PB[\xd6\xdc]\nCA[GB2312];B[f5])\n(;GM[2]CA[ISO-8859-2]\nPB[\xa3o];B[f5])");
    let names: Vec<_> = declared.records.iter().map(|record| record.tag(Tag::Black).unwrap()).collect();
    assert_eq!((names, declared.warnings), (vec!["周", "Ło"], vec![]));
    assert_eq!(read(b"\x82\x86\x82\x54\x82\x84\x82\x55\n").moves(), ["f5d6"]);
    let guessed = read(b"black,white,moves\n\x8d\x82\x8b\xb4,\x93\x63\x92\x86,f5\nAnn,Bo,f5");
    assert_eq!(players(&guessed.records[0]), ["高橋", "田中"]);
    assert!(matches!(&guessed.warnings[..], [warning] if warning.contains("read as Shift_JIS")));
}

#[test]
fn a_short_name_is_read_in_its_own_encoding() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
    let japanese = ["山田", "鈴木", "林", "伊藤", "渡辺", "たろう"].map(|name| (name, SHIFT_JIS));
    let others = ["Šimek", "Šimek Møller", "O’Neil", "“Al”", "José"].map(|name| (name, WINDOWS_1252));
    for (name, encoding) in japanese.into_iter().chain(others).chain([("王伟", GBK)]) {
        let text = format!("black,white,moves\n{name},Bo,f5");
        assert_eq!(players(&only_game(encoding.encode(&text).0)), [name, "Bo"]);
    }
    // In GB2312 this name happens to be UTF-8 too. The file may also have been saved again as UTF-8.
    let declared = "(;GM[2]CA[GB2312]PB[郑伟];B[f5])";
    for bytes in [GBK.encode(declared).0, declared.as_bytes().into()] {
        assert_eq!(players(&only_game(bytes))[0], "郑伟");
    }
}

#[test]
fn a_damaged_game_takes_neither_the_moves_nor_the_names_of_the_next() {
    const CSV: &str = "\"Cy\",\"Di\",\"c4\"";
    const JSON: &str = r#"{"black":"Cy","white":"Di","moves":"c4"}"#;
    const PGN: &str = "[Black \"Cy\"]\n[White \"Di\"]\n\nc4 *";
    const GGF: &str = "(;GM[Othello]PB[Cy]PW[Di]B[c4];)";
    for (first, second, errors) in [
        ("black,white,moves\n\"Ann", CSV, 1),
        ("black,white,moves\n\"Ann\",\"Bo", CSV, 1),
        ("moves,black,white,note\nf5,Lee, Ann,Bo,", "c4,Cy,Di,,", 1),
        ("moves,black,white\nf5, Ann, Bo,", "c4,Cy,Di,", 0),
        (r#"{black":"Ann","moves":"f5"}"#, JSON, 1),
        (r#"{"games":[{"moves":"f5"}},"#, &format!("{JSON}]}}"), 0),
        ("[Black \"Ann\"]\n[White \"Bo\"]\n", PGN, 0),
        ("[Black \"An", PGN, 1),
        ("[Black \"Ann\"]]\n[White \"Bo\"]\nf5 *", PGN, 0),
        (";GM[Othello]PB[Ann]B[f5];)", GGF, 1),
        ("(GM[Othello]PB[Ann]B[f5];)", GGF, 1),
    ] {
        let read = read(format!("{first}\n{second}\n"));
        assert_eq!((read.records.len(), read.errors.len()), (2 - errors, errors), "{first}: {read:?}");
        let last = (players(&read.records[1 - errors]), read.moves().pop().unwrap());
        assert_eq!(last, (["Cy", "Di"], "c4".into()), "{first}");
    }
}
