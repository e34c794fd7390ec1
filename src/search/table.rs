//! The transposition table that all threads share.
//!
//! A slot holds the whole board, so a hit is never another position's. It sits behind a sequence
//! lock, so a race can lose an entry but cannot tear one, and nobody ever waits.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::{Pod, Zeroable};

use super::memory::HugeSlice;
use super::node::hash;
use super::score::MAX_SCORE;
use super::selectivity::Selectivity;
use crate::game::othello::Board;

/// How thorough a search is: by depth first, then by selectivity.
///
/// Depths never exceed the empty squares, so only a proof is as thorough as a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Draft(u16);

impl Draft {
    #[inline(always)]
    pub(super) fn new(depth: u32, selectivity: Selectivity) -> Self {
        Self((depth as u16) << 8 | selectivity.rank() as u16)
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    lower: i16,
    upper: i16,
    draft: Draft,
    square: u8,
    age: u8,
}

const NO_SQUARE: u8 = 64;

impl Entry {
    /// The result of a search with the window `alpha..beta`, whose best move was `square`.
    #[inline(always)]
    pub(super) fn new(draft: Draft, alpha: i32, beta: i32, score: i32, square: usize) -> Self {
        Self {
            lower: if score > alpha { score } else { -MAX_SCORE } as i16,
            upper: if score < beta { score } else { MAX_SCORE } as i16,
            draft,
            square: if score > alpha { square as u8 } else { NO_SQUARE },
            age: 0,
        }
    }

    /// The bound that settles whether the score exceeds `alpha`, if the entry is thorough enough.
    #[inline(always)]
    pub(super) fn cutoff(self, draft: Draft, alpha: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if self.draft < draft {
            None
        } else if lower > alpha {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    /// The score, if both bounds agree on it.
    pub(super) fn score(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower.into())
    }

    #[inline(always)]
    pub(super) fn depth(self) -> u32 {
        u32::from(self.draft.0 >> 8)
    }

    /// The best move as a bitboard, which is empty if none is known.
    #[inline(always)]
    pub(super) fn best_move(self) -> u64 {
        1_u64.checked_shl(self.square.into()).unwrap_or(0)
    }

    /// This entry brought up to date by a newer one for the same board.
    #[inline(always)]
    fn merged(self, mut newer: Self) -> Self {
        if newer.draft < self.draft {
            return Self {
                age: newer.age,
                square: if self.square == NO_SQUARE { newer.square } else { self.square },
                ..self
            };
        }
        if newer.square == NO_SQUARE {
            newer.square = self.square;
        }
        // Selective searches can contradict each other, and then the newer one stands alone.
        if newer.draft == self.draft && self.lower <= newer.upper && newer.lower <= self.upper {
            (newer.lower, newer.upper) = (newer.lower.max(self.lower), newer.upper.min(self.upper));
        }
        newer
    }
}

#[derive(Debug, Zeroable)]
struct Slot {
    /// Odd while a thread is writing.
    sequence: AtomicU32,
    epoch: AtomicU32,
    mover: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn holds(&self, board: Board, epoch: u32) -> bool {
        self.mover.load(Relaxed) == board.mover
            && self.opponent.load(Relaxed) == board.opponent
            && self.epoch.load(Relaxed) == epoch
    }

    #[inline(always)]
    fn entry(&self) -> Entry {
        bytemuck::cast(self.entry.load(Relaxed))
    }

    /// What `read` finds in this slot, unless a write overlapped it.
    #[inline(always)]
    fn read(&self, read: impl FnOnce() -> Option<Entry>) -> Option<Entry> {
        let sequence = self.sequence.load(Acquire);
        let entry = read()?;
        fence(Acquire);
        (sequence.is_multiple_of(2) && self.sequence.load(Relaxed) == sequence).then_some(entry)
    }
}

/// The slots that a board may use: one cache line.
#[derive(Debug, Zeroable)]
#[repr(align(64))]
pub(super) struct Bucket([Slot; 2]);

const _: () = assert!(size_of::<Bucket>() == 64);

/// Clones share the slots. Each search has one, which stays as it was when the search began.
#[derive(Clone, Debug)]
pub(super) struct SharedTable {
    buckets: Arc<HugeSlice<Bucket>>,
    /// How many buckets, from the first, searches are spread over. Small searches keep to a few:
    /// those stay in cache, and no move waits for the system to clear the pages of the rest.
    in_use: usize,
    /// Slots of any other epoch count as empty, which makes forgetting free.
    epoch: u32,
    /// Counts searches, so that the entries of earlier ones give way.
    age: u8,
}

impl SharedTable {
    /// A table of `bytes`, or a smaller one if the system refuses: a move is still owed.
    pub(super) fn new(bytes: u64) -> Self {
        let mut count = usize::try_from(bytes / size_of::<Bucket>() as u64).unwrap_or(usize::MAX).max(1);
        loop {
            match HugeSlice::zeroed(count) {
                Ok(buckets) => return Self { buckets: buckets.into(), in_use: 1, epoch: 1, age: 0 },
                Err(error) if count > 1 => log::warn!("halving the table: {error}"),
                Err(error) => panic!("no memory for a table: {error}"),
            }
            count /= 2;
        }
    }

