//! Free text: games and positions among names, fields and notes, with the rules as the judge.
//!
//! `words` and `line` find the game in one line, `item` and `items` set the named forms apart, and
//! this file decides which lines belong together.

mod item;
mod items;
mod line;
mod words;

use std::collections::VecDeque;

use item::Item;
use items::{Items, Numbered};
use line::Written;

use super::fields::{self, Field};
use super::model::{Record, Tag};
use super::problem::{Fault, quote};
use super::reader::{Found, Hints, Reader};
use super::{board, grid};
use crate::game::{Game, Position, Side};
use crate::support::text::{Lines, TextError};

/// How many lines after a game may still be about it.
const MOST_LINES_BELOW: usize = 256;
/// A longer line that is legal from the start is a game, even if by chance it could go on from another.
const MOST_MOVES_IN_DOUBT: usize = 4;

/// Whether a folded line holds something of a game or a position, good or bad.
pub(super) fn is_content(game: Game, line: &str) -> bool {
    let is_row = grid::is_row(game, line) && !super::plain::is_blank(line);
    is_row || matches!(Item::read(game, line), Item::Whole(_) | Item::Cells(_) | Item::Moves(_))
}

/// The game in a folded cell of a table, or in another such place that holds nothing else.
pub(super) fn read_cell(game: Game, cell: &str) -> Option<Result<Record, Fault>> {
    match Item::read(game, cell) {
        Item::Whole(read) => Some(read),
        Item::Moves(written) => Some(alone(game, &written)),
        _ => None,
    }
}

/// The game or the position in a folded line that must be one, as it is written.
pub(super) fn read_line(game: Game, line: &str) -> Result<Record, Fault> {
    match Item::read(game, line) {
        Item::Whole(read) => read,
        Item::Moves(written) => written.play_on(Record::starting_at(Position::start(game))),
        Item::Cells(_) => Err(board::no_side()),
        _ => Err(Fault::new(format_args!("{} is neither a game nor a position", quote(line)))),
    }
}

/// Whether a folded line is the first of several that give one position.
pub(super) fn starts_board(game: Game, line: &str) -> bool {
    grid::is_frame(line) || grid::is_row(game, line) || matches!(Item::read(game, line), Item::Cells(_))
}

/// The line as a game of its own, from the usual start or else from its mirror image.
fn alone(game: Game, line: &Written) -> Result<Record, Fault> {
    Record::replay(Position::start(game), |record| line.play_on(record))
}

pub(super) struct Games<'a> {
    items: Items<'a>,
    hints: Hints,
    /// The fields for the next game.
    fields: Vec<(Field, String)>,
    /// Whether a game's fields stand above it, as the first game shows.
    are_fields_above: Option<bool>,
    /// A line that was tried as more of the game above, and its own game, which need not be replayed.
    tried: Option<(usize, Result<Record, Fault>)>,
    found: VecDeque<Found>,
}

