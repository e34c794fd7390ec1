//! A summary of many games, as text, as JSON and as a page with charts.

use std::fmt::Write;

use html_escape::encode_text as escape;
use serde_json::{Value, json};

use super::words::line;
use super::{Layout, Settings, board, json as analysis_json, page};
use crate::analysis::summary::{Moment, STAGES, Summary, Totals};
use crate::app::reports::page as html;
use crate::game::Side;
use crate::record::side_name;
use crate::support::text::{printable, printable_json};

/// The most rows of a list that the text and the page show. JSON has them all.
const MOST_ROWS: usize = 12;

/// A table of totals, with the figure that its chart shows.
struct Section {
    title: &'static str,
    rows: Vec<(String, Totals)>,
    /// Whether its rows are whole games, and so have results.
    has_results: bool,
    charted: Figure,
}

#[derive(Clone, Copy)]
enum Figure {
    LossPerGame,
    Score,
}

/// A list of moves worth another look.
struct Moments<'a> {
    title: &'static str,
    moments: Vec<&'a Moment>,
}

pub(crate) struct SummaryReport<'a> {
    pub(crate) summary: &'a Summary,
    pub(crate) player: Option<&'a str>,
    pub(crate) game: crate::game::Game,
    pub(crate) settings: Settings,
}

