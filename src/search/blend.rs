//! Mixing a little of a node's own evaluation into the score that its moves give.
//!
//! The network's errors in successive positions partly cancel, so an average along a line is a
//! better guess than its end alone. The mix rises with the score, so alpha-beta still holds once the
//! window has gone through its inverse.

use super::score::INFINITY;
use super::tuning::Tuning;

const WHOLE: i32 = 256;

/// The mix at one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    evaluation: i32,
    /// The moves' share of [`WHOLE`].
    share: i32,
}

impl Blend {
    /// Leaves every score as it is.
    pub(super) const NONE: Self = Self { evaluation: 0, share: WHOLE };

    #[inline(always)]
    pub(super) fn new(tuning: &Tuning, depth: u32, evaluation: i32) -> Self {
        let own = match depth {
            ..=1 => tuning.blend_at_one,
            2 => tuning.blend_at_two,
            3..=4 => tuning.blend_when_shallow,
            _ => tuning.blend_when_deep,
        };
        Self { evaluation, share: WHOLE - own.clamp(0, WHOLE / 2) }
    }

    /// The node's score when its best move gives `score`.
    #[inline(always)]
    pub(super) fn apply(self, score: i32) -> i32 {
        self.evaluation + ((score - self.evaluation) * self.share).div_euclid(WHOLE)
    }

    /// What a move must exceed for the node's score to exceed `alpha`.
    #[inline(always)]
    pub(super) fn bar(self, alpha: i32) -> i32 {
        let gap = ((alpha + 1 - self.evaluation) * WHOLE - 1).div_euclid(self.share);
        (self.evaluation + gap).clamp(-INFINITY, INFINITY - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::MAX_SCORE;
    use crate::support::Rng;

    #[test]
    fn a_move_exceeds_the_bar_just_when_the_mix_exceeds_alpha() {
        let mut rng = Rng::new(1);
        let mut any_score = || rng.below(2 * MAX_SCORE as usize + 1) as i32 - MAX_SCORE;
        for depth in (1..8).cycle().take(10_000) {
            let (blend, alpha) = (Blend::new(&Tuning::BUILT_IN, depth, any_score()), any_score());
            let bar = blend.bar(alpha);
            for score in [bar, bar + 1, any_score()].into_iter().filter(|score| score.abs() <= MAX_SCORE) {
                assert_eq!(score > bar, blend.apply(score) > alpha, "{blend:?} {alpha} {score}");
                assert_eq!(Blend::NONE.apply(score), score);
            }
        }
    }
}
