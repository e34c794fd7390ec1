//! Matches between players: who plays what, the referee, the log and the statistics.
//!
//! A [`Plan`] fixes every game of a match before any is played. The runner's jobs play them in
//! any order, and the scoreboard counts them so that the order makes no difference.

mod balancing;
mod command;
mod commentary;
mod contestant;
mod cpu;
mod ending;
mod engine;
mod evidence;
mod loaded;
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
mod scoresheet;
mod setup;
mod spec;
mod stats;
mod tally;
mod timekeeper;

pub(crate) use balancing::OpeningSearch;
pub(crate) use commentary::Commentary;
pub(crate) use loaded::LoadedPlayer;
pub(crate) use logfile::merge_logs;
pub(crate) use openings::OpeningChoice;
pub(crate) use plan::{Identity, Plan, Tolerances};
pub(crate) use rating::Gauntlet;
pub(crate) use scoreboard::Results;
pub(crate) use setup::MatchSetup;
pub(crate) use spec::{PlayerSpec, SpecLimits};
pub(crate) use stats::Sprt;
