//! The syntax that GGF and SGF share: games in parentheses, made of `KEY[value]` properties.
//!
//! Games are cut out of the stream first and parsed second, so that one bad game spares the rest.
//! Neither step recurses.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_while};
use nom::character::complete::{alpha1, alphanumeric1, anychar, char, multispace0};
use nom::combinator::{recognize, value};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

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

/// The properties of a game's main line, in order.
pub(super) struct MainLine<'a> {
    pub(super) properties: Vec<Property<'a>>,
    pub(super) has_variations: bool,
}

impl<'a> MainLine<'a> {
    /// The first branch is the main one at every fork, so the main line ends at the first `)`.
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault> {
        let (mut properties, mut rest) = (Vec::new(), text);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "(;,".contains(c));
            if let Some(after) = rest.strip_prefix(')') {
                return Ok(Self { properties, has_variations: after.contains('[') });
            }
            let Ok((after, (key, values))) = property(rest) else {
                let moves = properties.iter().filter(|property| matches!(&*property.key, "B" | "W")).count();
                return Err(Fault::new(match rest {
                    "" => format!("move {}: the record is cut short before its closing \")\"", moves + 1),
                    _ => format!("move {}: {} is not a property such as B[f5]", moves + 1, quote(rest)),
                }));
            };
            properties.extend(values.into_iter().map(|value| Property { key: upper_key(key), value }));
            rest = after;
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.properties.iter().find(|property| property.key == key).map(Property::plain)
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(|text| decimal(&text))
    }
}

/// A finite number, with a full stop or with the comma that some locales write.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().ok().or_else(|| text.replace(',', ".").parse().ok()).filter(|n: &f64| n.is_finite())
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

fn opens_game(text: &str) -> bool {
    text.strip_prefix('(').map(str::trim_start).is_some_and(|rest| rest.is_empty() || rest.starts_with(';'))
}

/// Whether `text` can only be the start of a game, even if the last one never closed.
fn is_root(text: &str) -> bool {
    let key = alt((tag_no_case("GM["), tag_no_case("FF[")));
    (char::<_, ()>('('), take_while(|c| c == ';' || c == ' '), key, alphanumeric1, char(']'))
        .parse(text)
        .is_ok()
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
                b'(' if self.depth > 0 && is_root(&text[at..]) => return Some(at),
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
