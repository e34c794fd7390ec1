//! One game as the formats share it: the moves, and what a file says about them.

use std::fmt::Display;
use std::time::Duration;

use super::claim::{Claim, Forfeit};
use super::date::Date;
use super::problem::{Fault, quote};
use super::tokens::side_name;
use crate::game::{Game, History, Move, Outcome, Position, Side};
use crate::support::Clock;
use crate::support::text::printable;

/// A fact about a game that every tagged format has a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tag {
    /// The tournament.
    Event,
    /// Where it was played.
    Site,
    /// When, as the file spells it.
    Date,
    /// The round of the tournament.
    Round,
    /// The name of `x`.
    Black,
    /// The name of `o`.
    White,
    /// The rating of `x`.
    BlackRating,
    /// The rating of `o`.
    WhiteRating,
    /// The name of the game or of its opening.
    Name,
}

/// What a record says about one ply besides the move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Note {
    /// The mover's own evaluation, in discs.
    pub(crate) evaluation: Option<f64>,
    /// How long the move took.
    pub(crate) time: Option<Duration>,
}

pub(super) const VARIATIONS_DROPPED: &str = "only the main line is read, not the variations";

/// A legal game with its tags.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    history: History,
    /// One for each ply, as far as the last ply that has one.
    notes: Vec<Note>,
    /// The plies that are passes which the file leaves out.
    implied_passes: Vec<usize>,
    tags: Vec<(Tag, String)>,
    given_plies: usize,
    /// The starting clocks of `x` and `o`.
    clocks: [Option<Clock>; 2],
    /// The result that the file states, which may be wrong.
    pub(super) claim: Option<Claim>,
    /// The exact scores that the file gives to moves of the position, in discs.
    pub(super) answers: Vec<(Move, i32)>,
    /// A choice that the reader made, which the user should hear of.
    pub(super) remark: Option<&'static str>,
}

impl From<History> for Record {
    fn from(history: History) -> Self {
        let (notes, implied_passes, tags) = Default::default();
        Self {
            history,
            notes,
            implied_passes,
            tags,
            given_plies: 0,
            clocks: [None; 2],
            claim: None,
            answers: Vec::new(),
            remark: None,
        }
    }
}

impl Record {
    pub(super) fn starting_at(position: Position) -> Self {
        History::from_position(position).into()
    }

    /// The moves.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The moves, without the tags.
    pub fn into_history(self) -> History {
        self.history
    }

    /// Which game it is.
    pub fn game(&self) -> Game {
        self.history.position().game()
    }

    pub(crate) fn has_usual_start(&self) -> bool {
        *self.history.start() == Position::start(self.game())
    }

    /// The text of a tag, if the record has it.
    pub fn tag(&self, wanted: Tag) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| *tag == wanted).map(|(_, text)| text.as_str())
    }

    /// Gives `tag` its text, unless it has one already or the text only says that it is unknown.
    pub fn add_tag(&mut self, tag: Tag, text: &str) {
        let text = printable(text);
        if self.tag(tag).is_none() && !text.chars().all(|c| "?.-".contains(c)) {
            self.tags.push((tag, text));
        }
    }

    /// The name of whoever played `side`.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(if side == Side::X { Tag::Black } else { Tag::White })
    }

    /// How many plies at the start nobody chose: a match's opening, or XOT's.
    pub fn given_plies(&self) -> usize {
        self.given_plies.min(self.history.plies().len())
    }

    /// Says that the players were given the first `plies` plies, passes counted.
    pub fn set_given_plies(&mut self, plies: usize) {
        self.given_plies = plies;
    }

    /// The moves that a file of problems lists for the position, each with its exact score in discs.
    pub fn answers(&self) -> &[(Move, i32)] {
        &self.answers
    }

    /// Who won: as the moves show, or else as the file says.
    pub fn outcome(&self) -> Option<Outcome> {
        self.history.position().outcome().or_else(|| self.claim.as_ref().map(Claim::outcome))
    }

    /// The year and the month, as far as the date gives them.
    pub(crate) fn year_and_month(&self) -> Option<(i16, Option<i8>)> {
        Date::read(self.tag(Tag::Date)?).map(|date| (date.year, date.month))
    }

    /// The same tags, for other moves.
    pub(crate) fn with_history(&self, history: History) -> Self {
        if history == self.history {
            self.clone()
        } else {
            Self { tags: self.tags.clone(), ..history.into() }
        }
    }

    /// The clock that `side` started with.
    pub(crate) fn clock(&self, side: Side) -> Option<Clock> {
        self.clocks[side as usize]
    }

    pub(crate) fn set_clock(&mut self, side: Side, clock: Clock) {
        self.clocks[side as usize] = Some(clock);
    }

    /// The note on `history().plies()[ply]`.
    pub(crate) fn note(&self, ply: usize) -> Note {
        self.notes.get(ply).copied().unwrap_or_default()
    }

    pub(crate) fn set_note(&mut self, ply: usize, note: Note) {
        self.notes.resize(self.notes.len().max(ply + 1), Note::default());
        self.notes[ply] = note;
    }

    /// Plays the next move, which the file gives to `side` if it names one. Passes may be left
    /// out, and those that some programs write after the end are dropped.
    pub(super) fn play(&mut self, side: Option<Side>, next: Move) -> Result<(), Fault> {
        let position = *self.history.position();
        if next == Move::Pass && position.is_over() {
            return Ok(());
        }
        let mover =
            if next != Move::Pass && position.must_pass() { !position.turn() } else { position.turn() };
        if side == Some(!mover) && !position.is_over() {
            let [named, mover] = [!mover, mover].map(|side| side_name(self.game(), side));
            return Err(self.fault(format_args!("{next} is given to {named}, but it is {mover}'s turn")));
        }
        let ply = self.history.plies().len();
        self.history.play(next).map_err(|illegal| self.fault(illegal))?;
        self.implied_passes.extend((mover != position.turn()).then_some(ply));
        Ok(())
    }

    /// The index in `history().plies()` of each move that stands in the file.
    pub(crate) fn written_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.history.plies().len()).filter(|ply| !self.implied_passes.contains(ply))
    }

    /// A fault in the move that comes next. Passes take no number.
    pub(super) fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(format_args!("move {}: {cause}", self.history.squares_played() + 1))
    }

    pub(super) fn not_a_move(&self, word: &str) -> Fault {
        let last = self.game().squares().last().map(|square| square.to_string()).unwrap_or_default();
        self.fault(format_args!("{} is not a move; use a square from a1 to {last}", quote(word)))
    }

    /// How a game ended that was not played out, if the file says.
    pub(super) fn forfeit(&self) -> Option<(Side, Forfeit)> {
        self.claim.as_ref().and_then(Claim::forfeit).filter(|_| !self.history.position().is_over())
    }

    /// What the user should know about the way that the file was read.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let dispute = self.claim.as_ref().and_then(|claim| claim.dispute(self.history.position()));
        dispute.into_iter().chain(self.remark.map(String::from))
    }
}
