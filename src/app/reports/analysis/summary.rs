//! A summary of many games, as text and as a page with charts.

use maud::html;

use super::words::{line, shared};
use super::{AnalysisReport, board};
use crate::analysis::{Cause, Moment, Summary, Totals};
use crate::app::reports::{Cell, ResultTable, chart, page};
use crate::game::{Side, Wdl};
use crate::support::text::printable;

/// The most rows of a list that the text and the page show. JSON has them all.
const MOST_ROWS: usize = 12;

/// What the rows of a table part the games by.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    Stage,
    Reason,
    Colour,
    Opening,
    Time,
}

impl Parting {
    const ALL: [(Self, &str); 5] = [
        (Self::Stage, "By stage"),
        (Self::Reason, "By reason"),
        (Self::Colour, "By colour"),
        (Self::Opening, "By opening"),
        (Self::Time, "Over time"),
    ];

    /// Tic-tac-toe has no reasons, and nor has a very shallow analysis.
    fn of(summary: &Summary) -> impl Iterator<Item = (Self, &'static str)> {
        let has_reasons = summary.reasons().iter().any(|(cause, _)| cause.is_some());
        Self::ALL.into_iter().filter(move |&(parting, _)| has_reasons || parting != Self::Reason)
    }

    fn table(self, corner: &str, rows: &[(String, Totals)]) -> ResultTable {
        // These are not whole games, so they have no result.
        let skipped = if matches!(self, Self::Stage | Self::Reason) { 3 } else { 0 };
        let header = ["Games", "W-D-L", "Score", "Loss/game", "Loss/move", "Mistakes", "Blunders"];
        let rows = rows.iter().map(|(name, totals)| {
            let Wdl { wins, draws, losses } = totals.results;
            let cells = [
                Cell::figure(totals.games),
                Cell::figure(format_args!("{wins}-{draws}-{losses}")),
                Cell::whole_percent(totals.results.score()),
                Cell::Number(totals.loss_per(totals.games), 1),
                Cell::Number(totals.loss_per(totals.moves), 2),
                Cell::figure(totals.mistakes),
                Cell::figure(totals.blunders),
            ];
            [&[Cell::text(name)], &cells[skipped..]].concat()
        });
        ResultTable::new("summary", [&[corner], &header[skipped..]].concat(), rows)
    }

    fn chart(self, rows: &[(String, Totals)]) -> maud::Markup {
        let bars =
            |value: fn(&Totals) -> f64| rows.iter().map(move |(name, totals)| (&**name, value(totals)));
        if self == Self::Opening {
            let scores: Vec<_> = bars(|totals| 100.0 * totals.results.score().unwrap_or_default()).collect();
            return chart::bars("Share of the points", &scores, 100.0, "%");
        }
        let losses: Vec<_> = bars(|totals| totals.loss_per(totals.games)).collect();
        chart::bars("Loss in a game", &losses, losses.iter().map(|bar| bar.1).fold(1.0, f64::max), "")
    }
}

