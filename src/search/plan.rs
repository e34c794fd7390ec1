//! The passes that a search makes, from one ply up to a proof.

use super::probcut::Selectivity;
use super::tune::t;
use crate::report::ScoreKind;

/// One pass over the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Midgame { depth: u32, selectivity: Selectivity },
    Solve(Selectivity),
}

impl Pass {
    pub(super) fn depth(self, empties: u32) -> u32 {
        match self {
            Self::Midgame { depth, .. } => depth,
            Self::Solve(_) => empties,
        }
    }

    pub(super) fn kind(self) -> ScoreKind {
        match self {
            Self::Midgame { .. } => ScoreKind::Estimate,
            Self::Solve(selectivity) => selectivity.kind(),
        }
    }
}

/// How far a search goes if its budget lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// This many squares ahead, which is a proof if no more are empty.
    Depth(u32),
    /// Every depth up to this one with nothing pruned, to measure what pruning would risk.
    #[cfg(any(test, feature = "train"))]
    FullWidth(u32),
    /// To the end of the game by the quickest route.
    Solve(Selectivity),
    /// Towards a proof, with the best answer possible at every moment on the way.
    Anytime,
}

impl Goal {
    /// A generous guess at the nodes that reaching the goal takes.
    pub(super) fn expected_nodes(self, empties: u32) -> u64 {
        let doublings = match self {
            Self::Depth(depth) if depth < empties => 8 + depth * 4 / 5,
            Self::Solve(selectivity) if selectivity <= Selectivity::MIDGAME => empties,
            Self::Anytime if empties > 20 => 63,
            _ => 1 + empties * 9 / 8,
        };
        1 << doublings.min(63)
    }

    pub(super) fn passes(self, empties: u32) -> Vec<Pass> {
        let midgame = |depths: u32, step: usize| {
            let deeper = (2..=depths).rev().step_by(step).collect::<Vec<_>>().into_iter().rev();
            [1].into_iter()
                .chain(deeper)
                .map(|depth| Pass::Midgame { depth, selectivity: Selectivity::MIDGAME })
        };
        match self {
            Self::Depth(depth) if depth < empties => midgame(depth, t(31, 2) as usize).collect(),
            Self::Depth(_) => Self::Solve(Selectivity::EXACT).passes(empties),
            #[cfg(any(test, feature = "train"))]
            Self::FullWidth(depths) => {
                (1..=depths).map(|depth| Pass::Midgame { depth, selectivity: Selectivity::EXACT }).collect()
            }
            Self::Solve(last) => {
                let rehearsals = [
                    (Selectivity::BOLD, t(32, 18)),
                    (Selectivity::MIDGAME, t(33, 99)),
                    (Selectivity::CAREFUL, t(34, 24)),
                    (Selectivity::SURE, t(35, 99)),
                ];
                let rehearsals = rehearsals
                    .into_iter()
                    .filter(|&(selectivity, from)| selectivity < last && empties >= from as u32);
                let solves = rehearsals.map(|(selectivity, _)| selectivity).chain([last]).map(Pass::Solve);
                midgame(empties.saturating_sub(t(36, 12) as u32), 2).chain(solves).collect()
            }
            Self::Anytime if empties < 16 => Self::Solve(Selectivity::EXACT).passes(empties),
            Self::Anytime => {
                let solves = [
                    Selectivity::BOLD,
                    Selectivity::MIDGAME,
                    Selectivity::CAREFUL,
                    Selectivity::SURE,
                    Selectivity::EXACT,
                ];
                midgame(empties - t(37, 10) as u32, 1).chain(solves.map(Pass::Solve)).collect()
            }
        }
    }
}
