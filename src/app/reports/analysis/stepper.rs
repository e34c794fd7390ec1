//! The board that steps through a game.
//!
//! Each step is a radio button, so a browser moves between them by the arrow keys and by a click on
//! any label, and the style sheet shows the one that is checked. The page needs no script.

use super::words::line;
use super::{Analyzed, board};
use crate::analysis::{Mark, Review};

/// The input that shows the position before `ply` in the game at `index`.
pub(super) fn id(index: usize, ply: usize) -> String {
    format!("step-{}-{}", index + 1, ply + 1)
}

pub(super) fn html(game: &Analyzed, index: usize) -> String {
    let (reviews, end) = (&game.analysis.reviews, game.record.history().position());
    let step = |ply: usize| {
        let (name, class, layers, caption) = match reviews.get(ply) {
            Some(review) => (
                format!(
                    "<small>{}</small>{}",
                    review.number.map(|number| number.to_string()).unwrap_or_default(),
                    review.annotated()
                ),
                review.mark().map_or("", Mark::name),
                board::discs(&review.position) + &board::signs(review),
                caption(game, review),
            ),
            None => ("end".into(), "", board::discs(end), game.result()),
        };
        let next_mark =
            reviews.iter().skip(ply + 1).find(|review| review.mark().is_some()).map(|review| review.ply);
        let targets = [
            ("Start", (ply > 0).then_some(0)),
            ("Back", ply.checked_sub(1)),
            ("Next", (ply < reviews.len()).then_some(ply + 1)),
            ("Next marked move", next_mark),
        ];
        let buttons = targets.map(|(name, target)| match target {
            Some(target) => format!(r#"<label for="{}">{name}</label>"#, id(index, target)),
            None => format!("<span>{name}</span>"),
        });
        format!(
            r#"<input type="radio" name="game-{number}" id="{id}"{state}><label for="{id}" class="{class}">{name}</label><div class="step {class}">{picture}<p>{caption}</p><nav>{buttons}</nav></div>
"#,
            number = index + 1,
            id = id(index, ply),
            state = [" checked autofocus", " checked", ""][if ply > 0 { 2 } else { index.min(1) }],
            picture = board::picture("The position", &layers),
            buttons = buttons.concat(),
        )
    };
    let steps: String = (0..=reviews.len()).map(step).collect();
    format!(
        r#"<div class="stepper">{}<div class="steps">{steps}</div></div>"#,
        board::picture("The board", &board::grid(end.game()))
    )
}

fn caption(game: &Analyzed, review: &Review) -> String {
    let (side, played, after) = (game.side(review.side()), review.annotated(), review.after);
    let Some(number) = review.number else { return format!("{side} must pass.") };
    let verdict = match review.line[..] {
        [] => "No move is better.".into(),
        _ => format!("It loses {} ({}). Better: {}", review.loss(), review.kind(), line(&review.line)),
    };
    format!("Move {number}: {side} plays <b>{played}</b>, and the value is {after}. {verdict}")
}
