//! The moves of a PGN game. Their numbers are ignored, since producers disagree on what they count.

use nom::branch::alt;
use nom::bytes::complete::{is_a, take_till, take_until};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{recognize, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::game::{Game, Move};
use crate::record::claim::Claim;
use crate::record::model::{Record, VARIATIONS_DROPPED};
use crate::record::problem::{Fault, MAX_NESTING};
use crate::record::tokens::{self, boundary, first_word, is_separator};

#[derive(Clone)]
enum Token {
    Move(Move),
    Result(Option<Claim>),
    OpenVariation,
    CloseVariation,
    Nothing,
}

fn token(game: Game, input: &str) -> IResult<&str, Token> {
    let comment = delimited(char('{'), take_until("}"), char('}'));
    let line_comment = preceded(one_of("#%"), take_till(|c| c == '\n'));
    let glyph = preceded(char('$'), digit1);
    let number = alt((recognize(tokens::move_number), terminated(alt((digit1, is_a("."))), boundary)));
    let annotated = terminated(|input| tokens::one_move(game, input), (is_a("!?"), boundary));
    alt((
        alt((annotated, |input| tokens::one_move(game, input))).map(Token::Move),
        alt((Claim::parser.map(Some), value(None, char('*')))).map(Token::Result),
        value(Token::Nothing, alt((number, comment, line_comment, glyph))),
        value(Token::OpenVariation, char('(')),
        value(Token::CloseVariation, char(')')),
    ))
    .parse(input)
}

/// Whether the rest of a line after `;` is more moves. Otherwise it is the comment that PGN makes it.
fn holds_only_moves(game: Game, line: &str) -> bool {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(is_separator);
        match token(game, rest) {
            Ok((after, _)) => rest = after,
            Err(_) => return rest.is_empty(),
        }
    }
}

/// Plays the folded `text` on `record`, and gives the result at its end, if there is one.
pub(super) fn play(record: &mut Record, text: &str) -> Result<Option<Claim>, Fault> {
    let game = record.game();
    let (mut rest, mut depth, mut result) = (text, 0, None);
    // The length of the text that is left after the line whose semicolons are separators.
    let mut separators_until = usize::MAX;
    loop {
        let unspaced = rest.trim_start_matches(|c| is_separator(c) && c != ';');
        let starts_line = rest[..rest.len() - unspaced.len()].contains('\n') || rest.len() == text.len();
        rest = unspaced;
        if let Some(after) = rest.strip_prefix(';') {
            rest = after;
            if after.len() < separators_until {
                let (line, later) = after.split_at(after.find('\n').unwrap_or(after.len()));
                separators_until = later.len();
                if starts_line || !holds_only_moves(game, line) {
                    rest = later;
                }
            }
            continue;
        }
        let Ok((after, token)) = token(game, rest) else { break };
        match token {
            Token::Move(_) | Token::Result(_) if depth > 0 => {}
            Token::Move(next) if result.is_some() => {
                return Err(record.fault(format_args!("{next} comes after the result")));
            }
            Token::Move(next) => record.play(None, next)?,
            Token::Result(claim) => result = Some(claim),
            Token::OpenVariation if depth == MAX_NESTING => return Err(Fault::too_deep()),
            Token::OpenVariation => (depth, record.remark) = (depth + 1, Some(VARIATIONS_DROPPED)),
            Token::CloseVariation if depth == 0 => break,
            Token::CloseVariation => depth -= 1,
            Token::Nothing => {}
        }
        rest = after;
    }
    let has_ended = depth == 0 && (result.is_some() || record.history().position().is_over());
    match rest.chars().next() {
        Some('{') => Err(record.fault("a comment is never closed")),
        Some(_) if has_ended && tokens::longest_run(rest) < 2 => {
            record.remark = Some("the text after the game is passed over");
            Ok(result.flatten())
        }
        Some(_) => Err(record.not_a_move(first_word(rest))),
        None if depth > 0 => Err(record.fault("a variation is never closed")),
        None => Ok(result.flatten()),
    }
}
