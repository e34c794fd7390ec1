//! Move lists and Logistello's lines: one game a line, unless a line can only be more of the last.

use std::fmt::Write;

use super::list_line::Written;
use super::model::Record;
use super::plain::{fold, is_blank};
use super::problem::Fault;
use super::reader::{Found, Reader};
use crate::game::Game;
use crate::text::{Lines, NumberedLine, TextError};

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    game: Game,
}

/// The game being read, which the next line may add to.
struct Open {
    read: Result<Record, Fault>,
    /// It has taken more than one line, with no blank line since.
    is_wrapped: bool,
    last_number: Option<u32>,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, game: Game) -> Self {
        Self { lines, game }
    }

    /// Adds lines to `open` for as long as they belong to it.
    fn gather(&mut self, open: &mut Open) -> Result<(), TextError> {
        while open.may_go_on() {
            let Some(line) = self.lines.next_piece()? else { break };
            let text = fold(&line.text);
            if !line.goes_on && is_blank(&text) {
                open.is_wrapped &= !text.trim().is_empty();
            } else if line.goes_on || !open.take(&Written::read(self.game, &text), self.game) {
                self.lines.put_back(line);
                break;
            }
        }
        Ok(())
    }

    fn next_filled_line(&mut self) -> Result<Option<NumberedLine>, TextError> {
        self.lines.find(|line| !line.as_ref().is_ok_and(|line| is_blank(&fold(&line.text)))).transpose()
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        let Some(line) = self.next_filled_line()? else { return Ok(None) };
        let text = fold(&line.text);
        let written = Written::read(self.game, &text);
        let read = written.replay(self.game).and_then(|record| {
            let is_game = written.is_game();
            if is_game { Ok(record) } else { Err(record.not_a_move(&text)) }
        });
        let mut open = Open { read, is_wrapped: false, last_number: written.number };
        self.gather(&mut open)?;
        Ok(Some(Found::Game(Some(line.number), open.read)))
    }
}

impl Open {
    fn may_go_on(&self) -> bool {
        let is_over = self.read.as_ref().is_ok_and(|record| record.history().position().is_over());
        self.is_wrapped || !is_over
    }

    /// Takes the line if it is more of this game.
    fn take(&mut self, line: &Written, game: Game) -> bool {
        if line.start.is_some() || line.number == Some(1) {
            return false;
        }
        let stands_alone = || line.has_moves() && line.replay(game).is_ok();
        let belongs = match &self.read {
            // The rest of a bad game is not reported again, line by line.
            Err(_) => self.is_wrapped && (line.number > self.last_number || !stands_alone()),
            Ok(record) => {
                // A game whose own line has a later number than 1 is an item in a numbered list.
                let is_numbered_on =
                    self.last_number <= Some(1) && line.number.is_some_and(|n| is_next_number(record, n));
                let is_expected = self.is_wrapped || is_numbered_on;
                let longer = line.continue_game(record.clone());
                let belongs = match longer {
                    Ok(_) => is_expected || !stands_alone(),
                    Err(_) => is_expected && !stands_alone(),
                };
                if belongs {
                    self.read = longer;
                }
                if let (true, false, None, Ok(record)) = (belongs, is_expected, line.number, &mut self.read) {
                    record.remark =
                        Some("the next line is no game by itself, so it is read as more of this one");
                }
                belongs
            }
        };
        if belongs {
            (self.is_wrapped, self.last_number) = (true, line.number);
        }
        belongs
    }
}

/// Whether the next move of `record` could have this number, with passes counted or not.
fn is_next_number(record: &Record, number: u32) -> bool {
    let history = record.history();
    let played = [history.squares_played(), history.plies().len()];
    played.iter().any(|played| [played + 1, played / 2 + 1].contains(&(number as usize)))
}

pub(super) fn write(record: &Record) -> Result<String, Fault> {
    if !record.has_usual_start() {
        return Err(Fault::new(
            "the game starts from an unusual position, which a move list cannot hold; use ggf, sgf or pgn",
        ));
    }
    let mut text = String::new();
    for square in record.history().plies().iter().filter_map(|ply| ply.played.square()) {
        let _ = write!(text, "{square}");
    }
    Ok(text)
}
