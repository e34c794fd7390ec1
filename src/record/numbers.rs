//! A game as square numbers, from 0 for a1 to 63 for h8 by rows, as Othello-GPT and OpenSpiel keep it.

use super::list;
use super::model::Record;
use super::problem::Fault;
use super::tokens::is_separator;
use crate::game::{Game, Move, Position, Square};
use crate::support::text::joined;

const PASS: usize = 64;

/// Plays the move that a number stands for.
pub(super) fn play(record: &mut Record, word: &str) -> Result<(), Fault> {
    let squares = record.game().squares();
    let square = |number| squares.into_iter().nth(number).map(Move::Place);
    let next = word.parse().ok().and_then(|number| square(number).or((number == PASS).then_some(Move::Pass)));
    let last = squares.len() - 1;
    let unknown = || record.fault(format_args!("{word:.20} is not a square's number; use 0 to {last}"));
    record.play(None, next.ok_or_else(unknown)?)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The game in a folded line that is known to be in this form.
pub(super) fn read(game: Game, line: &str) -> Result<Record, Fault> {
    let mut record = Record::starting_at(Position::start(game));
    words(line).try_for_each(|word| play(&mut record, &crate::support::text::printable(word)))?;
    if line.matches('[').count() > line.matches(']').count() {
        return Err(record.fault("the list is cut short before its closing \"]\""));
    }
    Ok(record)
}

/// The game of Othello in a folded line, if that is a list of numbers and no count, score or date.
pub(super) fn find(line: &str) -> Option<Result<Record, Fault>> {
    const LONGEST_OTHER_LIST: usize = 8;
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let count = words(line).try_fold(0, |count, word| is_number(word).then_some(count + 1))?;
    let read = read(Game::Othello, line);
    let starts_legally = count > 3 && self::read(Game::Othello, words(line).next()?).is_ok();
    let is_plain_list = count > LONGEST_OTHER_LIST || starts_legally || count > 1 && read.is_ok();
    (is_plain_list || count > 0 && line.starts_with('[')).then_some(read)
}

pub(super) fn write(record: &Record) -> Result<String, Fault> {
    let number = |square: Square| square.row() * record.game().size() + square.column();
    Ok(joined(list::squares(record)?.map(number), " "))
}
