//! The value and the loss of each move of a game, and totals across many games.
//!
//! [`analyze`] does the searching. Everything here is a value: nothing is laid out for a reader, and
//! no file is read or written.

mod annotate;
mod collection;
mod explorer;
mod grade;
mod periods;
mod puzzle;
mod rankings;
mod reasons;
mod retrograde;
pub(crate) mod review;
mod slips;
mod summary;

pub(crate) use collection::{Collected, explore};
pub use explorer::{Explorer, Visits};
pub use grade::Grade;
pub(crate) use grade::LOSSES;
pub(crate) use puzzle::Puzzle;
pub(crate) use rankings::{Query, Rankings, rank};
pub use reasons::{Cause, Reason};
pub use retrograde::analyze;
pub(crate) use retrograde::analyze_with;
pub use review::{Analysis, Loss, Mark, Review};
pub use slips::Moment;
pub use summary::{Summary, Totals};

/// The level of an analysis when none is asked for. It should take about ten seconds a game or less.
pub(crate) const DEFAULT_LEVEL: u64 = 18;
