//! A rating, as text and as JSON.

use serde_json::{Value, json};

use super::json::{estimate, wdl, why};
use super::tables::counts;
use crate::app::arena::rating::Rating;
use crate::app::arena::stats::Estimate;
use crate::app::reports::{Cell, ResultTable, merged};
use crate::support::text::printable;

pub(crate) fn rating_summary(rating: &Rating) -> String {
    let Rating { name, seed, ladder, forfeits, .. } = rating;
    let rows = ladder.met().map(|rung| {
        let score = Cell::share(rung.counted.points(), rung.counted.games());
        [&[Cell::text(&rung.spec)][..], &counts(rung.played), &[score]].concat()
    });
    let table = ResultTable::new("rating", ["against", "games", "wins", "losses", "draws", "score %"], rows);
    let verdict = match ladder.level() {
        Estimate { high: 0.0, .. } => "is below level 1".to_owned(),
        Estimate { value, low, high } => {
            format!("is worth level {value:.1} (95% interval {low:.1} to {high:.1})")
        }
    };
    let forfeits = if *forfeits > 0 { format!(", {forfeits} of them forfeited") } else { String::new() };
    let repeats: u64 = ladder.met().map(|rung| rung.played.games() - rung.counted.games()).sum();
    let repeats = if repeats > 0 { format!(", {repeats} left out as repeats") } else { String::new() };
    let (name, games) = (printable(name), Cell::Count(rating.games()));
    let why = rating.why.as_ref().map(super::diagnosis::text).unwrap_or_default();
    format!(
        "{games} games from balanced openings{forfeits}{repeats}, seed {seed}\n\n{table}{why}\n{name} {verdict}\n"
    )
}

pub(crate) fn rating_json(rating: &Rating) -> Value {
    let opponents = rating.ladder.met().map(|rung| {
        let repeats = json!({ "distinct_games": rung.distinct_games, "counted_games": rung.counted.games() });
        merged([json!({ "name": rung.spec }), wdl(rung.played), repeats])
    });
    let common = json!({
        "format": "banmen-rating",
        "version": 1,
        "name": rating.name,
        "seed": rating.seed,
        "complete": rating.is_complete,
        "games": rating.games(),
        "forfeits": rating.forfeits,
        "opponents": opponents.collect::<Value>(),
    });
    merged([common, estimate("level", Some(rating.ladder.level())), why(rating.why.as_ref())])
}
