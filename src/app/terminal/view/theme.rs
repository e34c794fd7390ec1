//! Colour, or the lack of it. Text keeps the terminal's own background, so it suits light and dark.

use std::env;

use ratatui::style::{Color, Style};

use crate::game::Side;

pub(super) const FELT: [Color; 2] = [Color::Indexed(29), Color::Indexed(35)];
pub(super) const CURSOR: Color = Color::Indexed(33);
pub(super) const LAST_MOVE: Color = Color::Indexed(172);
pub(super) const LEGAL: Color = Color::Indexed(157);
pub(super) const HINT: Color = Color::Indexed(22);
pub(super) const BEST: Color = Color::Indexed(226);

pub(super) fn disc(side: Side) -> Color {
    Color::Indexed(if side == Side::X { 16 } else { 231 })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Colour,
    /// Letters and brackets say all that colours would.
    Plain,
}

impl Theme {
    pub(crate) fn from_environment() -> Self {
        let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let has_few_colours = env::var("TERM").is_ok_and(|term| term == "linux" || term.starts_with("vt"));
        if is_declined || has_few_colours { Self::Plain } else { Self::Colour }
    }

    fn coloured(self, colour: Color) -> Style {
        if self == Self::Colour { Style::new().fg(colour) } else { Style::new() }
    }

    pub(super) fn accent(self) -> Style {
        self.coloured(Color::Green)
    }

    pub(super) fn refusal(self) -> Style {
        self.coloured(Color::LightRed).bold()
    }

    pub(super) fn mark(self, side: Side) -> Style {
        self.coloured(if side == Side::X { LAST_MOVE } else { CURSOR }).bold()
    }
}
