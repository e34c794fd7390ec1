//! Adds positions to a book. Each position gets a leaf: the best of its moves that are no links.
//!
//! The caller does the searching, so that it can use any number of cores and get the same book.

use super::lookup::{Book, BookFormat};
use super::parents::Parents;
use super::store::{Duplicate, Entry, Scored};
use crate::game::othello::Board;
use crate::game::{Game, Position, Side, Symmetry, equivalent_moves};
use crate::search::score::DISC;
use crate::search::{Goal, Line, Report, Request};

/// A leaf is first searched this many plies less deeply.
const TRIAL_PLIES: u32 = 6;
/// If it then lies this far below a link, nobody will play it, and its exact score does not matter.
const HOPELESS: i32 = 4 * DISC;

/// Which of a position's unlinked moves is best?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    position: Position,
    unlinked: u64,
    depth: u32,
    /// What the position was worth before its leaf became a link.
    old_value: Option<i32>,
}

/// A position's leaf.
#[derive(Clone, Debug)]
pub(crate) struct Answer(Position, Line);

impl Question {
    /// Finds the answer with one or two calls of `search`.
    pub(crate) fn answer(self, mut search: impl FnMut(&Position, Request) -> Report) -> Answer {
        let mut best_at = |depth| {
            let request = Request { among: self.unlinked, ..Request::best(Goal::Depth(depth)) };
            search(&self.position, request).lines.swap_remove(0)
        };
        let hopeless = self.old_value.filter(|_| self.depth > 2 * TRIAL_PLIES).and_then(|value| {
            Some(best_at(self.depth - TRIAL_PLIES)).filter(|line| line.score.hundredths() < value - HOPELESS)
        });
        Answer(self.position, hopeless.unwrap_or_else(|| best_at(self.depth)))
    }
}

/// The board that stands for this one in a book of ours, which has no records for forced passes.
pub(super) fn after_any_pass(board: Board) -> Board {
    if board.moves() == 0 { board.passed() } else { board }
}

impl Book {
    /// The depth of most of its searches, unless it has none.
    pub(crate) fn usual_depth(&self) -> Option<u8> {
        let mut counts = [0_usize; 256];
        self.store.entries().iter().for_each(|entry| counts[usize::from(entry.depth)] += 1);
        (1..=60)
            .filter(|&depth| counts[usize::from(depth)] > 0)
            .max_by_key(|&depth| counts[usize::from(depth)])
    }

