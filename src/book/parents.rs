//! Finds the positions that a change can affect. A book stores no links, and trying every move of
//! millions of positions would take minutes.

use std::collections::HashSet;

use crate::game::othello::{Board, squares};
use crate::game::{Game, Symmetry};

/// The positions one move before some others, known by their empty squares alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Parents(HashSet<u64>);

impl Parents {
    pub(super) fn add_those_of(&mut self, child: Board) {
        for symmetry in Symmetry::all(Game::Othello) {
            let empties = symmetry.board(child).empties();
            self.0.extend(squares(!empties).map(|square| empties | 1 << square));
        }
    }

    /// It is true of every parent, and of a few boards that only share a parent's outline.
    pub(super) fn may_include(&self, board: Board) -> bool {
        self.0.contains(&board.empties())
    }
}
