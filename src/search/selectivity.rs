//! The degrees of care with which a search skips lines.

use crate::search::ScoreKind;

/// How sure a search must be before it skips a line. Greater is more careful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Selectivity(u8);

/// For each selectivity short of exact: the margin in hundredths of a spread, and the share in
/// percent of a normal distribution that lies within it.
const MARGINS: [(i32, u8); 4] = [(110, 73), (160, 89), (210, 96), (260, 99)];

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

    /// ProbCut's margin in a solve, in percent of a spread. An exact search has none.
    #[inline(always)]
    pub(super) fn margin(self) -> i32 {
        MARGINS[self.rank()].0
    }

    /// What a solve at this selectivity amounts to.
    pub(super) fn kind(self) -> ScoreKind {
        MARGINS.get(self.rank()).map_or(ScoreKind::Proof, |&(_, confidence)| ScoreKind::Likely { confidence })
    }
}
