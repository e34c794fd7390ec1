//! Turns a search's limits into deadlines, and tells the search when it must end.

use std::time::Duration;

use crate::game::Position;
use crate::search::{Lag, Limits};
use crate::support::{Cancel, Clock, Instant};

/// The least that is kept back for each move still to come, since even an instant answer takes a moment to arrive.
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
    pub(crate) fn new(limits: &Limits, position: &Position, lag: &Lag, cancel: &Cancel) -> Self {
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

    pub(crate) fn until(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..Self::unlimited() }
    }

    /// This budget, ending after `time` at the latest.
    pub(crate) fn within(self, time: Duration) -> Self {
        Self { deadline: Some(time), ..self }
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::unlimited() }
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
        nodes >= self.nodes || self.cancel.poll() || self.deadline.is_some_and(|end| self.elapsed() >= end)
    }

    /// Whether to begin a deeper pass, which is worth it until `percent` of the move's share has gone.
    pub(crate) fn allows_another_pass(&self, percent: u32) -> bool {
        self.share.is_none_or(|share| self.elapsed() < share / 100 * percent)
    }
}

/// This move's share of the clock, and the most that it may take.
fn divide(clock: Clock, position: &Position, lag: &Lag) -> (Duration, Duration) {
    /// No search needs more, and it keeps the arithmetic from overflowing.
    const LONGEST: Duration = Duration::from_secs(1 << 32);
    /// Until the delay is known, a move gets at least this fraction of the clock to think in.
    const TRIAL_PARTS: u32 = 64;
    /// A beaten opponent passes often, which gives this side more than half of the moves.
    const OPPONENTS_PASSES: u32 = 8;
    let empties = position.empty_squares().len() as u32;
    let own_moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, empties.div_ceil(2).max(1));
    let spendable = clock.remaining.min(LONGEST).saturating_sub(lag.allowance + TIME_PER_INSTANT_MOVE);

    let most_moves = empties.min(own_moves + OPPONENTS_PASSES).min(clock.moves_to_go.unwrap_or(u32::MAX));
    let later_moves = most_moves.saturating_sub(1);
    let delay = lag.measured().unwrap_or(lag.allowance).max(TIME_PER_INSTANT_MOVE);
    let usable = spendable.saturating_sub(delay.saturating_sub(clock.increment) * later_moves);
    let least = if lag.measured().is_none() { spendable / TRIAL_PARTS } else { Duration::ZERO };

    let hardest = hardest_empties(usable);
    let need_of = |later: u32| need(f64::from(empties - 2 * later) - hardest);
    let fraction = need_of(0) / (0..own_moves).map(need_of).sum::<f64>();
    let share = usable.mul_f64(fraction) + clock.increment.min(LONGEST);
    let most = if own_moves == 1 { usable } else { usable * 2 / 3 };
    (share.min(most).max(least), (share * 4).min(most).max(least))
}

/// The empty squares at which thought pays best with `time` left: just before a solve is cheap.
/// Each further square adds about two thirds to the work of a selective one.
fn hardest_empties(time: Duration) -> f64 {
    12.0 + 1.4 * (time.as_secs_f64() * 1000.0).max(1.0).log2()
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
    use crate::game::{Game, Side};
    use crate::support::Rng;

    const LAG: Duration = Duration::from_millis(20);

    /// The time that a player gets to think when it always takes its deadline and each move is charged
    /// `delay` more, unless it loses on time. Its opponent passes from 12 empty squares.
    fn thinking(mut clock: Clock, delay: Duration, is_measured: bool) -> Option<Duration> {
        let (mut lag, mut total) = (Lag::new(LAG), Duration::ZERO);
        for empties in (13..=60).rev().step_by(2).chain((1..=12).rev()) {
            let board = played_position(&mut Rng::new(1), empties).board();
            let position = Position::new(Game::Othello, board, Side::X);
            if is_measured {
                lag.read(&position, clock);
            }
            let (share, deadline) = divide(clock, &position, &lag);
            assert!(share <= deadline, "{clock:?} at {empties}");
            lag.charge(&position, clock, deadline);
            clock.remaining = clock.remaining.checked_sub(deadline + delay)? + clock.increment;
            total += deadline;
        }
        Some(total)
    }

    fn clock(start: u64, increment: u64) -> Clock {
        Clock::new(Duration::from_millis(start), Duration::from_millis(increment))
    }

    #[test]
    fn no_delay_within_the_lag_loses_on_time() {
        for clock in [clock(1000, 0), clock(500, 10), clock(30, 5000), clock(3_600_000, 0)] {
            for (delay, is_measured) in [(0, true), (10, true), (20, true), (0, false), (15, false)] {
                let thinking = thinking(clock, Duration::from_millis(delay), is_measured);
                assert!(thinking.is_some(), "{clock:?} with a delay of {delay} ms");
            }
        }
        assert_eq!(thinking(clock(1000, 0), 2 * LAG, true), None);
    }

    #[test]
    fn a_short_clock_is_spent_on_thinking_once_moves_prove_prompt() {
        let thinking = thinking(clock(300, 0), Duration::ZERO, true).unwrap();
        assert!(thinking > Duration::from_millis(270), "{thinking:?}");
    }

    #[test]
    fn a_clock_that_stands_still_measures_nothing() {
        let (mut lag, clock) = (Lag::new(LAG), clock(1000, 0));
        for empties in [60, 58, 56] {
            let position = played_position(&mut Rng::new(1), empties);
            lag.read(&position, clock);
            lag.charge(&position, clock, Duration::from_millis(10));
        }
        assert_eq!(lag.measured(), None);
    }

    #[test]
    fn a_player_that_always_takes_its_share_thinks_longest_before_the_solve_and_has_time_for_it() {
        let mut clock = Clock::new(Duration::from_secs(1), Duration::ZERO);
        let mut shares = std::collections::BTreeMap::new();
        for empties in (2..=60).rev().step_by(2) {
            let (share, _) =
                divide(clock, &played_position(&mut Rng::new(1), empties), &Lag::new(Duration::ZERO));
            shares.insert(empties, share);
            clock.remaining -= share;
        }
        assert!(shares[&26] > 2 * shares[&60], "{shares:?}");
        // A proof at 14 empty squares takes about a millisecond.
        assert!(shares[&14] > Duration::from_millis(4), "{shares:?}");
    }

    #[test]
    fn extreme_clocks_do_not_overflow() {
        let start = Position::start(Game::Othello);
        assert_eq!(divide(Clock::default(), &start, &Lag::new(LAG)).1, Duration::ZERO);
        let endless = Clock { moves_to_go: Some(0), ..Clock::new(Duration::MAX, Duration::MAX) };
        assert!(divide(endless, &start, &Lag::new(LAG)).0 > Duration::from_secs(1 << 30));
    }
}
