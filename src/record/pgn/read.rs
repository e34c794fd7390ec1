//! Cuts a PGN file into games, and reads their tags. A game ends where the next one's tags start.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while1};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{all_consuming, not, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::movetext::{self, holds_only_moves};
use super::{CLOCKS, TAGS};
use crate::game::{Forfeit, Game, Position};
use crate::record::annotation::read_clock;
use crate::record::claim::Claim;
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

/// Whether a folded line is a tag, or one that has lost a bracket or a quote.
fn is_meant_as_tag(line: &str) -> bool {
    let line = line.trim();
    let inner = line.strip_prefix('[').unwrap_or(line);
    let (name, rest) = inner.split_at(inner.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(inner.len()));
    let is_name = name.len() > 2 && !name.eq_ignore_ascii_case("pass") && !rest.starts_with(char::is_numeric);
    let is_framed = if line.starts_with('[') {
        rest.contains('"')
    } else {
        rest.starts_with(" \"") && rest.ends_with("\"]")
    };
    let is_known =
        line.starts_with('[') && (name == "Result" || TAGS.iter().any(|(_, known)| *known == name));
    is_name && (is_framed || is_known) || is_tag_line(line)
}

/// One game's text, not yet understood.
#[derive(Default)]
struct Parts {
    line: Option<usize>,
    tags: Vec<(String, String)>,
    movetext: String,
    /// The brace that opened the comment in which the last line ended.
    open_comment: Option<char>,
    bytes: usize,
    fault: Option<Fault>,
}

impl Parts {
    fn tag(&self, wanted: &str) -> Option<&str> {
        self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
    }

    fn game(&self) -> Game {
        let is_tictactoe = self.tag("Variant").is_some_and(|name| name.parse() == Ok(Game::TicTacToe));
        if is_tictactoe { Game::TicTacToe } else { Game::Othello }
    }

    /// Whether a folded line starts the next game. `Event` does so even in a comment, and a second
    /// player of one colour does so after a game that has lost its moves.
    fn ends_before(&self, line: &str, later: &mut Lines) -> Result<bool, TextError> {
        let name = tag_name(line).ok().map(|(_, name)| name);
        let is = |known: &str| name.is_some_and(|name| name.eq_ignore_ascii_case(known));
        Ok(match self.open_comment {
            _ if self.movetext.is_empty() => {
                ["event", "black", "white"].iter().any(|once| is(once) && self.tag(once).is_some())
            }
            None => is_meant_as_tag(line),
            Some(_) => is("event") || name.is_some() && !closes_soon(line, later)?,
        })
    }

    fn add(&mut self, line: &str, folded: &str) {
        // Names keep their full-width letters, unless the brackets are full-width too.
        let mut rest =
            if self.movetext.is_empty() && !is_tag_line(line) && is_tag_line(folded) { folded } else { line };
        while self.movetext.is_empty() && is_meant_as_tag(rest) {
            let Ok((after, (name, value))) = tag_pair(rest) else {
                let cause = if is_tag_line(rest) { "is never closed" } else { "lacks a bracket or a quote" };
                self.fault.get_or_insert(Fault::new(format_args!("the tag {} {cause}", quote(rest))));
                let name = rest.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
                return self.tags.push((name.unwrap_or_default().to_owned(), String::new()));
            };
            self.tags.push((name.to_owned(), unescape(value)));
            rest = after.trim_start_matches(']');
        }
        // A remark among the tags does not end them.
        let is_remark = self.movetext.is_empty() || !rest.trim_start().starts_with(';');
        if self.open_comment.is_some() || !(is_remark && is_blank(&fold(rest))) {
            self.add_moves(rest);
        }
    }

