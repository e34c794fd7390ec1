//! Multi-ProbCut (Buro, 1997): skip a deep search when a cheap one is far enough from the bound.

use super::endgame::{DEEP_EMPTIES, threshold};
use super::kernel::Kernel;
use super::node::{DISC, MAX_SCORE, Node};
use super::worker::{Searched, Worker};
use crate::report::ScoreKind;

/// How sure a search must be before it skips a line. Greater is more careful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Selectivity(u8);

/// For each selectivity short of exact: the margin in hundredths of a spread, and the share in
/// percent of a normal distribution that lies within it.
const MARGINS: [(i32, u8); 4] = [(110, 73), (160, 89), (210, 96), (260, 99)];

/// Where a probe is available, the evaluation alone must clear this many times its margin.
const EVALUATION_CAUTION: i32 = 3;
/// A probe is tried only if the evaluation is already this many tenths of the way to its target.
const PROBE_GATE: i32 = 6;

impl Selectivity {
    pub(crate) const BOLD: Self = Self(0);
    pub(crate) const MIDGAME: Self = Self(1);
    pub(crate) const CAREFUL: Self = Self(2);
    pub(crate) const SURE: Self = Self(3);
    /// Skips nothing.
    pub(crate) const EXACT: Self = Self(MARGINS.len() as u8);

    #[inline(always)]
    pub(super) fn rank(self) -> usize {
        self.0.into()
    }

    /// What a solve at this selectivity amounts to.
    pub(super) fn kind(self) -> ScoreKind {
        MARGINS.get(self.rank()).map_or(ScoreKind::Proof, |&(_, confidence)| ScoreKind::Likely { confidence })
    }
}

/// The depth of the search that stands in for one of `depth`. It is always less.
/// Weights hold spreads measured at these depths, so calibrate them again after a change here.
#[inline(always)]
pub(crate) fn probe_depth(depth: u32, empties: u32) -> u32 {
    if depth >= empties { empties.saturating_sub(10) / 2 } else { depth * 3 / 10 }
}

impl<K: Kernel> Worker<'_, K> {
    /// A bound on the side of `alpha` where a search of `depth` would very probably end.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        estimate: Option<i32>,
    ) -> Searched<Option<i32>> {
        let empties = node.board.empty_count();
        let Some(&(margin, _)) = MARGINS.get(self.selectivity_at(depth, empties).rank()) else {
            return Ok(None);
        };
        let spread = self.shared.weights.spreads[empties as usize][depth as usize];
        // A final score is even, so a solve's question lies between two of them.
        let (pivot, below, above) = if depth == empties {
            let pivot = threshold(alpha) * DISC;
            (pivot, pivot - DISC, pivot + DISC)
        } else {
            (alpha, alpha, alpha + 1)
        };

        let estimate = match estimate {
            Some(estimate) => estimate,
            None => self.evaluate(node),
        };
        let lead = estimate - pivot;
        let verdict = if lead > 0 { above } else { below };
        let probe = probe_depth(depth, empties);
        let static_margin = margin * i32::from(spread.from_evaluation) / 100;
        let surplus = lead.abs() - static_margin * if probe == 0 { 1 } else { EVALUATION_CAUTION };
        if surplus > 0 {
            // A looser bound would be searched again as soon as the window moved.
            return Ok(Some(if depth == empties {
                verdict
            } else {
                verdict + lead.signum() * (surplus - 1)
            }));
        }

        let probe_margin = margin * i32::from(spread.from_probe) / 100;
        let target = pivot + lead.signum() * probe_margin;
        if probe == 0 || lead.abs() <= probe_margin * PROBE_GATE / 10 || target.abs() >= MAX_SCORE {
            return Ok(None);
        }
        let outer = std::mem::replace(&mut self.selectivity, Selectivity::MIDGAME);
        let probed = self.scout_entered(node, probe, target, Some(estimate));
        self.selectivity = outer;
        Ok(((probed? > target) == (lead > 0)).then_some(verdict))
    }

    /// The selectivity in force at a node. Small solves are cheaper to finish than to guess.
    #[inline(always)]
    pub(super) fn selectivity_at(&self, depth: u32, empties: u32) -> Selectivity {
        if depth == empties && empties < DEEP_EMPTIES { Selectivity::EXACT } else { self.selectivity }
    }
}