/// The game being read, which later lines may add to.
struct Open {
    read: Result<Record, Fault>,
    /// It has taken more than one line, with no break since.
    is_wrapped: bool,
    last_number: Option<u32>,
    /// It came from a grid, which a list of the same moves may follow.
    is_drawn: bool,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, hints: Hints) -> Self {
        let (fields, found) = Default::default();
        Self {
            items: Items::new(lines, hints.game),
            hints,
            fields,
            are_fields_above: None,
            tried: None,
            found,
        }
    }

    fn warn_of_note(&mut self, line: usize, note: &str) {
        let role = if self.are_fields_above.is_none() { "title" } else { "note" };
        self.found.push_back(Found::Warning(Some(line), format!("{} is taken as a {role}", quote(note))));
    }

    /// Reads what the next item starts.
    fn read_next(&mut self) -> std::io::Result<bool> {
        let Some((line, item)) = self.items.next()? else { return Ok(false) };
        let (is_drawn, mut last_number) = (matches!(item, Item::Grid(_)), None);
        let read = match item {
            Item::Whole(read) | Item::Grid(read) => read,
            Item::Diagram(cells, turn) => {
                board::position(self.hints.game, &cells, turn).map(Record::starting_at)
            }
            Item::Moves(written) => {
                last_number = written.number.filter(|number| number.1 == 0).map(|number| number.0);
                self.tried
                    .take()
                    .filter(|tried| tried.0 == line)
                    .map_or_else(|| alone(self.hints.game, &written), |tried| tried.1)
            }
            Item::TooLong(fault) => {
                self.found.push_back(Found::Game(Some(line), Err(fault)));
                return Ok(true);
            }
            Item::Field(field, text) => {
                self.fields.retain(|other| other.0 != field);
                self.fields.push((field, text));
                return Ok(true);
            }
            Item::Note(note) => {
                self.warn_of_note(line, &note);
                return Ok(true);
            }
            _ => return Ok(true),
        };
        self.are_fields_above.get_or_insert(!self.fields.is_empty());
        let mut open = Open { read, is_wrapped: false, last_number, is_drawn };
        open.add_fields(std::mem::take(&mut self.fields).iter().map(|(field, text)| (*field, text.as_str())));
        if !self.hints.is_eager || self.hints.format.is_some() {
            self.gather(&mut open)?;
        }
        self.found.push_front(Found::Game(Some(line), open.read));
        Ok(true)
    }

    /// Adds the next items to `open` for as long as they belong to it.
    fn gather(&mut self, open: &mut Open) -> std::io::Result<()> {
        let mut is_adjacent = true;
        for _ in 0..MOST_LINES_BELOW {
            let Some((line, item)) = self.items.next()? else { break };
            match &item {
                Item::Comment => {}
                Item::Blank => (open.is_wrapped, is_adjacent) = (false, false),
                Item::Note(note) => {
                    self.warn_of_note(line, note);
                    (open.is_wrapped, is_adjacent) = (false, false);
                }
                Item::Field(field, text) if self.are_fields_above == Some(false) => {
                    open.add_fields([(*field, text.as_str())])
                }
                Item::Diagram(cells, turn) if open.passes_through(cells, *turn) => {}
                Item::Grid(Ok(drawn)) if open.starts_as(drawn) && !open.is_drawn => {}
                Item::Moves(written)
                    if open.take(written, &self.tried.insert((line, alone(self.hints.game, written))).1) => {}
                Item::Moves(_) if is_adjacent => return self.weigh((line, item), open),
                _ => {
                    self.items.put_back((line, item));
                    break;
                }
            }
        }
        Ok(())
    }

    /// Decides on a line that could be a game of its own or more of `open`. It is more if that
    /// reading goes on to a line which is no game by itself.
    fn weigh(&mut self, first: Numbered, open: &mut Open) -> std::io::Result<()> {
        // A line of one move or a pair looks like more of a game even if its second move is illegal there.
        if let (Item::Moves(written), Ok(record)) = (&first.1, &mut open.read)
            && written.may_go_on(record)
            && written.moves.len() <= MOST_MOVES_IN_DOUBT
            && written.legal_after(record) >= if written.moves.len() > 2 { written.moves.len() } else { 1 }
        {
            record.remark = Some("the next line is read as a game of its own, but could be more of this one");
        }
        let (mut next, mut seen, mut merged) = (Some(first), Vec::new(), open.read.clone());
        while let Some((line, item)) = next {
            let longer = match (&item, merged) {
                (Item::Moves(written), Ok(record)) if written.may_go_on(&record) => written
                    .play_on(record)
                    .ok()
                    .map(|longer| (longer, alone(self.hints.game, written).is_ok())),
                _ => None,
            };
            seen.push((line, item));
            let Some((mut longer, stands_alone)) = longer else { break };
            if !stands_alone {
                longer.remark = Some(WRAPPED);
                (open.read, open.is_wrapped) = (Ok(longer), true);
                return self.gather(open);
            }
            (merged, next) =
                (Ok(longer), if seen.len() < MOST_LINES_BELOW { self.items.next()? } else { None });
        }
        seen.into_iter().rev().for_each(|item| self.items.put_back(item));
        Ok(())
    }
}

