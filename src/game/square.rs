//! Squares and sets of them. Both games use one 8x8 grid, with tic-tac-toe in its top left corner.

use crate::support::text::joined;
use std::fmt;
use std::ops::BitAnd;

/// A square, printed as a column letter and a row number with `a1` at the top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in a column and a row counted from zero, if both are under eight.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < 8 && row < 8).then(|| Self(row * 8 + column))
    }

    /// The square of a bitboard's bit.
    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    /// The column, with 0 for `a`.
    pub fn column(self) -> u8 {
        self.0 % 8
    }

    /// The row, with 0 for the top one.
    pub fn row(self) -> u8 {
        self.0 / 8
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column(), b'1' + self.row()];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares. It iterates and prints in board order, row by row: `d3 c4 f5 e6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SquareSet(pub(crate) u64);

impl SquareSet {
    /// Whether the set has no square.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `square` is in the set.
    pub fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// The square at the place in board order that `choose` picks when told how many there are.
    ///
    /// This is Vigna's broadword selection. It has no branch, which a random choice would mispredict.
    #[inline(always)]
    pub(crate) fn select(self, choose: impl FnOnce(usize) -> usize) -> Square {
        const EACH_ROW: u64 = 0x0101_0101_0101_0101;
        const TOP_BITS: u64 = EACH_ROW << 7;
        let pairs = self.0 - ((self.0 >> 1) & (0x55 * EACH_ROW));
        let fours = (pairs & (0x33 * EACH_ROW)) + ((pairs >> 2) & (0x33 * EACH_ROW));
        // Each byte counts the squares in its row and in all the rows above.
        let totals = ((fours + (fours >> 4)) & (0x0f * EACH_ROW)).wrapping_mul(EACH_ROW);
        let place = choose((totals >> 56) as usize) as u64;
        debug_assert!(place < totals >> 56);

        let rows_beyond = !(((place * EACH_ROW) | TOP_BITS) - totals) & TOP_BITS;
        let row_start = rows_beyond.trailing_zeros() & 56;
        let (row, above) = ((self.0 >> row_start) as u8, ((totals << 8) >> row_start) as u8);
        Square(row_start as u8 + COLUMNS[usize::from(row)][usize::from(place as u8 - above) % 8])
    }
}

/// For each set of squares in one row, their columns from the left.
static COLUMNS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut row = 0;
    while row < table.len() {
        let (mut rest, mut place) = (row, 0);
        while rest != 0 {
            table[row][place] = rest.trailing_zeros() as u8;
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        row += 1;
    }
    table
};

impl Iterator for SquareSet {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let first = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for SquareSet {}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |bits, square| bits | square.bit()))
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl fmt::Display for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(*self, " "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Rng;

    #[test]
    fn selecting_agrees_with_iterating() {
        let mut rng = Rng::new(1);
        let random = (0..500).map(|_| rng.next_u64() & rng.next_u64() & rng.next_u64());
        for set in [1, 1 << 63, u64::MAX].into_iter().chain(random).map(SquareSet) {
            for (place, square) in set.enumerate() {
                let choose = |count| {
                    assert_eq!(count, set.len());
                    place
                };
                assert_eq!(set.select(choose), square);
            }
        }
    }
}
