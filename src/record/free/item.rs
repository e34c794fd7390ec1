//! What a line of free text is: one of the small named forms, or else whatever the one rule finds.

use super::line::{MENTIONED, MENTIONED_IN_PROSE, Written};
use crate::game::{Game, Move, Position, Side};
use crate::record::fields::Field;
use crate::record::model::{Record, Tag};
use crate::record::plain::{is_blank, without_comment};
use crate::record::problem::Fault;
use crate::record::{board, logistello, numbers, obf, tokens};

/// The fields whose squares are about a game, and never one themselves.
const REMARKS: &[&str] = &[
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "subject",
    "legal",
    "legal moves",
    "last",
    "better",
    "best",
    "best move",
    "best line",
    "pv",
    "variation",
    "alternative",
    "hint",
];

#[derive(Debug)]
pub(super) enum Item {
    Blank,
    Comment,
    Note(String),
    Field(Field, String),
    /// A game or a position in a form that one line holds whole.
    Whole(Result<Record, Fault>),
    /// The cells of a position whose side to move may be on the next line.
    Cells(String),
    /// A drawn board, with its side to move if that is given.
    Diagram(String, Option<Side>),
    /// A game that was drawn as a grid of move numbers.
    Grid(Result<Record, Fault>),
    Moves(Written),
    /// A line over the limit, which may never end.
    TooLong(Fault),
}

impl Item {
    /// Reads a folded line on its own.
    pub(super) fn read(game: Game, folded: &str) -> Self {
        if let Some(link) = Self::link(game, folded) {
            return link;
        }
        let line = without_comment(folded);
        if is_blank(line) {
            return if line.is_empty() && !folded.trim().is_empty() { Self::Comment } else { Self::Blank };
        } else if let Some(read) = logistello::read(line) {
            return Self::Whole(read);
        } else if let Some(read) = numbers::find(line).filter(|_| game == Game::Othello) {
            return Self::Whole(read);
        }
        match board::find(game, line) {
            Some(Ok((cells, None, _))) => return Self::Cells(cells),
            Some(Ok((cells, Some(turn), rest))) => {
                return Self::Whole(position_and_rest(game, &cells, turn, rest));
            }
            Some(Err(fault)) => return Self::Whole(Err(fault)),
            None => {}
        }
        let (key, value) = line.split_once(':').unwrap_or_default();
        let is_key = |name: &str| key.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case(name);
        let written =
            Written::read(&Position::start(game), line).filter(|_| !REMARKS.iter().any(|name| is_key(name)));
        let is_played = |written: &Written, field| match (field, &written.moves[..]) {
            // A tic-tac-toe round or a date is no move, though it has digits.
            _ if game == Game::TicTacToe && value.contains(char::is_numeric) => false,
            // The lines round it tell whether `Black: C4` is a move.
            (Field::Tag(Tag::Black | Tag::White), moves) => {
                moves.len() == 1 || moves.first().is_some_and(|(side, _)| side.is_some())
            }
            (_, moves) => moves.len() > MENTIONED_IN_PROSE,
        };
        match (written, field(line)) {
            (written, Some((field, _))) if !written.as_ref().is_some_and(|it| is_played(it, field)) => {
                Self::Field(field, value.into())
            }
            (Some(written), _) => Self::Moves(written),
            (None, _) => Self::Note(line.into()),
        }
    }

    /// The game in a line's link: the part of it with the most moves. An id may look like a few.
    fn link(game: Game, line: &str) -> Option<Self> {
        let link = line.split_whitespace().find(|word| word.contains("://"))?;
        let decoded = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
        let start = Position::start(game);
        let parts = decoded.split(['&', '?', '#']).filter_map(|part| Written::read(&start, part));
        let mut written = parts.max_by_key(|written| written.moves.len())?;
        written.name.clear();
        let is_id = written.moves.len() <= MENTIONED && written.play_on(Record::starting_at(start)).is_err();
        match is_id {
            true => (tokens::longest_run(line) <= MENTIONED).then(|| Self::Note(line.into())),
            false => Some(Self::Moves(written)),
        }
    }
}

/// The fact in a line such as `Black: Ann`.
pub(super) fn field(line: &str) -> Option<(Field, &str)> {
    let (key, value) = line.split_once(':')?;
    Some((Field::named(key).filter(|&field| field != Field::Result)?, value))
}

/// A position, with the answers or the moves that follow it on its line.
pub(super) fn position_and_rest(game: Game, cells: &str, turn: Side, rest: &str) -> Result<Record, Fault> {
    let position = Position::from_cells(game, cells, turn).map_err(Fault::new)?;
    let mut record = Record::starting_at(position);
    if obf::starts_with_answer(rest) {
        record.answers = obf::answers(&position, rest)?;
        return Ok(record);
    }
    let mover = if position.must_pass() { position.after(Move::Pass) } else { position };
    Written::read(&mover, rest).map_or(Ok(record.clone()), |written| written.play_on(record))
}
