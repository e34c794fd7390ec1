//! The column beside the board: the players and their counts, then the moves or the options.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Canvas, Target, Theme, theme};
use crate::game::{Game, Side};
use crate::terminal::app::{App, Mode};
use crate::terminal::menu::{Menu, Row};
use crate::terminal::sitting::Sitting;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let title = if app.sitting.game() == Game::Othello { "Othello" } else { "Tic-tac-toe" };
    canvas.put(area.x, area.y + 1, vec!["banmen ".bold().patch_style(canvas.theme.accent()), title.bold()]);
    for (side, y) in [(Side::X, area.y + 3), (Side::O, area.y + 6)] {
        draw_player(canvas, area.x, y, &app.sitting, side);
    }
    let below = Rect { y: area.y + 9, height: area.height - 10, ..area };
    match &app.mode {
        Mode::Menu(menu) => draw_menu(canvas, below, menu),
        _ => draw_moves(canvas, below, &app.sitting),
    }
}

fn draw_player(canvas: &mut Canvas, x: u16, y: u16, sitting: &Sitting, side: Side) {
    let position = sitting.position();
    let chip = match (canvas.theme, sitting.game()) {
        (Theme::Colour, Game::Othello) => " ● ".fg(theme::disc(side)).bg(theme::FELT[0]),
        _ => Span::styled(format!(" {} ", side.to_string().to_uppercase()), canvas.theme.mark(side)),
    };
    let count = match sitting.game() {
        Game::Othello => format!(" {} {:2}", sitting.name(side), position.count(side)),
        Game::TicTacToe => format!(" Marks {}", position.count(side)),
    };
    let turn = if position.turn() == side && !position.is_over() { "  to move" } else { "" };
    canvas.put(x, y, vec![chip, count.bold(), Span::styled(turn, canvas.theme.accent())]);
    canvas.put(x + 4, y + 1, sitting.describe_seat(side));
}

/// The latest pairs of moves that fit.
fn draw_moves(canvas: &mut Canvas, area: Rect, sitting: &Sitting) {
    let history = sitting.history();
    let gap = (history.start().turn() == Side::O).then(|| "...".to_owned());
    let moves: Vec<String> =
        gap.into_iter().chain(history.plies().iter().map(|ply| ply.played.to_string())).collect();
    let pairs = moves.chunks(2).zip(1..).skip(moves.len().div_ceil(2).saturating_sub(area.height.into()));
    for (y, (pair, number)) in (area.y..).zip(pairs) {
        let pair: String = pair.iter().map(|word| format!(" {word:5}")).collect();
        canvas.put(area.x, y, vec![format!("{number:2}.").dim(), pair.into()]);
    }
}

fn draw_menu(canvas: &mut Canvas, area: Rect, menu: &Menu) {
    canvas.put(area.x, area.y, "Options".bold());
    for (y, row) in (area.y + 2..).zip(Row::ALL) {
        let (name, value) = menu.describe(row);
        let is_selected = row == menu.row;
        let label = format!("{}{name:6}< ", if is_selected { '>' } else { ' ' });
        let x = canvas.button(area.x, y, label, Target::Setting(row, -1)).right();
        let value = Span::raw(format!("{value:^11}"));
        let value = if is_selected { value.reversed() } else { value };
        canvas.button(x, y, vec![value, " >".into()], Target::Setting(row, 1));
    }
}