    /// Those of the Othello `positions` that it lacks, each once. The latest come first, so that a
    /// move that is about to be a link is never searched as a leaf.
    pub fn missing<'a>(&self, positions: impl Iterator<Item = &'a Position>) -> Vec<Position> {
        let image =
            |position: &Position| Symmetry::least_image(Game::Othello, after_any_pass(position.board())).0;
        let mut boards: Vec<Board> =
            positions.map(image).filter(|&board| self.value(board).is_none()).collect();
        boards.sort_unstable_by_key(|&board| (board.empty_count(), board));
        boards.dedup();
        boards.into_iter().map(|board| Position::new(Game::Othello, board, Side::X)).collect()
    }

    /// Whether it has every position of `other`, as it does if it grew from that.
    pub fn includes(&self, other: &Self) -> bool {
        other.store.entries().iter().all(|entry| self.store.place(entry.board).is_some())
    }

    /// Makes another program's book one of ours, which stores no links.
    pub fn adopted(mut self) -> Self {
        if self.format != BookFormat::Banmen {
            for place in 0..self.len() {
                let entry = self.store.entries()[place];
                let leaves: Vec<Scored> = self.leaves(&entry).collect();
                self.store.set_value(place, self.least_worth(&entry));
                self.store.set_moves(place, &leaves);
            }
        }
        Self { format: BookFormat::Banmen, ..self }
    }

    /// Adds Othello `positions` to a book of ours, with searches of `depth`, and backs the new values up.
    /// `ask` must answer every question that it gets.
    pub(crate) fn add(
        &mut self,
        positions: &[Position],
        depth: u8,
        ask: impl FnOnce(Vec<Question>) -> Vec<Answer>,
    ) {
        let boards = || positions.iter().map(|position| after_any_pass(position.board()));
        let new: Vec<Board> = boards().filter(|&board| self.value(board).is_none()).collect();
        let mut parents = Parents::default();
        for board in new {
            parents.add_those_of(board);
            // Only a finished game keeps this value.
            self.store.push(board, board.final_score() * DISC, depth, &[]).expect("a position is sound");
        }
        self.store.sort(Duplicate::Deeper);

        let given = boards().filter_map(|board| self.store.place(board)).map(|(place, _)| (place, None));
        let mut open: Vec<(usize, Option<i32>)> = given.collect();
        open.extend(self.drop_linked_leaves(|board| parents.may_include(board)));
        open.sort_unstable_by_key(|&(place, old_value)| (place, old_value.is_none()));
        open.dedup_by_key(|&mut (place, _)| place);
        let question = |&(place, old_value): &(usize, _)| {
            let entry = &self.store.entries()[place];
            let (position, unlinked) =
                (Position::new(Game::Othello, entry.board, Side::X), self.unlinked(entry.board));
            self.lacks_leaf(entry).then_some(Question { position, unlinked, depth: depth.into(), old_value })
        };
        for Answer(position, line) in ask(open.iter().filter_map(question).collect()) {
            let squares =
                equivalent_moves(&position, line.first_move()).into_iter().filter_map(|twin| twin.square());
            let leaves: Vec<_> = squares
                .map(|square| Scored { square: square.index(), score: line.score.hundredths() })
                .collect();
            let (place, _) = self.store.place(position.board()).expect("the question came from the book");
            self.store.set_moves(place, &leaves);
        }
        self.back_up(open.iter().map(|&(place, _)| place), parents);
    }

    /// Whether a better move than any that is known could be hiding in `entry`.
    pub(super) fn lacks_leaf(&self, entry: &Entry) -> bool {
        self.store.stored_moves(entry).len() == 0 && self.unlinked(entry.board) != 0
    }

    /// Forgets the stored moves that have become links, on the boards for which that `is_possible`.
    /// Gives the places and values of their entries.
    fn drop_linked_leaves(&mut self, is_possible: impl Fn(Board) -> bool) -> Vec<(usize, Option<i32>)> {
        let mut changed = Vec::new();
        for place in 0..self.len() {
            let entry = self.store.entries()[place];
            if !is_possible(entry.board) {
                continue;
            }
            let leaves: Vec<Scored> = self.leaves(&entry).collect();
            if leaves.len() < self.store.stored_moves(&entry).len() {
                self.store.set_moves(place, &leaves);
                changed.push((place, Some(entry.value())));
            }
        }
        changed
    }

    /// Settles the entries at the `changed` places, the `unsettled` ones, and all that depend on them.
    fn back_up(&mut self, changed: impl Iterator<Item = usize>, mut unsettled: Parents) {
        changed.for_each(|place| self.settle(place, &mut unsettled));
        for place in self.store.places_from_the_end() {
            if unsettled.may_include(self.store.entries()[place].board) {
                self.settle(place, &mut unsettled);
            }
        }
    }

    /// Gives a position the score of its best move. If that is news, its own parents join `unsettled`.
    fn settle(&mut self, place: usize, unsettled: &mut Parents) {
        let entry = self.store.entries()[place];
        let scores = self.known_moves(&entry).map(|scored| scored.score);
        // In another program's book, the value may be that of a move which was not kept.
        let best = scores.chain(self.lacks_leaf(&entry).then(|| entry.value())).max();
        if let Some(best) = best.filter(|&best| best != entry.value()) {
            self.store.set_value(place, best);
            unsettled.add_those_of(entry.board);
        }
    }
}
