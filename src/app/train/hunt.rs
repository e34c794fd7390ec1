//! Openings in which a hunter grabs discs, and its prey, as the network likes to, keeps few.
//!
//! That is usually bad for the hunter. But the prey can end with no disc, or with a corner and no
//! move, and the network learns when only from games that come close to it.

use crate::game::{Game, Move, Position, Side, Square};
use crate::search::{Budget, Goal, Request, Searcher};
use crate::support::Rng;

/// How many times the end of an opening is played again, in search of fewer discs for the prey.
const RETRIES: usize = 12;
/// The hundredths of a disc by which chance may favour one of the prey's moves over another.
const PREY_BLUR: usize = 600;
/// The discs by which chance may favour one of the hunter's.
const HUNTER_BLUR: usize = 4;
/// With more discs than this, the prey has got away.
const ESCAPED_DISCS: usize = 10;

/// An opening.
#[derive(Clone)]
pub(super) struct Hunt {
    hunter: Side,
    pub(super) squares: Vec<Square>,
    /// The position before each square, and the one after the last.
    positions: Vec<Position>,
}

impl Hunt {
    /// An opening of random length that leaves the prey very few discs, found by hill climbing.
    pub(super) fn closest(searcher: &mut Searcher, rng: &mut Rng) -> Self {
        let (hunter, length) = ([Side::X, Side::O][rng.below(2)], 10 + rng.below(28));
        let mut best = Self { hunter, squares: Vec::new(), positions: vec![Position::start(Game::Othello)] };
        best.play_on(length, searcher, rng);
        for _ in 0..RETRIES {
            let mut other = best.clone();
            other.take_back(2 + rng.below(12));
            other.play_on(length, searcher, rng);
            if other.squares.len() >= best.squares.len() && other.preys_discs() <= best.preys_discs() {
                best = other;
            }
        }
        // The last moves are left to the search, which has to see the danger coming.
        best.take_back(rng.below(5));
        best
    }

    /// Whether the hunter is to move in `position`, and still has a hope.
    pub(super) fn is_on(&self, position: &Position) -> bool {
        position.turn() == self.hunter && position.count(!self.hunter) <= ESCAPED_DISCS
    }

    fn take_back(&mut self, squares: usize) {
        self.squares.truncate(self.squares.len().saturating_sub(squares));
        self.positions.truncate(self.squares.len() + 1);
    }

    fn end(&self) -> Position {
        self.positions[self.squares.len()]
    }

    fn preys_discs(&self) -> usize {
        self.end().count(!self.hunter)
    }

    fn play_on(&mut self, length: usize, searcher: &mut Searcher, rng: &mut Rng) {
        while self.squares.len() < length && !self.end().is_over() {
            let position = if self.end().must_pass() { self.end().after(Move::Pass) } else { self.end() };
            let square = if position.turn() == self.hunter {
                grabbing_square(&position, rng)
            } else {
                appealing_square(searcher, &position, 3, |score| score + rng.below(PREY_BLUR) as i32)
            };
            self.squares.push(square);
            self.positions.push(position.after(Move::Place(square)));
        }
    }
}

/// A random square among those that flip most.
pub(super) fn grabbing_square(position: &Position, rng: &mut Rng) -> Square {
    let haul = |square: &Square| {
        10 * position.board().flips(square.index()).count_ones() as usize + rng.below(10 * HUNTER_BLUR)
    };
    position.legal_squares().max_by_key(haul).expect("the mover has a square")
}

/// Of the `count` squares that the network rates best, the one whose score has the most `appeal`.
pub(super) fn appealing_square(
    searcher: &mut Searcher,
    position: &Position,
    count: usize,
    mut appeal: impl FnMut(i32) -> i32,
) -> Square {
    let request = Request { lines: count, ..Request::best(Goal::Depth(1)) };
    let lines = searcher.search(position, &request, &Budget::unlimited(), &mut |_| {}).lines;
    let chosen = lines.iter().max_by_key(|line| appeal(line.score.hundredths()));
    chosen.and_then(|line| line.first_move().square()).expect("the mover has a square")
}
