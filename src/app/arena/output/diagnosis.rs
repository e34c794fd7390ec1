//! Why a player loses, as text and as JSON.

use serde_json::{Value, json};

use crate::analysis::{Cause, Review, Totals};
use crate::app::arena::diagnosis::Diagnosis;
use crate::app::reports::analysis::explained_json;
use crate::app::reports::boards::{Diagram, side_by_side};
use crate::app::reports::{Cell, ResultTable, merged};
use crate::game::Move;
use crate::support::text::printable;

pub(super) fn text(diagnosis: &Diagnosis) -> String {
    let Diagnosis { name, summary, endgames, perfect_endgames, mistakes } = diagnosis;
    let (total, name) = (summary.total, printable(name));
    let (games, level, loss) = (Cell::Count(total.games), Diagnosis::LEVEL, total.loss_per(total.games));
    let row = |label: &str, totals: Totals| {
        let share = Cell::whole_percent((total.loss > 0).then(|| totals.loss as f64 / total.loss as f64));
        let bad_moves = Cell::Count(totals.mistakes + totals.blunders);
        [Cell::text(label), Cell::Number(totals.loss_per(total.games), 1), share, bad_moves]
    };
    let table = |corner, rows: Vec<_>| {
        let table = ResultTable::new("why", [corner, "lost a game", "share", "bad moves"], rows);
        (!table.rows.is_empty()).then(|| table.to_string())
    };
    let reason = |(cause, totals): (Option<Cause>, _)| {
        row(cause.map_or("No reason found", Cause::description), totals)
    };
    let perfect = Cell::whole_percent(Some(*perfect_endgames as f64 / *endgames as f64));
    let empties = Diagnosis::SMALL_ENDGAME;
    let parts = [
        Some(format!("Why {name} loses: against the best moves of level {level}, it gives away {loss:.1} a game over {games} games.\n")),
        table("stage", summary.stages().map(|(stage, totals)| row(stage, totals)).collect()),
        table("reason", summary.reasons().into_iter().map(reason).collect()),
        (*endgames > 0).then(|| {
            format!("From {empties} empty squares it plays perfectly in {perfect_endgames} of {endgames} games ({perfect}).\n")
        }),
    ];
    parts.into_iter().flatten().chain(mistakes.iter().map(mistake)).map(|part| format!("\n{part}")).collect()
}

fn mistake(review: &Review) -> String {
    let Review { position, played, best, .. } = review;
    let after = |chosen: Move, remark: &str| {
        let marked = chosen.square().into_iter().collect();
        Diagram { title: format!("after {chosen}{remark}"), cells: position.after(chosen).cells(), marked }
    };
    let boards = [Diagram::of(position), after(*played, ""), after(*best, ", the best")];
    let reason = review.reasons().first().map(|reason| format!(" {}", reason.text)).unwrap_or_default();
    let boards = side_by_side(position.game(), &boards);
    format!("A simple mistake: {played} loses {}.{reason}\n{boards}position {position}\n", review.loss())
}

pub(super) fn json(Diagnosis { summary, endgames, perfect_endgames, mistakes, .. }: &Diagnosis) -> Value {
    let games = summary.total.games;
    let part = |name: Value, totals: Totals| {
        let Totals { mistakes, blunders, .. } = totals;
        merged([
            name,
            json!({ "loss_per_game": totals.loss_per(games), "mistakes": mistakes, "blunders": blunders }),
        ])
    };
    let stages = summary.stages().map(|(stage, totals)| part(json!({ "stage": stage }), totals));
    let reasons = summary
        .reasons()
        .into_iter()
        .map(|(cause, totals)| part(json!({ "reason": cause.map(Cause::code) }), totals));
    let mistake = |review: &Review| {
        merged([json!({ "position": review.position.to_string() }), explained_json(review, false)])
    };
    let details = json!({
        "stages": stages.collect::<Value>(),
        "reasons": reasons.collect::<Value>(),
        "endgames": { "empties": Diagnosis::SMALL_ENDGAME, "games": endgames, "perfect": perfect_endgames },
        "simplest": mistakes.iter().map(mistake).collect::<Value>(),
    });
    merged([part(json!({ "games": games, "level": Diagnosis::LEVEL }), summary.total), details])
}
