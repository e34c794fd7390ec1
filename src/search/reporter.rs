//! Tells the caller about a search's latest result, and that the search is still running.

use std::time::Duration;

use crate::search::{Progress, Report};

/// The longest that a search stays silent.
const HEARTBEAT: Duration = Duration::from_secs(1);

pub(super) struct Reporter<'a> {
    progress: Progress<'a>,
    latest: Report,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(progress: Progress<'a>) -> Self {
        Self { progress, latest: Report::searched(Vec::new(), 0, 0, Duration::ZERO) }
    }

    pub(super) fn publish(&mut self, report: &Report) {
        self.latest.clone_from(report);
        (self.progress)(report);
    }

    /// Repeats the latest result with fresh counts, if it is time to.
    pub(super) fn heartbeat(&mut self, nodes: u64, elapsed: Duration) {
        if !self.latest.lines.is_empty() && elapsed >= self.latest.elapsed + HEARTBEAT {
            (self.latest.nodes, self.latest.elapsed) = (nodes, elapsed);
            (self.progress)(&self.latest);
        }
    }
}