    pub(super) fn forget(&mut self) {
        (self.age, self.in_use) = (0, 1);
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.epoch.store(0, Relaxed));
            1
        });
    }

    /// A number that changes with each [`SharedTable::forget`], and is never 0.
    pub(super) fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Makes room for a search of about `nodes`. Growing strands the entries so far, so it is
    /// done in large steps and never undone.
    pub(super) fn begin_search(&mut self, nodes: u64) {
        const SMALLEST: usize = (2 << 20) / size_of::<Bucket>();
        const NODES_PER_BUCKET: u64 = 48;
        let wanted = usize::try_from(nodes / NODES_PER_BUCKET).unwrap_or(usize::MAX);
        if wanted >= self.in_use || self.in_use == 1 {
            self.in_use = wanted.saturating_mul(2).max(SMALLEST).min(self.buckets.len());
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(hash(board)) * self.in_use as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board) -> Option<Entry> {
        let [first, second] = &self.bucket(board).0;
        let look = |slot: &Slot| slot.read(|| slot.holds(board, self.epoch).then(|| slot.entry()));
        look(first).or_else(|| look(second))
    }

    #[inline(always)]
    pub(super) fn store(&self, board: Board, entry: Entry) {
        // The choice reads without the lock. A race can only make it a poor choice.
        let [first, second] = &self.bucket(board).0;
        let slot = if self.worth(first, board) <= self.worth(second, board) { first } else { second };
        let sequence = slot.sequence.load(Relaxed);
        if sequence % 2 == 1
            || slot.sequence.compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        let entry = Entry { age: self.age, ..entry };
        let entry = if slot.holds(board, self.epoch) { slot.entry().merged(entry) } else { entry };
        slot.epoch.store(self.epoch, Relaxed);
        slot.mover.store(board.mover, Relaxed);
        slot.opponent.store(board.opponent, Relaxed);
        slot.entry.store(bytemuck::cast(entry), Relaxed);
        slot.sequence.store(sequence.wrapping_add(2), Release);
    }

    /// What would be lost by writing `board` into `slot`.
    #[inline(always)]
    fn worth(&self, slot: &Slot, board: Board) -> i32 {
        /// A search ago counts as this many plies shallower.
        const PLIES_PER_AGE: i32 = 4;
        if slot.holds(board, self.epoch) {
            i32::MIN
        } else if slot.epoch.load(Relaxed) != self.epoch {
            i32::MIN + 1
        } else {
            let entry = slot.entry();
            i32::from(entry.draft.0) - ((i32::from(self.age.wrapping_sub(entry.age)) * PLIES_PER_AGE) << 8)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(score: i32) -> Entry {
        Entry::new(Draft::new(9, Selectivity::EXACT), score - 1, score + 1, score, 0)
    }

    #[test]
    fn only_an_entry_as_thorough_settles_a_search() {
        let selective = Draft::new(9, Selectivity::MIDGAME);
        let entry = Entry::new(selective, 0, 1, 200, 0);
        assert_eq!(entry.cutoff(selective, 100), Some(200));
        assert_eq!(entry.cutoff(selective, 200), None);
        assert_eq!(entry.cutoff(Draft::new(9, Selectivity::EXACT), 100), None);
        assert_eq!(entry.merged(exact(-400)).cutoff(Draft::new(9, Selectivity::EXACT), 100), Some(-400));
        assert_eq!(exact(-400).merged(entry), exact(-400));
    }

    #[test]
    fn forgetting_empties_the_table_even_when_the_epoch_wraps() {
        let mut table = SharedTable::new(1024);
        for epoch in [1, u32::MAX] {
            table.store(Board::START, exact(0));
            assert!(table.probe(Board::START).is_some());
            table.epoch = epoch;
            table.forget();
            assert!(table.probe(Board::START).is_none());
            table.epoch = 1;
        }
    }

    #[test]
    fn a_read_that_overlaps_a_write_finds_nothing() {
        let table = SharedTable::new(64);
        let [slot, _] = &table.bucket(Board::START).0;
        table.store(Board::START, exact(1));
        assert_eq!(slot.read(|| Some(slot.entry())), Some(exact(1)));

        let overtaken = slot.read(|| {
            table.store(Board::START, exact(2));
            Some(slot.entry())
        });
        assert_eq!(overtaken, None);

        // Another thread begins to write, and loses its core.
        slot.sequence.fetch_add(1, Relaxed);
        assert_eq!(table.probe(Board::START), None);
        table.store(Board::START, exact(3));
        assert_eq!(slot.entry(), exact(2));
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_another_boards_entry() {
        let table = SharedTable::new(64);
        let board = |key: u64| Board { mover: key, opponent: key << 8 };
        let fight = |thread: u64| {
            let probes = (0..500_000).filter_map(|turn: u64| {
                let (stored, read) = ((turn + thread) % 5, turn % 7 % 5);
                table.store(board(stored), exact(stored as i32));
                table.probe(board(read)).map(|entry| assert_eq!(entry, exact(read as i32)))
            });
            probes.count()
        };
        let hits: usize = std::thread::scope(|scope| {
            [0, 1, 2, 3]
                .map(|thread| scope.spawn(move || fight(thread)))
                .map(|one| one.join().unwrap())
                .iter()
                .sum()
        });
        assert!(hits > 0);
    }
}
