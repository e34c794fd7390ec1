//! Draws the app, and notes what a click on each part of the screen would hit.

mod board;
mod messages;
mod panel;
mod theme;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub(super) use self::messages::example_move;
pub(crate) use self::theme::Theme;
use super::app::{App, Mode};
use super::input::COMMANDS;
use super::menu::Row;
use crate::game::Square;

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;
/// Enough for an 80x24 window with a status line or a border.
const LEAST_WIDTH: u16 = 76;
const LEAST_HEIGHT: u16 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Square(Square),
    Key(KeyCode),
    /// A row of the options, and the way in which a click changes it.
    Setting(Row, i8),
}

#[derive(Debug, Default)]
pub(super) struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub(super) fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.0.iter().find(|(area, _)| area.contains(Position::new(column, row))).map(|&(_, target)| target)
    }
}

/// Where the parts draw.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    targets: Targets,
    theme: Theme,
}

impl Canvas<'_> {
    /// Draws one line, and gives the area that it took.
    fn put<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1).intersection(self.buffer.area);
        line.render(area, self.buffer);
        area
    }

    fn button<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>, target: Target) -> Rect {
        let area = self.put(x, y, line);
        self.targets.0.push((area, target));
        area
    }
}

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
