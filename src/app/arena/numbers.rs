//! A set of game numbers that stays small when they come roughly in order.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    /// How many blocks of 64 at the start are complete, and so are not stored.
    complete: u64,
    blocks: BTreeMap<u64, u64>,
}

impl Numbers {
    fn place(number: u64) -> (u64, u64) {
        ((number - 1) / 64, 1 << ((number - 1) % 64))
    }

    pub(super) fn contains(&self, number: u64) -> bool {
        let (block, bit) = Self::place(number);
        block < self.complete || self.blocks.get(&block).is_some_and(|bits| bits & bit != 0)
    }

    /// Returns whether `number`, which counts from 1, is new.
    pub(super) fn insert(&mut self, number: u64) -> bool {
        if self.contains(number) {
            return false;
        }
        let (block, bit) = Self::place(number);
        *self.blocks.entry(block).or_default() |= bit;
        while self.blocks.get(&self.complete) == Some(&u64::MAX) {
            self.blocks.remove(&self.complete);
            self.complete += 1;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filled_gap_frees_what_follows_it() {
        let mut numbers = Numbers::default();
        assert!((1..=640).filter(|&number| number != 7).all(|number| numbers.insert(number)));
        assert!(!numbers.contains(7) && numbers.contains(640) && !numbers.contains(641));
        assert!(numbers.insert(7) && !numbers.insert(7));
        assert!(numbers.blocks.is_empty());
    }
}
