//! The `review` command: the value and the loss of each move of a line.
//!
//! Each of its searches starts from an empty table and is remembered. So its values depend on nothing that
//! was searched before, and a review that was stopped carries on where it was.

use std::collections::HashMap;
use std::time::Duration;

use super::coach::{at_level, explanation};
use super::reply::Answer;
use super::tree::find;
use crate::analysis::{Query, Rankings, Review, rank};
use crate::game::{History, NodeId, Position};
use crate::player::{Player, Strategy};
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::search::Limits;
use crate::support::text::joined;
use crate::support::{Cancel, Instant};

/// About two hundred games' worth.
const MOST_REMEMBERED: usize = 16_384;

/// How hard a review searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Effort {
    /// It stands in for the player's own level, which is an opponent's strength.
    pub(super) level: u64,
    /// The most time for each search.
    pub(super) move_time: Option<Duration>,
    /// The most time for all of them.
    pub(super) time: Option<Duration>,
}

/// The searches that reviews have finished, by effort.
#[derive(Debug, Default)]
pub(super) struct Reviewer(HashMap<Effort, Rankings>);

impl Reviewer {
    /// Reviews the line up to the node `to`, or else to the current one.
    pub(super) fn review(
        &mut self,
        effort: Effort,
        to: Option<u32>,
        explains: bool,
        context: &mut Context,
    ) -> Result<Answer, Fault> {
        let last = to.map_or(Ok(context.session.current()), |number| find(context.session, number))?;
        let (nodes, history) = (context.session.tree().line(last), context.session.tree().history(last));
        let (is_whole, is_stopped) = at_level(effort.level, context, |context| {
            context.interruptibly(false, |session, cancel, link| {
                let tell = &mut |review: &Review| {
                    link.send(&line(review, nodes[review.ply]));
                    if explains && review.mark().is_some() {
                        explanation(review).for_each(|line| link.send(&line));
                    }
                };
                self.run(session.player_mut(), effort, &history, cancel, tell)
            })
        })?;
        let limits = Limits { move_time: effort.move_time.or(effort.time), ..Limits::default() };
        context.settle(Strategy::Expert, &limits, is_stopped);
        is_whole.then(|| vec!["ok".to_owned()]).ok_or_else(|| Code::Stopped.fault("review was stopped"))
    }

    fn run(
        &mut self,
        player: &mut Player,
        effort: Effort,
        history: &History,
        cancel: &Cancel,
        tell: &mut dyn FnMut(&Review),
    ) -> bool {
        if self.0.values().map(Rankings::len).sum::<usize>() > MOST_REMEMBERED {
            self.0.clear();
        }
        let started = Instant::now();
        let limits = |position: &Position| {
            let positions_left = history.start().empty_squares().len() - position.empty_squares().len() + 1;
            let share =
                effort.time.map(|time| time.saturating_sub(started.elapsed()) / positions_left as u32);
            let move_time = share.into_iter().chain(effort.move_time).min();
            Limits { move_time, ..Limits::default().keep_level() }
        };
        let batch_size = player.batch_size(history.start(), &limits(history.start()));
        let search = |queries: &[Query]| {
            player.clear_table();
            rank(player, queries, &limits, cancel)
        };
        self.0.entry(effort).or_default().analyze(history, batch_size, search, tell).is_some()
    }
}

fn line(review: &Review, node: NodeId) -> String {
    let Review { played, before, after, .. } = review;
    let (ply, side, loss, kind) = (review.ply + 1, review.side(), review.loss(), before.kind());
    let mark = review.mark().map_or("none", |mark| mark.name());
    let pv = if review.line.is_empty() { played.to_string() } else { joined(&review.line, " ") };
    format!(
        "review {ply} side {side} move {played} before {before} after {after} loss {loss} kind {kind} \
         mark {mark} node {node} pv {pv}"
    )
}

#[cfg(test)]
mod tests {
    use crate::game::Game;
    use crate::player::Player;
    use crate::protocol::{Engine, Session};
    use crate::support::Cancel;

    const REVIEW: &str = "review level 3 to 10";

    fn engine() -> Engine {
        let mut engine = Engine::new(Session::new(Game::Othello, Player::new(1)));
        assert_eq!(engine.respond("move f5d6c3d3c4f4c5b3c2e6"), ["ok"]);
        engine
    }

    #[test]
    fn a_review_that_keeps_being_stopped_for_deeper_searches_ends_with_the_same_values() {
        let whole = engine().respond(REVIEW);
        let mut engine = engine();
        for done in 1..8 {
            let (cancel, mut lines) = (Cancel::new(), Vec::new());
            let _ = engine.respond_with(REVIEW, &cancel, &mut |line| {
                lines.push(line.to_owned());
                if lines.len() == done {
                    cancel.cancel();
                }
            });
            assert_eq!(lines[..done], whole[..done]);
            assert!(lines[done].starts_with("error stopped"), "{lines:?}");
            engine.respond(&format!("goto {}", 8 - done));
            engine.respond("hint all depth 5");
        }
        assert_eq!(engine.respond(REVIEW), whole);
    }
}
