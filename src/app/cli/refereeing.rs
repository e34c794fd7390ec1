//! The flags that `banmen match` and `banmen rate` share.

use super::player_flags::limit_parser;
use crate::app::arena::Tolerances;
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
