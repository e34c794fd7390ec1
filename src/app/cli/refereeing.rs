//! What `banmen match` and `banmen rate` share: when a player forfeits, Ctrl-C, and the news of the games.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::tell;
use crate::app::arena::{MatchEvent, SpecLimits, Tolerances};
use crate::support::text::printable;

/// What a shell reports for a command that Ctrl-C ended.
pub(super) const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(next_help_heading = "Forfeits")]
pub(super) struct ForfeitFlags {
    /// By how much a player may overrun its move time or its clock
    #[arg(long, value_name = "MS", default_value_t = 200)]
    #[arg(value_parser = value_parser!(u64).range(SpecLimits::INCREMENTS))]
    margin: u64,
    /// How long an outside engine may take over an answer that no clock limits
    #[arg(long, value_name = "MS", default_value_t = 60_000)]
    #[arg(value_parser = value_parser!(u64).range(SpecLimits::TIMES))]
    timeout: u64,
}

impl ForfeitFlags {
    pub(super) fn tolerances(&self) -> Tolerances {
        Tolerances { margin_ms: self.margin, timeout_ms: self.timeout }
    }
}

/// A flag that Ctrl-C or a batch scheduler's signal sets. A second Ctrl-C ends the process at once.
#[cfg(unix)]
pub(super) fn watch_for_interruption() -> anyhow::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&interrupted))?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

/// A flag that Ctrl-C or Ctrl-Break sets. A second one ends the process at once.
#[cfg(windows)]
pub(super) fn watch_for_interruption() -> anyhow::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    })?;
    Ok(interrupted)
}

/// What a running match shows on standard error: its first forfeits, and on a terminal its progress.
pub(super) struct Commentary {
    bar: ProgressBar,
    forfeits: AtomicU64,
    /// Each job finds the same faults in a player, and they are told once.
    warnings: Mutex<HashSet<String>>,
}

impl Commentary {
    pub(super) const MOST_FORFEITS: u64 = 10;
    /// A match that ends sooner shows no bar.
    const QUIET_START: Duration = Duration::from_millis(500);

    pub(super) fn new(planned: u64, resumed: u64) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left  {msg}");
        let bar = ProgressBar::new(planned)
            .with_style(style.expect("the template is sound"))
            .with_position(resumed);
        Self { bar, forfeits: AtomicU64::new(0), warnings: Mutex::default() }
    }

    pub(super) fn finish(self) {
        self.bar.finish_and_clear();
    }

    pub(super) fn show(&self, event: MatchEvent) {
        match event {
            MatchEvent::Progress { .. } if self.bar.elapsed() < Self::QUIET_START => {}
            MatchEvent::Progress { games, headline } => {
                self.bar.set_position(games);
                self.bar.set_message(printable(&headline));
            }
            MatchEvent::Warning(warning) => {
                if self.warnings.lock().is_ok_and(|mut told| told.insert(warning.clone())) {
                    self.bar.suspend(|| tell(format_args!("warning: {warning}")));
                }
            }
            MatchEvent::Forfeit(news) => match self.forfeits.fetch_add(1, Ordering::Relaxed) {
                ..Self::MOST_FORFEITS => self.bar.suspend(|| tell(news)),
                Self::MOST_FORFEITS => {
                    self.bar.suspend(|| tell("further forfeits are only counted and logged"))
                }
                _ => {}
            },
        }
    }
}
