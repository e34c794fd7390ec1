//! The board before a move, as SVG, with the move played and the best one.

use std::fmt::Write;

use crate::analysis::review::Review;
use crate::game::{Game, Square};

/// The side of the board, and the margin that holds its labels.
const SIDE: u32 = 240;
const MARGIN: u32 = 18;

pub(super) fn svg(review: &Review) -> String {
    let Review { position, played, best, .. } = review;
    let size = u32::from(position.game().size());
    let cell = SIDE / size;
    let middle = |index: u32| MARGIN + index * cell + cell / 2;
    let centre = |square: Square| (middle(square.column().into()), middle(square.row().into()));
    let mut svg = format!(
        r#"<svg class="board" viewBox="0 0 {edge} {edge}" role="img" aria-label="The board before {played}"><rect x="{MARGIN}" y="{MARGIN}" width="{SIDE}" height="{SIDE}" rx="3"/>"#,
        edge = MARGIN + SIDE,
    );
    for (index, letter) in (0..size).zip('a'..) {
        let (line, label) = (MARGIN + index * cell, middle(index));
        let _ = write!(
            svg,
            r#"<path class="grid" d="M{line} {MARGIN}v{SIDE}M{MARGIN} {line}h{SIDE}"/><text x="{label}" y="8">{letter}</text><text x="8" y="{label}">{}</text>"#,
            index + 1,
        );
    }
    for square in position.game().squares() {
        let (Some(side), (x, y)) = (position.owner(square), centre(square)) else { continue };
        let _ = match position.game() {
            Game::Othello => {
                write!(svg, r#"<circle class="{side}" cx="{x}" cy="{y}" r="{}"/>"#, cell * 2 / 5)
            }
            Game::TicTacToe => write!(svg, r#"<text class="mark {side}" x="{x}" y="{y}">{side}</text>"#),
        };
    }
    let signs = [(played, "played", "m-5-5l10 10m0-10l-10 10"), (best, "best", "m-6 0l4 5l8-10")];
    for (next, class, strokes) in signs {
        if let Some((x, y)) = next.square().map(centre) {
            let _ = write!(
                svg,
                r#"<circle class="{class}" cx="{x}" cy="{y}" r="12"/><path class="sign" d="M{x} {y}{strokes}"/>"#
            );
        }
    }
    svg + "</svg>"
}
