//! Books against a plain minimax of their own leaves, and files against their layouts.

use super::bytes::put_board;
use super::*;
use crate::game::othello::Board;
use crate::game::{Game, History, Move, Position, Side, Symmetry};
use crate::player::Player;
use crate::search::Limits;
use crate::search::score::DISC;
use crate::support::{Cancel, Rng};

/// Black must pass at the end of it.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";
/// It leaves White with no disc.
const TO_THE_END: &str = "d3c3b3d2e1d6d7e3f4";

fn game(moves: &str) -> History {
    let mut history = History::new(Game::Othello);
    history.play_all(&Move::parse_list(Game::Othello, moves).unwrap()).unwrap();
    history
}

fn add(book: &mut Book, positions: &[Position]) {
    let mut player = Player::new(0);
    let mut search = |position: &Position, request| {
        player.forget();
        player.search(position, request, &Limits::default(), &Cancel::new(), &mut |_| {}).unwrap()
    };
    book.add(positions, 2, |questions| questions.into_iter().map(|one| one.answer(&mut search)).collect());
}

/// A book with a pass, a finished game, and some growth from the start.
fn grown() -> Book {
    let (mut book, start) = (Book::default(), [Position::start(Game::Othello)]);
    let games = [game(&format!("{TO_A_PASS}e3")), game(TO_THE_END)];
    let given = book.missing(games.iter().flat_map(History::positions));
    add(&mut book, &given);
    for _ in 0..12 {
        let next = book.frontier(&start, 8);
        add(&mut book, &next);
    }
    book
}

fn read(bytes: &[u8]) -> Result<Book, BookError> {
    Book::read(bytes, bytes.len() as u64)
}

fn positions(book: &Book) -> impl Iterator<Item = Position> {
    book.store.entries().iter().map(|entry| Position::new(Game::Othello, entry.board, Side::X))
}

fn egaroucid_file(records: &[(Board, i8)]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(records.len() as u32).to_le_bytes()].concat();
    for &(board, value) in records {
        put_board(&mut bytes, board);
        bytes.extend([value, 9, 0, 0, 0, 0, -126, 125, -1].map(i8::cast_unsigned));
    }
    bytes
}

#[test]
fn every_value_is_that_of_the_best_move_and_no_move_can_hide() {
    for book in [&grown(), &*Book::built_in()] {
        assert!(book.len() > 100);
        for (entry, position) in
            book.store.entries().iter().zip(positions(book)).step_by(1 + book.len() / 3000)
        {
            let final_score = position.final_score(Side::X).map(|discs| discs * DISC);
            let best = book.moves(&position).first().map(|&(_, score)| score);
            assert_eq!(best.or(final_score), Some(entry.value()), "{position}");
            assert!(!book.lacks_leaf(entry), "{position}");
        }
    }
}

#[test]
fn the_eight_images_of_a_position_have_the_same_moves() {
    let book = grown();
    for position in positions(&book) {
        for symmetry in Symmetry::all(Game::Othello) {
            let image = Position::new(Game::Othello, symmetry.board(position.board()), Side::O);
            let held = book.moves(&image);
            assert_eq!(held.len(), book.moves(&position).len());
            assert!(
                book.moves(&position)
                    .iter()
                    .all(|&(next, score)| held.contains(&(symmetry.apply(next), score)))
            );
        }
    }
}

#[test]
fn a_value_is_backed_up_through_a_pass_and_from_a_finished_game() {
    let book = grown();
    let stuck = *game(TO_A_PASS).position();
    let after_pass = book.moves(&stuck.after(Move::Pass))[0].1;
    assert_eq!(book.moves(&stuck), [(Move::Pass, -after_pass)]);
    let report = book.consult(game(&TO_THE_END[..16]).position()).unwrap();
    assert_eq!((report.best().moves.len(), report.best().score.hundredths()), (1, 64 * DISC));
}

#[test]
fn a_transposition_is_not_added_again() {
    let mut book = Book::default();
    add(&mut book, &[*game("f5d6c3d3c4").position()]);
    assert_eq!(book.missing([game("f5d6c4d3c3").position(), game("c4e3f6e6f5").position()].into_iter()), []);
}

#[test]
fn a_book_reads_back_from_its_own_format_and_to_the_disc_from_edaxs() {
    let book = grown();
    let (own, edax) = (read(&book.to_bytes()).unwrap(), read(&book.to_edax(9).0).unwrap());
    assert_eq!((edax.format, edax.usual_depth()), (BookFormat::Edax, Some(9)));
    assert_eq!(edax.to_edax(9).0, read(&edax.to_edax(9).0).unwrap().to_edax(9).0);
    for position in positions(&book) {
        assert_eq!(own.moves(&position), book.moves(&position));
        let (exact, rounded) = (book.value(position.board()).unwrap(), edax.value(position.board()).unwrap());
        assert!(rounded % DISC == 0 && (exact - rounded).abs() <= DISC / 2, "{position}");
    }
}

