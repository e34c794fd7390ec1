//! The analysis of a game as part of a web page.

use maud::{Markup, html};

use super::words::{COLUMNS, line, shared};
use super::{Analyzed, Effort, board, graph, stepper};
use crate::analysis::{Mark, Review};
use crate::app::reports::{Cell, ResultTable};
use crate::game::{Game, Side};

const BOARDS: usize = 6;

pub(super) fn game(index: usize, game: &Analyzed, effort: Effort) -> Markup {
    let (reviews, worst) = (&game.analysis.reviews, game.analysis.worst(BOARDS));
    let anchor = |ply: usize| format!("game-{}-ply-{}", index + 1, ply + 1);
    let rows = reviews.iter().map(|review| {
        let better = review.mark().map(|_| line(&review.line)).unwrap_or_default();
        [&game.cells(review)[..], &[Cell::Text(better)]].concat()
    });
    let table = ResultTable::new("moves", COLUMNS.into_iter().chain(["Better line"]), rows);
    html! {
        article id={ "game-" (index + 1) } {
            h1 { (game.title()) }
            p.quiet { (game.origin(&shared(&game.place))) }
            p.verdict { strong { (game.result()) } " " (game.decision()) }
            .totals { (total(game, Side::X)) (total(game, Side::O)) }
            h2 { "Step through the game" }
            p.quiet {
                "Use the arrow keys, or click a move, a button or the graph. The numbers on the board are the better line."
            }
            (stepper::html(game, index))
            h2 { "Value after each move" }
            p.quiet { (game.point_of_view(effort)) " A large dot is a marked move, and the ring is the decisive one." }
            .scroll { .plot { (graph::html(game, index)) } }
            h2 { "The worst moves" }
            p.quiet {
                @if worst.is_empty() { "No move was bad enough to be marked." } @else {
                    "Each board is the position before the move. A cross is the move played, and a tick is the best one."
                }
            }
            .boards { @for review in worst { (figure(game, review, &anchor(review.ply))) } }
            h2 { "Every move" }
            (table.html_with(|ply| [Some(anchor(ply)), reviews[ply].mark().map(|mark| mark.name().into())]))
        }
        "\n"
    }
}

fn total(game: &Analyzed, side: Side) -> Markup {
    html! {
        section {
            h3 { span.chip.(side) {} (game.player(side)) }
            p { b { (game.analysis.total_loss(side)) } @if game.record.game() == Game::Othello { " discs" } " lost" }
            p.quiet { (game.marks(side)) }
        }
    }
}

fn figure(game: &Analyzed, review: &Review, anchor: &str) -> Markup {
    html! {
        figure {
            (board::before(review))
            figcaption {
                a href={ "#" (anchor) } { "Move " (review.number.unwrap_or_default()) } ": "
                (game.side(review.side())) " played " b class=[review.mark().map(Mark::name)] { (review.annotated()) }
                @if game.analysis.decisive() == Some(review) { " " span.badge { "decisive" } }
                br; "It loses " (review.loss()) " (" (review.kind()) "). Better was " b { (line(&review.line)) } "."
            }
        }
    }
}
