//! Lists in which a line is one record, so that nothing is guessed and no line waits for the next.

use std::fmt::Write;

use super::model::Record;
use super::plain::{fold, is_blank, without_comment};
use super::problem::{Fault, quote};
use super::reader::{Found, InputFormat, Reader};
use super::{board, free, numbers};
use crate::game::{Game, Move, Square};
use crate::support::text::{Lines, TextError, joined};

pub(super) struct Games<'a> {
    pub(super) lines: Lines<'a>,
    pub(super) game: Game,
    pub(super) format: InputFormat,
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while let Some(line) = self.lines.next_line()? {
            let text = fold(&line.text);
            let read = match self.format {
                _ if is_blank(&text) => continue,
                InputFormat::Numbers => numbers::read(self.game, without_comment(&text)),
                InputFormat::Positions if board::find(self.game, without_comment(&text)).is_none() => {
                    Err(Fault::new(format_args!("{} is not a position", quote(&text))))
                }
                _ => free::read_line(self.game, &text),
            };
            return Ok(Some(Found::Game(Some(line.number), read)));
        }
        Ok(None)
    }
}

/// The squares that were played, which are the whole game only if it has the usual start.
pub(super) fn squares(record: &Record) -> Result<impl Iterator<Item = Square>, Fault> {
    if !record.has_usual_start() {
        return Err(Fault::new(
            "the game starts from an unusual position, which a move list cannot hold; use ggf, sgf or pgn",
        ));
    }
    Ok(record.history().plies().iter().filter_map(|ply| ply.played.square()))
}

pub(super) fn write(record: &Record) -> Result<String, Fault> {
    let mut text = String::new();
    squares(record)?.for_each(|square| _ = write!(text, "{square}"));
    Ok(text)
}

/// A line for each of [`squares`]. A record with none is a position already, and stays one.
pub(super) fn write_positions(record: &Record) -> String {
    let history = record.history();
    if history.squares_played() == 0 {
        return history.position().to_string();
    }
    joined(history.plies().iter().filter(|ply| ply.played != Move::Pass).map(|ply| ply.before), "\n")
}
