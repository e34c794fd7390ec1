//! The syntax that GGF and SGF share: games in parentheses, made of `KEY[value]` properties.
//!
//! Games are cut out of the stream first and parsed second, so that one bad game spares the rest.
//! Neither step recurses.

use std::borrow::Cow;
use std::fmt::Display;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while};
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::{recognize, value};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::annotation::decimal;
use super::model::Record;
use super::plain::{fold, is_blank};
use super::problem::{Fault, MAX_NESTING, MAX_RECORD_BYTES, quote};
use super::reader::{Found, Reader};
use super::tokens::longest_run;
use crate::support::text::{Lines, TextError};

/// One value of a property. `AB[d5][e4]` is two of them.
pub(super) struct Property<'a> {
    /// In upper case.
    pub(super) key: Cow<'a, str>,
    /// As written, with its escapes.
    pub(super) value: &'a str,
}

impl Property<'_> {
    /// The value as notation: folded and trimmed.
    pub(super) fn plain(&self) -> Cow<'_, str> {
        match fold(self.value) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }
}

/// A part of a game's text.
pub(super) enum Item<'a> {
    /// `(`, which starts the game or a variation.
    Open,
    /// `)`
    Close,
    /// `;`, which starts a node.
    Node,
    Property(Property<'a>),
}

/// One game's text, in order. Its parentheses are balanced.
pub(super) struct GameText<'a> {
    pub(super) items: Vec<Item<'a>>,
}

impl<'a> GameText<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault> {
        let (mut game, mut rest, mut depth) = (Self { items: Vec::new() }, text, 0_usize);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let (mark, new_depth) = match rest.as_bytes().first() {
                Some(b'(') => (Item::Open, depth + 1),
                Some(b')') if depth <= 1 => return Ok(game),
                Some(b')') => (Item::Close, depth - 1),
                Some(b';') => (Item::Node, depth),
                Some(_) => {
                    rest = game.add_property(rest)?;
                    continue;
                }
                None => return Err(game.fault("the record is cut short before its closing \")\"")),
            };
            game.items.push(mark);
            (rest, depth) = (&rest[1..], new_depth);
        }
    }

    /// Reads the property at the start of `text`, and gives what follows it.
    fn add_property(&mut self, text: &'a str) -> Result<&'a str, Fault> {
        let Ok((after, (key, values))) = property(text) else {
            return Err(self.fault(format_args!("{} is not a property such as B[f5]", quote(text))));
        };
        for value in values {
            if has_swallowed_a_property(value) {
                return Err(self.fault(format_args!("the \"[\" of {} is never closed", quote(text))));
            }
            self.items.push(Item::Property(Property { key: upper_key(key), value }));
        }
        Ok(after)
    }

    fn fault(&self, cause: impl Display) -> Fault {
        let moves = self.properties().filter(|property| matches!(&*property.key, "B" | "W")).count();
        Fault::new(format_args!("move {}: {cause}", moves + 1))
    }

    /// The properties of the main line. That takes the first branch at every fork, so it ends at the first `)`.
    pub(super) fn properties(&self) -> impl Iterator<Item = &Property<'a>> {
        self.items.iter().take_while(|item| !matches!(item, Item::Close)).filter_map(|item| match item {
            Item::Property(property) => Some(property),
            _ => None,
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.properties().find(|property| property.key == key).map(Property::plain)
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(|text| decimal(&text))
    }
}

/// Whether a value ends as `Ann PW[Bob` does, having lost its own `]` and taken that of the next property.
fn has_swallowed_a_property(value: &str) -> bool {
    value.rsplit_once('[').is_some_and(|(before, after)| {
        before.ends_with(|c: char| c.is_ascii_uppercase()) && !after.contains(']')
    })
}

fn property(input: &str) -> IResult<&str, (&str, Vec<&str>)> {
    let text = recognize(many0_count(alt((value((), is_not("\\]")), value((), (char('\\'), anychar))))));
    (alpha1, many1(preceded(multispace0, delimited(char('['), text, char(']'))))).parse(input)
}

/// Old SGF spells keys out, as in `GaMe`, where only the capitals count.
fn upper_key(key: &str) -> Cow<'_, str> {
    match (key.contains(char::is_uppercase), key.contains(char::is_lowercase)) {
        (_, false) => key.into(),
        (true, true) if key.len() > 2 => key.replace(char::is_lowercase, "").into(),
        _ => key.to_uppercase().into(),
    }
}

/// Where a game opens in a line that is outside any game.
pub(super) fn find_opening(line: &str) -> Option<usize> {
    line.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&line[at..]))
}

/// Whether a line is the start of a game that has lost its `(` or its `;`.
pub(super) fn lacks_opening(line: &str) -> bool {
    is_root(&format!("({}", line.trim_start_matches([' ', '('])), true)
}

fn opens_game(text: &str) -> bool {
    text.strip_prefix('(').map(str::trim_start).is_some_and(|rest| rest.is_empty() || rest.starts_with(';'))
}

