//! What the parts of the screen draw on, and what a click on each would hit.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::theme::Theme;
use crate::app::terminal::menu::Row;
use crate::game::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app::terminal) enum Target {
    Square(Square),
    Key(KeyCode),
    /// A row of the options, and the way in which a click changes it.
    Setting(Row, i8),
}

#[derive(Debug, Default)]
pub(in crate::app::terminal) struct Targets(pub(super) Vec<(Rect, Target)>);

impl Targets {
    pub(in crate::app::terminal) fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.0.iter().find(|(area, _)| area.contains(Position::new(column, row))).map(|&(_, target)| target)
    }
}

/// Where the parts draw.
pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) targets: Targets,
    pub(super) theme: Theme,
}

impl Canvas<'_> {
    /// Draws one line, and gives the area that it took.
    pub(super) fn put<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        let area = Rect::new(x, y, line.width() as u16, 1).intersection(self.buffer.area);
        line.render(area, self.buffer);
        area
    }

    pub(super) fn button<'a>(&mut self, x: u16, y: u16, line: impl Into<Line<'a>>, target: Target) -> Rect {
        let area = self.put(x, y, line);
        self.targets.0.push((area, target));
        area
    }
}
