//! Arithmetic on counts. Nothing here knows about games, players or files.

mod logistic;
mod ratings;
mod sample;
mod sprt;

pub(super) use logistic::{elo, expected_score};
pub(super) use ratings::ratings;
pub(super) use sample::{Estimate, Sample};
pub(crate) use sprt::Sprt;
pub(super) use sprt::Verdict;
