//! The graph of a game's value. It is plain SVG, so that the page's style sheet colours it.

use super::Analyzed;
use crate::analysis::Review;
use crate::game::{Game, Side};
use crate::search::{Score, ScoreKind};

const WIDTH: f64 = 900.0;
const LEFT: f64 = 44.0;
const RIGHT: f64 = 884.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 254.0;
const MIDDLE: f64 = (TOP + BOTTOM) / 2.0;

struct Scale {
    moves: usize,
    /// The value at the top edge.
    reach: i32,
}

impl Scale {
    fn x(&self, number: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * number as f64 / self.moves.max(1) as f64
    }

    fn y(&self, value: f64) -> f64 {
        MIDDLE - (MIDDLE - TOP) * value / f64::from(self.reach)
    }
}

pub(super) fn svg(game: &Analyzed) -> String {
    // A pass changes no value, so it has no point.
    let moves: Vec<&Review> = game.analysis.reviews.iter().filter(|review| review.number.is_some()).collect();
    let first = moves.first().map_or(game.analysis.last_value, |review| review.before);
    let values: Vec<Score> = [first].into_iter().chain(moves.iter().map(|review| review.after)).collect();
    let largest = values.iter().map(|value| value.hundredths().abs()).max().unwrap_or_default();
    let reach = match game.record.game() {
        Game::Othello => (largest.cast_unsigned().div_ceil(800).max(1) * 8).cast_signed(),
        Game::TicTacToe => 1,
    };
    let scale = Scale { moves: moves.len(), reach };
    let line = |clamp: fn(f64, f64) -> f64| -> String {
        outline(&scale, &values).map(|(x, y)| format!("{x:.1},{:.1} ", clamp(y, MIDDLE))).collect()
    };
    let closing = format!("{:.1},{MIDDLE} {LEFT},{MIDDLE}", scale.x(moves.len()));
    let points: String = moves.iter().map(|review| point(game, &scale, review)).collect();
    format!(
        r#"<svg class="graph" viewBox="0 0 {WIDTH} 280" role="img" aria-label="The value after each move">
{proven}{axes}<polygon class="x" points="{above}{closing}"/><polygon class="o" points="{below}{closing}"/>
<polyline points="{whole}"/>
<text x="{label_x}" y="{top_label}">{x} ahead</text><text x="{label_x}" y="{bottom_label}">{o} ahead</text>
{points}</svg>"#,
        proven = proven_band(&scale, &values),
        axes = axes(&scale),
        above = line(f64::min),
        below = line(f64::max),
        whole = line(|y, _| y),
        label_x = LEFT + 8.0,
        top_label = TOP + 18.0,
        bottom_label = BOTTOM - 8.0,
        x = game.side(Side::X),
        o = game.side(Side::O),
    )
}

/// A strip over each move of the graph, which is a label for the input that `id` names.
pub(super) fn labels(game: &Analyzed, id: &dyn Fn(&Review) -> String) -> String {
    let scale = Scale { moves: game.record.history().squares_played(), reach: 1 };
    let [step, to_percent] = [scale.x(1) - scale.x(0), 100.0 / WIDTH];
    let label = |review: &Review| {
        let number = review.number?;
        Some(format!(
            r#"<label for="{}" style="left:{:.2}%;width:{:.2}%" title="Move {number}: {} {}, value {}, loss {}"></label>"#,
            id(review),
            (scale.x(number) - step / 2.0) * to_percent,
            step * to_percent,
            game.side(review.side()),
            review.annotated(),
            review.after,
            review.loss(),
        ))
    };
    game.analysis.reviews.iter().filter_map(label).collect()
}

/// The points of the line, with one more wherever it crosses zero, so that each side's area is exact.
fn outline(scale: &Scale, values: &[Score]) -> impl Iterator<Item = (f64, f64)> {
    values.iter().enumerate().flat_map(move |(number, value)| {
        let (previous, value) = (values[number.saturating_sub(1)].discs(), value.discs());
        let step_back = (scale.x(1) - scale.x(0)) * value / (value - previous);
        let crossing = (previous * value < 0.0).then(|| (scale.x(number) - step_back, MIDDLE));
        crossing.into_iter().chain([(scale.x(number), scale.y(value))])
    })
}

fn axes(scale: &Scale) -> String {
    let levels = (-scale.reach..=scale.reach).step_by((scale.reach as usize / 2).max(1)).map(|value| {
        let y = scale.y(value.into());
        format!(
            r#"<line x1="{LEFT}" x2="{RIGHT}" y1="{y}" y2="{y}"/><text x="{}" y="{}" text-anchor="end">{value:+}</text>"#,
            LEFT - 8.0,
            y + 4.0,
        )
    });
    let numbers = (0..=scale.moves).step_by(if scale.moves > 15 { 5 } else { 1 }).map(|number| {
        format!(
            r#"<text x="{:.1}" y="{}" text-anchor="middle">{number}</text>"#,
            scale.x(number),
            BOTTOM + 20.0
        )
    });
    levels.chain(numbers).collect()
}

fn proven_band(scale: &Scale, values: &[Score]) -> String {
    let from = values.iter().position(|value| value.kind() == ScoreKind::Proof);
    let Some(x) = from.filter(|&from| from < scale.moves).map(|from| scale.x(from)) else {
        return String::new();
    };
    format!(
        r#"<rect class="proven" x="{x:.1}" y="{TOP}" width="{:.1}" height="{}"/><text x="{RIGHT}" y="{}" text-anchor="end">proven</text>"#,
        RIGHT - x,
        BOTTOM - TOP,
        TOP - 4.0,
    )
}

fn point(game: &Analyzed, scale: &Scale, review: &Review) -> String {
    let at = format!(
        r#"cx="{:.1}" cy="{:.1}""#,
        scale.x(review.number.unwrap_or_default()),
        scale.y(review.after.discs())
    );
    let ring = (game.analysis.decisive() == Some(review))
        .then(|| format!(r#"<circle class="decisive" {at} r="9"/>"#));
    let (class, radius) = review.mark().map_or(("", 2), |mark| (mark.name(), 5));
    format!(r#"{}<circle class="{class}" {at} r="{radius}"/>"#, ring.unwrap_or_default())
}