impl SummaryReport<'_> {
    pub(crate) fn write(&self, layout: Layout) -> String {
        match layout {
            Layout::Table => self.text(),
            Layout::Json => printable_json(&self.json()) + "\n",
            Layout::Html => self.page(),
        }
    }

    fn title(&self) -> String {
        self.player.map_or("Both sides' games".into(), |name| format!("The games of {}", printable(name)))
    }

    fn verdict(&self) -> String {
        let Summary { total, by_stage, .. } = self.summary;
        let Totals { games, wins, draws, losses, .. } = *total;
        let played = match self.player {
            Some(_) => format!("{games} played: {wins} won, {draws} drawn, {losses} lost."),
            None => format!("{} played, and each counts once for each side.", games / 2),
        };
        let worst =
            STAGES.iter().zip(by_stage).max_by_key(|(_, totals)| totals.loss).filter(|_| total.loss > 0);
        let worst = worst
            .map(|(stage, totals)| format!(", {}% of it in the {stage}", 100 * totals.loss / total.loss));
        format!(
            "{played} The loss is {:.1} a game{} ({}).",
            total.loss_per(games),
            worst.unwrap_or_default(),
            self.settings
        )
    }

    fn sections(&self) -> [Section; 4] {
        let (summary, name) = (self.summary, |side| side_name(self.game, side));
        let openings = summary.openings().into_iter().take(MOST_ROWS);
        let section = |title, rows, has_results, charted| Section { title, rows, has_results, charted };
        [
            section(
                "By stage",
                STAGES.map(String::from).into_iter().zip(summary.by_stage).collect(),
                false,
                Figure::LossPerGame,
            ),
            section(
                "By colour",
                [Side::X, Side::O].map(|side| (name(side).into(), summary.by_side[side as usize])).into(),
                true,
                Figure::LossPerGame,
            ),
            section(
                "By opening",
                openings
                    .map(|(moves, side, totals)| (format!("{moves} as {}", name(side)), totals))
                    .collect(),
                true,
                Figure::Score,
            ),
            section("Over time", summary.periods(), true, Figure::LossPerGame),
        ]
    }

    fn lists(&self) -> [Moments<'_>; 2] {
        [
            Moments { title: "Won endgames thrown away", moments: self.summary.thrown_away.iter().collect() },
            Moments { title: "Mistakes made more than once", moments: self.summary.repeated() },
        ]
    }

    fn text(&self) -> String {
        let mut text = format!("{}\n{}\n", self.title(), self.verdict());
        for section in self.sections() {
            text.push('\n');
            for (name, cells) in section.cells() {
                let cells: String = cells.iter().map(|cell| format!(" {cell:>9}")).collect();
                let _ = writeln!(text, "{name:18}{cells}");
            }
        }
        for list in self.lists() {
            let _ = writeln!(text, "\n{}", list.heading());
            for moment in list.moments.iter().take(MOST_ROWS) {
                let [what, better] = describe(moment);
                let _ = writeln!(text, "  {what}\n    {better}");
            }
        }
        text
    }

    fn page(&self) -> String {
        let mut page = html::start(&self.title());
        let _ =
            writeln!(page, "<h1>{}</h1>\n<p class=\"verdict\">{}</p>", escape(&self.title()), self.verdict());
        for section in self.sections() {
            let row = |(index, (name, cells)): (usize, (String, Vec<String>))| {
                let tag = if index == 0 { "th" } else { "td" };
                let name = if index == 0 { String::new() } else { name };
                let cells: String =
                    [name].iter().chain(&cells).map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
                format!("<tr>{cells}</tr>\n")
            };
            let rows: String = section.cells().into_iter().enumerate().map(row).collect();
            let _ = writeln!(
                page,
                r#"<h2>{}</h2>{}<div class="wide"><table class="sums">{rows}</table></div>"#,
                section.title,
                section.chart()
            );
        }
        for list in self.lists() {
            let _ = write!(page, r#"<h2>{}</h2><div class="boards">"#, list.heading());
            for moment in list.moments.iter().take(MOST_ROWS) {
                let [what, better] = describe(moment);
                let _ = writeln!(
                    page,
                    "<figure>{}<figcaption>{}<br>{better}</figcaption></figure>",
                    board::svg(&moment.review),
                    escape(&what)
                );
            }
            page.push_str("</div>\n");
        }
        page + html::END
    }

    fn json(&self) -> Value {
        let summary = self.summary;
        let named = |fields: Value, totals: Totals| {
            let mut object = fields;
            object.as_object_mut().into_iter().for_each(|object| object.extend(figures(totals)));
            object
        };
        let moment = |Moment { review, moves_before, places }: &Moment| {
            let mut object = analysis_json::ply(review);
            object["position"] = review.position.to_string().into();
            object["moves_before"] = moves_before.as_str().into();
            object["games"] = places
                .iter()
                .map(|place| json!({ "source": &*place.source, "number": place.game }))
                .collect();
            object
        };
        let stages = STAGES
            .iter()
            .zip(summary.by_stage)
            .map(|(stage, totals)| named(json!({ "stage": stage }), totals));
        let sides = [Side::X, Side::O]
            .map(|side| named(json!({ "side": side.to_string() }), summary.by_side[side as usize]));
        let opening = |(moves, side, totals): (&str, Side, _)| {
            named(json!({ "opening": moves, "side": side.to_string() }), totals)
        };
        let head = json!({
            "format": "banmen-summary", "version": 1, "engine": analysis_json::ENGINE,
            "search": analysis_json::search(self.settings), "player": self.player,
        });
        let mut object = named(head, summary.total);
        object["stages"] = stages.collect();
        object["sides"] = sides.into_iter().collect();
        object["openings"] = summary.openings().into_iter().map(opening).collect();
        object["periods"] = summary
            .periods()
            .into_iter()
            .map(|(name, totals)| named(json!({ "period": name }), totals))
            .collect();
        object["thrown_away"] = summary.thrown_away.iter().map(moment).collect();
        object["repeated"] = summary.repeated().into_iter().map(moment).collect();
        object
    }
}

fn figures(totals: Totals) -> impl Iterator<Item = (String, Value)> {
    let Totals { games, wins, draws, losses, moves, mistakes, blunders, .. } = totals;
    let counts = [
        ("games", games),
        ("wins", wins),
        ("draws", draws),
        ("losses", losses),
        ("moves", moves),
        ("mistakes", mistakes),
        ("blunders", blunders),
    ];
    let counts = counts.map(|(name, count)| (name.to_owned(), count.into()));
    counts.into_iter().chain([("loss".to_owned(), totals.loss_per(1).into())])
}

