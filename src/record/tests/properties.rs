//! Seeded properties. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn them into a long fuzzing run.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::spellings::SPELLINGS;
use super::{WITH_PASS, read, read_as, wthor};
use crate::game::{Game, History, Position, Side};
use crate::record::{Format, Record, Tag, ggf};

pub(super) fn seeded() -> ProptestConfig {
    let config = ProptestConfig::default();
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { config.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..config }
}

fn played_out(start: Position, choices: &[Index]) -> History {
    let mut history = History::from_position(start);
    for choice in choices {
        let moves: Vec<_> = history.position().legal_moves().collect();
        if !moves.is_empty() {
            history.play(*choice.get(&moves)).unwrap();
        }
    }
    history
}

pub(super) fn any_history() -> impl Strategy<Value = History> {
    let usual = select(Game::ALL).prop_map(Position::start);
    let reached = (usual.clone(), vec(any::<Index>(), 0..12));
    let reached = reached.prop_map(|(start, choices)| *played_out(start, &choices).position());
    let scattered = (vec(select(&['X', 'O', '-'][..]), 64), select(&[Side::X, Side::O][..]));
    let scattered = scattered.prop_map(|(cells, turn)| {
        Position::from_cells(Game::Othello, &String::from_iter(cells), turn).unwrap()
    });
    (prop_oneof![usual, reached, scattered], vec(any::<Index>(), 0..90))
        .prop_map(|(start, choices)| played_out(start, &choices))
}

/// The pieces of every format's syntax, and some that belong to none.
const PIECES: &[&str] = &[
    "(",
    ")",
    "(;",
    ";)",
    ";",
    "[",
    "]",
    "\\",
    "\"",
    "{",
    "}",
    "\n",
    "\r",
    " ",
    ",",
    ":",
    "/",
    "|",
    "#",
    "*",
    "-",
    "+",
    "0",
    "1.",
    "99999999999",
    "1e999",
    "f5",
    "PA",
    "B[",
    "GM[2]",
    "(;GM[2]",
    "AB[aa:hh]",
    "[Event \"",
    "\"]",
    "é",
    "高",
    "［",
    "\0",
    "\x1b[2J",
    "\u{feff}",
    "X",
];

pub(super) fn any_text() -> impl Strategy<Value = String> {
    vec(select(PIECES), 0..6).prop_map(|pieces| pieces.concat())
}

fn any_sample() -> impl Strategy<Value = Vec<u8>> {
    let written = (any_history(), select(&Format::ALL[1..4]));
    let cells = Position::start(Game::Othello).cells();
    prop_oneof![
        4 => select(SPELLINGS).prop_map(|text| text.as_bytes().to_vec()),
        3 => written.prop_map(|(history, format)| format.write(&history.into()).unwrap().into_bytes()),
        3 => select(super::cases::texts()).prop_map(String::into_bytes),
        1 => Just(wthor(&[(WITH_PASS, 32), ("f5", 64)])),
        1 => Just(format!("{cells} X; F5:+0; --:-127;\n{cells} o c5\nX---O---- x 8").into_bytes()),
    ]
}

fn any_damaged() -> impl Strategy<Value = Vec<u8>> {
    let patch = prop_oneof![4 => any_text().prop_map(String::into_bytes), 1 => vec(any::<u8>(), 0..3)];
    (vec(any_sample(), 1..3), vec((any::<Index>(), 0..8_usize, patch), 1..5)).prop_map(|(samples, edits)| {
        let mut bytes = samples.join(&b'\n');
        for (at, removed, patch) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), patch);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_game_with_any_name_survives_the_tagged_formats(history in any_history(), name in any_text()) {
        let mut record = Record::from(history);
        record.add_tag(Tag::Black, &name);
        for format in &Format::ALL[1..4] {
            let text = format.write(&record).unwrap();
            for text in [text.repeat(2), text.replace('\n', " ") + "\n" + &text] {
                let read = read(&text);
                prop_assert!(read.errors.is_empty() && read.warnings.is_empty(), "{text}{read:?}");
                let same = read.records.iter().map(|again| (again.history(), again.player(Side::X)));
                prop_assert!(same.eq([(record.history(), record.player(Side::X)); 2]), "{text}");
            }
        }
    }

    #[test]
    fn any_games_survive_a_move_list(game in select(Game::ALL), games in vec(vec(any::<Index>(), 1..70), 1..5)) {
        let write = |choices: &Vec<Index>| Format::Moves.write(&played_out(Position::start(game), choices).into());
        let text: String = games.iter().map(write).collect::<Result<_, _>>().unwrap();
        prop_assert_eq!(read_as(game, &text).moves(), text.lines().collect::<Vec<_>>());
    }

    #[test]
    fn damaged_input_gives_games_that_can_be_written_or_errors_that_can_be_shown(
        bytes in any_damaged(),
        game in select(Game::ALL),
    ) {
        let first = read_as(game, &bytes);
        prop_assert!(!first.records.is_empty() || !first.errors.is_empty());
        prop_assert!(!first.errors.iter().chain(&first.warnings).any(|text| text.contains(char::is_control)));
        for (record, format) in first.records.iter().zip(Format::ALL[1..4].iter().cycle()) {
            let again = read(format.write(record).unwrap()).records;
            prop_assert!(again.iter().map(Record::history).eq([record.history()]));
        }
        let _ = ggf::parse(&String::from_utf8_lossy(&bytes));
    }
}
