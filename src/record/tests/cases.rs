//! Files in the forms that real programs and people write, each with its right reading.

use std::path::Path;

use super::{Read, read};
use crate::game::{Game, Position, Side};
use crate::record::{Games, Hints, Reading, Tag};

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

fn file(name: &str) -> String {
    String::from_utf8_lossy(&bytes(name)).into_owned()
}

/// Each file's name, the kind of its reading, and that reading.
fn expected() -> Vec<[String; 3]> {
    let row = |line: &str| std::array::from_fn(|column| line.split('\t').nth(column).unwrap().to_owned());
    file("expected.tsv").lines().skip(1).map(row).collect()
}

pub(super) fn texts() -> Vec<String> {
    expected().iter().map(|[name, ..]| file(name)).collect()
}

fn positions(read: &Read) -> Vec<Position> {
    assert_eq!(read.errors, [""; 0]);
    read.records.iter().map(|record| *record.history().position()).collect()
}

#[test]
fn every_case_reads_as_expected_alone_and_twice_over_and_with_any_line_ending() {
    for [name, kind, expected] in expected() {
        for (text, copies) in
            [(file(&name), 1), (file(&name).replace('\n', "\r\n"), 1), (file(&name) + "\n" + &file(&name), 2)]
        {
            let read = read(&text);
            match kind.as_str() {
                "games" => {
                    let expected = expected.split(' ').collect::<Vec<_>>().repeat(copies);
                    assert!(
                        read.errors.is_empty() && read.moves() == expected,
                        "{name}: {:?} {:?}",
                        read.moves(),
                        read.errors
                    );
                }
                "position" => assert_eq!(positions(&read), vec![expected.parse().unwrap(); copies], "{name}"),
                _ => assert!(
                    read.records.is_empty()
                        && read.errors.len() == copies
                        && read.errors[0].contains(&expected),
                    "{name}: {read:?}"
                ),
            }
        }
    }
}

#[test]
fn the_cases_give_their_players() {
    for (name, expected) in file("names.tsv").lines().skip(1).filter_map(|line| line.split_once('\t')) {
        let records = read(bytes(name)).records;
        let names =
            records.iter().flat_map(|record| [Side::X, Side::O].map(|side| record.player(side).unwrap()));
        assert_eq!(names.collect::<Vec<_>>().join("|"), expected);
    }
}

#[test]
fn only_a_long_list_is_read_from_the_mirrored_start_and_with_a_warning() {
    assert!(read(file("mirrored-start.txt")).warnings[0].contains("mirrored start"));
    assert_eq!(read(file("drop-moves.txt")).warnings, [""; 0]);
    assert!(read("c5 c4").errors[0].contains("c5 flips nothing"));
    for text in [
        r#"{"moves":["f4","d3","c6","d6","c5","f5","c4"]}"#,
        "[Black \"Ann\"]\n1. f4 d3 (1... f3) 2. c6 d6 3. c5 f5 4. c4 *",
        "f4 d3 c6 d6 c5\nf5 c4",
        "ply,move\n1,f4\n2,d3\n3,c6\n4,d6\n5,c5\n6,f5\n7,c4",
    ] {
        let read = read(text);
        assert_eq!(read.moves(), ["f5d6c3d3c4f4c5"], "{text}");
        assert!(read.warnings[0].contains("mirrored start"), "{read:?}");
        assert!(!read.warnings.iter().any(|warning| warning.contains("variation")), "{read:?}");
    }
}

