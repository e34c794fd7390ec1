//! Multi-ProbCut (Buro, 1997): skip a deep search when a cheap one is far enough from the bound.

use super::endgame::DEEP_EMPTIES;
use super::kernel::Kernel;
use super::node::Node;
use super::score::{DISC, MAX_SCORE, threshold};
use super::selectivity::Selectivity;
use super::wipe_out::is_endangered;
use super::worker::{Searched, Worker};

/// Where a probe is available, the evaluation alone must clear this many times its margin.
const EVALUATION_CAUTION: i32 = 3;
/// A probe is tried only if the evaluation is already this many tenths of the way to its target.
const PROBE_GATE: i32 = 6;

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
        let Some(margin) = self.selectivity_at(depth, empties).margin() else {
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
        if is_endangered(if lead > 0 { node.board } else { node.board.passed() }) {
            return Ok(None);
        }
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
