//! The Othello search: from a position and a goal to ranked lines. It knows no levels and no text.

pub(crate) mod bench;
mod blend;
mod budget;
mod candidate;
mod endgame;
pub(crate) mod eval;
mod evaluation;
mod forecast;
mod frontier;
mod helper;
pub(crate) mod kernel;
mod lag;
pub(crate) mod layers;
mod limits;
#[cfg(feature = "simulate")]
pub(crate) mod lockstep;
#[cfg_attr(target_family = "wasm", path = "memory_wasm.rs")]
pub(crate) mod memory;
mod midgame;
mod node;
mod ordering;
mod parallel;
mod plan;
pub(crate) mod probcut;
mod reduction;
mod report;
mod reporter;
mod root;
pub(crate) mod score;
mod score_cache;
mod scout;
mod searcher;
mod selectivity;
mod siblings;
mod small_table;
mod split;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod tuning;
mod urgency;
pub(crate) mod wipe_out;
mod worker;

pub(crate) use budget::Budget;
pub(crate) use lag::Lag;
pub(crate) use limits::Limit;
pub use limits::Limits;
pub(crate) use plan::{Goal, Request};
pub use report::{Line, Progress, Report, Score, ScoreKind};
pub(crate) use searcher::Searcher;
pub(crate) use selectivity::Selectivity;
#[cfg(feature = "train")]
pub(crate) use tuning::Tuning;