#[test]
fn names_and_fields_become_tags() {
    let players = |text: &str| {
        let names = |record: &crate::Record| {
            [Side::X, Side::O].map(|side| record.player(side).unwrap_or("-")).join(" v ")
        };
        read(text).records.iter().map(names).collect::<Vec<_>>()
    };
    assert_eq!(players(&file("quest-json.json")), ["Alpha v Bravo"]);
    assert_eq!(players(&file("fields-below.txt")), ["First Player v Second Player"]);
    assert_eq!(players(&file("csv-row-per-move.csv")), ["alpha v bravo"; 2]);
    assert_eq!(players("Black: A\nf5d6\nBlack: B\nWhite: C\nf5f6"), ["A v -", "B v C"]);
    assert_eq!(players("f5d6\nBlack: A\nf5f6\nWhite: C"), ["A v -", "- v C"]);
    assert_eq!(read(file("opening-name-after.txt")).records[1].tag(Tag::Name), Some("X-ray Gambit"));
}

#[test]
fn a_board_reads_the_same_however_it_is_drawn() {
    let start = Position::start(Game::Othello);
    let position = start.play(start.legal_moves().next().unwrap()).unwrap();
    let cells = position.cells();
    let draw = |row: &dyn Fn(usize, &str) -> String| {
        (0..8).map(|at| row(at + 1, &cells[8 * at..][..8]) + "\n").collect::<Vec<_>>()
    };
    let spaced = |row: &str, gap: &str| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
    let upside_down: String =
        draw(&|number, row| format!("{number} {}", spaced(row, " "))).into_iter().rev().collect();
    for text in [
        draw(&|_, row| row.into()).concat() + "O",
        "White to play\n".to_owned() + &draw(&|number, row| format!("{number} {row}")).concat(),
        draw(&|number, row| format!("{number} | {} |\n  +---+---+", spaced(row, " | ").replace('-', " ")))
            .concat()
            + "Turn: white",
        upside_down + "\n○ to move",
        format!("setboard {cells} O"),
        format!("{{\"cells\":\"{cells}\",\"turn\":\"o\",\"moves\":{{}}}}"),
        "8/8/8/3pP3/3pp3/3p4/8/8 w - - 0 1".to_owned(),
    ] {
        assert_eq!(positions(&read(&text)), [position], "{text}");
    }
    assert!(read(draw(&|_, row| row.into()).concat()).errors[0].contains("either side could be to move"));
    assert_eq!(read("d3\n".to_owned() + &draw(&|_, row| row.into()).concat()).moves(), ["d3"]);
}

#[test]
fn a_grid_with_a_number_missing_or_a_board_with_a_row_missing_is_refused() {
    assert!(
        read(file("number-grid.txt").replace("|42|", "|  |")).errors[0]
            .ends_with("no square has the number 42")
    );
    let diagram = file("diagram.txt");
    let short: Vec<&str> = diagram.lines().filter(|line| !line.starts_with('5')).collect();
    let read = read("f5d6\n".to_owned() + &short.join("\n"));
    assert!(matches!(&read.errors[..], [error] if error.contains("7 rows")), "{read:?}");
}

#[test]
fn two_columns_of_games_are_refused_until_one_is_named() {
    let table = "first,second\nf5d6c3,d3c5\nf5f6,c4e3";
    assert!(read(table).errors[0].contains("either the column \"first\" or \"second\""));
    let hints = |column: &str| Hints { column: Some(column.into()), ..Hints::default() };
    let games = Games::new_with(table.as_bytes(), "in", hints("Second")).unwrap();
    assert_eq!(
        games
            .filter(|game| matches!(game, Reading::Game(_, game) if game.history().plies().len() == 2))
            .count(),
        2
    );
    assert!(Games::new_with(table.as_bytes(), "in", hints("third")).is_err());
}

