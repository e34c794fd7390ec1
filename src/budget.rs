//! Turns a search's limits into a deadline, and tells the search when it must end.

use std::time::{Duration, Instant};

use crate::game::Position;
use crate::limits::{Cancel, Limits};

/// The time and nodes that one search may use.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    started: Instant,
    cancel: Cancel,
    nodes: u64,
    deadline: Option<Duration>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits, position: &Position, lag: Duration, cancel: &Cancel) -> Self {
        let moves = position.empty_squares().len() as u32 / 2 + 1;
        let share = limits.clock.map(|clock| clock.remaining.saturating_sub(lag) / moves);
        let deadline = share.into_iter().chain(limits.move_time).min();
        Self {
            started: Instant::now(),
            cancel: cancel.clone(),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            deadline,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.cancel.is_cancelled()
            || self.deadline.is_some_and(|end| self.elapsed() >= end)
    }
}
