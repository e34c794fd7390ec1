//! Multi-ProbCut (Buro, 1997): skip a deep search when a cheap one is far enough from the bound.

use super::eval::is_understated;
use super::kernel::Kernel;
use super::node::Node;
use super::score::{DISC, MAX_SCORE, threshold};
use super::selectivity::Selectivity;
use super::worker::{Searched, Worker};
use crate::game::othello::Board;

/// In a solve, the evaluation alone must clear this many times the selectivity's margin.
const SOLVE_CAUTION: i32 = 3;
/// In a solve, a probe is tried only if the evaluation has this percentage of its lead already.
const SOLVE_GATE: i32 = 60;

/// The depth of the search that stands in for one of `depth`. It is always less.
/// Weights hold spreads measured at these depths, so calibrate them again after a change here.
#[inline(always)]
pub(crate) fn probe_depth(depth: u32, empties: u32) -> u32 {
    if depth >= empties { empties.saturating_sub(10) / 2 } else { ((depth + 2) * 7 / 20).min(depth - 1) }
}

/// Whether an `evaluation` with this `lead` over the bound may be on that side only out of caution.
#[inline(always)]
fn is_unfair(board: Board, evaluation: i32, lead: i32) -> bool {
    (lead > 0) != (evaluation > 0) && is_understated(board, evaluation)
}

impl<K: Kernel> Worker<'_, K> {
    /// A bound, if `evaluation` alone shows on which side of `alpha` a midgame search would end.
    #[inline(always)]
    pub(super) fn static_cut(&self, board: Board, depth: u32, alpha: i32, evaluation: i32) -> Option<i32> {
        let tuning = &self.shared.tuning;
        let percent = match depth as i32 {
            1 => tuning.margin_at_one,
            depth => (tuning.margin_at_two + tuning.margin_per_ply * (depth - 2)).min(tuning.widest_margin),
        };
        let spread = self.shared.weights.spreads[board.empty_count() as usize][depth as usize];
        let (lead, margin) = (evaluation - alpha, percent * i32::from(spread.from_evaluation) / 100);
        // A looser bound would be searched again as soon as the window moved.
        (lead.abs() > margin && !is_unfair(board, evaluation, lead))
            .then_some(evaluation - lead.signum() * margin)
    }

    /// A bound on the side of `alpha` where a search of `depth` would very probably end.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: i32,
        evaluation: i32,
    ) -> Searched<Option<i32>> {
        let empties = node.board.empty_count();
        let spread = self.shared.weights.spreads[empties as usize][depth as usize];
        let (pivot, verdicts, percent, gate) = if depth == empties {
            // A final score is even, so a solve's question lies between two of them.
            let pivot = threshold(alpha) * DISC;
            (pivot, [pivot - DISC, pivot + DISC], self.selectivity.margin(), SOLVE_GATE)
        } else if let Some(bound) = self.static_cut(node.board, depth, alpha, evaluation) {
            return Ok(Some(bound));
        } else {
            (alpha, [alpha, alpha + 1], self.shared.tuning.probe_margin, self.shared.tuning.probe_gate)
        };
        let lead = evaluation - pivot;
        let verdict = verdicts[usize::from(lead > 0)];
        let margin = percent * i32::from(spread.from_probe) / 100;
        let target = pivot + lead.signum() * margin;
        if lead.abs() <= margin * gate / 100
            || target.abs() >= MAX_SCORE
            || is_unfair(node.board, evaluation, lead)
        {
            return Ok(None);
        } else if depth == empties
            && lead.abs() > SOLVE_CAUTION * percent * i32::from(spread.from_evaluation) / 100
        {
            return Ok(Some(verdict));
        }
        let outer = std::mem::replace(&mut self.selectivity, Selectivity::MIDGAME);
        let probed = self.scout_entered(node, probe_depth(depth, empties), target, Some(evaluation));
        self.selectivity = outer;
        Ok(((probed? > target) == (lead > 0)).then_some(verdict))
    }
}
