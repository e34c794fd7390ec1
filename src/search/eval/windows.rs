//! Windows: patterns that see who may play on each empty square, as well as the discs.
//!
//! A square then has six states, and most of their combinations never occur. So a window's row is
//! chosen by a hash: the sum of a random key for each disc and each legal move in it.

use super::shape::{length, square};
use crate::search::layers::WINDOWS;

/// The windows of the a1 corner. The other corners have the same ones, turned clockwise.
const SQUARES: [&str; WINDOWS] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",
];

/// The states that each window chooses among, by the high bits of its hash. More would be more
/// accurate, but would crowd the CPU's caches and cost more time than that is worth.
pub(super) const WINDOW_STATES: usize = 1 << 13;

/// A number for each window, corner by corner.
pub(super) type Keys = [i16; 4 * WINDOWS];

/// What a window can see on a square. An opponent's disc counts as the negative of the mover's.
#[derive(Clone, Copy)]
pub(super) enum Sight {
    Disc,
    Move,
    Threat,
}

/// What `sight` on each square adds to every hash. Weights files depend on these numbers.
pub(super) const fn keys(sight: Sight) -> [Keys; 64] {
    let (mut keys, mut lane) = ([[0; _]; 64], 0);
    while lane < 4 * WINDOWS {
        let (corner, window, mut place) = (lane / WINDOWS, lane % WINDOWS, 0);
        while place < length(SQUARES[window]) {
            let seed = 1 + sight as usize + 3 * (window + WINDOWS * place);
            keys[square(SQUARES[window], place, corner)][lane] = scramble(seed as u64);
            place += 1;
        }
        lane += 1;
    }
    keys
}

const fn scramble(seed: u64) -> i16 {
    let spread = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((spread ^ spread >> 29).wrapping_mul(0x243f_6a88_85a3_08d3) >> 48) as i16
}
