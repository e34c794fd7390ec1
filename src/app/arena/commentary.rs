//! The news of a running match, for the person who waits for it.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::ProgressBar;

use super::runner::MatchEvent;
use crate::app::os::{progress_bar, tell};
use crate::support::text::printable;

/// What a running match shows on standard error: its first forfeits, and on a terminal its progress.
pub(crate) struct Commentary {
    bar: ProgressBar,
    forfeits: AtomicU64,
    /// Each job finds the same faults in a player, and they are told once.
    warnings: Mutex<HashSet<String>>,
}

impl Commentary {
    pub(super) const MOST_FORFEITS: u64 = 10;
    /// A match that ends sooner shows no bar.
    const QUIET_START: Duration = Duration::from_millis(500);

    pub(crate) fn new(planned: u64, resumed: u64) -> Self {
        let bar = progress_bar(planned, "{wide_bar} {human_pos}/{human_len} games, {eta} left  {msg}")
            .with_position(resumed);
        Self { bar, forfeits: AtomicU64::new(0), warnings: Mutex::default() }
    }

    pub(crate) fn finish(self) {
        self.bar.finish_and_clear();
    }

    fn say(&self, line: String) {
        self.bar.suspend(|| tell(line));
    }

    pub(crate) fn show(&self, event: MatchEvent) {
        match event {
            MatchEvent::Progress { .. } if self.bar.elapsed() < Self::QUIET_START => {}
            MatchEvent::Progress { games, headline } => {
                self.bar.set_position(games);
                self.bar.set_message(printable(&headline));
            }
            MatchEvent::Warning(warning) => {
                if self.warnings.lock().is_ok_and(|mut told| told.insert(warning.clone())) {
                    self.say(format!("warning: {warning}"));
                }
            }
            MatchEvent::Forfeit(news) => match self.forfeits.fetch_add(1, Ordering::Relaxed) {
                ..Self::MOST_FORFEITS => self.say(news),
                Self::MOST_FORFEITS => self.say("further forfeits are only counted and logged".into()),
                _ => {}
            },
        }
    }
}
