//! The summary for a terminal, and the sentences that it shares with the page.

use super::tables::{self, Pairing};
use crate::app::arena::scoreboard::Results;
use crate::app::arena::stats::Verdict;
use crate::app::reports::Cell;
use crate::support::text::printable;

pub(crate) fn summary(results: &Results) -> String {
    let tables = match &results.tallies[..] {
        [only] => {
            let pairing = Pairing::new(results, only);
            let first = [pairing.results(), pairing.strength()].into_iter().chain(pairing.pairs());
            first.chain([pairing.endings(), pairing.boards(), pairing.cpu()]).collect()
        }
        _ => [tables::standings(results), tables::cross_table(results)]
            .into_iter()
            .chain(tables::forfeits(results))
            .collect::<Vec<_>>(),
    };
    let heading = [title(results), conditions(results)].into_iter().chain(repeats(results));
    let heading: String = heading.map(|line| printable(&line) + "\n").collect();
    let parts = [heading].into_iter().chain(tables.iter().map(ToString::to_string));
    let text = parts.chain(sprt(results).map(|sentence| sentence + "\n")).collect::<Vec<_>>().join("\n");
    text + &results.why.as_ref().map(super::diagnosis::text).unwrap_or_default()
}

pub(super) fn title(results: &Results) -> String {
    match &results.tallies[..] {
        [only] => Pairing::new(results, only).title(),
        _ => format!("Round robin of {} players", results.identity.players.len()),
    }
}

pub(super) fn conditions(results: &Results) -> String {
    let identity = &results.identity;
    let games = match (results.is_complete(), Cell::Count(results.games)) {
        (true, _) if results.games == 1 => "1 game".into(),
        (true, games) => format!("{games} games"),
        (false, games) => format!("Incomplete: {games} of {} games", Cell::Count(results.planned)),
    };
    let colors = if identity.fixed_colors { "fixed" } else { "alternating" };
    format!(
        "{games} of {} from {}, colours {colors}, seed {}",
        identity.game, identity.openings, identity.seed
    )
}

/// How many games were distinct, and what the estimates rest on. A round robin tells only of repeats.
pub(super) fn repeats(results: &Results) -> impl Iterator<Item = String> {
    results.tallies.iter().filter_map(|tally| {
        let numbers @ [games, distinct, counted] =
            [tally.played().games(), tally.distinct_games()?, tally.evidence().results.games()];
        let [of_all, shown, used] = numbers.map(Cell::Count);
        let consequence = match counted {
            _ if counted == games && distinct == games => String::new(),
            _ if counted == games => " All count, since the play varies at random.".into(),
            _ if counted == distinct => format!(" A repeat is no new evidence, so the estimates rest on {used}."),
            _ => format!(" A repeat is no new evidence, even if reflected or transposed, so the estimates rest on {used}."),
        };
        let sentence = format!("Distinct games: {shown} of {of_all}.{consequence}");
        match results.tallies.len() {
            1 => Some(sentence),
            _ => (!consequence.is_empty()).then(|| format!("{}. {sentence}", Pairing::new(results, tally).title())),
        }
    })
}

/// Which bound the sequential test reached, if there was a test.
pub(super) fn sprt(results: &Results) -> Option<String> {
    let sprt = results.identity.sprt?;
    let (llr, [lower, upper]) = (sprt.llr(&results.tallies[0].evidence().rounds), sprt.bounds());
    let outcome = match results.verdict {
        Some(Verdict::H1) => format!("H1 accepted. LLR {llr:+.2} reached the upper bound, {upper:+.2}"),
        Some(Verdict::H0) => format!("H0 accepted. LLR {llr:+.2} reached the lower bound, {lower:+.2}"),
        None if results.has_ended_early => {
            format!("undecided at LLR {llr:+.2}, since the openings bring no new games")
        }
        None => format!("undecided. LLR {llr:+.2} is between the bounds, {lower:+.2} and {upper:+.2}"),
    };
    Some(format!("SPRT of Elo {:+} (H0) against {:+} (H1): {outcome}.", sprt.elo0, sprt.elo1))
}
