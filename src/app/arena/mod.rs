//! Matches between players: who plays what, the referee, the log and the statistics.
//!
//! A [`Plan`] fixes every game of a match before any is played. The runner's jobs play them in
//! any order, and the scoreboard counts them so that the order makes no difference.

mod balancing;
mod commentary;
mod diagnosis;
mod evidence;
mod finished;
mod logfile;
mod numbers;
mod openings;
pub(crate) mod output;
mod plan;
mod rating;
mod referee;
mod repeats;
mod runner;
mod scoreboard;
mod setup;
mod stats;
mod tally;

pub(crate) use balancing::OpeningSearch;
pub(crate) use commentary::Commentary;
pub(crate) use diagnosis::Diagnosis;
pub(crate) use logfile::merge_logs;
pub(crate) use openings::OpeningChoice;
pub(crate) use plan::{Identity, Plan};
pub(crate) use rating::Gauntlet;
pub(crate) use scoreboard::Results;
pub(crate) use setup::MatchSetup;
pub(crate) use stats::Sprt;
