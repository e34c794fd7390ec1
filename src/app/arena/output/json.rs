//! The results as one JSON object. Fields may be added, but none may change without a new version.

use serde_json::{Map, Value, json};

use crate::app::arena::diagnosis::Diagnosis;
use crate::app::arena::scoreboard::{Results, Standing};
use crate::app::arena::stats::{Estimate, elo};
use crate::app::arena::tally::{Boards, Tally};
use crate::app::players::Ending;
use crate::app::reports::merged;
use crate::game::{Side, Wdl};

pub(crate) fn json(results: &Results) -> Value {
    let identity = &results.identity;
    let common = json!({
        "format": "banmen-match",
        "version": 1,
        "game": identity.game.name(),
        "seed": identity.seed,
        "fixed_colors": identity.fixed_colors,
        "openings": identity.openings,
        "planned": results.planned,
        "complete": results.is_complete(),
        "games": results.games,
        "players": results.standings().iter().map(|standing| player(results, standing)).collect::<Value>(),
    });
    let particular = match &results.tallies[..] {
        [only] => merged([pairing(only), json!({ "sprt": sprt(results, only) })]),
        all => json!({ "pairings": all.iter().map(pairing).collect::<Value>() }),
    };
    merged([common, particular, why(results.why.as_ref())])
}

pub(super) fn why(diagnosis: Option<&Diagnosis>) -> Value {
    diagnosis.map(|diagnosis| json!({ "why": super::diagnosis::json(diagnosis) })).unwrap_or_default()
}

fn player(results: &Results, standing: &Standing) -> Value {
    let named = json!(results.identity.players[standing.player]);
    let measured = json!({ "rating": standing.rating, "cpu_seconds": standing.cpu.as_secs_f64() });
    merged([named, wdl(standing.played), estimate("score", standing.score), measured])
}

fn pairing(tally: &Tally) -> Value {
    let endings = Ending::ALL.map(|ending| (ending.to_string(), wdl(tally.by_ending[ending as usize])));
    let evidence = tally.evidence();
    let parts = [
        wdl(tally.played()),
        json!({ "distinct_games": tally.distinct_games(), "counted_games": evidence.results.games() }),
        estimate("score", evidence.score()),
        estimate("elo", evidence.score().map(|score| score.map(elo))),
        estimate("disc_difference", evidence.lead()),
        json!({
            "as_x": wdl(tally.by_side[0]),
            "as_o": wdl(tally.by_side[1]),
            "pairs": tally.is_paired().then_some(&evidence.rounds),
            "cpu_seconds": tally.cpu.map(|time| time.as_secs_f64()),
            "endings": Map::from_iter(endings),
        }),
        boards(&tally.boards),
    ];
    merged([json!({ "a": tally.players[0], "b": tally.players[1] }), merged(parts)])
}

pub(super) fn wdl(results: Wdl) -> Value {
    json!({ "games": results.games(), "wins": results.wins, "losses": results.losses, "draws": results.draws })
}

/// JSON has no infinity, so an unbounded value is `null`, as is an unknown one.
pub(super) fn estimate(name: &str, estimate: Option<Estimate>) -> Value {
    json!({
        name: estimate.map(|estimate| estimate.value),
        format!("{name}_interval"): estimate.map(|estimate| [estimate.low, estimate.high]),
    })
}

fn boards(boards: &Boards) -> Value {
    json!({
        "played_out": boards.games,
        "ended_early": boards.early,
        "wiped_out": { "x": boards.wipe_outs_of(Side::X), "o": boards.wipe_outs_of(Side::O) },
        "empty_corner": boards.empty_corner,
        "corners": boards.corners,
        "histogram": {
            "x": boards.histogram(Side::X),
            "o": boards.histogram(Side::O),
            "a": boards.counts_by_player[0],
            "b": boards.counts_by_player[1],
        },
        "final_counts": boards.final_counts().collect::<Vec<_>>(),
    })
}

fn sprt(results: &Results, tally: &Tally) -> Option<Value> {
    let sprt = results.identity.sprt?;
    let state = json!({ "llr": sprt.llr(&tally.evidence().rounds), "bounds": sprt.bounds(), "accepted": results.verdict });
    Some(merged([json!(sprt), state]))
}