impl AnalysisReport<'_> {
    pub(super) fn summary_text(&self, summary: &Summary) -> String {
        let mut text = format!("{}\n{}\n", self.title(), self.verdict(summary));
        for (parting, title) in Parting::of(summary) {
            text += &format!("\n{}", parting.table(title, &self.rows(summary, parting)));
        }
        for (heading, moments) in lists(summary) {
            text += &format!("\n{heading}\n");
            text.extend(
                moments.iter().map(describe).map(|[what, better]| format!("  {what}\n    {better}\n")),
            );
        }
        text
    }

    pub(super) fn summary_page(&self, summary: &Summary) -> String {
        let body = html! {
            h1 { (self.title()) }
            p.verdict { (self.verdict(summary)) }
            @for (parting, title) in Parting::of(summary) {
                @let rows = self.rows(summary, parting);
                h2 { (title) } (parting.chart(&rows)) (parting.table("", &rows))
            }
            @for (heading, moments) in lists(summary) {
                h2 { (heading) }
                .boards {
                    @for moment in &moments {
                        @let [what, better] = describe(moment);
                        figure { (board::before(&moment.review)) figcaption { (what) br; (better) } }
                    }
                }
            }
        };
        page::document(&self.title(), &body)
    }

    fn title(&self) -> String {
        self.player.map_or("Both sides' games".into(), |name| format!("The games of {}", printable(name)))
    }

    fn verdict(&self, summary: &Summary) -> String {
        let Totals { games: sides, results: Wdl { wins, draws, losses }, loss, .. } = summary.total;
        let (games, results) = (self.games as u64, format!("{wins} won, {draws} drawn, {losses} lost"));
        let played = match (self.player, sides - games) {
            (None, _) => format!("{games} played, and each counts once for each side"),
            (_, 0) => format!("{games} played: {results}"),
            (_, twice) => format!("{games} played, {twice} of them on both sides: {results}"),
        };
        let worst = summary.stages().max_by_key(|(_, totals)| totals.loss).filter(|_| loss > 0);
        let worst =
            worst.map(|(stage, totals)| format!(", {}% of it in the {stage}", 100 * totals.loss / loss));
        let (each, worst) = (summary.total.loss_per(sides), worst.unwrap_or_default());
        format!("{played}. The loss is {each:.1} a game{worst} ({}).", self.effort)
    }

    fn rows(&self, summary: &Summary, parting: Parting) -> Vec<(String, Totals)> {
        let name = |side| self.game.side_name(side);
        let opening = |(moves, side, totals)| (format!("{moves} as {}", name(side)), totals);
        match parting {
            Parting::Stage => summary.stages().map(|(stage, totals)| (stage.into(), totals)).collect(),
            Parting::Reason => {
                let name = |cause: Option<Cause>| cause.map_or("No reason found", Cause::description).into();
                summary.reasons().into_iter().map(|(cause, totals)| (name(cause), totals)).collect()
            }
            Parting::Colour => [Side::X, Side::O].map(|side| (name(side).into(), summary.side(side))).into(),
            Parting::Opening => summary.openings().into_iter().take(MOST_ROWS).map(opening).collect(),
            Parting::Time => summary.periods(),
        }
    }
}

/// The heading of each list of moves worth another look, and those of its moves that are shown.
fn lists(summary: &Summary) -> [(String, Vec<Moment>); 2] {
    fn list(title: &str, mut moments: impl Iterator<Item = Moment>) -> (String, Vec<Moment>) {
        let shown: Vec<Moment> = moments.by_ref().take(MOST_ROWS).collect();
        match moments.count() {
            0 => (format!("{title}: {}", shown.len()), shown),
            more => (format!("{title}: {}, of which {MOST_ROWS} are shown", MOST_ROWS + more), shown),
        }
    }
    [
        list("Won endgames thrown away", summary.thrown_away()),
        list("Mistakes made more than once", summary.repeated()),
    ]
}

/// What happened, and what was better.
fn describe(Moment { review, moves_before, places }: &Moment) -> [String; 2] {
    const MOST_PLACES: usize = 3;
    let [before, after] = review.for_mover();
    let mut names: Vec<String> =
        places.iter().take(MOST_PLACES).map(|place| shared(place).to_string()).collect();
    names.extend((places.len() > MOST_PLACES).then(|| format!("and {} more", places.len() - MOST_PLACES)));
    let when = match (places.len(), moves_before.as_str()) {
        (1, _) => format!("Move {}", review.number.unwrap_or_default()),
        (times, "") => format!("{times} times after the start"),
        (times, moves) => format!("{times} times after {moves}"),
    };
    let what =
        format!("{when}: {} went from {before} to {after}, in {}.", review.annotated(), names.join("; "));
    [what, format!("Better: {}", line(&review.line))]
}
