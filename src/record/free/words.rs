//! Cuts a folded line into words, and says what each is on its own.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_until, take_while1};
use nom::character::complete::{anychar, char, digit1, one_of, satisfy, u32 as integer};
use nom::combinator::{consumed, not, opt, value};
use nom::multi::many1_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use crate::game::{Game, Move, Side};
use crate::record::claim::Claim;
use crate::record::tokens::{self, boundary, is_separator, longest_run};

/// What programs write where a move is missing.
const PLACEHOLDERS: [&str; 11] =
    ["none", "null", "nil", "nan", "na", "undefined", "unknown", "missing", "skipped", "illegal", "invalid"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Move(Move),
    Colour(Side),
    /// `12.` or `12)`.
    Label(u32),
    /// A whole number with nothing to show that it counts moves.
    Number(u32),
    /// A score or a time.
    Figure,
    Result(Claim),
    UsualStart,
    /// It sets a name or a note apart.
    Mark,
    /// It looks meant as a move, and is none.
    Slip,
    Prose,
    /// It may stand between moves, and means nothing.
    Filler,
}

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// Where it starts in the line.
    pub(super) at: usize,
}

impl Word<'_> {
    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// Each move of a word such as `f5d6c3` is a word of its own. Fillers are left out.
pub(super) fn words(game: Game, line: &str) -> Vec<Word<'_>> {
    let (mut words, mut rest, mut is_in_word) = (Vec::with_capacity(64), line, false);
    loop {
        let start = rest.trim_start_matches(is_separator);
        is_in_word &= start.len() == rest.len() && start.starts_with(is_in_a_word);
        // `c33` and `b2b` start with no move, but a slip after two squares is in a list of them.
        let next_move = tokens::one_move(game, start).ok().filter(|(after, _)| {
            is_in_word || !after.starts_with(is_in_a_word) || tokens::one_move(game, after).is_ok()
        });
        let (after, kind) = match next_move {
            Some((after, next)) => (after, Kind::Move(next)),
            None if is_in_word => (start.trim_start_matches(is_in_a_word), Kind::Slip),
            None if start.is_empty() => return words,
            None => other(start).expect("any character is a word"),
        };
        (rest, is_in_word) = (after, matches!(kind, Kind::Move(_)));
        if kind != Kind::Filler {
            words.push(Word {
                kind,
                text: &start[..start.len() - after.len()],
                at: line.len() - start.len(),
            });
        }
    }
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '?'
}

fn other(input: &str) -> IResult<&str, Kind> {
    let whole = || not(satisfy(is_in_a_word));
    let figure =
        alt((value((), (opt(one_of("+-")), digit1, char('.'), digit1)), value((), (one_of("+-"), digit1))));
    let colour = || take_while1(is_in_a_word).map_opt(tokens::side_named).map(Kind::Colour);
    alt((
        terminated(Claim::parser, boundary).map(Kind::Result),
        value(Kind::Figure, terminated(figure, whole())),
        tokens::move_number.map(Kind::Label),
        terminated(integer, whole()).map(Kind::Number),
        delimited(char('('), colour(), char(')')),
        terminated(colour(), opt(char(':'))),
        value(Kind::Filler, delimited(char('{'), take_until("}"), char('}'))),
        value(Kind::Slip, terminated(tag_no_case("n/a"), whole())),
        consumed(many1_count(satisfy(is_in_a_word))).map(|(word, _)| spelt_out(word)),
        value(Kind::Mark, one_of("|:=(#")),
        value(Kind::Filler, anychar),
    ))
    .parse(input)
}

fn spelt_out(word: &str) -> Kind {
    let is_one_of = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let is_near_a_square =
        matches!(word.as_bytes(), [b'?', ..] | [b'A'..=b'z', b'0'..=b'9', ..] if word.len() <= 4);
    let squares = longest_run(word);
    if is_one_of(&["start", "startpos"]) {
        Kind::UsualStart
    } else if is_one_of(&["move", "moves", "plays", "played"]) {
        Kind::Filler
    } else if is_near_a_square || is_one_of(&PLACEHOLDERS) || (squares > 1 && 4 * squares >= word.len()) {
        Kind::Slip
    } else {
        Kind::Prose
    }
}
