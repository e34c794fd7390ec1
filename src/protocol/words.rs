//! The nom parsers that every dialect builds its commands from. They work a word at a time, in any
//! letter case, and fail with the [`Fault`] that the user will read.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{Err, Finish, IResult, Parser};

use super::fault::{Code, Fault};
use crate::game::{Game, Position, PositionError, Side};
use crate::search::Limit;
use crate::support::text::joined;

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Fault>;

/// `Err::Error` means "not this word" and is always caught; a real fault is an `Err::Failure`.
impl ParseError<&str> for Fault {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self { code: Code::Syntax, text: String::new() }
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) fn failure(fault: impl Into<Fault>) -> Err<Fault> {
    Err::Failure(fault.into())
}

/// The failure for a word that is not what was `expected`.
pub(super) fn unexpected(word: &str, expected: impl Display) -> Err<Fault> {
    failure(Code::Syntax.fault(format_args!("{} is not {expected}", quote(word))))
}

/// A word as an error shows it: escaped, and cut short if it is long.
pub(super) fn quote(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).collect();
    let cut = if shown.len() < word.len() { "..." } else { "" };
    let note = if word.contains(char::REPLACEMENT_CHARACTER) { " (not UTF-8)" } else { "" };
    format!("{shown:?}{cut}{note}")
}

/// Runs `parser`, which must use up the line.
pub(super) fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Fault>,
    line: &'a str,
) -> Result<T, Fault> {
    let (rest, parsed) = parser.parse(line).finish()?;
    match rest.split_whitespace().next() {
        Some(extra) => Err(Code::Syntax.fault(format_args!("{} is one word too many", quote(extra)))),
        None => Ok(parsed),
    }
}

/// Whether the line is empty or a comment.
pub(crate) fn is_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

/// Whether the line is the one word `name`.
pub(super) fn is_only(name: &str, line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(name)
}

/// The next word, if there is one.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// The next word, which has to be there.
pub(super) fn required<'a>(what: impl Display) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| word(input).map_err(|_| failure(Code::Syntax.fault(format_args!("missing {what}"))))
}

/// The next word, if it is `name`.
pub(super) fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Fault> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// Takes the word `name` if it comes next, and says whether it did.
pub(super) fn flag<'a>(name: &'static str) -> impl Parser<&'a str, Output = bool, Error = Fault> {
    opt(keyword(name)).map(|found| found.is_some())
}

/// What `parser` reads, or `None` at the end of the line.
pub(super) fn unless_end<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Fault>,
) -> impl FnMut(&'a str) -> Parsed<'a, Option<T>> {
    move |input| match word(input) {
        Ok(_) => parser.parse(input).map(|(rest, parsed)| (rest, Some(parsed))),
        Err(_) => Ok((input, None)),
    }
}

/// The rest of the line exactly as it was typed, such as a path or a game record.
pub(super) fn remainder<'a>(what: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| required(what)(input).map(|_| ("", input.trim()))
}

/// A path that takes up the rest of the line. It may have the quotes that a shell would want.
pub(super) fn path(input: &str) -> Parsed<'_, &Path> {
    let (rest, path) = remainder("a path")(input)?;
    let unquoted = |mark| path.strip_prefix(mark)?.strip_suffix(mark);
    Ok((rest, Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(path))))
}

/// A whole number in `range`, given for `name`.
pub(super) fn number<'a, T>(name: &'static str, range: RangeInclusive<T>) -> impl Fn(&'a str) -> Parsed<'a, T>
where
    T: FromStr + PartialOrd + Display,
{
    move |input| {
        let (low, high) = (range.start(), range.end());
        let expected = format_args!("a number from {low} to {high} for {name}");
        let (rest, found) = required(expected)(input)?;
        let value = found.parse().ok().filter(|value| range.contains(value));
        Ok((rest, value.ok_or_else(|| unexpected(found, expected))?))
    }
}

/// A number for a search's limit, which the command calls `name`.
pub(super) fn limit<'a, T: TryFrom<u64>>(
    name: &'static str,
    limit: Limit,
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| {
        let expected = format!("{} for {name}", limit.expected());
        let (rest, found) = required(&expected)(input)?;
        Ok((rest, limit.parse(found).ok_or_else(|| unexpected(found, &expected))?))
    }
}

/// A [`limit`] that is a time.
pub(super) fn milliseconds<'a>(
    name: &'static str,
    kind: Limit,
) -> impl Parser<&'a str, Output = Duration, Error = Fault> {
    limit(name, kind).map(Duration::from_millis)
}

/// A [`limit`] from a GUI, which cannot know the range: any number from `least` up is brought into it.
pub(super) fn nearest_limit<'a>(
    name: &'static str,
    limit: Limit,
    least: i64,
) -> impl Parser<&'a str, Output = u64, Error = Fault> {
    number(name, i128::from(least)..=u64::MAX.into()).map(move |number| limit.nearest(number))
}

/// The one of `choices` that the next word names.
pub(super) fn one_of<'a, T: Copy + Display>(
    what: &'static str,
    choices: &'static [T],
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| {
        let expected = format!("{what}; use one of {}", joined(choices, ", "));
        let (rest, found) = required(&expected)(input)?;
        let choice = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(found));
        Ok((rest, *choice.ok_or_else(|| unexpected(found, &expected))?))
    }
}

/// A position as `CELLS x|o`.
pub(super) fn cells_and_turn(game: Game, input: &str) -> Parsed<'_, Position> {
    let (input, cells) = required("the cells of a position")(input)?;
    let refuse = |error| failure(Code::BadPosition.fault(format_args!("{}: {error}", quote(cells))));
    // Bad cells come first on the line, so they are reported ahead of a bad side.
    if let Err(error @ (PositionError::Length { .. } | PositionError::Cell(_))) =
        Position::from_cells(game, cells, Side::X)
    {
        return Err(refuse(error));
    }
    let (input, turn) = one_of("the side to move", &[Side::X, Side::O])(input)?;
    Ok((input, Position::from_cells(game, cells, turn).map_err(refuse)?))
}
