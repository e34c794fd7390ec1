//! What a search is asked to find, and the passes that it makes, from one ply up to a proof.

use super::selectivity::Selectivity;
use crate::game::Position;
use crate::search::ScoreKind;

/// The selective solves, each with the empty squares from which it repays its cost to a proof by
/// finding the score and the best moves first.
const SELECTIVE_SOLVES: [(Selectivity, u32); 4] = [
    (Selectivity::BOLD, 26),
    (Selectivity::MIDGAME, 18),
    (Selectivity::CAREFUL, 27),
    (Selectivity::SURE, 30),
];

// How many squares short of the end the midgame passes give way to solving.
/// When they only prepare a solve.
const SOLVE_GAP: u32 = 10;
/// When the search may stop at any moment. A depth beyond this costs as much as a bold solve.
const ANYTIME_GAP: u32 = 4;

/// Up to here a proof takes about a millisecond, so no selective solve comes first.
const INSTANT_EMPTIES: u32 = 14;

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

/// What a search is asked to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) goal: Goal,
    /// How many of the best moves get a score and a line.
    pub(crate) lines: usize,
    /// The squares to choose among, of which at least one must be legal unless the mover must pass.
    pub(crate) among: u64,
    /// Tell only a win from a draw from a loss.
    pub(crate) outcome_only: bool,
    /// Only the move matters, so take what an unfinished pass has found, though its score may be a bound.
    pub(crate) move_only: bool,
    pub(crate) threads: usize,
}

impl Request {
    /// The best move, on one thread.
    pub(crate) fn best(goal: Goal) -> Self {
        Self { goal, lines: 1, among: u64::MAX, outcome_only: false, move_only: false, threads: 1 }
    }

    /// A generous guess at the nodes that it takes in `position`.
    pub(super) fn expected_nodes(&self, position: &Position) -> u64 {
        self.goal.expected_nodes(position.board().empty_count()).saturating_mul(self.lines.min(8) as u64)
    }
}

impl Goal {
    /// A generous guess at the nodes that reaching the goal takes.
    fn expected_nodes(self, empties: u32) -> u64 {
        let doublings = match self {
            Self::Depth(depth) if depth < empties => 8 + depth * 4 / 5,
            Self::Solve(selectivity) if selectivity <= Selectivity::MIDGAME => empties,
            Self::Anytime if empties > 20 => 63,
            _ => 1 + empties * 9 / 8,
        };
        1 << doublings.min(63)
    }

    /// The passes after the first, which always has depth 1.
    pub(super) fn passes(self, empties: u32) -> Vec<Pass> {
        // Every other depth prepares the last well enough, and scores swing less between them.
        let midgame = |last: u32| {
            let depths = (2..=last).filter(move |depth| (last - depth).is_multiple_of(2));
            depths.map(|depth| Pass::Midgame { depth, selectivity: Selectivity::MIDGAME })
        };
        match self {
            Self::Depth(depth) if depth < empties => midgame(depth).collect(),
            #[cfg(any(test, feature = "train"))]
            Self::FullWidth(last) => {
                (2..=last).map(|depth| Pass::Midgame { depth, selectivity: Selectivity::EXACT }).collect()
            }
            Self::Anytime if empties > INSTANT_EMPTIES => {
                let solves =
                    SELECTIVE_SOLVES.iter().map(|&(selectivity, _)| selectivity).chain([Selectivity::EXACT]);
                midgame(empties - ANYTIME_GAP).chain(solves.map(Pass::Solve)).collect()
            }
            Self::Depth(_) | Self::Anytime => Self::Solve(Selectivity::EXACT).passes(empties),
            Self::Solve(last) => {
                let earlier = SELECTIVE_SOLVES
                    .iter()
                    .filter(|&&(selectivity, from)| selectivity < last && empties >= from);
                let solves = earlier.map(|&(selectivity, _)| selectivity).chain([last]);
                midgame(empties.saturating_sub(SOLVE_GAP)).chain(solves.map(Pass::Solve)).collect()
            }
        }
    }
}
