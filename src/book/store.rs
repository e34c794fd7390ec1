//! A book's positions in one sorted array, each as its least image. It takes about as much memory
//! as the smallest of the files, because users' books run to millions of positions.

use std::cmp::Reverse;

use super::error::{BookError, Flaw};
use crate::game::othello::Board;
use crate::game::{Game, Square, Symmetry};
use crate::search::score::MAX_SCORE;

/// A move by its square, with its score for the mover in hundredths of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scored {
    pub(super) square: usize,
    pub(super) score: i32,
}

/// The board after a legal move.
pub(super) fn after(board: Board, square: usize) -> Board {
    board.played(square, board.flips(square))
}

/// The squares played to reach `board` from the usual start.
pub(super) fn moves_played(board: Board) -> u32 {
    60_u32.saturating_sub(board.empty_count())
}

pub(super) fn best_score(moves: impl Iterator<Item = Scored>) -> Option<i32> {
    moves.map(|scored| scored.score).max()
}

/// One position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) board: Board,
    /// Where its moves start in [`Store::moves`].
    first_move: u32,
    move_count: u8,
    /// The depth of the search that judged it.
    pub(super) depth: u8,
    value: i16,
}

const _: () = assert!(size_of::<Entry>() == 24);

impl Entry {
    /// For the mover, in hundredths of a disc.
    pub(super) fn value(&self) -> i32 {
        self.value.into()
    }
}

/// A square, and then a little-endian score.
pub(super) type PackedMove = [u8; 3];

impl Scored {
    pub(super) fn packed(self) -> PackedMove {
        let [low, high] = (self.score as i16).to_le_bytes();
        [self.square as u8, low, high]
    }

    pub(super) fn unpacked([square, low, high]: PackedMove) -> Self {
        Self { square: square.into(), score: i16::from_le_bytes([low, high]).into() }
    }
}

/// Which of two records of one position counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duplicate {
    First,
    Deeper,
}

/// Every stored move is legal, so nothing that comes out of a book needs checking.
#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    moves: Vec<PackedMove>,
}

impl Store {
    pub(super) fn with_room_for(positions: u64) -> Result<Self, BookError> {
        let mut store = Self::default();
        let room = usize::try_from(positions).unwrap_or(usize::MAX);
        store.entries.try_reserve_exact(room).map_err(|_| BookError::TooLarge(positions))?;
        Ok(store)
    }

    /// Adds a position in any orientation. It cannot be found until [`Store::sort`].
    pub(super) fn push(&mut self, board: Board, value: i32, depth: u8, moves: &[Scored]) -> Result<(), Flaw> {
        if board.mover & board.opponent != 0 {
            return Err(Flaw::Overlap);
        } else if moves.iter().map(|scored| scored.score).chain([value]).any(|score| score.abs() > MAX_SCORE)
        {
            return Err(Flaw::Score);
        }
        let first_move = self.moves.len().try_into().map_err(|_| Flaw::TooManyMoves)?;
        let (image, symmetry) = Symmetry::least_image(Game::Othello, board);
        let mut unused = board.moves();
        for &Scored { square, score } in moves {
            if square >= 64 || unused >> square & 1 == 0 {
                return Err(Flaw::Move);
            }
            unused ^= 1 << square;
            self.moves
                .push(Scored { square: symmetry.square(Square::from_index(square)).index(), score }.packed());
        }
        self.entries.push(Entry {
            board: image,
            first_move,
            move_count: moves.len() as u8,
            depth,
            value: value as i16,
        });
        Ok(())
    }

    /// Makes the positions ready to be found, each with one record.
    pub(super) fn sort(&mut self, kept: Duplicate) {
        let merit = |entry: &Entry| if kept == Duplicate::Deeper { entry.depth } else { 0 };
        self.entries.sort_unstable_by_key(|entry| (entry.board, Reverse(merit(entry)), entry.first_move));
        self.entries.dedup_by_key(|entry| entry.board);
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The places of the entries, those with the fewest empty squares first.
    pub(super) fn places_from_the_end(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.entries.len()).collect();
        places.sort_by_cached_key(|&place| self.entries[place].board.empty_count());
        places
    }

    /// Where the entry of `board` is, and the symmetry that leads to its image.
    pub(super) fn place(&self, board: Board) -> Option<(usize, Symmetry)> {
        let (image, symmetry) = Symmetry::least_image(Game::Othello, board);
        Some((self.entries.binary_search_by_key(&image, |entry| entry.board).ok()?, symmetry))
    }

    pub(super) fn find(&self, board: Board) -> Option<(&Entry, Symmetry)> {
        self.place(board).map(|(place, symmetry)| (&self.entries[place], symmetry))
    }

    /// The moves stored with `entry`, on its image.
    pub(super) fn stored_moves(&self, entry: &Entry) -> impl ExactSizeIterator<Item = Scored> {
        self.moves[entry.first_move as usize..][..entry.move_count.into()]
            .iter()
            .copied()
            .map(Scored::unpacked)
    }

    /// Replaces the moves of the entry at `place` with legal ones.
    pub(super) fn set_moves(&mut self, place: usize, moves: &[Scored]) {
        let entry = &mut self.entries[place];
        if moves.len() > entry.move_count.into() {
            entry.first_move = self.moves.len() as u32;
            self.moves.resize(self.moves.len() + moves.len(), [0; 3]);
        }
        entry.move_count = moves.len() as u8;
        for (slot, scored) in self.moves[entry.first_move as usize..].iter_mut().zip(moves) {
            *slot = scored.packed();
        }
    }

    pub(super) fn set_value(&mut self, place: usize, value: i32) {
        self.entries[place].value = value as i16;
    }
}
