//! The analysis as one JSON document, with a game on each line. Fields may be added within a
//! version, but none changes its meaning or goes away.

use serde_json::{Value, json};

use super::{Analyzed, Settings};
use crate::analysis::{Mark, Review};
use crate::game::Side;
use crate::record::Tag;
use crate::search::{ScoreKind, json_discs as discs};

const VERSION: u32 = 1;

pub(super) const END: &str = "\n]}\n";

pub(super) const ENGINE: &str = concat!("banmen ", env!("CARGO_PKG_VERSION"));

pub(super) fn search(settings: Settings) -> Value {
    match settings {
        Settings::Level(level) => json!({ "level": level }),
        Settings::Depth(depth) => json!({ "depth": depth }),
        Settings::MoveTime(time) => json!({ "movetime": time.as_millis() }),
    }
}

pub(super) fn head(settings: Settings) -> String {
    let search = search(settings);
    format!(
        r#"{{"format":"banmen-analysis","version":{VERSION},"engine":"{ENGINE}","search":{search},"point_of_view":"x","games":["#
    ) + "\n"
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
        "moves": analysis.reviews.iter().map(ply).collect::<Value>(),
    });
    game.to_string()
}

pub(super) fn ply(review: &Review) -> Value {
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
    })
}
