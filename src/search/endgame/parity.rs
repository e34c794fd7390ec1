//! Which quarters of the board have an odd number of empty squares. Whoever plays first in such a
//! region tends to play last in it too, so those moves are tried first.

use crate::game::othello::QUADRANTS;

/// The quarter that each square lies in.
static QUADRANT_OF: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = QUADRANTS[0] << (square & 0b100_100);
        square += 1;
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Parity {
    /// Every square of the odd quarters.
    pub(super) odd: u64,
}

impl Parity {
    #[inline(always)]
    pub(super) fn of(empties: u64) -> Self {
        let mut odd = 0;
        for quadrant in QUADRANTS {
            odd |= quadrant * u64::from((empties & quadrant).count_ones() % 2);
        }
        Self { odd }
    }

    #[inline(always)]
    pub(super) fn after(self, square: usize) -> Self {
        Self { odd: self.odd ^ QUADRANT_OF[square % 64] }
    }
}
