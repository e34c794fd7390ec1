//! Analyses and their summary as JSON documents. Fields may be added within a
//! version, but none changes its meaning or goes away.

use serde_json::{Value, json};

use super::{Analyzed, Effort};
use crate::analysis::{Cause, Mark, Moment, Reason, Review, Summary, Totals};
use crate::app::reports::{json_discs as discs, merged, printable_json};
use crate::game::{Side, Wdl};
use crate::record::Tag;
use crate::search::ScoreKind;

const VERSION: u32 = 1;

pub(super) const END: &str = "\n]}\n";

fn heading(format: &str, effort: Effort) -> Value {
    let search = match effort {
        Effort::Level(level) => json!({ "level": level }),
        Effort::Depth(depth) => json!({ "depth": depth }),
        Effort::MoveTime(time) => json!({ "movetime": time.as_millis() }),
    };
    let engine = concat!("banmen ", env!("CARGO_PKG_VERSION"));
    json!({ "format": format, "version": VERSION, "engine": engine, "search": search })
}

/// An object without its closing brace, so that a long list can follow one item at a time.
fn unclosed(object: &Value) -> String {
    let mut text = printable_json(object);
    text.pop();
    text
}

/// All that comes before the first game. Each game then has a line.
pub(super) fn start(effort: Effort) -> String {
    unclosed(&heading("banmen-analysis", effort)) + ",\"point_of_view\":\"x\",\"games\":[\n"
}

pub(super) fn game(game: &Analyzed) -> String {
    let Analyzed { place, record, analysis } = game;
    let (start, end) = (record.history().start(), record.history().position());
    let player = |side| {
        json!({
            "name": record.player(side),
            "count": end.count(side),
            "loss": discs(analysis.total_loss(side).hundredths()),
            "inaccuracies": analysis.count(side, Mark::Inaccuracy),
            "mistakes": analysis.count(side, Mark::Mistake),
            "blunders": analysis.count(side, Mark::Blunder),
        })
    };
    let explained = |review| explained_json(review, game.is_given(review));
    let game = json!({
        "source": &*place.source,
        "number": place.game,
        "game": record.game().name(),
        "event": record.tag(Tag::Event),
        "date": record.tag(Tag::Date),
        "start": start.to_string(),
        "opening": record.history().opening(),
        "finished": end.is_over(),
        "result": end.outcome().map(|outcome| outcome.to_string()),
        "value": discs(analysis.last_value.hundredths()),
        "kind": analysis.last_value.kind().to_string(),
        "decisive_move": analysis.decisive().and_then(|review| review.number),
        "x": player(Side::X),
        "o": player(Side::O),
        "moves": analysis.reviews.iter().map(explained).collect::<Value>(),
    });
    printable_json(&game)
}

fn ply(review: &Review, is_given: bool) -> Value {
    json!({
        "number": review.number,
        "side": review.side().to_string(),
        "move": review.played.to_string(),
        "value": discs(review.after.hundredths()),
        "best": review.best.to_string(),
        "line": review.line.iter().map(ToString::to_string).collect::<Value>(),
        "best_value": discs(review.before.hundredths()),
        "loss": discs(review.loss().hundredths()),
        "kind": review.kind().to_string(),
        "proven": review.kind() == ScoreKind::Proof,
        "mark": review.mark().map(Mark::name),
        "given": is_given,
    })
}

/// A move with its values and the reasons against it.
pub(crate) fn explained_json(review: &Review, is_given: bool) -> Value {
    let reason = |Reason { cause, squares, text }| {
        let squares: Value = squares.map(|square| square.to_string()).collect();
        json!({ "code": cause.code(), "squares": squares, "text": text })
    };
    let explanation = json!({
        "refutation": review.refutation.iter().map(ToString::to_string).collect::<Value>(),
        "reasons": review.reasons().into_iter().map(reason).collect::<Value>(),
    });
    merged([ply(review, is_given), explanation])
}

pub(super) fn summary(summary: &Summary, player: Option<&str>, effort: Effort) -> String {
    let stages = summary.stages().map(|(stage, totals)| with_totals(json!({ "stage": stage }), totals));
    let sides =
        [Side::X, Side::O].map(|side| with_totals(json!({ "side": side.to_string() }), summary.side(side)));
    let opening = |(moves, side, totals): (&str, Side, _)| {
        with_totals(json!({ "opening": moves, "side": side.to_string() }), totals)
    };
    let periods =
        summary.periods().into_iter().map(|(name, totals)| with_totals(json!({ "period": name }), totals));
    let reason = |(cause, totals): (Option<Cause>, _)| {
        with_totals(json!({ "reason": cause.map(Cause::code) }), totals)
    };
    let lists: [(&str, Box<dyn Iterator<Item = Value>>); 7] = [
        ("stages", Box::new(stages)),
        ("reasons", Box::new(summary.reasons().into_iter().map(reason))),
        ("sides", Box::new(sides.into_iter())),
        ("openings", Box::new(summary.openings().into_iter().map(opening))),
        ("periods", Box::new(periods)),
        ("thrown_away", Box::new(summary.thrown_away().map(moment))),
        ("repeated", Box::new(summary.repeated().map(moment))),
    ];
    let whole = with_totals(json!({ "player": player }), summary.total);
    let mut text = unclosed(&merged([heading("banmen-summary", effort), whole]));
    for (name, items) in lists {
        text += &format!(",\"{name}\":[");
        text.extend(
            items.enumerate().flat_map(|(index, item)| [",".repeat(index.min(1)), printable_json(&item)]),
        );
        text.push(']');
    }
    text + "}\n"
}

fn with_totals(name: Value, totals: Totals) -> Value {
    let Totals { games, results: Wdl { wins, draws, losses }, moves, mistakes, blunders, .. } = totals;
    let figures = json!({
        "games": games, "wins": wins, "draws": draws, "losses": losses,
        "moves": moves, "mistakes": mistakes, "blunders": blunders, "loss": totals.loss_per(1),
    });
    merged([name, figures])
}

fn moment(Moment { review, moves_before, places }: Moment) -> Value {
    let games: Value =
        places.iter().map(|place| json!({ "source": &*place.source, "number": place.game })).collect();
    let more =
        json!({ "position": review.position.to_string(), "moves_before": moves_before, "games": games });
    merged([ply(&review, false), more])
}