/// Whether `text` can only be the start of a game, even if the last one never closed.
fn is_root(text: &str, starts_line: bool) -> bool {
    /// Only a game's first node may have these.
    const ROOT_KEYS: [&str; 6] = ["GM", "FF", "CA", "AP", "SZ", "ST"];
    /// A variation may open with these too, though hardly any does.
    const GAME_KEYS: [&str; 10] = ["PB", "PW", "PC", "DT", "EV", "GN", "RE", "BO", "TY", "TI"];
    let gap = take_while(|c: char| c == ';' || c.is_whitespace());
    let value = delimited(char('['), take_while(|c| !"[]\\\n".contains(c)), char(']'));
    (char::<_, ()>('('), gap, alpha1, value).parse(text).is_ok_and(|(_, (_, _, key, _))| {
        let is_among = |keys: &[&str]| keys.iter().any(|known| known.eq_ignore_ascii_case(key));
        is_among(&ROOT_KEYS) || starts_line && is_among(&GAME_KEYS)
    })
}

/// The game being cut out of the stream.
#[derive(Default)]
struct Open {
    line: usize,
    text: String,
    depth: usize,
    in_value: bool,
    escaped: bool,
    /// It broke a limit and has been reported. The rest of it is passed over.
    is_refused: bool,
}

impl Open {
    /// Reads on in `text`, and gives the length at which the game ends, if it does.
    fn scan(&mut self, text: &str) -> Option<usize> {
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut self.escaped) => {}
                b'(' if self.depth > 0 && is_root(&text[at..], at == 0) => return Some(at),
                b'\\' if self.in_value => self.escaped = true,
                b'[' => self.in_value = true,
                b']' => self.in_value = false,
                b'(' if !self.in_value => {
                    self.depth += 1;
                    if self.depth == MAX_NESTING + 1 && !self.is_refused {
                        return Some(at + 1);
                    }
                }
                b')' if !self.in_value => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        return Some(at + 1);
                    }
                }
                _ => {}
            }
        }
        None
    }
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    /// Even the brackets are full-width, so everything is folded.
    is_full_width: bool,
    /// Reads the text of one game.
    record: fn(&str) -> Result<Record, Fault>,
    piece: String,
    piece_line: usize,
    read_to: usize,
    open: Option<Open>,
}

impl<'a> Games<'a> {
    pub(super) fn new(
        lines: Lines<'a>,
        is_full_width: bool,
        record: fn(&str) -> Result<Record, Fault>,
    ) -> Self {
        Self { lines, is_full_width, record, piece: String::new(), piece_line: 0, read_to: 0, open: None }
    }

    fn refill(&mut self) -> Result<bool, TextError> {
        let Some(line) = self.lines.next_piece()? else { return Ok(false) };
        self.piece = if self.is_full_width { fold(&line.text).into_owned() } else { line.text };
        let is_comment = self.piece.trim_start().starts_with(['#', '%']) || self.piece.starts_with("//");
        if is_comment && !self.open.as_ref().is_some_and(|open| open.in_value) {
            self.piece.clear();
        }
        if !line.goes_on {
            self.piece.push('\n');
        }
        // A game's first property may be on the line after its parenthesis, and `is_root` must see both.
        if matches!(self.piece.trim(), "(" | "(;")
            && let Some(next) = self.lines.next_piece()?
        {
            if is_root(&format!("({}", next.text), true) {
                self.piece.extend([next.text.as_str(), if next.goes_on { "" } else { "\n" }]);
            } else {
                self.lines.put_back(next);
            }
        }
        (self.piece_line, self.read_to) = (line.number, 0);
        Ok(true)
    }

    /// Reads up to the next game. GGS archives put a count there, and anything else is reported.
    fn between_games(&mut self) -> Option<Found> {
        let rest = &self.piece[self.read_to..];
        let opening = find_opening(rest);
        let stray = fold(&rest[..opening.unwrap_or(rest.len())]);
        self.read_to += opening.unwrap_or(rest.len());
        self.open = opening.map(|_| Open { line: self.piece_line, ..Open::default() });
        let line = Some(self.piece_line);
        if is_blank(stray.trim_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == '.')) {
            None
        } else if stray.contains('[') || longest_run(&stray) > 1 {
            let fault =
                Fault::new(format_args!("{} is outside any game, which starts with \"(;\"", quote(&stray)));
            Some(Found::Game(line, Err(fault)))
        } else {
            Some(Found::Warning(line, format!("{} is taken as a title", quote(&stray))))
        }
    }

    fn within_game(&mut self, mut open: Open) -> Option<Found> {
        let rest = &self.piece[self.read_to..];
        let end = open.scan(rest);
        let taken = &rest[..end.unwrap_or(rest.len())];
        self.read_to += taken.len();
        if open.is_refused {
            self.open = end.is_none().then_some(open);
            return None;
        }
        open.text.push_str(taken);
        let line = Some(open.line);
        let is_too_deep = open.depth > MAX_NESTING;
        if is_too_deep || open.text.len() > MAX_RECORD_BYTES {
            let goes_on = is_too_deep || end.is_none();
            self.open = goes_on.then(|| Open { text: String::new(), is_refused: true, ..open });
            Some(Found::Game(line, Err(if is_too_deep { Fault::too_deep() } else { Fault::too_large() })))
        } else if end.is_some() {
            Some(Found::Game(line, (self.record)(&open.text)))
        } else {
            self.open = Some(open);
            None
        }
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while self.read_to < self.piece.len() || self.refill()? {
            let found = match self.open.take() {
                Some(open) => self.within_game(open),
                None => self.between_games(),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        let unclosed = self.open.take().filter(|open| !open.is_refused);
        Ok(unclosed.map(|open| Found::Game(Some(open.line), (self.record)(&open.text))))
    }
}
