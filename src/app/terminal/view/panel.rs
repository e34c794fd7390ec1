//! The column beside the board: the players and their counts, then the moves or the options.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::canvas::{Canvas, Target};
use super::theme::{self, Theme};
use crate::app::terminal::app::{App, Mode};
use crate::app::terminal::commands::{Action, BROWSING};
use crate::app::terminal::menu::{Menu, Row};
use crate::app::terminal::quiz::Quiz;
use crate::app::terminal::state::GameState;
use crate::game::{Game, Ply, Side};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let name = if app.state.game() == Game::Othello { "Othello" } else { "Tic-tac-toe" };
    let title = app.state.quiz.as_ref().map_or(name.into(), Quiz::title);
    canvas.put(area.x, area.y + 1, vec!["banmen ".bold().patch_style(canvas.theme.accent()), title.bold()]);
    canvas.put(area.x, area.y + 2, app.state.history().opening().unwrap_or_default().italic());
    for (side, y) in [(Side::X, area.y + 3), (Side::O, area.y + 6)] {
        draw_player(canvas, area.x, y, &app.state, side);
    }
    let below = Rect { y: area.y + 9, height: area.height - 10, ..area };
    match &app.mode {
        Mode::Menu(menu) => draw_menu(canvas, below, menu),
        _ => {
            draw_moves(canvas, Rect { height: below.height - 1, ..below }, &app.state);
            draw_keys(canvas, Rect { y: below.bottom() - 1, height: 2, ..below }, &app.state);
        }
    }
}

/// The keys for moving about. Those of the second line show only when they are of use.
fn draw_keys(canvas: &mut Canvas, area: Rect, state: &GameState) {
    let is_of_use = |action| match action {
        Action::Variation => !state.variations().is_empty(),
        Action::Resign => {
            state.is_live() && state.has_person() && state.quiz.is_none() && !state.position().is_over()
        }
        Action::Return | Action::Keep => !state.is_at_end(),
        _ => true,
    };
    let (first, second) = BROWSING.split_at(5);
    for (y, keys) in (area.y..).zip([first, second]) {
        let mut x = area.x;
        for &(key, label, _) in keys.iter().filter(|key| is_of_use(key.2)) {
            let line =
                vec![key.to_string().bold().patch_style(canvas.theme.accent()), format!(" {label}").into()];
            x = canvas.button(x, y, line, Target::Key(KeyCode::Char(key))).right()
                + u16::from(!label.is_empty());
        }
    }
}

fn draw_player(canvas: &mut Canvas, x: u16, y: u16, state: &GameState, side: Side) {
    let position = state.position();
    let chip = match (canvas.theme, state.game()) {
        (Theme::Colour, Game::Othello) => " ● ".fg(theme::disc(side)).bg(theme::FELT[0]),
        _ => Span::styled(format!(" {} ", side.to_string().to_uppercase()), canvas.theme.mark(side)),
    };
    let count = match state.game() {
        Game::Othello => format!(" {} {:2}", state.name(side), position.count(side)),
        Game::TicTacToe => format!(" Marks {}", position.count(side)),
    };
    let turn = if position.turn() == side && !position.is_over() { "  to move" } else { "" };
    canvas.put(x, y, vec![chip, count.bold(), Span::styled(turn, canvas.theme.accent())]);
    canvas.put(x + 4, y + 1, state.describe_seat(side));
    if let Some(clocks) = state.clocks {
        canvas.put(x + 4, y + 2, clocks.face(side).bold());
    }
}

/// The pairs of moves that fit, up to the board's and a little beyond. Those still to come are dim,
/// and a variation's are in italics.
fn draw_moves(canvas: &mut Canvas, area: Rect, state: &GameState) {
    const PAIRS_AHEAD: usize = 2;
    let [shown, shared] = [state.shown(), state.fork()].map(|node| state.tree.line(node).len());
    let history = state.tree.history(state.tree.line_end(state.shown()));
    let gap = (history.start().turn() == Side::O).then(|| Span::raw(" ...  "));
    let skipped = usize::from(gap.is_some());
    let name = |(index, ply): (usize, &Ply)| match Span::raw(format!(" {:5}", ply.played)) {
        name if index >= shown => name.dim(),
        name if index >= shared => name.italic().patch_style(canvas.theme.accent()),
        name => name,
    };
    let moves: Vec<Span> = gap.into_iter().chain(history.plies().iter().enumerate().map(name)).collect();
    let last = ((shown + skipped).div_ceil(2) + PAIRS_AHEAD).min(moves.len().div_ceil(2));
    let pairs = moves.chunks(2).zip(1..).skip(last.saturating_sub(area.height.into()));
    for (y, (pair, number)) in (area.y..area.bottom()).zip(pairs) {
        canvas.put(area.x, y, [&[format!("{number:2}.").dim()], pair].concat());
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
