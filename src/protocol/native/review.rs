//! The `review` command: what `banmen analyze` finds, for the current game.

use super::Lines;
use crate::analysis::{Review, analyze_with};
use crate::player::Strategy;
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::words::joined;
use crate::search::Limits;

/// Searches at `level` in place of the player's own, which is an opponent's strength.
pub(super) fn review(level: u64, context: &mut Context) -> Result<Lines, Fault> {
    let own_level = context.session.player().level();
    context.session.player_mut().set_level(level)?;
    let (analysis, is_stopped) = context.interruptibly(false, |session, cancel, link| {
        let history = session.history().clone();
        let tell = &mut |review: &Review| link.send(&line(review));
        analyze_with(session.player_mut(), &history, &|_| Limits::default(), cancel, tell)
    });
    context.session.player_mut().set_level(own_level)?;
    context.settle(Strategy::Expert, &Limits::default(), is_stopped);
    analysis.map(|_| vec!["ok".to_owned()]).ok_or_else(|| Code::Stopped.fault("review was stopped"))
}

fn line(review: &Review) -> String {
    let Review { played, before, after, .. } = review;
    let (ply, side, loss, kind) = (review.ply + 1, review.side(), review.loss(), before.kind());
    let mark = review.mark().map_or("none", |mark| mark.name());
    let pv = if review.line.is_empty() { played.to_string() } else { joined(&review.line, " ") };
    format!(
        "review {ply} side {side} move {played} before {before} after {after} loss {loss} kind {kind} \
         mark {mark} pv {pv}"
    )
}
