//! What `book grow` says as it goes: a bar on a terminal, and a line now and then in a log.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar};

use super::file::positions;
use crate::app::os::{progress_bar, tell};
use crate::record::Place;

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(super) struct Progress {
    /// It counts only this run's positions, so that its forecast holds for a resumed one.
    bar: ProgressBar,
    first_size: usize,
    size: usize,
    goal: usize,
    last_line: Instant,
}

impl Progress {
    pub(super) fn new(size: usize, goal: usize) -> Self {
        let bar = progress_bar(
            (goal - size) as u64,
            "{wide_bar} {human_pos}/{human_len} new positions, {eta} left",
        );
        Self { bar, first_size: size, size, goal, last_line: Instant::now() }
    }

    /// This `share` of the searches for a round of `count` positions is done.
    pub(super) fn search(&self, count: usize, share: f64) {
        self.bar
            .set_position(self.size.saturating_sub(self.first_size) as u64 + (count as f64 * share) as u64);
    }

    /// A round has brought the book to this `size`.
    pub(super) fn reach(&mut self, size: usize) {
        self.size = size;
        if self.bar.is_hidden() && self.last_line.elapsed() >= TIME_BETWEEN_LINES {
            let (done, left) = (HumanCount(size as u64), HumanDuration(self.bar.eta()));
            tell(format_args!("{done} of {}, {left} left", positions(self.goal)));
            self.last_line = Instant::now();
        }
    }

    pub(super) fn finish(self, output: &Path, was_given_a_size: bool) {
        self.bar.finish_and_clear();
        let new = HumanCount(self.size.saturating_sub(self.first_size) as u64);
        let was_full = was_given_a_size && self.goal == self.first_size;
        let hint = if was_full { "; --positions counts those of earlier runs too" } else { "" };
        tell(format_args!(
            "{} has {}, {new} of them new{hint}",
            Place::of_file(output),
            positions(self.size)
        ));
    }
}