    /// Folds the notation of a line, and leaves its comments as they were written.
    fn add_moves(&mut self, line: &str) {
        let (mut rest, mut has_separators) = (line, false);
        loop {
            let opener = self.open_comment;
            let found = match opener {
                Some(opener) => rest.match_indices(|c| c == '}' || (opener, c) == ('｛', '｝')).next(),
                None => rest.match_indices(['{', '｛', ';', '；', '#', '%']).next(),
            };
            let (before, mark, after) =
                found.map_or((rest, "", ""), |(at, mark)| (&rest[..at], mark, &rest[at + mark.len()..]));
            self.movetext.push_str(&if opener.is_some() { before.into() } else { fold(before) });
            let starts_line = rest.len() == line.len() && before.trim().is_empty();
            match mark {
                "{" | "｛" | "}" | "｝" => {
                    self.movetext.push(if opener.is_some() { '}' } else { '{' });
                    self.open_comment = mark.chars().next().filter(|_| opener.is_none());
                }
                // Some programs put semicolons between moves.
                ";" | "；"
                    if has_separators || !starts_line && holds_only_moves(self.game(), &fold(after)) =>
                {
                    self.movetext.push(' ');
                    has_separators = true;
                }
                ";" | "；" => {
                    self.movetext.extend([" {", &after.replace('{', "&#123;").replace('}', "&#125;"), "}"]);
                    break;
                }
                _ => break,
            }
            rest = after;
        }
        self.movetext.push('\n');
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
        let game = self.game();
        let start = self.tag("FEN").map_or(Ok(Position::start(game)), |text| read_start(game, &fold(text)));
        let start = start.map_err(|fault| Fault::new(format_args!("FEN: {fault}")))?;
        let mut record = Record::replay(start, |mut record| {
            record.claim = movetext::play(&mut record, &self.movetext)?;
            Ok(record)
        })?;
        let result = fold(self.tag("Result").unwrap_or_default());
        let claim =
            all_consuming(Claim::parser).parse(&result).ok().map(|(_, claim)| claim).or(record.claim.take());
        let termination = self.tag("Termination").unwrap_or_default().to_lowercase();
        let causes = [("resign", Forfeit::Resignation), ("time", Forfeit::Time)];
        let cause = causes.into_iter().find(|(word, _)| termination.contains(word));
        record.set_claim(match cause {
            Some((_, by)) => claim.map(|claim| claim.won_by(by)),
            None => claim,
        });
        for (name, text) in &self.tags {
            if take_tag(&mut record, name, text.trim()).is_none() {
                record.tree_mut().header.add_other_tag(name, text);
            }
        }
        record.note_xot(self.tag("Variant").unwrap_or_default());
        Ok(record)
    }
}

/// Takes a tag that the writer makes afresh from the game, if this is one.
fn take_tag(record: &mut Record, name: &str, text: &str) -> Option<()> {
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    if let Some(&(tag, _)) = TAGS.iter().find(|(_, known)| is(known)) {
        record.add_tag(tag, text);
    } else if is("GivenPlies") {
        record.set_given_plies(text.parse().ok()?);
    } else if is("TimeControl") || CLOCKS.iter().any(|(_, own)| is(own)) {
        let clock = read_clock(text)?;
        let sides = CLOCKS.iter().filter(|(_, own)| is(own) || is("TimeControl"));
        sides.for_each(|&(side, _)| record.set_clock(side, clock));
    } else {
        let is_game = is("Variant") && text.parse() == Ok(Game::TicTacToe);
        let is_defeat = is("Termination") && record.tree().defeat().is_some();
        return (is("Result") || is("FEN") || is("SetUp") || is_game || is_defeat).then_some(());
    }
    Some(())
}

/// Whether the open comment in which a line looks like a tag is closed in the same paragraph.
/// If not, it never was closed, and the tag starts the next game.
fn closes_soon(line: &str, later: &mut Lines) -> Result<bool, TextError> {
    const MOST_LINES: usize = 16;
    let brace =
        |line: &str| tag_pair(line).map_or(line, |(after, _)| after).chars().find(|c| "{}".contains(*c));
    let (mut found, mut seen) = (brace(line), Vec::new());
    while found.is_none() && seen.len() < MOST_LINES {
        let Some(next) = later.next_piece()? else { break };
        let is_break = next.text.trim().is_empty();
        found = brace(&fold(&next.text));
        seen.push(next);
        if is_break {
            break;
        }
    }
    seen.into_iter().rev().for_each(|line| later.put_back(line));
    Ok(found == Some('}'))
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
            if parts.ends_before(&folded, &mut self.lines)? {
                if !is_refused {
                    self.lines.put_back(line);
                    break;
                }
                (parts, is_refused) = (Parts::default(), false);
            }
            parts.line.get_or_insert(line.number);
            parts.bytes += line.text.len() + 1;
            parts.add(&line.text, &folded);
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
