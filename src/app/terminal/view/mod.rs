//! Draws the app, and notes what a click on each part of the screen would hit.

mod board;
mod canvas;
mod messages;
mod panel;
mod theme;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::{Paragraph, Wrap};

use self::canvas::Canvas;
pub(super) use self::canvas::{Target, Targets};
pub(crate) use self::theme::Theme;
use super::app::{App, Mode};
use super::commands::COMMANDS;

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;
/// Enough for an 80x24 window with a status line or a border.
const LEAST_WIDTH: u16 = 76;
const LEAST_HEIGHT: u16 = 22;

pub(super) fn draw(frame: &mut Frame, app: &App, theme: Theme) -> Targets {
    let whole = frame.area();
    if whole.width < LEAST_WIDTH || whole.height < LEAST_HEIGHT {
        let text =
            format!("The board needs {LEAST_WIDTH}x{LEAST_HEIGHT}. Enlarge the window, or press q to quit.");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), whole);
        return Targets::default();
    }
    let area = whole.centered(Constraint::Length(WIDTH), Constraint::Length(HEIGHT));
    let rows = [Constraint::Length(board::HEIGHT), Constraint::Fill(1), Constraint::Length(1)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(area);
    let [left, right] =
        Layout::horizontal([Constraint::Length(board::width(theme)), Constraint::Fill(1)]).areas(top);
    let mut canvas = Canvas { buffer: frame.buffer_mut(), targets: Targets::default(), theme };
    board::draw(&mut canvas, left, app);
    panel::draw(&mut canvas, right, app);
    messages::draw(&mut canvas, middle, app);
    draw_commands(&mut canvas, bottom, app);
    canvas.targets
}

fn draw_commands(canvas: &mut Canvas, area: Rect, app: &App) {
    let commands = match app.mode {
        Mode::Board => COMMANDS.map(|(key, label, _)| (KeyCode::Char(key), label)).to_vec(),
        Mode::Menu(_) => vec![(KeyCode::Enter, "apply"), (KeyCode::Esc, "cancel")],
        Mode::Save(_) => vec![(KeyCode::Enter, "save"), (KeyCode::Esc, "cancel")],
    };
    let (margin, gap) = if area.width < WIDTH { (1, 1) } else { (0, 2) };
    let mut x = area.x + margin;
    for (key, label) in commands {
        let line = vec![key.to_string().bold().patch_style(canvas.theme.accent()), " ".into(), label.into()];
        x = canvas.button(x, area.y, line, Target::Key(key)).right() + gap;
    }
}
