//! Arithmetic on counts. Nothing here knows about games, players or files.

mod ratings;
mod sample;
mod sprt;

pub(super) use ratings::ratings;
pub(super) use sample::{Estimate, Sample};
pub(crate) use sprt::Sprt;
pub(super) use sprt::Verdict;

/// The Elo lead that yields `score` on the logistic scale. It is infinite at 0 and 1.
pub(super) fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
