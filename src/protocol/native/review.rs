//! The `review` command: the value and the loss of each move of a line.
//!
//! Each of its searches starts from an empty table and is remembered. So its values depend on nothing that
//! was searched before, a review that was stopped carries on where it was, and any engine can make a search
//! for another.

use std::collections::HashMap;
use std::time::Duration;

use super::coach::{at_level, explanation};
use super::finding::{write_lines, write_query};
use super::reply::{Answer, ok};
use super::tree::find;
use crate::analysis::{Analysis, Query, Rankings, Review, rank};
use crate::game::{History, NodeId, Position};
use crate::player::{Player, Strategy};
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::link::Link;
use crate::search::{Limits, Line, Report};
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

impl Effort {
    /// Runs `job` at this level, where the client can stop it.
    fn spend<T>(
        self,
        context: &mut Context,
        job: impl FnOnce(&mut Player, &Cancel, &mut dyn Link) -> Option<T>,
    ) -> Result<T, Fault> {
        let (result, is_stopped) = at_level(self.level, context, |context| {
            context.interruptibly(false, |session, cancel, link| job(session.player_mut(), cancel, link))
        })?;
        let limits = Limits { move_time: self.move_time.or(self.time), ..Limits::default() };
        context.settle(Strategy::Expert, &limits, is_stopped);
        result.ok_or_else(|| Code::Stopped.fault("review was stopped"))
    }

    /// The limits of one search, which may take its `share` of the time.
    fn limits(self, share: Option<Duration>) -> Limits {
        Limits { move_time: share.into_iter().chain(self.move_time).min(), ..Limits::default().keep_level() }
    }
}

/// What an engine is asked to do. All but the first let several engines share one review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// Gives what is known without a search, and at most this many of the searches that come next.
    Plan(usize),
    Search(Query),
    /// Remembers the result of a search.
    Found(Query, Vec<Line>),
}

/// The searches that reviews have finished, by effort.
#[derive(Debug, Default)]
pub(super) struct Reviewer(HashMap<Effort, Rankings>);

impl Reviewer {
    /// Does its `part` in reviewing the line up to the node `to`, or else to the current one.
    pub(super) fn review(
        &mut self,
        effort: Effort,
        to: Option<u32>,
        explains: bool,
        part: Part,
        context: &mut Context,
    ) -> Result<Answer, Fault> {
        let last = to.map_or(Ok(context.session.current()), |number| find(context.session, number))?;
        let (nodes, history) = (context.session.tree().line(last), context.session.tree().history(last));
        if self.0.values().map(Rankings::len).sum::<usize>() > MOST_REMEMBERED {
            self.0.clear();
        }
        let rankings = self.0.entry(effort).or_default();
        let tell = |review: &Review, link: &mut dyn Link| {
            link.send(&line(review, nodes[review.ply]));
            if explains && review.mark().is_some() {
                explanation(review).for_each(|line| link.send(&line));
            }
        };
        match part {
            Part::Whole => effort.spend(context, |player, cancel, link| {
                run(rankings, player, effort, &history, cancel, &mut |review| tell(review, link))
                    .map(|_| ok([]))
            }),
            Part::Plan(most) => {
                rankings.analyze(&history, 1, |_| None, &mut |review| tell(review, context.link));
                let queries = rankings.next_queries(&history, most);
                Ok(ok(queries.iter().map(|query| format!("search {}", write_query(query)))))
            }
            Part::Search(query) => effort.spend(context, |player, cancel, _| {
                let report = search(player, &[query], &|_| effort.limits(effort.time), cancel)?.pop()?;
                Some(ok([format!("found {} {}", write_query(&query), write_lines(&report.lines))]))
            }),
            Part::Found(query, lines) => {
                rankings.insert(query, lines);
                Ok(ok([]))
            }
        }
    }
}

fn search(
    player: &mut Player,
    queries: &[Query],
    limits: &dyn Fn(&Position) -> Limits,
    cancel: &Cancel,
) -> Option<Vec<Report>> {
    player.clear_table();
    rank(player, queries, limits, cancel)
}

fn run(
    rankings: &mut Rankings,
    player: &mut Player,
    effort: Effort,
    history: &History,
    cancel: &Cancel,
    tell: &mut dyn FnMut(&Review),
) -> Option<Analysis> {
    let started = Instant::now();
    let limits = |position: &Position| {
        let positions_left = history.start().empty_squares().len() - position.empty_squares().len() + 1;
        effort.limits(effort.time.map(|time| time.saturating_sub(started.elapsed()) / positions_left as u32))
    };
    let batch_size = player.batch_size(history.start(), &limits(history.start()));
    rankings.analyze(history, batch_size, |queries| search(player, queries, &limits, cancel), tell)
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

    #[test]
    fn a_review_shared_with_another_engine_has_the_same_lines() {
        let (mut planner, mut helper) = (engine(), engine());
        let mut whole = engine();
        for engine in [&mut planner, &mut whole] {
            engine.respond("set strategy greedy");
            (0..44).for_each(|_| drop(engine.respond("go")));
        }
        let shared = loop {
            let reply = planner.respond("review level 15 plan 3");
            let searches: Vec<_> = reply.iter().filter(|line| line.starts_with("search ")).collect();
            if searches.is_empty() {
                break reply;
            }
            for search in searches.iter().rev() {
                let found = &helper.respond(&format!("review level 15 {search}"))[0];
                assert_eq!(planner.respond(&format!("review level 15 {found}")), ["ok"]);
            }
        };
        assert_eq!(shared, whole.respond("review level 15"));
        for kind in ["kind proof", "kind likely", "kind estimate"] {
            assert!(shared.iter().any(|line| line.contains(kind)), "{kind} in {shared:?}");
        }
    }
}
