//! Edax's `book.dat`, version 4. Its scores are whole discs, and a side that must pass has a record.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::BufRead;

use super::bytes::{check_version, put_board, store_for, take, take_board};
use super::error::{BookError, Flaw};
use super::lookup::{Book, BookFormat};
use super::store::{Scored, Store, after, best_score};
use crate::game::othello::Board;
use crate::game::{Game, Symmetry};
use crate::search::score::DISC;

pub(super) const MAGIC: &[u8; 8] = b"XADEKOOB";
const VERSION: u8 = 4;
const RELEASE: u8 = 6;
const LEAST_RECORD_BYTES: u64 = 42;

const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const UNKNOWN: i8 = -127;

/// A score in discs, and a square, [`PASS`] or [`NO_MOVE`].
type Link = (i8, u8);

const NO_LEAF: Link = (UNKNOWN, NO_MOVE);

pub(super) fn read(mut source: impl BufRead, length: u64) -> Result<Store, BookError> {
    let source = &mut source;
    let [.., version] = take::<{ MAGIC.len() + 1 }>(source)?;
    check_version(version.into(), VERSION.into())?;
    let _release_date_and_settings = take::<29>(source)?;
    let count = u32::from_le_bytes(take(source)?).into();
    let (mut store, mut moves) = (store_for(count, LEAST_RECORD_BYTES, length)?, Vec::new());
    let mut index = 0;
    // Edax reads to the end of the file, whatever the count.
    while index < count || !source.fill_buf()?.is_empty() {
        let board = take_board(source)?;
        let _line_counts = take::<16>(source)?;
        let value = i16::from_le_bytes(take(source)?);
        let [_, _, _, _, link_count, level] = take(source)?;
        moves.clear();
        for _link_or_leaf in 0..=link_count {
            match take(source)? {
                [_, PASS] if board.moves() != 0 => return Err(Flaw::Move.at(index)),
                [score, square]
                    if score.cast_signed() <= UNKNOWN + 1 || [PASS, NO_MOVE].contains(&square) => {}
                [score, square] => {
                    moves.push(Scored { square: square.into(), score: i32::from(score.cast_signed()) * DISC })
                }
            }
        }
        let best = moves.iter().map(|scored| scored.score).max();
        if let Some(value) = best.or((value != i16::from(UNKNOWN)).then_some(i32::from(value) * DISC)) {
            store.push(board, value, level.min(60), &moves).map_err(|flaw| flaw.at(index))?;
        }
        index += 1;
    }
    Ok(store)
}

/// Hundredths as the nearest number of discs, the same for either side.
fn discs(hundredths: i32) -> i8 {
    ((hundredths + hundredths.signum() * DISC / 2) / DISC) as i8
}

impl Book {
    /// The book as a file for Edax, in which every position has this `level`, and how many positions
    /// it leaves out because their best move is not known.
    pub fn to_edax(&self, level: u8) -> (Vec<u8>, usize) {
        let mut writer = Writer { book: self, level, values: HashMap::new(), records: Vec::new() };
        let entries = self.store.entries().iter();
        let left_out = entries.filter(|entry| writer.value_once_written(entry.board).is_none()).count();
        let written = || writer.values.iter().filter(|(_, value)| value.is_some());
        let fewest_empties = written().map(|(board, _)| board.empty_count()).min().unwrap_or(60);
        let (no_date, midgame_error, endgame_error, verbosity) = ([0; 8], 2, 1, 0);
        let numbers =
            [level.into(), fewest_empties, midgame_error, endgame_error, verbosity, written().count() as u32];
        let header =
            [MAGIC, &[VERSION, RELEASE][..], &no_date, numbers.map(u32::to_le_bytes).as_flattened()].concat();
        ([header, writer.records].concat(), left_out)
    }
}

/// Writes each record after those that it links to, since Edax needs their values to agree.
struct Writer<'a> {
    book: &'a Book,
    level: u8,
    /// `None` for a position whose best move is not known. Edax would play a worse one, or hang.
    values: HashMap<Board, Option<i8>>,
    records: Vec<u8>,
}

impl Writer<'_> {
    fn value_once_written(&mut self, board: Board) -> Option<i8> {
        let (image, _) = Symmetry::least_image(Game::Othello, board);
        if let Some(&value) = self.values.get(&image) {
            return value;
        }
        let value = self.links_and_leaf(image).map(|(links, leaf)| self.write(image, &links, leaf));
        self.values.insert(image, value);
        value
    }

    fn links_and_leaf(&mut self, board: Board) -> Option<(Vec<Link>, Link)> {
        let book = self.book;
        if board.moves() | board.passed().moves() == 0 {
            return Some((Vec::new(), (board.final_score() as i8, NO_MOVE)));
        } else if board.moves() == 0 {
            return Some(match self.value_once_written(board.passed()) {
                Some(value) => (vec![(-value, PASS)], NO_LEAF),
                None => (Vec::new(), (discs(book.value(board)?), PASS)),
            });
        }
        let (entry, _) = book.store.find(board)?;
        if book.format != BookFormat::Edax
            && book.unlinked(board) != 0
            && best_score(book.known_moves(entry)) < Some(book.least_worth(entry))
        {
            return None;
        }
        let (mut links, mut leaves) = (Vec::new(), Vec::new());
        for Scored { square, score } in book.known_moves(entry) {
            let child = after(board, square);
            match book.value(child).and_then(|_| self.value_once_written(child)) {
                Some(value) => links.push((-value, square as u8)),
                None => leaves.push((discs(score), square as u8)),
            }
        }
        links.sort_by_key(|&link| Reverse(link));
        let leaf = match leaves.into_iter().max() {
            Some(leaf) => leaf,
            None if links.len() == board.moves().count_ones() as usize => NO_LEAF,
            // Edax wants a leaf while any move is no link, and an invented one would mislead.
            None => links.pop()?,
        };
        Some((links, leaf))
    }

    /// Gives the record's value.
    fn write(&mut self, board: Board, links: &[Link], leaf: Link) -> i8 {
        let value = links.iter().fold(leaf.0, |best, link| best.max(link.0));
        let (line_counts, value_and_bounds) = ([0; 16], [i16::from(value); 3]);
        put_board(&mut self.records, board);
        self.records.extend(line_counts);
        self.records.extend(value_and_bounds.map(i16::to_le_bytes).as_flattened());
        self.records.extend([links.len() as u8, self.level]);
        self.records
            .extend(links.iter().chain([&leaf]).flat_map(|&(score, square)| [score.cast_unsigned(), square]));
        value
    }
}
