//! The last four empty squares, unrolled. The last three are tried with no move generation.

use super::last_flips::solve_one;
use super::parity::{Parity, lonely};
use super::{NO_MOVE, stability_bound};
use crate::game::othello::{Board, NEIGHBOURS};
use crate::search::kernel::{Kernel, enter};
use crate::search::worker::Worker;

/// Raises `$best` by playing `$square` if that is legal, and returns it at a cut-off.
macro_rules! try_square {
    ($worker:ident, $board:ident, $square:expr, $best:ident > $threshold:ident, |$child:ident| $reply:expr) => {
        // This test resolves many of the illegal squares well before the flips would.
        let has_neighbour = NEIGHBOURS[$square % 64] & $board.opponent != 0;
        let flips = if has_neighbour { $worker.kernel.flips($board, $square) } else { 0 };
        if flips != 0 {
            $worker.nodes += 1;
            let $child = $board.played($square, flips);
            $best = $best.max(-$reply);
            if $best > $threshold {
                return $best;
            }
        }
    };
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn solve_four(&mut self, board: Board, threshold: i32, parity: Parity) -> i32 {
        self.nodes += 1;
        if let Some(bound) = stability_bound(board, threshold, 4) {
            return bound;
        }
        self.for_whoever_can_move(
            board,
            threshold,
            #[inline(always)]
            |worker, board, threshold| {
                let empties = board.empties();
                let lonely = lonely(empties);
                let mut best = NO_MOVE;
                let mut moves = worker.kernel.moves(board);
                while moves != 0 && best < threshold {
                    let square = parity.pick(moves, lonely);
                    moves ^= 1 << square;
                    worker.nodes += 1;
                    let child = board.played(square, worker.kernel.flips(board, square));
                    best = best.max(-worker.solve_three(
                        child,
                        -threshold,
                        empties ^ 1 << square,
                        parity.after(square),
                    ));
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_three(&mut self, board: Board, threshold: i32, empties: u64, parity: Parity) -> i32 {
        // Three squares always leave some quarter odd.
        let a = (empties & parity.odd).trailing_zeros() as usize % 64;
        let pair = empties ^ 1 << a;
        let (b, c) = (pair.trailing_zeros() as usize % 64, (pair | 1).ilog2() as usize);
        self.for_whoever_can_move(
            board,
            threshold,
            #[inline(always)]
            move |worker, board, threshold| {
                let mut best = NO_MOVE;
                try_square!(worker, board, a, best > threshold, |child| worker
                    .solve_two(child, -threshold, b, c));
                try_square!(worker, board, b, best > threshold, |child| worker
                    .solve_two(child, -threshold, a, c));
                try_square!(worker, board, c, best > threshold, |child| worker
                    .solve_two(child, -threshold, a, b));
                best
            },
        )
    }

    #[inline(always)]
    fn solve_two(&mut self, board: Board, threshold: i32, a: usize, b: usize) -> i32 {
        self.for_whoever_can_move(
            board,
            threshold,
            #[inline(always)]
            move |worker, board, threshold| {
                let mut best = NO_MOVE;
                try_square!(worker, board, a, best > threshold, |child| solve_one(child, b));
                try_square!(worker, board, b, best > threshold, |child| solve_one(child, a));
                best
            },
        )
    }

    /// Runs `search` for the mover, or for the opponent if that gives `NO_MOVE`.
    #[inline(always)]
    fn for_whoever_can_move(
        &mut self,
        board: Board,
        threshold: i32,
        search: impl Fn(&mut Self, Board, i32) -> i32,
    ) -> i32 {
        match search(self, board, threshold) {
            // A call keeps the copy for passes out of the way. A loop would have every node pay to set it up.
            NO_MOVE => enter!(self.kernel, move || match search(self, board.passed(), -threshold) {
                NO_MOVE => board.final_score(),
                reply => -reply,
            }),
            best => best,
        }
    }
}
