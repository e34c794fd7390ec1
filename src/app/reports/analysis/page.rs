//! The analysis as one web page, with no script and nothing to fetch.

use std::path::Path;

use html_escape::encode_text as escape;

use super::words::{COLUMNS, line};
use super::{Analyzed, Settings, board, graph, stepper};
use crate::analysis::{Mark, Review};
use crate::app::reports::page as html;
use crate::game::Side;
use crate::record::Place;

const BOARDS: usize = 6;

/// People pass pages on, so a page names the file but not the folders that it is in.
pub(super) fn shared(place: &Place) -> Place {
    let name = Path::new(&*place.source).file_name().unwrap_or_default();
    Place { source: name.to_string_lossy().into(), ..place.clone() }
}

pub(super) fn head(first: &Analyzed) -> String {
    html::start(&format!("Analysis of {}", first.shared_place().source))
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
<h2>Step through the game</h2>
<p class="quiet">Use the arrow keys, or click a move, a button or the graph. The numbers on the board are the better line.</p>
{stepper}
<h2>Value after each move</h2>
<p class="quiet">{point_of_view} A large dot is a marked move, and the ring is the decisive one.</p>
<div class="wide"><div class="plot">{graph}{columns_of_graph}</div></div>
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
        origin = escape(&game.origin(&game.shared_place())),
        result = game.result(),
        decision = game.decision(),
        x = total(game, Side::X),
        o = total(game, Side::O),
        point_of_view = game.point_of_view(settings),
        stepper = stepper::html(game, index),
        graph = graph::svg(game),
        columns_of_graph = graph::labels(game, &|review| stepper::id(index, review.ply)),
        key = if boards.is_empty() {
            "No move was bad enough to be marked."
        } else {
            "Each board is the position before the move. A cross is the move played, and a tick is the best one."
        },
        columns = COLUMNS
            .iter()
            .chain(&["Better line"])
            .map(|name| format!(r#"<th scope="col">{name}</th>"#))
            .collect::<String>(),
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
        r##"<figure>{board}<figcaption><a href="#{anchor}">Move {number}</a>: {side} played <b class="{class}">{played}</b>{badge}<br>It loses {loss} ({kind}). Better was <b>{best}</b>.</figcaption></figure>
"##,
        board = board::svg(review),
        number = review.number.unwrap_or_default(),
        side = game.side(review.side()),
        class = review.mark().map_or("", Mark::name),
        played = review.annotated(),
        badge = if is_decisive { r#" <span class="badge">decisive</span>"# } else { "" },
        loss = review.loss(),
        kind = review.kind(),
        best = line(&review.line),
    )
}

fn row(review: &Review, anchor: &str) -> String {
    let better = review.mark().map(|_| line(&review.line)).unwrap_or_default();
    let cells =
        review.cells().map(|cell| format!("<td>{cell}</td>")).concat() + &format!("<td>{better}</td>");
    format!("<tr id=\"{anchor}\" class=\"{}\">{cells}</tr>\n", review.mark().map_or("", Mark::name))
}
