//! What the other threads send to the one that draws.

use std::io;

use ratatui::crossterm::event;

use crate::game::Move;
use crate::search::Line;

pub(super) enum Message {
    Input(event::Event),
    /// The answer to the task with this serial number.
    Answer(u64, Answer),
    #[cfg(unix)]
    Signal(i32),
    Failed(io::Error),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Move(Move),
    Hint { lines: Vec<Line>, is_final: bool },
}
