//! Late move reductions: how much less deeply an unpromising midgame move is first searched.

use super::candidate::Candidate;
use super::kernel::Kernel;
use super::node::Node;
use super::score::DISC;
use super::tuning::Tuning;
use super::worker::Worker;

const MOST_SHORTFALL: i32 = 10 * DISC;

impl<K: Kernel> Worker<'_, K> {
    /// The plies to take from `candidate`, which are none in a solve or an exact search.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node,
        candidate: &Candidate,
        rank: usize,
        depth: u32,
        alpha: i32,
    ) -> u32 {
        let may_reduce = self.is_selective() && depth < node.board.empty_count();
        if may_reduce { plies(&self.shared.tuning, depth, rank, candidate.estimate, alpha) } else { 0 }
    }
}

/// The plies to take from the move that came `rank`th at a node of `depth` that has `alpha` to beat.
/// `estimate` is the opponent's evaluation after the move. At least one ply is always left.
#[inline(always)]
fn plies(tuning: &Tuning, depth: u32, rank: usize, estimate: Option<i32>, alpha: i32) -> u32 {
    if depth < 3 || rank == 0 {
        return 0;
    }
    // Squaring first keeps the logarithms to the nearest half below.
    let lateness = (depth.pow(2).ilog2() * rank.pow(2).ilog2()) as i32 * tuning.reduction_for_lateness / 4;
    let shortfall = estimate.map_or(0, |estimate| (alpha + estimate).clamp(-MOST_SHORTFALL, MOST_SHORTFALL));
    let hundredths = tuning.reduction + lateness + shortfall * tuning.reduction_for_shortfall / DISC;
    (hundredths.max(0) as u32 / 100).min(depth - 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_or_worse_move_is_reduced_more_but_never_out_of_the_search() {
        let reduction = |depth, rank, estimate, alpha| plies(&Tuning::BUILT_IN, depth, rank, estimate, alpha);
        assert_eq!(reduction(12, 0, Some(20 * DISC), 0), 0);
        assert_eq!(reduction(12, 6, Some(-5 * DISC), 0), 0);
        assert!(reduction(12, 1, Some(0), 0) < reduction(12, 6, Some(0), 0));
        assert!(reduction(12, 6, Some(0), 0) < reduction(12, 6, Some(4 * DISC), 0));
        for depth in 1..=60 {
            assert!(reduction(depth, 63, Some(64 * DISC), 64 * DISC) <= depth.saturating_sub(2));
        }
    }
}
