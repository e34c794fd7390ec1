//! What players look for on a board: stable discs, frontiers, regions and flips.

use std::iter;

use super::othello::{BORDER, neighbours};
use super::{Game, Move, Position, Side, SquareSet, tictactoe};

const SIDE_COLUMNS: u64 = 0x8181_8181_8181_8181;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;

impl Position {
    /// Discs of `side` that can never be flipped. It finds those that full lines, the border and other
    /// stable discs protect, so a disc that it leaves out may still be safe.
    pub fn stable_discs(&self, side: Side) -> SquareSet {
        let discs = self.squares_of(side);
        let can_flip = self.game() == Game::Othello && !self.is_over();
        if can_flip { SquareSet(stable_discs(discs.0, self.empty_squares().0)) } else { discs }
    }

    /// The discs of `side` that touch an empty square.
    pub fn frontier(&self, side: Side) -> SquareSet {
        self.squares_of(side) & SquareSet(neighbours(self.empty_squares().0))
    }

    /// The groups of empty squares that touch one another, diagonals included, in board order.
    pub fn regions(&self) -> impl Iterator<Item = SquareSet> + use<> {
        let mut empties = self.empty_squares().0;
        iter::from_fn(move || {
            let grow =
                |&region: &u64| Some(region | neighbours(region) & empties).filter(|&more| more != region);
            let region = iter::successors(Some(SquareSet(empties).next()?.bit()), grow).last()?;
            empties &= !region;
            Some(SquareSet(region))
        })
    }

    /// The marks that won a game of tic-tac-toe: one line, or two that the last mark made at once.
    pub fn winning_line(&self) -> SquareSet {
        let last_mover = self.squares_of(!self.turn());
        SquareSet(if self.game() == Game::TicTacToe { tictactoe::threes(last_mover.0) } else { 0 })
    }

    /// The discs that a move would flip. An illegal move flips none.
    pub fn flips(&self, attempted: Move) -> SquareSet {
        let flipped = |after: Self| after.squares_of(self.turn()) & self.squares_of(!self.turn());
        self.play(attempted).map(flipped).unwrap_or_default()
    }
}

/// Those of `discs` that in each direction lie in a full line, on the border or beside another one.
#[inline(always)]
pub(crate) fn stable_discs(discs: u64, empties: u64) -> u64 {
    let mut open_rows = empties | empties >> 4;
    open_rows |= open_rows >> 2;
    open_rows |= open_rows >> 1;
    let across = !((open_rows & 0x0101_0101_0101_0101) * 0xff) | SIDE_COLUMNS;

    let mut open_columns = empties | empties.rotate_left(8);
    open_columns |= open_columns.rotate_left(16);
    let down = !(open_columns | open_columns.rotate_left(32)) | END_ROWS;

    let falling = !spread_diagonally::<9>(empties) | BORDER;
    let rising = !spread_diagonally::<7>(empties) | BORDER;

    // A shift that wraps round the edge lands on the border, where it changes nothing.
    let mut stable = discs & across & down & falling & rising;
    loop {
        let grown = discs
            & (across | stable << 1 | stable >> 1)
            & (down | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Every square that shares a diagonal of this `STEP` with one of `bits`.
#[inline(always)]
fn spread_diagonally<const STEP: u32>(bits: u64) -> u64 {
    let (mut up, mut down) = (bits, bits);
    for distance in [1, 2, 4] {
        // The columns that a bit can reach by moving `distance` to the right, and to the left.
        let right = 0x0101_0101_0101_0101 * u64::from(0xff_u8 << distance);
        let left = 0x0101_0101_0101_0101 * u64::from(0xff_u8 >> distance);
        let (up_mask, down_mask) = if STEP == 9 { (right, left) } else { (left, right) };
        up |= (up << (STEP * distance)) & up_mask;
        down |= (down >> (STEP * distance)) & down_mask;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::othello::squares;
    use crate::game::{History, reference};
    use crate::support::Rng;

    #[test]
    fn no_move_by_either_side_flips_a_stable_disc_or_unsettles_it() {
        let mut rng = Rng::new(4);
        let mut found = 0;
        for _ in 0..5000 {
            let board = reference::scattered_board(&mut rng);
            let stable = stable_discs(board.opponent, board.empties());
            found += stable.count_ones();
            for square in squares(board.empties()) {
                let theirs = board.played(square, board.flips(square));
                let own = board.passed().played(square, board.passed().flips(square));
                assert_eq!(stable & !stable_discs(theirs.mover, theirs.empties()), 0, "{board:x?}");
                assert_eq!(stable & !stable_discs(own.opponent, own.empties()), 0, "{board:x?}");
            }
        }
        assert!(found > 20_000, "{found}");
    }

    #[test]
    fn a_position_tells_its_features() {
        let mut history = History::new(Game::Othello);
        history.play_all(&Move::parse_list(Game::Othello, "d3c3b3b2f5a3a1").unwrap()).unwrap();
        let position = history.position();
        assert_eq!([Side::X, Side::O].map(|side| position.stable_discs(side).to_string()), ["a1", ""]);
        assert_eq!(position.frontier(Side::O).to_string(), "a3 b3");
        assert_eq!(position.flips(Move::parse(Game::Othello, "c1").unwrap()).to_string(), "b2");
        assert_eq!(position.regions().map(|region| region.len()).collect::<Vec<_>>(), [53]);

        let walled = Position::from_cells(Game::TicTacToe, "-X-XOO-X-", Side::O).unwrap();
        assert_eq!(
            walled.regions().map(|region| region.to_string()).collect::<Vec<_>>(),
            ["a1", "c1", "a3", "c3"]
        );
    }
}
