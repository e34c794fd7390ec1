//! Boards as SVG, in layers, so that many positions can share one grid.

use maud::{Markup, html};

use crate::analysis::Review;
use crate::app::reports::chart;
use crate::game::{Game, Position, Side, Square};

/// The side of the board, and the margin that holds its labels.
const SIDE: u32 = 240;
const MARGIN: u32 = 18;
/// How many moves of a better line are numbered on the board.
const NUMBERED: usize = 6;

/// How far a row or a column starts from the picture's edge.
fn edge(game: Game, index: u8) -> u32 {
    MARGIN + u32::from(index) * SIDE / u32::from(game.size())
}

fn middle(game: Game, index: u8) -> u32 {
    edge(game, index).midpoint(edge(game, index + 1))
}

fn centre(game: Game, square: Square) -> (u32, u32) {
    (middle(game, square.column()), middle(game, square.row()))
}

/// The board before a move, with the move played and the better line.
pub(super) fn before(review: &Review) -> Markup {
    let layers = html! { (grid(review.position.game())) (discs(&review.position)) (signs(review)) };
    picture(&format!("The board before {}", review.played), layers)
}

pub(super) fn picture(description: &str, layers: Markup) -> Markup {
    chart::picture("board", description, [(MARGIN + SIDE).into(); 2], layers)
}

pub(super) fn grid(game: Game) -> Markup {
    html! {
        rect x=(MARGIN) y=(MARGIN) width=(SIDE) height=(SIDE) rx="3" {}
        @for (index, letter) in (0..game.size()).zip('a'..) {
            path.grid d=(format!("M{0} {MARGIN}v{SIDE}M{MARGIN} {0}h{SIDE}", edge(game, index))) {}
            text x=(middle(game, index)) y="8" { (letter) }
            text x="8" y=(middle(game, index)) { (index + 1) }
        }
    }
}

/// A side's discs are one path of round dots, which keeps a page of sixty boards small.
pub(super) fn discs(position: &Position) -> Markup {
    html! {
        @for side in [Side::X, Side::O] {
            @let centres = position.squares_of(side).map(|square| centre(position.game(), square));
            @if position.game() == Game::Othello {
                path.discs.(side) d={ @for (x, y) in centres { "M" (x) " " (y) "h0" } } {}
            } @else {
                @for (x, y) in centres { text.mark.(side) x=(x) y=(y) { (side) } }
            }
        }
    }
}

/// A tick on the best move, and if another was played, a cross on that and numbers on the better line.
pub(super) fn signs(review: &Review) -> Markup {
    let game = review.position.game();
    let later = review.line.iter().filter_map(|next| next.square()).take(NUMBERED).zip(1..).skip(1);
    let later =
        later.filter(|&(square, _)| review.mark().is_some() && Some(square) != review.played.square());
    let cross =
        (review.played != review.best).then_some((review.played, "played", "m-5-5l10 10m0-10l-10 10"));
    html! {
        @for ((x, y), number) in later.map(|(square, number)| (centre(game, square), number)) {
            text.later x=(x) y=(y) { (number) }
        }
        @for (next, class, strokes) in cross.into_iter().chain([(review.best, "best", "m-6 0l4 5l8-10")]) {
            @if let Some((x, y)) = next.square().map(|square| centre(game, square)) {
                circle.(class) cx=(x) cy=(y) r="12" {}
                path.sign d={ "M" (x) " " (y) (strokes) } {}
            }
        }
    }
}
