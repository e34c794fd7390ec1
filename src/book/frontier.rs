//! Where a book should grow next, by drop-out expansion (Lincke, 2000): at the ends of the lines
//! in which the players have given least away.

use std::collections::HashSet;

use super::growth::after_any_pass;
use super::lookup::Book;
use super::store::{after, moves_played};
use crate::game::othello::Board;
use crate::game::{Game, Position, Side, Symmetry};

/// What giving away `loss` on `board` counts for. It doubles by move 16 and then soars: a late
/// alternative is worth a search only if it may prove to be the main line.
fn weighted(board: Board, loss: i32) -> i32 {
    loss * (256 + moves_played(board).pow(4) as i32 / 256) / 256
}

/// How unlikely a game is to reach `board`, in hundredths of a disc, if the moves to it give away
/// a [`weighted`] `loss` in all and leave it worth `value`.
fn remoteness(board: Board, loss: i32, value: i32) -> i32 {
    // Mistakes that cancel out count half, since they leave a game that is worth playing well.
    let mistakes = loss.midpoint(value.abs());
    // The square keeps the book broad for a dozen moves, and then lets its main lines run on.
    mistakes + moves_played(board).pow(2) as i32 * 3 / 4
}

impl Book {
    /// The `count` positions most worth adding, among those that follow from `roots`.
    pub fn frontier(&self, roots: &[Position], count: usize) -> Vec<Position> {
        let place_of = |board| self.store.place(after_any_pass(board)).map(|(place, _)| place);
        // For each entry, the least that is given away on a line from a root.
        let mut losses = vec![None; self.len()];
        roots.iter().filter_map(|root| place_of(root.board())).for_each(|place| losses[place] = Some(0));

        let mut ends = Vec::new();
        for place in self.store.places_from_the_end().into_iter().rev() {
            let (entry, Some(loss)) = (&self.store.entries()[place], losses[place]) else { continue };
            if self.lacks_leaf(entry) {
                ends.push((remoteness(entry.board, loss, entry.value()), entry.board));
            }
            let loss_after = |score: i32| loss + weighted(entry.board, (entry.value() - score).max(0));
            for link in self.links(entry.board) {
                if let Some(child) = place_of(after(entry.board, link.square)) {
                    losses[child] = Some(loss_after(link.score).min(losses[child].unwrap_or(i32::MAX)));
                }
            }
            for leaf in self.leaves(entry) {
                let child = after(entry.board, leaf.square);
                ends.push((remoteness(child, loss_after(leaf.score), leaf.score), child));
            }
        }
        ends.sort_unstable();
        let mut seen = HashSet::new();
        let boards = ends.into_iter().map(|(_, board)| Symmetry::least_image(Game::Othello, board).0);
        let distinct = boards.filter(|&board| seen.insert(board));
        distinct.take(count).map(|board| Position::new(Game::Othello, board, Side::X)).collect()
    }
}
