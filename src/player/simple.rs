//! The strategies that people write first. Each is called only when the mover has a square.
//!
//! Users' transcripts hold these choices, so the draws that each one takes must never change.

use std::hint::select_unpredictable;

use crate::game::othello::QUADRANTS;
use crate::game::{Move, Position, Square, SquareSet};
use crate::support::Rng;

/// One of `squares`, all equally likely. It always takes exactly one draw.
#[inline]
pub(super) fn pick(squares: SquareSet, rng: &mut Rng) -> Square {
    squares.select(|count| rng.below(count))
}

/// One of the legal squares of the highest `value`, all equally likely.
pub(super) fn pick_best(position: &Position, rng: &mut Rng, value: impl Fn(Square) -> i32) -> Square {
    let (mut best, mut ties) = (i32::MIN, 0);
    for square in position.legal_squares() {
        let value = value(square);
        if value > best {
            (best, ties) = (value, 0);
        }
        if value == best {
            ties |= square.bit();
        }
    }
    pick(SquareSet(ties), rng)
}

pub(super) fn random(position: &Position, rng: &mut Rng) -> Square {
    pick(position.legal_squares(), rng)
}

pub(super) fn rules(position: &Position, rng: &mut Rng) -> Square {
    let win = position.completing_squares(position.turn()).next();
    let block = || position.completing_squares(!position.turn()).next();
    win.or_else(block).unwrap_or_else(|| random(position, rng))
}

pub(super) fn greedy(position: &Position, rng: &mut Rng) -> Square {
    pick_best(position, rng, |square| position.after(Move::Place(square)).count(position.turn()) as i32)
}

pub(super) fn quadrant(position: &Position, rng: &mut Rng) -> Square {
    let by_quadrant = QUADRANTS.map(|quadrant| position.legal_squares() & SquareSet(quadrant));
    let first =
        by_quadrant.into_iter().reduce(|found, next| select_unpredictable(found.is_empty(), next, found));
    pick(first.unwrap_or_default(), rng)
}
