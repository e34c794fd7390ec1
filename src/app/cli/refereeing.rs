//! The flags of the commands that put a player to the test.

use std::process::ExitCode;

use super::exit::{FALLS_SHORT, tell};
use super::player_flags::limit_parser;
use crate::app::arena::Diagnosis;
use crate::app::players::Tolerances;
use crate::search::Limit;

#[derive(clap::Args)]
#[command(next_help_heading = "Forfeits")]
pub(super) struct ForfeitFlags {
    /// By how much a player may overrun its move time or its clock
    #[arg(long, value_name = "MS", default_value_t = 200)]
    #[arg(value_parser = limit_parser::<u64>(Limit::Increment))]
    margin: u64,
    /// How long an outside engine may take over an answer that no clock limits
    #[arg(long, value_name = "MS", default_value_t = 60_000)]
    #[arg(value_parser = limit_parser::<u64>(Limit::MoveTime))]
    timeout: u64,
}

impl ForfeitFlags {
    pub(super) fn tolerances(&self) -> Tolerances {
        Tolerances { margin_ms: self.margin, timeout_ms: self.timeout }
    }
}

#[derive(clap::Args)]
pub(super) struct WhyFlag {
    /// Analyse this many of the first player's games, and say where and why it loses [default with no number: 50]
    #[arg(long, value_name = "GAMES", num_args = 0..=1, require_equals = true, default_missing_value = "50")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Diagnosis::MOST_GAMES))]
    why: Option<u64>,
}

impl WhyFlag {
    pub(super) fn games(&self) -> Option<usize> {
        self.why.map(|games| games as usize)
    }
}

/// Reads the number of `--fail-under`.
pub(super) fn threshold_parser(most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| format!("it is not a number from 0 to {most}"))
    }
}

/// The exit status for an `estimate` of `what`, under `--fail-under`.
pub(super) fn verdict(what: &str, estimate: f64, threshold: Option<f64>) -> ExitCode {
    // A score of 57 in 100 is not exactly 0.57, and must pass at 57.
    let Some(threshold) = threshold.filter(|threshold| estimate < threshold - 1e-9) else {
        return ExitCode::SUCCESS;
    };
    tell(format_args!("the {what} is {}, which is under {threshold}", (estimate * 100.0).round() / 100.0));
    ExitCode::from(FALLS_SHORT)
}
