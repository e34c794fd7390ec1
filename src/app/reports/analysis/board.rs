//! Boards as SVG, in layers, so that many positions can share one grid.

use std::fmt::Write;

use crate::analysis::Review;
use crate::game::{Game, Position, Side, Square};

/// The side of the board, and the margin that holds its labels.
const SIDE: u32 = 240;
const MARGIN: u32 = 18;
/// How many moves of a better line are numbered on the board.
const NUMBERED: usize = 6;

fn cell(game: Game) -> u32 {
    SIDE / u32::from(game.size())
}

fn middle(game: Game, index: u8) -> u32 {
    MARGIN + u32::from(index) * cell(game) + cell(game) / 2
}

fn centre(game: Game, square: Square) -> (u32, u32) {
    (middle(game, square.column()), middle(game, square.row()))
}

/// The board before a move, with the move played and the better line.
pub(super) fn svg(review: &Review) -> String {
    let layers = grid(review.position.game()) + &discs(&review.position) + &signs(review);
    picture(&format!("The board before {}", review.played), &layers)
}

pub(super) fn picture(label: &str, layers: &str) -> String {
    format!(
        r#"<svg class="board" viewBox="0 0 {0} {0}" role="img" aria-label="{label}">{layers}</svg>"#,
        MARGIN + SIDE
    )
}

pub(super) fn grid(game: Game) -> String {
    let mut svg = format!(r#"<rect x="{MARGIN}" y="{MARGIN}" width="{SIDE}" height="{SIDE}" rx="3"/>"#);
    for (index, letter) in (0..game.size()).zip('a'..) {
        let (line, label) = (MARGIN + u32::from(index) * cell(game), middle(game, index));
        let _ = write!(
            svg,
            r#"<path class="grid" d="M{line} {MARGIN}v{SIDE}M{MARGIN} {line}h{SIDE}"/><text x="{label}" y="8">{letter}</text><text x="8" y="{label}">{}</text>"#,
            index + 1,
        );
    }
    svg
}

/// A side's discs are one path of round dots, which keeps a page of sixty boards small.
pub(super) fn discs(position: &Position) -> String {
    let game = position.game();
    let of_side = |side: Side| {
        let centres = position.squares_of(side).map(|square| centre(game, square));
        match game {
            Game::Othello => {
                format!(
                    r#"<path class="discs {side}" d="{}"/>"#,
                    centres.map(|(x, y)| format!("M{x} {y}h0")).collect::<String>()
                )
            }
            Game::TicTacToe => centres
                .map(|(x, y)| format!(r#"<text class="mark {side}" x="{x}" y="{y}">{side}</text>"#))
                .collect(),
        }
    };
    of_side(Side::X) + &of_side(Side::O)
}

/// A tick on the best move, and if another was played, a cross on that and numbers on the better line.
pub(super) fn signs(review: &Review) -> String {
    let game = review.position.game();
    let mut svg = String::new();
    let later = review.line.iter().filter_map(|next| next.square()).take(NUMBERED).zip(1..).skip(1);
    for (square, number) in
        later.filter(|&(square, _)| review.mark().is_some() && Some(square) != review.played.square())
    {
        let (x, y) = centre(game, square);
        let _ = write!(svg, r#"<text class="later" x="{x}" y="{y}">{number}</text>"#);
    }
    let cross =
        (review.played != review.best).then_some((review.played, "played", "m-5-5l10 10m0-10l-10 10"));
    for (next, class, strokes) in cross.into_iter().chain([(review.best, "best", "m-6 0l4 5l8-10")]) {
        if let Some((x, y)) = next.square().map(|square| centre(game, square)) {
            let _ = write!(
                svg,
                r#"<circle class="{class}" cx="{x}" cy="{y}" r="12"/><path class="sign" d="M{x} {y}{strokes}"/>"#
            );
        }
    }
    svg
}
