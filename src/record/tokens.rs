//! The words that the text formats share: moves, move numbers and sides, as people write them.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{one_of, satisfy, u32 as integer};
use nom::combinator::{all_consuming, eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use crate::game::{Game, Move, Side, Square};

/// Whether `c` only keeps two moves apart.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '[' | ']')
}

/// The end of a word.
pub(super) fn boundary(input: &str) -> IResult<&str, ()> {
    value((), peek(alt((eof, recognize(satisfy(is_separator)))))).parse(input)
}

/// The text as far as the next separator.
pub(super) fn first_word(text: &str) -> &str {
    text.split(is_separator).find(|word| !word.is_empty()).unwrap_or(text)
}

fn pass(input: &str) -> IResult<&str, Move> {
    let word = || alt((tag_no_case("pass"), tag_no_case("pa"), tag_no_case("ps"), tag("パス")));
    // `PA` starts no pass in `Parallel`, but does in `PAc3`.
    let ends =
        alt((not(satisfy(char::is_alphabetic)), value((), peek(Square::parser)), value((), peek(word()))));
    let dashes = terminated(tag("--"), not(tag("-")));
    value(Move::Pass, alt((terminated(word(), ends), dashes, tag("@@@@")))).parse(input)
}

/// The move on a board whose rows are numbered from the other end.
pub(super) fn mirrored(played: Move) -> Move {
    played
        .square()
        .and_then(|square| Square::new(square.column(), 7 - square.row()))
        .map_or(played, Move::Place)
}

/// PlayStrategy's `P@e3`, with row 1 at the bottom, and any pass that follows it as `b8b8`.
fn drop_move(input: &str) -> IResult<&str, Move> {
    let gap = || take_while1(is_separator);
    let stays = verify((Square::parser, Square::parser), |(from, to)| from == to);
    let passes = many0_count((gap(), opt((move_number, opt(gap()))), stays));
    delimited(tag_no_case("P@"), Square::parser.map(Move::Place).map(mirrored), passes).parse(input)
}

/// A nom parser for a square or a pass, or for one of tic-tac-toe's numbers.
pub(super) fn one_move(game: Game, input: &str) -> IResult<&str, Move> {
    let digit = verify(terminated(satisfy(|c| c.is_ascii_digit()), boundary), |_| game == Game::TicTacToe);
    let key = map_opt(digit, |digit| game.squares().nth(digit as usize - '0' as usize));
    alt((Square::parser.map(Move::Place), pass, drop_move, key.map(Move::Place))).parse(input)
}

/// The move that is the whole of `word`.
pub(super) fn whole_move(game: Game, word: &str) -> Option<Move> {
    all_consuming(|input| one_move(game, input)).parse(word.trim()).ok().map(|(_, read)| read)
}

/// A nom parser for `12.`, `12...`, `12)` or `12:`.
pub(super) fn move_number(input: &str) -> IResult<&str, u32> {
    let mark = alt((take_while1(|c| c == '.' || c == '…'), recognize(one_of("):"))));
    terminated(integer, mark).parse(input)
}

/// The most squares in a row anywhere in `text`, with no letter between them. Prose has one or
/// two, so more are a game that must not be passed over.
pub(super) fn longest_run(text: &str) -> usize {
    let (mut rest, mut run, mut longest) = (text, 0, 0);
    while let Some(c) = rest.chars().next() {
        if let Ok((after, _)) = Square::parser(rest) {
            (rest, run) = (after, run + 1);
            longest = longest.max(run);
        } else {
            (rest, run) = (&rest[c.len_utf8()..], if c.is_alphabetic() { 0 } else { run });
        }
    }
    longest
}

/// Drops the backslashes that protect a character or break a line. SGF and PGN both have them.
pub(super) fn unescape(value: &str) -> String {
    let mut chars = value.chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

/// The side that a mark or a colour's initial stands for.
pub(super) fn side(mark: char) -> Option<Side> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Side::X),
        'O' | 'W' => Some(Side::O),
        _ => None,
    }
}

/// The side that a whole word stands for.
pub(super) fn side_named(word: &str) -> Option<Side> {
    let is_one_of = |names: [&str; 4]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let black = is_one_of(["black", "●", "黒", "黒番"]).then_some(Side::X);
    black
        .or(is_one_of(["white", "○", "白", "白番"]).then_some(Side::O))
        .or_else(|| word.parse().ok().and_then(side))
}