#[test]
fn egaroucids_moves_are_those_that_lead_to_a_record() {
    let board = |moves| game(moves).position().board();
    let records = [(board("f5d6"), 1), (board("c4c3"), 3), (board(TO_A_PASS).passed(), 20)];
    let book = read(&egaroucid_file(&records)).unwrap();
    let held = |moves| {
        book.moves(game(moves).position())
            .iter()
            .map(|(next, score)| format!("{next} {score}"))
            .collect::<Vec<_>>()
    };
    assert_eq!(held("f5"), ["d6 -100", "f6 -300"]);
    assert_eq!(held(&TO_A_PASS[..14]), ["c1 2000"]);
    assert_eq!(held("f5d6"), [""; 0]);
}

#[test]
fn a_damaged_file_is_refused_or_holds_only_legal_moves() {
    let book = grown();
    let records: Vec<_> = positions(&book).map(|position| (position.board(), 2)).collect();
    let mut rng = Rng::new(1);
    for (file, has_checksum) in
        [(book.to_bytes(), true), (book.to_edax(9).0, false), (egaroucid_file(&records), false)]
    {
        for _ in 0..150 {
            assert!(read(&file[..rng.below(file.len())]).is_err());
            let mut damaged = file.clone();
            damaged[rng.below(file.len())] ^= 1 << rng.below(8);
            let Ok(book) = read(&damaged) else { continue };
            assert!(!has_checksum);
            for position in positions(&book) {
                let lines = book.consult(&position).map(|report| report.lines).unwrap_or_default();
                assert!(
                    lines.iter().all(|line| History::from_position(position).play_all(&line.moves).is_ok())
                );
            }
            read(&book.to_edax(9).0).and(read(&book.to_bytes())).unwrap();
        }
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let own = grown().to_bytes();
    let overlapping = egaroucid_file(&[(Board { mover: 3, opponent: 1 }, 0)]);
    for (file, cause) in [
        (&b"f5d6"[..], "not a book"),
        (&[&own[..12], &[2], &own[13..]].concat(), "version 2"),
        (&[&own[..], &[0]].concat(), "goes on after"),
        (b"DICUORAGE\x03\xff\xff\xff\x7f", "cut off"),
        (&overlapping, "position 1 has two discs on one square"),
    ] {
        let error = read(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_converted_book_plays_no_leaf_that_is_unsearched_or_that_its_own_value_denies() {
    let position = *game("f5d6").position();
    let moves_with_c7_at = |score: u8, level: i8| {
        let mut file = egaroucid_file(&[(position.board(), 0), (game("f5d6c3").position().board(), 0)]);
        file[14 + 22..14 + 25].copy_from_slice(&[score, 50, level.cast_unsigned()]);
        let book = read(&file).unwrap().adopted();
        let held = read(&book.to_bytes()).unwrap().moves(&position);
        held.iter().map(|(next, _)| next.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(moves_with_c7_at(0, 9), ["c3", "c7"]);
    assert_eq!(moves_with_c7_at(6, 9), ["c3"]);
    assert_eq!(moves_with_c7_at(0, -1), ["c3"]);
}

#[test]
fn a_move_that_only_transposes_into_the_book_is_not_played_from_it_or_from_a_copy() {
    let board = |moves| game(moves).position().board();
    for (own_value, is_played) in [(None, false), (Some(-4), false), (Some(-5), true)] {
        let own_record = own_value.map(|value| (board("f5d6"), value));
        let records: Vec<_> = own_record.into_iter().chain([(board("f5d6c7"), 5)]).collect();
        let book = read(&egaroucid_file(&records)).unwrap();
        let copy = book.clone().adopted();
        for book in [read(&book.to_edax(9).0).unwrap(), copy, book] {
            assert_eq!(book.knows_best_move(board("f5d6")), is_played, "{:?}, {own_value:?}", book.format);
        }
    }
}

#[test]
fn unknown_values_and_positions_with_no_move_are_left_out() {
    let board = |moves| game(moves).position().board();
    let book = read(&egaroucid_file(&[(board("f5"), 0), (board("f5d6"), 0), (board("f5f6"), -127)])).unwrap();
    assert_eq!((book.len(), book.to_edax(9).1), (2, 1));
}

#[test]
fn of_two_records_edaxs_first_counts() {
    let mut book = Book::default();
    add(&mut book, &[*game("f5").position()]);
    let file = [&book.to_edax(4).0[..], &book.to_edax(9).0[42..]].concat();
    assert_eq!(read(&file).unwrap().usual_depth(), Some(4));
}

#[test]
fn a_stored_book_of_version_1_opens_whole() {
    // Users keep such files, so this one is never made again.
    let book = read(include_bytes!("../../tests/data/version-1.book")).unwrap();
    let held = book.moves(game("f5d6").position());
    let held: Vec<_> = held.iter().map(|(next, score)| format!("{next} {score}")).collect();
    assert_eq!((book.len(), book.usual_depth(), held), (4, Some(4), vec!["c3 -21".into(), "c4 -64".into()]));
}
