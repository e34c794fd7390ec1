//! The board that steps through a game.
//!
//! Each step is a radio button, so a browser moves between them by the arrow keys and by a click on
//! any label, and the style sheet shows the one that is checked. The page needs no script.

use maud::{Markup, html};

use super::words::{line, reasons};
use super::{Analyzed, board};
use crate::analysis::{Mark, Review};

/// The input that shows the position before `ply` in the game at `index`.
pub(super) fn id(index: usize, ply: usize) -> String {
    format!("step-{}-{}", index + 1, ply + 1)
}

pub(super) fn html(game: &Analyzed, index: usize) -> Markup {
    html! {
        .stepper {
            (board::picture("The board", board::grid(game.record.game())))
            .steps { @for ply in 0..=game.analysis.reviews.len() { (step(game, index, ply)) } }
        }
    }
}

fn step(game: &Analyzed, index: usize, ply: usize) -> Markup {
    let (reviews, review) = (&game.analysis.reviews, game.analysis.reviews.get(ply));
    let class = review.and_then(Review::mark).map_or("", Mark::name);
    let layers = html! {
        (board::discs(review.map_or(game.record.history().position(), |review| &review.position)))
        @if let Some(review) = review.filter(|review| !game.is_given(review)) { (board::signs(review)) }
    };
    let buttons = [
        ("Start", (ply > 0).then_some(0)),
        ("Back", ply.checked_sub(1)),
        ("Next", review.map(|_| ply + 1)),
        ("Next marked move", (ply + 1..reviews.len()).find(|&later| reviews[later].mark().is_some())),
    ];
    html! {
        input type="radio" name={ "game-" (index + 1) } id=(id(index, ply)) checked[ply == 0] autofocus[index + ply == 0];
        label.(class) for=(id(index, ply)) {
            @if let Some(review) = review {
                small { @if let Some(number) = review.number { (number) } } (review.annotated())
            } @else { "end" }
        }
        .step.(class) {
            (board::picture("The position", layers))
            p { @if let Some(review) = review { (caption(game, review)) } @else { (game.result()) } }
            nav {
                @for (name, target) in buttons {
                    @if let Some(target) = target { label for=(id(index, target)) { (name) } } @else { span { (name) } }
                }
            }
        }
    }
}

fn caption(game: &Analyzed, review: &Review) -> Markup {
    let side = game.side(review.side());
    let Some(number) = review.number else { return html! { (side) " must pass." } };
    html! {
        "Move " (number) ": " (side) " plays " b { (review.annotated()) } ", and the value is " (review.after) ". "
        @if game.is_given(review) { "The move was given, so it is not judged." }
        @else if review.line.is_empty() { "No move is better." }
        @else {
            "It loses " (review.loss()) " (" (review.kind()) "). "
            @for reason in reasons(review).take(1) { (reason) " " }
            "Better: " (line(&review.line))
        }
    }
}
