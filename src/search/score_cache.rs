//! A thread's memory of recent evaluations. Deeper passes and second looks repeat a third of them.

use bytemuck::Zeroable;

use super::node::hash;
use crate::game::othello::Board;

/// 512 KB. A larger one hits more often, but crowds the weights out of the CPU's caches.
const INDEX_BITS: u32 = 16;
const SCORE_BITS: u32 = 16;

/// Each slot is the low 48 bits of a board's hash above its score. With the index that checks
/// all 64 bits, so a search goes the same way whatever the cache holds. It is never cleared, since
/// other weights get a searcher of their own.
#[derive(Debug, Zeroable)]
pub(super) struct ScoreCache([u64; 1 << INDEX_BITS]);

impl ScoreCache {
    #[inline(always)]
    fn index_and_tag(board: Board) -> (usize, u64) {
        let hash = hash(board);
        ((hash >> (64 - INDEX_BITS)) as usize, hash << SCORE_BITS)
    }

    #[inline(always)]
    pub(super) fn slot(&self, board: Board) -> &u64 {
        &self.0[Self::index_and_tag(board).0]
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<i32> {
        let (index, tag) = Self::index_and_tag(board);
        let slot = self.0[index];
        ((slot ^ tag) >> SCORE_BITS == 0).then_some(i32::from(slot as i16))
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, board: Board, score: i32) {
        let (index, tag) = Self::index_and_tag(board);
        self.0[index] = tag | u64::from(score as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::reference::scattered_board;
    use crate::search::score::MAX_SCORE;
    use crate::support::Rng;

    #[test]
    fn a_board_gets_back_its_own_score_and_no_other() {
        let (mut cache, mut rng) = (bytemuck::zeroed_box::<ScoreCache>(), Rng::new(1));
        for score in -MAX_SCORE..=MAX_SCORE {
            let board = scattered_board(&mut rng);
            cache.insert(board, score);
            assert_eq!(cache.get(board), Some(score));
            assert_eq!(cache.get(board.passed()), None);
        }
    }
}
