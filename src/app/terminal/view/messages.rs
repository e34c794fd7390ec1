//! The lines under the board, which say in words what happened and what to do next.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::canvas::Canvas;
use crate::app::terminal::app::{App, Hint, Mode, Typed};
use crate::app::terminal::save::SavePrompt;
use crate::app::terminal::words::example_move;
use crate::search::ScoreKind;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let area = area.inner(Margin::new(1, 0));
    let notice = app.notice.as_ref().map(|notice| match notice.is_refusal {
        true => Line::styled(notice.text.as_str(), canvas.theme.refusal()),
        false => Line::raw(notice.text.as_str()),
    });
    let lines = match &app.mode {
        Mode::Board => {
            let result = app.state.describe_result().map(|result| Line::from(result.bold()));
            let next = notice.unwrap_or_else(|| prompt(app).into());
            let comment = app.state.describe_comment().map(|comment| Line::from(comment.italic()));
            [Some(app.state.describe_last_turn().into()), result, Some(next), comment]
                .into_iter()
                .flatten()
                .collect()
        }
        Mode::Menu(_) => vec![
            "Choose with the arrow keys or the mouse. A side is a person or a strategy.".into(),
            "The level is the expert's. Changing the game starts a new one.".into(),
        ],
        Mode::Save(prompt) => vec![
            file_name(prompt, area.width),
            notice.unwrap_or_else(|| match app.state.is_at_end() {
                true => "The extension picks the format: .pgn, .ggf, .sgf or .txt.".into(),
                false => "This saves every line. To make the board's line the game, press k first.".into(),
            }),
        ],
    };
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(area, canvas.buffer);
}

fn prompt(app: &App) -> String {
    let position = app.state.position();
    let mover = app.state.name(position.turn());
    let (state, quiz) = (&app.state, app.state.quiz.as_ref());
    let (shown, played) = (state.history().squares_played(), state.tree.main_line().squares_played());
    match (app.typed, &app.hint) {
        (Typed::Jump(moves), _) => {
            format!(
                "Jump to move: {}_  (0 to {played}, then Enter)",
                moves.map(|moves| moves.to_string()).unwrap_or_default()
            )
        }
        _ if let Some(quiz) = quiz.filter(|quiz| quiz.answer.is_some() && shown == 0) => {
            match &quiz.verdict {
                Some(verdict) => format!("{verdict} Press n for the next."),
                None => "Judging the answer...".into(),
            }
        }
        (Typed::Nothing | Typed::Move, None) if quiz.is_some() && shown == 0 => {
            format!("Find the best move for {mover}, or press n to skip.")
        }
        (Typed::Nothing | Typed::Move, None) if state.is_in_variation() => {
            let computer =
                if app.is_paused && app.is_computers_turn() { " p lets the computer answer." } else { "" };
            format!("A variation: l returns to the game, and k keeps it.{computer}")
        }
        (Typed::Nothing | Typed::Move, None) if !state.is_at_end() => {
            format!("Move {shown} of {played}. Step with , and . or try a move; l goes to the end.")
        }
        (Typed::Nothing | Typed::Move, None) if state.is_forfeited() => {
            "Press n for a new game, s to save this one, or try a move.".into()
        }
        _ if position.is_over() => "Press n for a new game, s to save this one, or u to go back.".into(),
        (Typed::Column(letter), _) => format!("Move: {letter}_  (now the row; the key for a hint is ?)"),
        _ if app.is_computers_turn() && !app.is_paused => format!("{mover} is thinking..."),
        (_, Some(hint)) => advice(hint, mover),
        _ if app.is_paused => {
            "The computer is paused. Press p to let it play, or move for either side.".into()
        }
        _ => format!(
            "{mover} to move: click, use the arrows and Enter, or type {}.",
            example_move(position.game())
        ),
    }
}

fn advice(hint: &Hint, mover: &str) -> String {
    let Some(best) = hint.lines.first() else { return "Looking for a hint...".into() };
    let certainty = match best.score.kind() {
        _ if !hint.is_final => "still looking",
        ScoreKind::Estimate => "an estimate",
        ScoreKind::Likely { .. } => "likely",
        ScoreKind::Proof => "proven",
    };
    format!("Hint: {} is best, at {} for {mover} ({certainty}).", best.first_move(), best.score)
}

/// The prompt, with as much of the end of the name as fits.
fn file_name(prompt: &SavePrompt, width: u16) -> Line<'_> {
    const LABEL: &str = "Save as: ";
    let room = usize::from(width) - LABEL.len() - 1;
    let starts = prompt.name.char_indices().rev().map(|(at, _)| &prompt.name[at..]);
    let shown =
        Span::raw(starts.take_while(|end| Span::raw(*end).width() <= room).last().unwrap_or_default());
    Line::from(vec![LABEL.bold(), if prompt.is_suggestion { shown.reversed() } else { shown }, "_".into()])
}
