//! The ways in which people and programs write the same game.

use super::{WIPE_OUT, WITH_PASS, read, read_as, wthor};
use crate::game::{Game, Side};
use crate::record::{Format, Games, Tag};

pub(super) const SPELLINGS: &[&str] = &[
    "d3c3b3b2f5a3a1c1e3",
    "D3c3B3b2F5a3A1c1PAe3 #1",
    "[Event \"?\"]\nd3 c3 b3 b2 f5 a3 a1 c1 e3 *\n\nSaved from the club's site",
    "d3 c3 b3 b2 f5 a3 a1 c1 pass e3 # a pass",
    "d3, c3, b3, b2, f5, a3, a1, c1, --, e3,",
    "```text\nd3;c3;b3;b2;f5;a3;a1;c1;e3\n```\n---",
    "d3-c3-b3-b2-f5-a3-a1-c1-e3",
    "1.d3 2.c3 3.b3 4.b2 5.f5 6.a3 7.a1 8.c1 9.e3",
    "1. d3 c3\n2. b3 b2\n\n3. f5 a3 {doubtful}\n4. a1 c1\n5. pass e3 *",
    "1 d3 c3 3 b3 b2 5 f5 a3 7 a1 c1 9 e3",
    "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\ne3",
    "d3c3b3b2\nf5a3a1c1\ne3",
    "1\nd3c3b3b2f5a3a1c1e3 C5 Variant",
    "Openings after d3 c3\n====\n\n// mine\nParallel f6 | d3c3b3b2f5a3a1c1e3",
    "d3 c3 b3 b2 f5 a3 a1 c1 e3   Parallel",
    "Parallel d3c3b3b2f5a3a1c1e3",
    "My best game d3 c3 b3 b2 f5 a3 a1 c1 e3",
    "#7,Ann,d3c3b3b2f5a3a1c1e3",
    "d3 +0.0 c3 -1.25 b3 b2 f5 a3 a1 c1 e3",
    "Black: d3\nWhite: c3\nBlack: b3\nWhite: b2\nBlack: f5\nWhite: a3\nBlack: a1\nWhite: c1\nWhite: e3",
    "no,black,white\n1,d3,c3\n2,b3,b2\n3,f5,a3\n4,a1,c1\n5,pass,e3",
    "id,m1,m2,m3,m4,m5,m6,m7,m8,m9\n1,d3,c3,b3,b2,f5,a3,a1,c1,e3",
    "Opening: d3c3b3\nMoves: d3c3b3b2f5a3a1c1e3\nI think that c4 was better than b2, or even f5.\nNotes: d3c3c4e3",
    "see https://example.org/#moves=d3%20c3%20b3%20b2%20f5%20a3%20a1%20c1%20e3",
    "Game #7: d3c3b3b2f5a3a1c1e3 -12",
    "startpos moves d3 c3 b3 b2 f5 a3 a1 c1 e3",
    "[\"d3\", \"c3\", \"b3\", \"b2\", \"f5\", \"a3\", \"a1\", \"c1\", \"e3\"]",
    "+d3-c3+b3-b2+f5-a3+a1-c1-e3",
    "id,num_moves,game_moves\n1,9,d3c3b3b2f5a3a1c1e3\n,,",
    "My games\nMoves;Note\n\"d3;c3;b3;b2;f5;a3;a1;c1;e3\";\"one\n\"\"two\"\" f5d6\"",
    "id,moves\n1,d3,c3,b3,b2,f5,a3,a1,c1,e3",
    "id, note, moves\n1, \"a, b\", \"d3, c3, b3, b2, f5, a3, a1, c1, e3\" ",
    "7,-1,d3c3b3b2f5a3a1c1e3",
    "2024-03-01\tAnn\tBo\td3c3b3b2f5a3a1c1e3",
    "1 (;GM[Othello]TY[8]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]\
     B[d3//0.01]W[C3/1.5]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[pass//1]W[e3];)",
    "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]\nB[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3];)",
    "A title\n(\n;GM[2]C[a \\] and a )\n# here];B[dc];W[cc];B[bc];W[bb]\n# note\n;B[fe];W[ac];B[aa];W[ca];W[ec])",
    "(;GM[2];B[dc];W[cc](;B[bc];W[bb];B[fe];W[ac];B[aa];W[ca];B[];W[ec])(;B[cd]))",
    "[Event \"?\"]\n1. D3 C3\n2. B3 B2\n3. F5 A3\n4. A1 C1\n5. E3",
    "[Event \"?\"] [Round \"1\"] 1.d3 c3 2. b3!? $2 (2. c4 (2. e6) e3) b2 3.\nf5 a3 ; then a1\n4. a1 {\n[so \"x\"]\n} c1 5. -- e3 *",
    "[Black \"a\"]\n\n1. d3; c3; 2. b3, b2;\n; f5 d6\n3. f5 a3 4. a1 c1 5. pass e3",
];

fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        '!'..='~' => char::from_u32(u32::from(c) + 0xfee0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    text.chars().map(widen).collect()
}

