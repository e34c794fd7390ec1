//! The last four empty squares, unrolled. The last three are tried with no move generation.

use super::parity::{Parity, lonely};
use super::{NO_MOVE, stability_bound};
use crate::game::othello::{Board, RAYS_DOWN, RAYS_UP};
use crate::search::kernel::Kernel;
use crate::search::worker::Worker;

/// The discs flipped in a full line of eight: by the place played, then by the mover's discs.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, mover) = (index / 256, (index % 256) as u32);
        let (above, below) = (mover >> (place + 1), mover & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][index % 256] = (up + down) as u8;
        index += 1;
    }
    table
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        table[square] =
            [RAYS_UP[square][2] | RAYS_DOWN[square][2], RAYS_UP[square][3] | RAYS_DOWN[square][3]];
        square += 1;
    }
    table
};

/// The squares that touch each square.
static NEIGHBOURS: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = !lonely(1 << square);
        square += 1;
    }
    table
};

/// How many discs the owner of `discs` flips by playing the only empty square.
#[inline(always)]
fn last_flips(discs: u64, square: usize) -> i32 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    let (column, row) = (square % 8, square / 8 % 8);
    // Each multiplication gathers a line into the top byte.
    let [falling, rising] = DIAGONALS[square % 64];
    let across = (discs >> (8 * row)) & 0xff;
    let down = ((discs >> column) & FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let falling = (discs & falling).wrapping_mul(FIRST_COLUMN) >> 56;
    let rising = (discs & rising).wrapping_mul(FIRST_COLUMN) >> 56;
    let by_column = &LINE_FLIPS[column];
    i32::from(
        by_column[across as usize]
            + by_column[falling as usize]
            + by_column[rising as usize]
            + LINE_FLIPS[row][down as usize],
    )
}

/// The score with one empty square.
#[inline(always)]
fn solve_one(board: Board, threshold: i32, square: usize) -> i32 {
    // The mover's score if it were given the square and nothing turned.
    let gifted = 2 * board.mover.count_ones() as i32 - 62;
    let flips = last_flips(board.mover, square);
    if flips != 0 {
        return gifted + 2 * flips;
    }
    let unplayed = if gifted > 0 { gifted } else { gifted - 2 };
    if unplayed < threshold {
        return unplayed;
    }
    match last_flips(board.opponent, square) {
        0 => unplayed,
        flips => gifted - 2 - 2 * flips,
    }
}

/// Evaluates `$search` for the mover, or for the opponent if that gives `NO_MOVE`.
/// A loop keeps one copy of the inlined code for both sides.
macro_rules! for_whoever_can_move {
    ($board:ident, $threshold:ident, $search:expr) => {{
        let mut sign = 1;
        loop {
            let best = $search;
            if best != NO_MOVE {
                break sign * best;
            } else if sign < 0 {
                break -$board.final_score();
            }
            ($board, $threshold, sign) = ($board.passed(), -$threshold, -1);
        }
    }};
}

/// Raises `$best` by playing `$square` if that is legal, and leaves the block `$done` at a cut-off.
macro_rules! try_square {
    ($worker:ident, $board:ident, $square:expr, $best:ident > $threshold:ident => $done:lifetime, |$child:ident| $reply:expr) => {
        // This test resolves many of the illegal squares well before the flips would.
        let has_neighbour = NEIGHBOURS[$square % 64] & $board.opponent != 0;
        let flips = if has_neighbour { $worker.kernel.flips($board, $square) } else { 0 };
        if flips != 0 {
            $worker.nodes += 1;
            let $child = $board.played($square, flips);
            $best = $best.max(-$reply);
            if $best > $threshold {
                break $done $best;
            }
        }
    };
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn solve_four(&mut self, mut board: Board, mut threshold: i32, parity: Parity) -> i32 {
        self.nodes += 1;
        if let Some(bound) = stability_bound(board, threshold, 4) {
            return bound;
        }
        let empties = board.empties();
        let lonely = lonely(empties);
        for_whoever_can_move!(board, threshold, {
            let mut best = NO_MOVE;
            let mut moves = self.kernel.moves(board);
            while moves != 0 && best < threshold {
                let square = parity.pick(moves, lonely);
                moves ^= 1 << square;
                self.nodes += 1;
                let child = board.played(square, self.kernel.flips(board, square));
                best = best.max(-self.solve_three(
                    child,
                    -threshold,
                    empties ^ 1 << square,
                    parity.after(square),
                ));
            }
            best
        })
    }

    #[inline(always)]
    fn solve_three(&mut self, mut board: Board, mut threshold: i32, empties: u64, parity: Parity) -> i32 {
        // Three squares always leave some quarter odd.
        let a = (empties & parity.odd).trailing_zeros() as usize % 64;
        let pair = empties ^ 1 << a;
        let (b, c) = (pair.trailing_zeros() as usize % 64, (pair | 1).ilog2() as usize);
        for_whoever_can_move!(board, threshold, 'done: {
            let mut best = NO_MOVE;
            try_square!(self, board, a, best > threshold => 'done, |child| self.solve_two(child, -threshold, b, c));
            try_square!(self, board, b, best > threshold => 'done, |child| self.solve_two(child, -threshold, a, c));
            try_square!(self, board, c, best > threshold => 'done, |child| self.solve_two(child, -threshold, a, b));
            best
        })
    }

    #[inline(always)]
    fn solve_two(&mut self, mut board: Board, mut threshold: i32, a: usize, b: usize) -> i32 {
        for_whoever_can_move!(board, threshold, 'done: {
            let mut best = NO_MOVE;
            try_square!(self, board, a, best > threshold => 'done, |child| solve_one(child, -threshold, b));
            try_square!(self, board, b, best > threshold => 'done, |child| solve_one(child, -threshold, a));
            best
        })
    }
}
