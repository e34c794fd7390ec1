//! Late move reductions: how much less deeply an unpromising midgame move is first searched.

use super::score::DISC;

// The terms are in hundredths of a ply. They were chosen by self-play at equal time.
const BASE: i32 = 30;
/// Times the binary logarithms of the depth and of the move's place in the order.
const LATENESS: i32 = 20;
/// For each disc by which the move's evaluation falls short of the score to beat.
const SHORTFALL: i32 = 50;
const MOST_SHORTFALL: i32 = 10 * DISC;

/// The plies to take from the move that came `rank`th at a node of `depth` that has `alpha` to beat.
/// `estimate` is the opponent's evaluation after the move. At least one ply is always left.
#[inline(always)]
pub(super) fn reduction(depth: u32, rank: usize, estimate: Option<i32>, alpha: i32) -> u32 {
    if depth < 3 || rank == 0 {
        return 0;
    }
    // Squaring first keeps the logarithms to the nearest half below.
    let lateness = (depth.pow(2).ilog2() * rank.pow(2).ilog2()) as i32 * LATENESS / 4;
    let shortfall = estimate.map_or(0, |estimate| (alpha + estimate).clamp(-MOST_SHORTFALL, MOST_SHORTFALL));
    let hundredths = BASE + lateness + shortfall * SHORTFALL / DISC;
    (hundredths.max(0) as u32 / 100).min(depth - 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_or_worse_move_is_reduced_more_but_never_out_of_the_search() {
        assert_eq!(reduction(12, 0, Some(20 * DISC), 0), 0);
        assert_eq!(reduction(12, 6, Some(-5 * DISC), 0), 0);
        assert!(reduction(12, 1, Some(0), 0) < reduction(12, 6, Some(0), 0));
        assert!(reduction(12, 6, Some(0), 0) < reduction(12, 6, Some(4 * DISC), 0));
        for depth in 1..=60 {
            assert!(reduction(depth, 63, Some(64 * DISC), 64 * DISC) <= depth.saturating_sub(2));
        }
    }
}
