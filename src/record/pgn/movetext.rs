//! The moves of a PGN game. Their numbers are ignored, since producers disagree on what they count.

use nom::branch::alt;
use nom::bytes::complete::{is_a, take_until};
use nom::character::complete::{char, digit1, u8 as number};
use nom::combinator::{recognize, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::comment;
use crate::game::{Game, Move, NodeId};
use crate::record::claim::Claim;
use crate::record::model::Record;
use crate::record::problem::{Fault, MAX_NESTING};
use crate::record::tokens::{self, boundary, first_word, is_separator};

const UNCLOSED: &str = "a comment is never closed";

#[derive(Clone)]
enum Token<'a> {
    Move(Move),
    Result(Option<Claim>),
    Comment(&'a str),
    /// A numeric annotation glyph, or a mark such as `?!` that stands for one.
    Nag(u8),
    OpenVariation,
    CloseVariation,
    Nothing,
}

fn token(game: Game, input: &str) -> IResult<&str, Token<'_>> {
    let comment = delimited(char('{'), take_until("}"), char('}'));
    let move_number = alt((recognize(tokens::move_number), terminated(alt((digit1, is_a("."))), boundary)));
    alt((
        (|input| tokens::one_move(game, input)).map(Token::Move),
        alt((Claim::parser.map(Some), value(None, char('*')))).map(Token::Result),
        value(Token::Nothing, move_number),
        comment.map(Token::Comment),
        preceded(char('$'), number).map(Token::Nag),
        value(Token::OpenVariation, char('(')),
        value(Token::CloseVariation, char(')')),
    ))
    .parse(input)
}

/// The glyph for the mark that is joined to a move, and what follows the mark.
fn mark(input: &str) -> Option<(&str, u8)> {
    const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
    let after = input.trim_start_matches(['!', '?']);
    let written = input.get(..(input.len() - after.len()).min(2))?;
    let nag = (1..).zip(MARKS).find(|(_, mark)| *mark == written)?.0;
    (boundary(after).is_ok() || after.starts_with(['(', ')', '{', '$'])).then_some((after, nag))
}

/// Whether the rest of a line after `;` is more moves. Otherwise it is the comment that PGN makes it.
pub(super) fn holds_only_moves(game: Game, line: &str) -> bool {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(is_separator);
        match token(game, rest) {
            Ok((after, _)) => rest = mark(after).map_or(after, |(after, _)| after),
            Err(_) => return rest.is_empty() || rest.starts_with(['#', '%']),
        }
    }
}

/// The place reached in the main line or in a variation.
#[derive(Clone, Copy)]
struct Cursor {
    /// The node of the last move. There is none in what is left of a variation after a bad move.
    at: Option<NodeId>,
    /// The node before the last move, where a variation branches off.
    fork: Option<NodeId>,
    has_moved: bool,
}

struct Replay<'a> {
    record: &'a mut Record,
    cursor: Cursor,
    /// The lines that the open variations go back to.
    outer: Vec<Cursor>,
    /// Comments that open a variation, and go with its first move.
    preface: Vec<&'a str>,
    /// The result, once it has come. It may be `*`, which claims nothing.
    result: Option<Option<Claim>>,
}

impl<'a> Replay<'a> {
    fn take(&mut self, token: Token<'a>) -> Result<(), Fault> {
        let is_main = self.outer.is_empty();
        if let Token::Comment(text) = token {
            self.check_closed(text)?;
        }
        match (token, self.cursor.at) {
            (Token::Move(next), Some(from)) => self.play(from, next)?,
            (Token::Result(claim), _) if is_main => self.result = Some(claim),
            (Token::Comment(text), Some(_)) if !is_main && !self.cursor.has_moved => self.preface.push(text),
            (Token::Comment(text), Some(at)) => {
                comment::read(self.record.tree_mut().annotation_mut(at), text)
            }
            (Token::Nag(nag), Some(at)) => self.record.tree_mut().annotation_mut(at).nags.push(nag),
            (Token::OpenVariation, _) if self.outer.len() == MAX_NESTING => return Err(Fault::too_deep()),
            (Token::OpenVariation, _) => {
                self.outer.push(self.cursor);
                self.cursor = Cursor { at: self.cursor.fork, has_moved: false, ..self.cursor };
            }
            (Token::CloseVariation, _) => {
                self.cursor = self.outer.pop().unwrap_or(self.cursor);
                self.place_preface();
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, from: NodeId, next: Move) -> Result<(), Fault> {
        let at = if !self.outer.is_empty() {
            self.record.vary(from, None, next)?
        } else if self.result.is_some() {
            return Err(self.record.fault(format_args!("{next} comes after the result")));
        } else {
            self.record.play(None, next)?;
            Some(self.record.tree().end())
        };
        self.cursor = Cursor { at, fork: at.and(Some(from)), has_moved: true };
        self.place_preface();
        Ok(())
    }

    fn place_preface(&mut self) {
        for (text, at) in self.preface.drain(..).filter_map(|text| Some((text, self.cursor.at?))) {
            comment::read(self.record.tree_mut().annotation_mut(at), text);
        }
    }

    /// A comment that was never closed runs on to the end of the next one, and takes in the moves between.
    fn check_closed(&mut self, comment: &str) -> Result<(), Fault> {
        match comment.split_once('{') {
            Some((before, _)) if tokens::longest_run(before) > 1 => return Err(self.record.fault(UNCLOSED)),
            Some(_) => {
                self.record.remark = Some("a comment holds a \"{\", so it may be unclosed and hide a move")
            }
            None => {}
        }
        Ok(())
    }
}

/// Plays `text` on `record`, and gives the result at its end, if there is one.
/// The text is folded but for its comments, and all of those are in braces.
pub(super) fn play<'a>(record: &'a mut Record, text: &'a str) -> Result<Option<Claim>, Fault> {
    let (game, root) = (record.game(), Some(NodeId::ROOT));
    let cursor = Cursor { at: root, fork: root, has_moved: false };
    let mut replay = Replay { record, cursor, outer: Vec::new(), preface: Vec::new(), result: None };
    let mut rest = text.trim_start_matches(is_separator);
    while let Ok((mut after, token)) = token(game, rest) {
        if matches!(token, Token::CloseVariation) && replay.outer.is_empty() {
            break;
        }
        let is_move = matches!(token, Token::Move(_));
        replay.take(token)?;
        if is_move && let Some((later, nag)) = mark(after) {
            replay.take(Token::Nag(nag))?;
            after = later;
        }
        rest = after.trim_start_matches(is_separator);
    }
    let Replay { record, outer, result, .. } = replay;
    let has_ended = outer.is_empty() && (result.is_some() || record.history().position().is_over());
    match rest.chars().next() {
        Some('{') => Err(record.fault(UNCLOSED)),
        Some(_) if has_ended && tokens::longest_run(rest) < 2 => {
            record.remark = Some("the text after the game is passed over");
            Ok(result.flatten())
        }
        Some(_) => Err(record.not_a_move(first_word(rest))),
        None if !outer.is_empty() => Err(record.fault("a variation is never closed")),
        None => Ok(result.flatten()),
    }
}