/// What happened, and what was better.
fn describe(Moment { review, moves_before, places }: &Moment) -> [String; 2] {
    const MOST_PLACES: usize = 3;
    let [before, after] = review.for_mover();
    let mut names: Vec<String> =
        places.iter().take(MOST_PLACES).map(|place| page::shared(place).to_string()).collect();
    names.extend((places.len() > MOST_PLACES).then(|| format!("and {} more", places.len() - MOST_PLACES)));
    let when = match places.len() {
        1 => format!("Move {}", review.number.unwrap_or_default()),
        times => format!(
            "{times} times after {}",
            if moves_before.is_empty() { "the start" } else { moves_before }
        ),
    };
    let what =
        format!("{when}: {} went from {before} to {after}, in {}.", review.annotated(), names.join("; "));
    [what, format!("Better: {}", line(&review.line))]
}

impl Moments<'_> {
    fn heading(&self) -> String {
        let shown = if self.moments.len() > MOST_ROWS {
            format!(", of which {MOST_ROWS} are shown")
        } else {
            String::new()
        };
        format!("{}: {}{shown}", self.title, self.moments.len())
    }
}

impl Section {
    /// The head of the table and then its rows, each as a name and the other cells.
    fn cells(&self) -> Vec<(String, Vec<String>)> {
        let skipped = if self.has_results { 0 } else { 3 };
        let head =
            ["Games", "W-D-L", "Score", "Loss/game", "Loss/move", "Mistakes", "Blunders"].map(String::from);
        let row = |(name, totals): &(String, Totals)| {
            let Totals { games, wins, draws, losses, moves, mistakes, blunders, .. } = *totals;
            let cells = [
                games.to_string(),
                format!("{wins}-{draws}-{losses}"),
                totals.percent().map_or("-".into(), |percent| format!("{percent:.0}%")),
                format!("{:.1}", totals.loss_per(games)),
                format!("{:.2}", totals.loss_per(moves)),
                mistakes.to_string(),
                blunders.to_string(),
            ];
            (name.clone(), cells[skipped..].to_vec())
        };
        [(self.title.to_owned(), head[skipped..].to_vec())]
            .into_iter()
            .chain(self.rows.iter().map(row))
            .collect()
    }

    /// A bar for each row.
    fn chart(&self) -> String {
        const LEFT: f64 = 150.0;
        const LONGEST: f64 = 400.0;
        const PITCH: usize = 24;
        let value = |totals: Totals| match self.charted {
            Figure::LossPerGame => totals.loss_per(totals.games),
            Figure::Score => totals.percent().unwrap_or_default(),
        };
        let (caption, unit, most) = match self.charted {
            Figure::LossPerGame => {
                ("Loss in a game", "", self.rows.iter().map(|row| value(row.1)).fold(1.0, f64::max))
            }
            Figure::Score => ("Share of the points", "%", 100.0),
        };
        let bar = |(index, (name, totals)): (usize, &(String, Totals))| {
            let (top, value) = (index * PITCH, value(*totals));
            let (width, middle) = (LONGEST * value / most, top + PITCH / 2);
            format!(
                r#"<text x="{}" y="{middle}" text-anchor="end">{name}</text><rect x="{LEFT}" y="{}" width="{width:.1}" height="{}" rx="2"/><text x="{:.1}" y="{middle}">{value:.1}{unit}</text>"#,
                LEFT - 8.0,
                top + 4,
                PITCH - 8,
                LEFT + width + 6.0,
            )
        };
        format!(
            r#"<p class="quiet">{caption}</p><svg class="bars" viewBox="0 0 610 {}" role="img" aria-label="{caption}">{}</svg>"#,
            self.rows.len() * PITCH,
            self.rows.iter().enumerate().map(bar).collect::<String>(),
        )
    }
}
