//! The report: one HTML page that needs no other file, and beside it each chart and table on its own.

use maud::{Markup, PreEscaped, html};

use super::charts::{self, Chart};
use super::tables::{self, Pairing, pieces};
use super::text;
use crate::app::arena::scoreboard::Results;
use crate::app::reports::{ResultTable, page};
use crate::support::text::printable;

/// The names of the files that the report of a match between this many players may have.
pub(super) fn report_names(players: usize) -> Vec<String> {
    const OF_PAIRING: &str = "results.csv strength.csv pairs.csv endings.csv boards.csv cpu.csv histogram.csv \
        final-counts.csv corners.csv histogram.svg final-counts.svg corners.svg";
    let mut names = String::from("index.html players.csv ");
    names += if players == 2 { OF_PAIRING } else { "standings.csv cross-table.csv forfeits.csv" };
    let pairings = (0..players).flat_map(|b| (0..b).map(move |a| [a, b])).filter(|_| players > 2);
    let prefixed = pairings.flat_map(|pairing| OF_PAIRING.split(' ').map(move |name| prefix(pairing) + name));
    names.split(' ').map(String::from).chain(prefixed).collect()
}

/// Starts the names of the files of one pairing in a round robin.
fn prefix([a, b]: [usize; 2]) -> String {
    format!("{}-{}-", a + 1, b + 1)
}

/// The name and the contents of each file of the report, with `index.html` last.
pub(super) fn report_files(results: &Results) -> Vec<(String, Vec<u8>)> {
    let (title, mut page) = (printable(&text::title(results)), Page::default());
    let body = html! {
        h1 { (title) }
        p { (printable(&text::conditions(results))) }
        @for note in text::repeats(results) { p { (printable(&note)) } }
        @if let Some(verdict) = text::sprt(results) { p.verdict { (verdict) } }
        @if let [only] = &results.tallies[..] {
            (page.pairing(Pairing::new(results, only), String::new()))
        } @else {
            (page.round_robin(results))
        }
        h2 { "Players" }
        (page.table(&tables::players(results)))
    };
    page.files.push(("index.html".into(), page::document(&title, &body).into()));
    page.files
}

/// Collects a file for each table and chart that the page shows.
#[derive(Default)]
struct Page {
    prefix: String,
    files: Vec<(String, Vec<u8>)>,
}

impl Page {
    fn round_robin(&mut self, results: &Results) -> Markup {
        html! {
            h2 { "Standings" }
            p { "Elo is fitted to all the games at once, and the field's mean is zero." }
            (self.table(&tables::standings(results)))
            h2 { "Cross table" }
            p { "The score of each row's player against each column's." }
            (self.table(&tables::cross_table(results)))
            @if let Some(forfeits) = tables::forfeits(results) { h2 { "Forfeits" } (self.table(&forfeits)) }
            h2 { "Pairings" }
            @for tally in &results.tallies {
                @let pairing = Pairing::new(results, tally);
                details { summary { (printable(&pairing.title())) } (self.pairing(pairing, prefix(tally.players))) }
            }
        }
    }

    fn pairing(&mut self, pairing: Pairing<'_>, prefix: String) -> Markup {
        let unit = if pairing.tally.is_paired() { "pairs of games" } else { "games" };
        self.prefix = prefix;
        let markup = html! {
            h2 { "Results" }
            p { "As " (printable(pairing.names[0])) " sees them. Intervals are over " (unit) "." }
            .row {
                (self.table(&pairing.results()))
                (self.table(&pairing.strength()))
                @if let Some(pairs) = pairing.pairs() { (self.table(&pairs)) }
            }
            h2 { "How the games ended" }
            p { "Figures about the final board leave out forfeited games." }
            .row { (self.table(&pairing.endings())) (self.table(&pairing.boards())) }
            @if pairing.tally.boards.games > 0 { (self.boards(pairing)) }
            h2 { "Processor time" }
            (self.table(&pairing.cpu()))
        };
        self.prefix.clear();
        markup
    }

    fn boards(&mut self, pairing: Pairing<'_>) -> Markup {
        let ([x, o], pieces) = (pairing.sides(), pieces(pairing.game));
        html! {
            @let note = "How often each player ended with each count.";
            (self.figure(&format!("Final {pieces}"), note, charts::histogram(pairing)))
            .row {
                @let note = "Games that ended early lie off the diagonal of full boards.";
                (self.figure(&format!("{x}'s {pieces} against {o}'s"), note, charts::final_counts(pairing)))
                @let note = "Games with an empty corner lie off the diagonal.";
                (self.figure("Corners held", note, charts::corners(pairing)))
            }
            (self.table(&pairing.corners()))
            details {
                summary { "The counts of " (pieces) " as tables" }
                (self.table(&pairing.histogram()))
                (self.table(&pairing.final_counts()))
            }
        }
    }

    fn table(&mut self, table: &ResultTable) -> Markup {
        self.files.push((format!("{}{}.csv", self.prefix, table.name), table.csv()));
        html! { (table) }
    }

    fn figure(&mut self, title: &str, note: &str, chart: Chart) -> Markup {
        self.files.push((format!("{}{}.svg", self.prefix, chart.name), chart.svg.clone().into()));
        html! { section { h2 { (title) } p { (note) } div role="img" aria-label=(title) { (PreEscaped(chart.svg)) } } }
    }
}
