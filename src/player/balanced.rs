//! The built-in balanced openings: random moves that leave the game level.

use crate::game::{Game, GameTree, History, Move};
use crate::support::Rng;

/// One opening a line. Match logs know it by its checksum, so it never changes.
pub(crate) const BUILT_IN: &str = include_str!("../../assets/openings.txt");

/// One of the openings.
pub(crate) fn pick(rng: &mut Rng) -> History {
    let line = BUILT_IN.lines().nth(rng.below(BUILT_IN.lines().count())).expect("it was counted");
    let mut history = History::new(Game::Othello);
    history.play_all(&Move::parse_list(Game::Othello, line).expect("it is a list")).expect("it is legal");
    history
}

/// A game that has been given one of the openings.
pub(crate) fn game(rng: &mut Rng) -> GameTree {
    let mut tree = GameTree::from(pick(rng));
    tree.header.given_plies = tree.main_line().plies().len();
    tree
}
