//! Matches between players: who plays what, the referee, the log and the statistics.
//!
//! A [`Plan`] fixes every game of a match before any is played. The runner's jobs play them in
//! any order, and the [`Ledger`] counts them so that the order makes no difference.

mod contestant;
mod cpu;
mod ending;
mod engine;
mod ledger;
mod logfile;
mod numbers;
mod openings;
pub(crate) mod output;
mod plan;
mod referee;
mod runner;
mod scoresheet;
mod spec;
mod stats;
mod tally;
mod timekeeper;

pub(crate) use ledger::{Ledger, Results};
pub(crate) use logfile::{EarlierLog, LogFile, merge_logs};
pub(crate) use openings::Openings;
pub(crate) use plan::{Identity, Patience, Plan};
pub(crate) use runner::{Event, Run};
pub(crate) use spec::{PlayerSpec, SpecLimits};
pub(crate) use stats::Sprt;