#[test]
fn full_width_utf16_needs_no_byte_order_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = full_width(WITH_PASS).encode_utf16().flat_map(order).collect();
        assert_eq!(read(&bytes).moves(), [WITH_PASS]);
    }
}

#[test]
fn every_spelling_in_every_encoding_is_the_same_game() {
    for text in SPELLINGS {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let retyped = [
            text.to_string(),
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
            format!("\n# a comment\nClub night\n\n{text}\n\n# the end\n"),
            text.to_uppercase(),
            text.to_lowercase(),
            full_width(text),
        ];
        for bytes in retyped.map(String::into_bytes).into_iter().chain([utf16]) {
            let read = read(&bytes);
            let shown = String::from_utf8_lossy(&bytes);
            assert!(
                read.errors.is_empty() && read.moves() == [WITH_PASS],
                "{shown}\n{:?} {:?}",
                read.moves(),
                read.errors
            );
        }
    }
}

#[test]
fn short_games_on_lines_of_their_own_stay_apart() {
    assert_eq!(read("f5d6c3\nd3c3\nf5\ne6").moves(), ["f5d6c3", "d3c3", "f5", "e6"]);
    assert!(read("f5d6\nc3d3").warnings[0].ends_with("so it is read as more of this one"));
    let either = read("f5 d6\nc4 e3");
    assert!(either.moves() == ["f5d6", "c4e3"] && either.warnings[0].ends_with("could be more of this one"));
    assert_eq!(read("f5 d6\nc4 d3\nc3 f4").moves().len(), 1);
    assert_eq!(read("1. f5d6\n2. f5f6\n3. c4").moves(), ["f5d6", "f5f6", "c4"]);
    assert_eq!(read("1. f5 d6\n2. c3 d3\n1. f5 f6\n2. e6").moves(), ["f5d6c3d3", "f5f6e6"]);
    assert_eq!(read_as(Game::TicTacToe, "4 0 8\nb2a1\n1. 0 4 2. 8").moves(), ["b2a1c3", "b2a1", "a1b2c3"]);
}

#[test]
fn the_tag_is_checked_against_the_moves() {
    let sgf = |result| format!("(;GM[2]RE[{result}];B[d3];W[c3];B[b3];W[d2];B[e1];W[d6];B[d7];W[e3];B[f4])");
    let ggf = |result| sgf(result).replace("GM[2]", "GM[Othello]KM[-0.5]");
    let pgn = |result| format!("[Result \"{result}\"]\n{WIPE_OUT}");
    let csv = |winner| format!("winner,moves\n{winner},{WIPE_OUT}");
    let logistello = |lead| format!("+d3-c3+b3-d2+e1-d6+d7-e3+f4: {lead} 10");
    let right = [
        sgf("B+64"),
        sgf("B+13"),
        ggf("+64.50"),
        pgn("64-0"),
        pgn("13-0"),
        pgn("1-0"),
        csv(1),
        logistello("+64"),
    ];
    for text in right.map(String::into_bytes).into_iter().chain([wthor(&[(WIPE_OUT, 64)])]) {
        let read = read(text);
        assert_eq!((read.moves(), read.warnings), (vec![WIPE_OUT.into()], vec![]));
    }
    let wrong = [sgf("W+64"), ggf("+2"), pgn("0-1"), pgn("33-31"), csv(-1), logistello("-04")];
    for text in wrong.map(String::into_bytes).into_iter().chain([wthor(&[(WIPE_OUT, 20)])]) {
        let read = read(text);
        assert!(read.warnings[0].ends_with("but the moves give Black the win 13-0"), "{read:?}");
        assert!(Format::Sgf.write(&read.records[0]).unwrap().contains("RE[B+64]"));
    }
    assert!(read("f5d6 34-30").warnings[0].ends_with("but the moves stop before the end, at 3-3"));
}

#[test]
fn a_resignation_survives_every_tagged_format() {
    let mut text = "(;GM[2]RE[W+Resign];B[f5])".to_owned();
    for format in [Format::Ggf, Format::Pgn, Format::Sgf] {
        let read = read(&text);
        assert_eq!(read.warnings, [""; 0]);
        text = format.write(&read.records[0]).unwrap();
    }
    assert!(text.contains("RE[W+R]"), "{text}");
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let write_names = |file: &str, width, names: &[&[u8]]| {
        let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
        std::fs::write(folder.path().join(file), [0; 16].into_iter().chain(padded).collect::<Vec<_>>())
            .unwrap();
    };
    write_names("wth.jou", 20, &[b"???", b"Ann"]);
    write_names("WTHOR.TRN", 26, &[b"", b"Pr\xe9qualif"]);
    let path = folder.path().join("games.WTB");
    std::fs::write(&path, wthor(&[(WITH_PASS, 32)])).unwrap();
    let (record, _) = Games::open(&path, Game::Othello).unwrap().select(1).unwrap();
    assert_eq!((record.player(Side::X), record.player(Side::O)), (Some("Ann"), None));
    assert_eq!((record.tag(Tag::Event), record.tag(Tag::Date)), (Some("Préqualif"), Some("1999")));
}
