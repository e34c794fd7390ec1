//! Cuts a PGN file into games, and reads their tags. A game ends where the next one's tags start.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while1};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{all_consuming, not, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::{TAGS, movetext};
use crate::game::{Game, Position};
use crate::record::claim::{Claim, Forfeit};
use crate::record::model::Record;
use crate::record::plain::{fold, is_blank};
use crate::record::problem::{Fault, MAX_RECORD_BYTES, quote};
use crate::record::reader::{Found, Reader};
use crate::record::tokens::unescape;
use crate::record::{board, fen};
use crate::support::text::{Lines, TextError};

fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    delimited((space0, char('['), space0), name, (space0, char('"'))).parse(input)
}

/// `[Name "value"]`. Some sites leave the quotes inside a value unescaped.
fn tag_pair(input: &str) -> IResult<&str, (&str, &str)> {
    let closing = || (char('"'), space0, char(']'));
    let escape = value((), (char('\\'), anychar));
    let inner_quote = value((), (not(closing()), char('"')));
    let text = recognize(many0_count(alt((value((), is_not("\\\"")), escape, inner_quote))));
    (tag_name, terminated(text, closing())).parse(input)
}

pub(in crate::record) fn is_tag_line(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// One game's text, not yet understood.
#[derive(Default)]
struct Parts {
    line: Option<usize>,
    tags: Vec<(String, String)>,
    movetext: String,
    in_comment: bool,
    bytes: usize,
    fault: Option<Fault>,
}

impl Parts {
    fn tag(&self, wanted: &str) -> Option<&str> {
        self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
    }

    /// Whether a folded line starts the next game. `Event` does so even in an unclosed comment.
    fn ends_before(&self, line: &str) -> bool {
        let Ok((_, name)) = tag_name(line) else { return false };
        let is_event = name.eq_ignore_ascii_case("event");
        let has_moves = !self.movetext.is_empty();
        (has_moves && (is_event || !self.in_comment)) || (is_event && self.tag("event").is_some())
    }

    fn add(&mut self, line: &str) {
        let mut rest = line;
        while self.movetext.is_empty() && is_tag_line(rest) {
            let Ok((after, (name, value))) = tag_pair(rest) else {
                self.fault.get_or_insert(Fault::new(format_args!("the tag {} is never closed", quote(rest))));
                return;
            };
            self.tags.push((name.to_owned(), unescape(value)));
            rest = after;
        }
        let text = fold(rest);
        if self.in_comment || !is_blank(&text) {
            self.in_comment =
                text.rfind(['{', '}']).map_or(self.in_comment, |at| text[at..].starts_with('{'));
            self.movetext.extend([&text, "\n"]);
        }
    }

    /// Drops the text, but goes on looking for the end of the game.
    fn refuse(&mut self) {
        self.tags.clear();
        self.movetext.truncate(self.movetext.ceil_char_boundary(1));
        self.fault = Some(Fault::too_large());
    }

    fn record(self) -> Result<Record, Fault> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let is_tictactoe = self.tag("Variant").is_some_and(|name| name.parse() == Ok(Game::TicTacToe));
        let game = if is_tictactoe { Game::TicTacToe } else { Game::Othello };
        let mut record = Record::starting_at(match self.tag("FEN") {
            Some(text) => {
                read_start(game, &fold(text)).map_err(|fault| Fault::new(format_args!("FEN: {fault}")))?
            }
            None => Position::start(game),
        });
        let closing_claim = movetext::play(&mut record, &self.movetext)?;
        for (tag, name) in TAGS {
            record.add_tag(tag, self.tag(name).unwrap_or_default());
        }
        let result = fold(self.tag("Result").unwrap_or_default());
        let claim =
            all_consuming(Claim::parser).parse(&result).ok().map(|(_, claim)| claim).or(closing_claim);
        let termination = self.tag("Termination").unwrap_or_default().to_lowercase();
        let causes = [("resign", Forfeit::Resignation), ("time", Forfeit::Time)];
        record.claim = match causes.into_iter().find(|(word, _)| termination.contains(word)) {
            Some((_, by)) => claim.map(|claim| claim.won_by(by)),
            None => claim,
        };
        Ok(record)
    }
}

pub(in crate::record) struct Games<'a> {
    lines: Lines<'a>,
    /// What is left of a game that was refused for its size.
    refused: Option<Parts>,
}

impl<'a> Games<'a> {
    pub(in crate::record) fn new(lines: Lines<'a>) -> Self {
        Self { lines, refused: None }
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        let mut is_refused = self.refused.is_some();
        let mut parts = self.refused.take().unwrap_or_default();
        while let Some(line) = self.lines.next_piece()? {
            let folded = fold(&line.text);
            if parts.ends_before(&folded) {
                if !is_refused {
                    self.lines.put_back(line);
                    break;
                }
                (parts, is_refused) = (Parts::default(), false);
            }
            parts.line.get_or_insert(line.number);
            parts.bytes += line.text.len() + 1;
            // Names keep their full-width letters, unless the brackets are full-width too.
            parts.add(if is_tag_line(&line.text) { &line.text } else { &folded });
            if parts.bytes > MAX_RECORD_BYTES {
                parts.refuse();
                if !is_refused {
                    let found = Found::Game(parts.line, Err(Fault::too_large()));
                    self.refused = Some(parts);
                    return Ok(Some(found));
                }
            }
        }
        Ok((parts.line.is_some() && !is_refused).then(|| Found::Game(parts.line, parts.record())))
    }
}

/// The `FEN` tag, which may also be `CELLS x|o`.
fn read_start(game: Game, text: &str) -> Result<Position, Fault> {
    match board::find(game, text) {
        Some(_) if !fen::is_fen(game, text) => board::read_whole(game, text).map(|(position, _)| position),
        _ => fen::read(game, text),
    }
}
