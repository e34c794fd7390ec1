//! Turns a search's limits into deadlines, and tells the search when it must end.

use std::time::{Duration, Instant};

use crate::game::Position;
use crate::limits::{Cancel, Clock, Limits};

/// Kept back for each move still to come, since even an instant answer takes a moment to arrive.
const TIME_PER_INSTANT_MOVE: Duration = Duration::from_micros(300);

/// The time and nodes that one search may use.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    started: Instant,
    cancel: Cancel,
    nodes: u64,
    /// This move's share of a clock, which the search may fall short of or overrun.
    share: Option<Duration>,
    deadline: Option<Duration>,
}

impl Budget {
    /// `lag` is the part of a clock that is never used.
    pub(crate) fn new(limits: &Limits, position: &Position, lag: Duration, cancel: &Cancel) -> Self {
        let (share, deadline) = limits.clock.map(|clock| divide(clock, position, lag)).unzip();
        let deadline = deadline.into_iter().chain(limits.move_time).min();
        Self {
            started: Instant::now(),
            cancel: cancel.clone(),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            share,
            deadline,
        }
    }

    pub(crate) fn unlimited() -> Self {
        Self { started: Instant::now(), cancel: Cancel::new(), nodes: u64::MAX, share: None, deadline: None }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn nodes_left(&self, nodes: u64) -> u64 {
        self.nodes.saturating_sub(nodes)
    }

    /// About the most nodes that `threads` could search within the budget.
    pub(crate) fn most_nodes(&self, threads: usize) -> u64 {
        const NODES_PER_SECOND: f64 = 20e6;
        let in_time =
            self.deadline.map(|time| (time.as_secs_f64() * NODES_PER_SECOND * threads as f64) as u64);
        self.nodes.min(in_time.unwrap_or(u64::MAX))
    }

    #[inline(always)]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(crate) fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.cancel.is_cancelled()
            || self.deadline.is_some_and(|end| self.elapsed() >= end)
    }

    /// Whether to begin a deeper pass, which takes about twice as long as all before it. A search whose
    /// best move has just changed, or whose score has just fallen, is given longer.
    pub(crate) fn allows_another_pass(&self, is_unsettled: bool) -> bool {
        let percent = if is_unsettled { 84 } else { 42 };
        self.share.is_none_or(|share| self.elapsed() < share / 100 * percent)
    }
}

/// This move's share of the clock, and the most that it may take.
fn divide(clock: Clock, position: &Position, lag: Duration) -> (Duration, Duration) {
    /// No search needs more, and it keeps the arithmetic from overflowing.
    const LONGEST: Duration = Duration::from_secs(1 << 32);
    let empties = position.empty_squares().len() as u32;
    let own_moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, empties.div_ceil(2).max(1));
    let usable = clock.remaining.min(LONGEST).saturating_sub(lag + TIME_PER_INSTANT_MOVE * own_moves);

    let hardest = hardest_empties(usable);
    let need_of = |later: u32| need(f64::from(empties - 2 * later) - hardest);
    let fraction = need_of(0) / (0..own_moves).map(need_of).sum::<f64>();
    let share = usable.mul_f64(fraction) + clock.increment.min(LONGEST);
    let most = if own_moves == 1 { usable } else { usable * 2 / 3 };
    (share.min(most), (share * 3).min(most))
}

/// The empty squares at which thought pays best with `time` left: just before a solve is cheap.
/// Each further square adds about two thirds to the work of a selective one.
fn hardest_empties(time: Duration) -> f64 {
    11.0 + 1.4 * (time.as_secs_f64() * 1000.0).max(1.0).log2()
}

/// How much time a move deserves when it has `excess` more empty squares than the hardest, which
/// gets 1. Earlier moves matter a little less, and later ones soon need almost none.
fn need(excess: f64) -> f64 {
    if excess > 0.0 { 1.0 / (1.0 + 0.06 * excess) } else { 0.7_f64.powf(-excess) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::reference::played_position;
    use crate::rng::Rng;

    #[test]
    fn a_player_that_always_takes_its_deadline_keeps_the_lag_in_hand() {
        let lag = Duration::from_millis(20);
        for (start, increment) in [(50, 0), (100, 10), (1000, 0), (30, 5000), (3_600_000, 0)] {
            let mut clock = Clock::new(Duration::from_millis(start), Duration::from_millis(increment));
            for empties in (1..=60).rev().step_by(2) {
                let (share, deadline) = divide(clock, &played_position(&mut Rng::new(1), empties), lag);
                assert!(share <= deadline && deadline + lag <= clock.remaining, "{clock:?} at {empties}");
                clock.remaining += clock.increment;
                clock.remaining -= deadline;
            }
        }
    }

    #[test]
    fn a_player_that_always_takes_its_share_thinks_longest_before_the_solve_and_has_time_for_it() {
        let mut clock = Clock::new(Duration::from_secs(1), Duration::ZERO);
        let mut shares = std::collections::BTreeMap::new();
        for empties in (2..=60).rev().step_by(2) {
            let (share, _) = divide(clock, &played_position(&mut Rng::new(1), empties), Duration::ZERO);
            shares.insert(empties, share);
            clock.remaining -= share;
        }
        assert!(shares[&26] > 2 * shares[&60], "{shares:?}");
        // A proof at 14 empty squares takes about a millisecond.
        assert!(shares[&14] > Duration::from_millis(4), "{shares:?}");
    }

    #[test]
    fn extreme_clocks_do_not_overflow() {
        let start = Position::start(crate::game::Game::Othello);
        assert_eq!(divide(Clock::default(), &start, Duration::from_secs(1)).1, Duration::ZERO);
        let endless = Clock { moves_to_go: Some(0), ..Clock::new(Duration::MAX, Duration::MAX) };
        assert!(divide(endless, &start, Duration::ZERO).0 > Duration::from_secs(1 << 30));
    }
}
