//! The value and the loss of each move of a game, and the reports made from them.
//!
//! [`analyze`] does the searching. The reports only lay out an [`Analysis`], and nothing here
//! reads or writes a file.

pub(crate) mod explorer;
mod retrograde;
mod review;
pub(crate) mod summary;

pub use retrograde::analyze;
pub(crate) use retrograde::{analyze_by, analyze_with, best_lines};
pub use review::{Analysis, Loss, Mark, Review};
pub(crate) use review::{is_close, standing};

/// The level of an analysis when none is asked for. It should take about ten seconds a game or less.
pub(crate) const DEFAULT_LEVEL: u64 = 18;
