//! What a book holds for a position.

use std::cmp::Reverse;
use std::iter::successors;
use std::time::Duration;

use super::store::{Entry, Scored, Store, after, best_score, moves_played};
use crate::game::othello::{Board, squares};
use crate::game::{Game, Move, Position, Square};
use crate::search::{Line, Report, Score};

/// The program whose layout a book's file has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BookFormat {
    #[default]
    Banmen,
    Edax,
    Egaroucid,
}

impl BookFormat {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Banmen => "banmen",
            Self::Edax => "Edax",
            Self::Egaroucid => "Egaroucid",
        }
    }
}

/// Othello positions with their values. The eight images of a board are one position.
///
/// [`BookSource::open`](crate::BookSource::open) gives one to inspect or to convert.
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub(super) store: Store,
    /// Where it came from, since each program reads its own books in its own way.
    pub(crate) format: BookFormat,
}

impl Book {
    /// The number of positions.
    pub fn len(&self) -> usize {
        self.store.entries().len()
    }

    /// Whether it has no position.
    pub fn is_empty(&self) -> bool {
        self.store.entries().is_empty()
    }

    /// For each position, the squares played to reach it.
    pub fn plies(&self) -> impl Iterator<Item = u32> {
        self.store.entries().iter().map(|entry| moves_played(entry.board))
    }

    /// The moves held for `position`, best first, each with the book's line after it.
    pub fn consult(&self, position: &Position) -> Option<Report> {
        let line = |(first, score)| {
            let next = |&(position, played): &(Position, Move)| {
                let position = position.after(played);
                self.moves(&position).first().map(|&(best, _)| (position, best))
            };
            let moves = successors(Some((*position, first)), next).map(|(_, played)| played).collect();
            Line { score: Score::estimate(score), moves }
        };
        let lines: Vec<Line> = self.moves(position).into_iter().map(line).collect();
        let depth = self.store.find(position.board()).map_or(0, |(entry, _)| entry.depth);
        let report =
            Report { lines, depth: depth.max(1), nodes: 0, elapsed: Duration::ZERO, is_from_book: true };
        (!report.lines.is_empty()).then_some(report)
    }

    /// Whether no move outside the book can be better than those that it holds. Egaroucid's books
    /// may have a move only because it transposes, and then the board's own record is missing or says more.
    pub(crate) fn knows_best_move(&self, board: Board) -> bool {
        let Some((entry, _)) = self.store.find(board).filter(|_| self.unlinked(board) != 0) else {
            return self.unlinked(board) == 0;
        };
        let best_held = match self.format {
            BookFormat::Banmen => best_score(self.known_moves(entry)),
            BookFormat::Edax => best_score(self.store.stored_moves(entry)),
            BookFormat::Egaroucid => best_score(self.links(board)),
        };
        best_held >= Some(self.least_worth(entry))
    }

    /// The score that some move of `entry` is known to reach. Egaroucid's values may leave out their leaves.
    pub(super) fn least_worth(&self, entry: &Entry) -> i32 {
        self.stored_leaves(entry).map(|leaf| leaf.score).fold(entry.value(), i32::max)
    }

    /// The moves held for `position` with their scores, best first.
    pub(super) fn moves(&self, position: &Position) -> Vec<(Move, i32)> {
        let board = position.board();
        if position.game() != Game::Othello || position.is_over() {
            return Vec::new();
        } else if position.must_pass() {
            return self.value(board).map(|value| (Move::Pass, value)).into_iter().collect();
        }
        let mut moves: Vec<Scored> = match (self.format, self.store.find(board)) {
            // Egaroucid plays no leaves, and needs no record of the position itself.
            (BookFormat::Egaroucid, _) => self.links(board).collect(),
            (_, None) => Vec::new(),
            (format, Some((entry, symmetry))) => {
                let on_this_board = |Scored { square, score }| Scored {
                    square: symmetry.inverse().square(Square::from_index(square)).index(),
                    score,
                };
                match format {
                    // Edax stores its links too.
                    BookFormat::Edax => self.store.stored_moves(entry).map(on_this_board).collect(),
                    _ => self.known_moves(entry).map(on_this_board).collect(),
                }
            }
        };
        moves.sort_by_key(|scored| (Reverse(scored.score), scored.square));
        moves.iter().map(|scored| (Move::Place(Square::from_index(scored.square)), scored.score)).collect()
    }

    /// The value for the mover. A side that must pass needs no record of its own.
    pub(super) fn value(&self, board: Board) -> Option<i32> {
        let stored = |board| self.store.find(board).map(|(entry, _)| entry.value());
        let after_pass = if board.moves() == 0 { stored(board.passed()) } else { None };
        after_pass.map(|value| -value).or_else(|| stored(board))
    }

    pub(super) fn links(&self, board: Board) -> impl Iterator<Item = Scored> {
        squares(board.moves())
            .filter_map(move |square| Some(Scored { square, score: -self.value(after(board, square))? }))
    }

    pub(super) fn leaves(&self, entry: &Entry) -> impl Iterator<Item = Scored> {
        // Egaroucid turns a board without its leaf, so one that its own value denies may be any move.
        let is_credible =
            |scored: &Scored| self.format != BookFormat::Egaroucid || scored.score <= entry.value();
        self.stored_leaves(entry).filter(is_credible)
    }

    fn stored_leaves(&self, entry: &Entry) -> impl Iterator<Item = Scored> {
        self.store
            .stored_moves(entry)
            .filter(|scored| self.value(after(entry.board, scored.square)).is_none())
    }

    pub(super) fn known_moves(&self, entry: &Entry) -> impl Iterator<Item = Scored> {
        self.links(entry.board).chain(self.leaves(entry))
    }

    /// The legal squares that are no links.
    pub(super) fn unlinked(&self, board: Board) -> u64 {
        self.links(board).fold(board.moves(), |squares, link| squares ^ 1 << link.square)
    }
}
