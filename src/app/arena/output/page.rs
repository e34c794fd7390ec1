//! The report: one HTML page that needs no other file, and beside it each chart and table on its own.

use std::fmt::Write as _;
use std::path::Path;
use std::{fs, io};

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::charts::{self, Chart};
use super::table::ResultTable;
use super::tables::{self, Pairing, pieces};
use super::text;
use crate::app::arena::scoreboard::Results;
use crate::app::reports::html;
use crate::support::OutputFile;
use crate::support::text::printable;

/// The names of the files that the report of a match between this many players may have.
pub(crate) fn report_names(players: usize) -> Vec<String> {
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

/// Writes `index.html` and its companions into `directory`.
pub(crate) fn write_report(results: &Results, directory: &Path) -> io::Result<()> {
    let mut page = Page { directory, prefix: String::new(), html: String::new() };
    let title = text::title(results);
    page.element("h1", &title);
    page.element("p", &text::conditions(results));
    if let Some(verdict) = text::sprt(results) {
        let _ = writeln!(page.html, "<p class=\"verdict\">{}</p>", encode_text(&verdict));
    }
    match &results.tallies[..] {
        [only] => page.pairing(Pairing::new(results, only))?,
        _ => page.round_robin(results)?,
    }
    page.element("h2", "Players");
    page.table(&tables::players(results))?;

    let document = html::head(&title, include_str!("page.css")) + &page.html + html::END;
    OutputFile::save(&directory.join("index.html"), &document)
}

struct Page<'a> {
    directory: &'a Path,
    prefix: String,
    html: String,
}

impl Page<'_> {
    fn round_robin(&mut self, results: &Results) -> io::Result<()> {
        self.heading("Standings", "Elo is fitted to all the games at once, and the field's mean is zero.");
        self.table(&tables::standings(results))?;
        self.heading("Cross table", "The score of each row's player against each column's.");
        self.table(&tables::cross_table(results))?;
        if let Some(forfeits) = tables::forfeits(results) {
            self.element("h2", "Forfeits");
            self.table(&forfeits)?;
        }
        self.element("h2", "Pairings");
        for tally in &results.tallies {
            let pairing = Pairing::new(results, tally);
            self.prefix = prefix(tally.players);
            self.within("details", "", |page| {
                page.element("summary", &pairing.title());
                page.pairing(pairing)
            })?;
        }
        self.prefix.clear();
        Ok(())
    }

    fn pairing(&mut self, pairing: Pairing<'_>) -> io::Result<()> {
        let unit = if pairing.tally.is_paired() { "pairs of games" } else { "games" };
        self.heading("Results", &format!("As {} sees them. Intervals are over {unit}.", pairing.names[0]));
        self.row([pairing.results(), pairing.strength()].into_iter().chain(pairing.pairs()))?;
        self.heading("How the games ended", "Figures about the final board leave out forfeited games.");
        self.row([pairing.endings(), pairing.boards()])?;
        if pairing.tally.boards.games > 0 {
            self.boards(pairing)?;
        }
        self.element("h2", "Processor time");
        self.table(&pairing.cpu())
    }

    fn boards(&mut self, pairing: Pairing<'_>) -> io::Result<()> {
        let ([x, o], pieces) = (pairing.sides(), pieces(pairing.game));
        self.figure(
            &format!("Final {pieces}"),
            "How often each player ended with each count.",
            charts::histogram(pairing),
        )?;
        self.within("div", " class=\"row\"", |page| {
            let note = "Games that ended early lie off the diagonal of full boards.";
            page.figure(&format!("{x}'s {pieces} against {o}'s"), note, charts::final_counts(pairing))?;
            page.figure(
                "Corners held",
                "Games with an empty corner lie off the diagonal.",
                charts::corners(pairing),
            )
        })?;
        self.table(&pairing.corners())?;
        self.within("details", "", |page| {
            page.element("summary", &format!("The counts of {pieces} as tables"));
            page.table(&pairing.histogram())?;
            page.table(&pairing.final_counts())
        })
    }

    fn heading(&mut self, title: &str, note: &str) {
        self.element("h2", title);
        self.element("p", note);
    }

    fn element(&mut self, tag: &str, text: &str) {
        let _ = writeln!(self.html, "<{tag}>{}</{tag}>", encode_text(&printable(text)));
    }

    fn within(
        &mut self,
        tag: &str,
        attributes: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let _ = writeln!(self.html, "<{tag}{attributes}>");
        fill(self)?;
        let _ = writeln!(self.html, "</{tag}>");
        Ok(())
    }

    fn row(&mut self, tables: impl IntoIterator<Item = ResultTable>) -> io::Result<()> {
        self.within("div", " class=\"row\"", |page| {
            tables.into_iter().try_for_each(|table| page.table(&table))
        })
    }

    fn table(&mut self, table: &ResultTable) -> io::Result<()> {
        self.html += &table.html();
        fs::write(self.directory.join(format!("{}{}.csv", self.prefix, table.name)), table.csv()?)
    }

    fn figure(&mut self, title: &str, note: &str, chart: Chart) -> io::Result<()> {
        self.within("section", "", |page| {
            page.heading(title, note);
            let label = encode_double_quoted_attribute(title);
            let _ = writeln!(page.html, "<div role=\"img\" aria-label=\"{label}\">{}</div>", chart.svg);
            fs::write(page.directory.join(format!("{}{}.svg", page.prefix, chart.name)), &chart.svg)
        })
    }
}
