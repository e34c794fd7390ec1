//! The words that the text formats share: moves, move numbers and boards, as people write them.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n, take_while1};
use nom::character::complete::{one_of, satisfy, u32 as integer};
use nom::combinator::{all_consuming, eof, map_opt, not, peek, recognize, value, verify};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::problem::{Fault, quote};
use crate::game::{Game, Move, Position, Side, Square};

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

/// A nom parser for a square or a pass, or for one of tic-tac-toe's numbers.
pub(super) fn one_move(game: Game, input: &str) -> IResult<&str, Move> {
    let digit = verify(terminated(satisfy(|c| c.is_ascii_digit()), boundary), |_| game == Game::TicTacToe);
    let key = map_opt(digit, |digit| game.squares().nth(digit as usize - '0' as usize));
    alt((Square::parser.map(Move::Place), pass, key.map(Move::Place))).parse(input)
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

fn cell(c: char) -> Option<char> {
    match c {
        'X' | 'x' | '*' => Some('X'),
        'O' | 'o' => Some('O'),
        '-' | '.' | '_' => Some('-'),
        _ => None,
    }
}

/// What players call a side: Black and White in Othello, X and O in tic-tac-toe.
pub(crate) fn side_name(game: Game, side: Side) -> &'static str {
    match (game, side) {
        (Game::Othello, Side::X) => "Black",
        (Game::Othello, Side::O) => "White",
        (Game::TicTacToe, Side::X) => "X",
        (Game::TicTacToe, Side::O) => "O",
    }
}

/// The side that a mark or a colour's initial stands for.
pub(super) fn side(mark: char) -> Option<Side> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Side::X),
        'O' | 'W' => Some(Side::O),
        _ => None,
    }
}

/// Whether `text` starts with something meant as a board, right or wrong.
pub(super) fn starts_with_cells(game: Game, text: &str) -> bool {
    let cells = || text.chars().filter(|&c| c != ' ').map_while(cell);
    // A rule under a title is no board, unless a side to move follows it.
    cells().count() > game.squares().len() * 3 / 4 && cells().any(|c| c != '-')
}

/// Reads the cells row by row and the side to move, and gives the text after them.
pub(super) fn position(game: Game, text: &str) -> Result<(Position, &str), Fault> {
    let size = game.squares().len();
    let mut gap = take_while::<_, _, ()>(|c| is_separator(c) || c == '/');
    let (mut cells, mut rest) = (String::new(), text);
    while cells.len() < size {
        let word = take_while_m_n(1, size - cells.len(), |c| cell(c).is_some());
        let Ok((after, (_, word))) = (|input| gap.parse(input), word).parse(rest) else {
            return Err(short_board(game, &cells, rest, text));
        };
        cells.extend(word.chars().filter_map(cell));
        rest = after;
    }
    let side_word = first_word(rest.trim_start_matches(is_separator));
    let turn = match side_word.to_ascii_lowercase().as_str() {
        word @ ("black" | "white") => word.chars().next().and_then(side),
        word => word.parse().ok().and_then(side),
    };
    let after = rest.trim_start_matches(is_separator).get(side_word.len()..).unwrap_or_default();
    let board = first_word(text);
    let another_side_follows = first_word(after).parse().ok().and_then(side).is_some();
    match turn {
        Some(turn) if !another_side_follows && (board.len() <= size || board.len() == size + 1) => {
            Ok((Position::from_cells(game, &cells, turn).map_err(Fault::new)?, after))
        }
        _ if board.len() != size && board.len() > game.size().into() => Err(wrong_length(game, board.len())),
        _ if side_word.is_empty() => {
            Err(Fault::new("the side to move is missing; use X or O after the cells"))
        }
        _ => Err(Fault::new(format_args!("{} is not a side to move; use X or O", quote(side_word)))),
    }
}

fn short_board(game: Game, cells: &str, rest: &str, text: &str) -> Fault {
    match rest.chars().next() {
        Some(c) if !is_separator(c) => Fault::new(format_args!("{c:?} is not a cell; use X, O or -")),
        _ if first_word(text).len() > game.size().into() => wrong_length(game, first_word(text).len()),
        _ => wrong_length(game, cells.len()),
    }
}

fn wrong_length(game: Game, found: usize) -> Fault {
    Fault::new(crate::game::PositionError::Length { game, found })
}