const WRAPPED: &str = "the next line is no game by itself, so it is read as more of this one";

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while self.found.is_empty() && self.read_next()? {}
        Ok(self.found.pop_front())
    }
}

impl Written {
    fn may_go_on(&self, record: &Record) -> bool {
        !self.is_new && !self.moves.is_empty() && !record.history().position().is_over()
    }

    /// Whether its first number is the one that `record` has reached, with passes counted or not.
    fn is_numbered_on(&self, record: &Record) -> bool {
        let (history, Some((number, before))) = (record.history(), self.number) else { return false };
        let played = [history.squares_played(), history.plies().len()].map(|played| played + before);
        played.iter().any(|&played| played + 1 == number as usize || played + 2 == 2 * number as usize)
    }

    /// How many of its moves are legal after `record`.
    fn legal_after(&self, record: &Record) -> usize {
        let mut history = record.history().clone();
        self.moves.iter().take_while(|(_, next)| history.play(record.meant(*next)).is_ok()).count()
    }
}

impl Open {
    fn add_fields<'a>(&mut self, fields: impl IntoIterator<Item = (Field, &'a str)>) {
        if let Ok(record) = &mut self.read {
            fields::add(record, fields);
        }
    }

    fn passes_through(&self, cells: &str, turn: Option<Side>) -> bool {
        let is_shown = |position: &Position| {
            position.cells() == cells
                && (position.is_over() || turn.is_none_or(|turn| turn == position.turn()))
        };
        self.read.iter().map(Record::history).any(|history| {
            let earlier = history.plies().iter().map(|ply| &ply.before);
            !history.plies().is_empty() && earlier.chain([history.position()]).any(is_shown)
        })
    }

    fn starts_as(&self, other: &Record) -> bool {
        self.read.as_ref().is_ok_and(|record| record.history().plies().starts_with(other.history().plies()))
    }

    /// Takes the line if it can only be more of this game, or the same game again.
    fn take(&mut self, line: &Written, alone: &Result<Record, Fault>) -> bool {
        let number = line.number.map(|number| number.0);
        let record = match (&self.read, alone) {
            // The rest of a bad game is not reported again, line by line.
            (Err(_), _) => {
                return !line.is_new
                    && (self.is_wrapped && alone.is_err()
                        || self.last_number.is_some() && number > self.last_number && alone.is_err());
            }
            (Ok(record), Ok(other))
                if is_opening(record)
                    && other.history().plies().starts_with(record.history().plies())
                    && !is_opening(other) =>
            {
                self.read = alone.clone();
                return true;
            }
            (Ok(record), Ok(other))
                if (self.is_drawn || is_opening(other) && !is_opening(record)) && self.starts_as(other) =>
            {
                return true;
            }
            (Ok(record), _) => record,
        };
        let is_over = record.history().position().is_over();
        if line.is_new || is_over && !self.is_wrapped || line.moves.is_empty() && !self.is_wrapped {
            return false;
        }
        // A game whose own line has a later number than 1 is an item in a numbered list.
        let is_numbered_on = self.last_number <= Some(1) && line.is_numbered_on(record);
        let is_expected = self.is_wrapped || is_numbered_on || record.history().plies().is_empty();
        if alone.is_ok() && !is_expected {
            return false;
        }
        let mut longer = line.play_on(record.clone());
        let is_closer = || {
            line.legal_after(record)
                > line.legal_after(&Record::starting_at(Position::start(record.game()))).max(1)
        };
        if longer.is_err() && (alone.is_ok() || !is_expected && !is_closer()) {
            return false;
        }
        if let (Ok(longer), false, None) = (&mut longer, is_expected, number) {
            longer.remark = Some(WRAPPED);
        }
        (self.read, self.is_wrapped, self.last_number) = (longer, true, number.or(self.last_number));
        true
    }
}

/// Whether it is a field that gives the start of the game beside it.
fn is_opening(record: &Record) -> bool {
    record
        .tag(Tag::Name)
        .is_some_and(|name| name.split(':').next().is_some_and(|key| key.eq_ignore_ascii_case("opening")))
}
