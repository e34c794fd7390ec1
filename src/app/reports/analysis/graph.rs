//! The graph of a game's value. It is plain SVG, so that the page's style sheet colours it.

use maud::{Markup, html};

use super::{Analyzed, stepper};
use crate::analysis::{Mark, Review};
use crate::app::reports::chart::{Axis, Plot, label, picture};
use crate::game::{Game, Side};
use crate::search::{Score, ScoreKind};

const SIZE: [f64; 2] = [900.0, 280.0];
const LEFT: f64 = 44.0;
const RIGHT: f64 = 884.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 254.0;

/// The graph of the game at `index`. A click on a move takes the board there.
pub(super) fn html(game: &Analyzed, index: usize) -> Markup {
    // A pass changes no value, so it has no point.
    let moves: Vec<&Review> = game.analysis.reviews.iter().filter(|review| review.number.is_some()).collect();
    let first = moves.first().map_or(game.analysis.last_value, |review| review.before);
    let values: Vec<Score> = [first].into_iter().chain(moves.iter().map(|review| review.after)).collect();
    let largest = values.iter().map(|value| value.discs().abs()).fold(1.0, f64::max);
    let reach = if game.record.game() == Game::Othello { (largest / 8.0).ceil() * 8.0 } else { 1.0 };
    let last = moves.len() as f64;
    let x = Axis { values: [0.0, last.max(1.0)], pixels: [LEFT, RIGHT] };
    let y = Axis { values: [-reach, reach], pixels: [BOTTOM, TOP] };
    let (plot, numbered) = (Plot { x, y }, || moves.iter().zip((1..).map(f64::from)));
    let levels =
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|part| part * reach).into_iter().filter(|level| level.fract() == 0.0);
    let proven = values[..moves.len()].iter().position(|value| value.kind() == ScoreKind::Proof);
    let points = |clamp: fn(f64, f64) -> f64| {
        html! { @for (number, value) in outline(&values) { (x.at(number)) "," (y.at(clamp(value, 0.0))) " " } }
    };
    let graph = html! {
        @if let Some(from) = proven {
            g.proven { (plot.rectangle([from as f64, last], y.values, None)) }
            (label([RIGHT, TOP - 8.0], "end", "proven"))
        }
        (plot.y_rules(levels.map(|level| (level, format!("{level:+}")))))
        (plot.x_labels((0..=moves.len()).step_by(if moves.len() > 15 { 5 } else { 1 })))
        @let back_along_zero = format!("{},{1} {LEFT},{1}", x.at(last), y.at(0.0));
        polygon.x points={ (points(f64::max)) (back_along_zero) } {}
        polygon.o points={ (points(f64::min)) (back_along_zero) } {}
        polyline points=(points(|value, _| value)) {}
        @for (side, y) in [(Side::X, TOP + 14.0), (Side::O, BOTTOM - 12.0)] {
            (label([LEFT + 8.0, y], "start", format_args!("{} ahead", game.side(side))))
        }
        @for (&review, number) in numbered() {
            @let (x, y) = (x.at(number), y.at(review.after.discs()));
            @if game.analysis.decisive() == Some(review) { circle.decisive cx=(x) cy=(y) r="9" {} }
            circle class=[review.mark().map(Mark::name)] cx=(x) cy=(y) r=(review.mark().map_or(2, |_| 5)) {}
        }
    };
    html! {
        (picture("graph", "The value after each move", SIZE, graph))
        @for (review, number) in numbered() {
            @let [left, right] = [-0.5, 0.5].map(|half| 100.0 * x.at(number + half) / SIZE[0]);
            label for=(stepper::id(index, review.ply)) style=(format!("left:{left:.2}%;width:{:.2}%", right - left))
                title={
                    "Move " (number) ": " (game.side(review.side())) " " (review.annotated()) ", value " (review.after)
                    @if game.is_given(review) { ", given" } @else { ", loss " (review.loss()) }
                } {}
        }
    }
}

/// The points of the line, with one more wherever it crosses zero, so that each side's area is exact.
fn outline(values: &[Score]) -> impl Iterator<Item = (f64, f64)> {
    values.iter().enumerate().flat_map(move |(number, value)| {
        let (previous, value) = (values[number.saturating_sub(1)].discs(), value.discs());
        let crossing = (previous * value < 0.0).then(|| (number as f64 - value / (value - previous), 0.0));
        crossing.into_iter().chain([(number as f64, value)])
    })
}
