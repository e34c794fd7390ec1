//! The analysis as one web page, with no script and nothing to fetch.

use std::path::Path;

use html_escape::encode_text as escape;

use super::words::COLUMNS;
use super::{Analyzed, Settings, board, graph};
use crate::analysis::review::{Mark, Review};
use crate::game::Side;
use crate::record::Place;
use crate::text::html;

const BOARDS: usize = 6;

/// People pass pages on, so a page names the file but not the folders that it is in.
fn shared_place(game: &Analyzed) -> Place {
    let name = Path::new(&*game.place.source).file_name().unwrap_or_default();
    Place { source: name.to_string_lossy().into(), ..game.place.clone() }
}

pub(super) fn head(first: &Analyzed) -> String {
    html::head(&format!("Analysis of {}", shared_place(first).source), include_str!("page.css"))
}

pub(super) fn game(index: usize, game: &Analyzed, settings: Settings) -> String {
    let anchor = |review: &Review| format!("game-{}-ply-{}", index + 1, review.ply + 1);
    let boards: String =
        game.analysis.worst(BOARDS).into_iter().map(|one| figure(game, one, &anchor(one))).collect();
    let rows: String = game.analysis.reviews.iter().map(|review| row(review, &anchor(review))).collect();
    format!(
        r#"<article id="game-{number}">
<h1>{title}</h1>
<p class="quiet">{origin}</p>
<p class="verdict"><strong>{result}</strong> {decision}</p>
<div class="totals">{x}{o}</div>
<h2>Value after each move</h2>
<p class="quiet">{point_of_view} A large dot is a marked move, and the ring is the decisive one.</p>
<div class="wide">{graph}</div>
<h2>The worst moves</h2>
<p class="quiet">{key}</p>
<div class="boards">{boards}</div>
<h2>Every move</h2>
<div class="wide"><table>
<thead><tr>{columns}</tr></thead>
<tbody>
{rows}</tbody>
</table></div>
</article>
"#,
        number = index + 1,
        title = escape(&game.title()),
        origin = escape(&game.origin(&shared_place(game))),
        result = game.result(),
        decision = game.decision(),
        x = total(game, Side::X),
        o = total(game, Side::O),
        point_of_view = game.point_of_view(settings),
        graph = graph::svg(game, &anchor),
        key = if boards.is_empty() {
            "No move was bad enough to be marked."
        } else {
            "Each board is the position before the move. A cross is the move played, and a tick is the best one."
        },
        columns = COLUMNS.map(|name| format!(r#"<th scope="col">{name}</th>"#)).concat(),
    )
}

fn total(game: &Analyzed, side: Side) -> String {
    format!(
        r#"<section><h3><span class="chip {side}"></span>{}</h3><p><b>{}</b> {}</p><p class="quiet">{}</p></section>"#,
        escape(&game.player(side)),
        game.analysis.total_loss(side),
        game.loss_label(),
        game.marks(side),
    )
}

fn figure(game: &Analyzed, review: &Review, anchor: &str) -> String {
    let is_decisive = game.analysis.decisive() == Some(review);
    format!(
        r##"<figure>{board}<figcaption><a href="#{anchor}">Move {number}</a>: {side} played <b class="{class}">{played}</b>{badge}<br>It loses {loss} ({kind}). Best was <b>{best}</b>.</figcaption></figure>
"##,
        board = board::svg(review),
        number = review.number.unwrap_or_default(),
        side = game.side(review.side()),
        class = review.mark().map_or("", Mark::name),
        played = review.annotated(),
        badge = if is_decisive { r#" <span class="badge">decisive</span>"# } else { "" },
        loss = review.loss(),
        kind = review.kind(),
        best = review.best,
    )
}

fn row(review: &Review, anchor: &str) -> String {
    let cells = review.cells().map(|cell| format!("<td>{cell}</td>")).concat();
    format!("<tr id=\"{anchor}\" class=\"{}\">{cells}</tr>\n", review.mark().map_or("", Mark::name))
}
