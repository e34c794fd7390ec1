//! The analysis of a game as plain text.

use super::words::{COLUMNS, line, reasons};
use super::{Analyzed, Effort};
use crate::analysis::Mark;
use crate::app::reports::Column::{self, Left, Right};
use crate::app::reports::{Cell, text_row};
use crate::game::Side;

/// They are the same for every game. The last holds the remarks on a move.
const WIDTHS: [Column; 9] =
    [Right(4), Left(5), Left(6), Right(6), Left(4), Right(6), Right(6), Left(8), Left(0)];

pub(super) fn game(game: &Analyzed, effort: Effort) -> String {
    let mut text =
        format!("{}\n{}\n{}\n\n", game.title(), game.origin(&game.place), game.point_of_view(effort));
    text += &text_row(&WIDTHS, &COLUMNS);
    for review in &game.analysis.reviews {
        let decisive = (game.analysis.decisive() == Some(review)).then_some("decisive");
        let remarks: Vec<&str> = review.mark().map(Mark::name).into_iter().chain(decisive).collect();
        text += &text_row(&WIDTHS, &[&game.cells(review)[..], &[Cell::Text(remarks.join(", "))]].concat());
        if !remarks.is_empty() {
            text += &format!("{:21}better: {}\n", "", line(&review.line));
            text.extend(reasons(review).map(|reason| format!("{:21}why: {reason}\n", "")));
        }
    }
    text += &format!("\n{}\n{}\n", game.result(), game.decision());
    for side in [Side::X, Side::O] {
        let (name, total) = (game.side(side), game.analysis.total_loss(side));
        text += &format!("{name}'s total loss is {total}: {}.\n", game.marks(side));
    }
    text
}
