//! A thread's own table of proven bounds for small endgames. It stays in cache and needs no lock.

use bytemuck::Zeroable;

use super::node::hash;
use crate::game::othello::Board;

/// 384 KB, which fits in a second-level cache.
const INDEX_BITS: u32 = 14;

/// The bounds on a board's final score, in discs.
#[derive(Clone, Copy, Debug, Zeroable)]
struct Bounds {
    mover: u64,
    opponent: u64,
    lower: i8,
    upper: i8,
}

/// Aligned so that two threads' flags never share a cache line.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct SmallTable {
    slots: Box<[Bounds; 1 << INDEX_BITS]>,
    is_used: bool,
}

impl SmallTable {
    pub(super) fn new() -> Self {
        Self { slots: bytemuck::zeroed_box(), is_used: false }
    }

    pub(super) fn forget(&mut self) {
        if std::mem::take(&mut self.is_used) {
            bytemuck::fill_zeroes(&mut self.slots[..]);
        }
    }

    #[inline(always)]
    fn index(board: Board) -> usize {
        (hash(board) >> (64 - INDEX_BITS)) as usize
    }

    #[inline(always)]
    fn slot(&self, board: Board) -> &Bounds {
        &self.slots[Self::index(board)]
    }

    /// The bound that settles whether the score exceeds `threshold`, if one is known.
    #[inline(always)]
    pub(super) fn cutoff(&self, board: Board, threshold: i32) -> Option<i32> {
        let slot = self.slot(board);
        if (slot.mover ^ board.mover) | (slot.opponent ^ board.opponent) != 0 {
            None
        } else if i32::from(slot.lower) > threshold {
            Some(slot.lower.into())
        } else {
            (i32::from(slot.upper) < threshold).then_some(slot.upper.into())
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, board: Board, threshold: i32, score: i32) {
        let (lower, upper) = if score > threshold { (score as i8, 64) } else { (-64, score as i8) };
        self.slots[Self::index(board)] =
            Bounds { mover: board.mover, opponent: board.opponent, lower, upper };
        self.is_used = true;
    }
}