#[test]
fn a_list_in_json_may_be_longer_than_any_record_and_names_its_bad_games() {
    let game = format!(r#"{{"note":"{}]}}","moves":"f5d6"}},"#, "x".repeat(1000));
    let read = read(format!(r#"{{"games":[{}{{"moves":["f5",3]}},{{"mvoes":"f5"}}]}}"#, game.repeat(2000)));
    assert_eq!((read.records.len(), read.errors.len()), (2000, 2), "{:?}", read.errors);
    assert!(super::read("[\n{\"moves\": [\"f5\"").errors[0].ends_with("the JSON is cut short"));
}

#[test]
fn a_word_that_ends_a_long_game_early_is_never_passed_over_in_silence() {
    let [_, _, game] = &expected()[0];
    for tail in ["oops", "oops b2", "none"] {
        let read = read(format!("{} {tail}", &game[..116]));
        assert_eq!(read.errors.len() + read.warnings.len(), 1, "{tail}");
    }
}

#[test]
fn what_stands_beside_a_game_is_not_taken_for_it() {
    for (text, games) in [
        ("moves,pv\nf5d6,f5d6c3d3\nf5f6,f5f6e6", "f5d6 f5f6"),
        ("game,ply,best_move,played\n1,1,f5,f5\n1,2,d6,d6\n1,3,c3,c5", "f5d6c5"),
        ("game,ply,square\n1,1,f5\n1,2,d6\n1,3,c3", "f5d6c3"),
        (r#"{"moves":["f5","d6","c3"],"variations":[{"moves":["d3","c5"]}]}"#, "f5d6c3"),
        (r#"{"variations":[{"moves":"d3c5"}],"moves":"f5d6"}"#, "f5d6"),
        ("[[37, 43, 18], [19, 34]]", "f5d6c3 d3c5"),
        ("id,moves\n1,\"[37, 43]\"\n2,19 34", "f5d6 d3c5"),
        (&"37 43 18 19 26 29 45 21\n".repeat(8), &["f5d6c3d3c4f4f6f3"; 8].join(" ")),
        ("[[Games]]\nf5 d6 {he said \"fine\"}", "f5d6"),
        ("f5d6c3\n26 38", "f5d6c3"),
        (r#"{"history":[{"moves":"f5d6"},{"moves":"d3c5"}]}"#, "f5d6 d3c5"),
        (r#"{"games":{"g1":{"moves":"f5d6"},"g2":{"moves":"d3c5"}}}"#, "f5d6 d3c5"),
        (r#"{"startPos":"f5d6","moves":["c4"]}"#, "f5d6c4"),
        ("f5d6c3\nBlack should have played c4 e3 f6 e6 here", "f5d6c3"),
        ("f5d6c3\nNotes - f5 d6 c3 d3 is the Tiger", "f5d6c3"),
        ("f5d6c3\nBetter: d3 c5", "f5d6c3"),
        ("f5d6c3d3c4\nOpening: Tiger (f5d6c3d3c4)", "f5d6c3d3c4"),
        ("1. f5d6c3\n2. d3c5", "f5d6c3 d3c5"),
        ("f5d6c3\nc4 Opening\nf5 d6 c3 this was fun", "f5d6c3 c4 f5d6c3"),
        ("my game f5d6c3\nAnn vs Bo f5 d6 c3", "f5d6c3 f5d6c3"),
        ("https://example.org/?id=c4e3&kifu=f5d6c3d3c4", "f5d6c3d3c4"),
        ("Sent from App (https://example.org/app?id=c4d3)\nf5d6", "f5d6"),
    ] {
        let read = read(text);
        assert_eq!((read.moves().join(" "), read.errors), (games.into(), vec![]), "{text}");
    }
    let pictured = format!(r#"{{"moves":[{{"move":"d3","board":"{}"}}]}}"#, Position::start(Game::Othello));
    assert_eq!(read(pictured).moves(), ["d3"]);
}

#[test]
fn what_may_be_a_damaged_game_is_never_passed_over_in_silence() {
    for text in [
        "f5d6c3d3 later f4",
        "f5 d6 c3 d3 whatever",
        "f5d6\n--XXXX--OOOOXX--OOXO x",
        "37 43 18 19 0",
        "[37, 43, 18",
    ] {
        let read = read(text);
        assert_eq!(read.errors.len() + read.warnings.len(), 1, "{text}");
    }
    assert_eq!(read("f5d6\n--XXXX--OOOOXX--OOXO x").errors.len(), 1);
}
