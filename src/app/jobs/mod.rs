//! Shares work among threads and machines.

mod analysis;
mod ordered;
mod puzzles;
mod seed;
mod shard;

pub(crate) use analysis::AnalysisJob;
pub(crate) use ordered::map_in_order;
pub(crate) use puzzles::PuzzleJob;
pub(crate) use seed::{job_rng, shuffle};
pub(crate) use shard::Shard;
