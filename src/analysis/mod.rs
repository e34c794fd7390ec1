//! The value and the loss of each move of a game, and the reports made from them.
//!
//! [`analyze`] does the searching. The reports only lay out an [`Analysis`], and nothing here
//! reads or writes a file.

mod pool;
mod report;
mod retrograde;
mod review;

pub(crate) use pool::{Pool, Step};
pub(crate) use report::{Analyzed, Layout, Settings};
pub(crate) use retrograde::analyze;
pub(crate) use review::Analysis;

/// The level of an analysis when none is asked for. It should take about ten seconds a game or less.
pub(crate) const DEFAULT_LEVEL: u64 = 18;
