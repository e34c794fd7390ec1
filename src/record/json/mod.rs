//! Games in JSON: objects with moves, alone, one on each line, or in a list at any depth.
//!
//! `serde_json` reads each game. Only the lists and objects round the games are stepped through
//! here, so that a list of any length takes the memory of one game, and damage costs one game.

mod game;
mod match_log;
mod window;

use std::collections::VecDeque;
use std::io;

use match_log::MatchLog;
use serde_json::{Value, json};
use window::Window;

use super::brackets;
use super::plain::is_blank;
use super::problem::{Fault, quote};
use super::reader::{Found, Hints, InputFormat, Reader};
use super::tokens::longest_run;
use crate::game::Game;
use crate::support::text::{Lines, TextError};

const CUT_SHORT: &str = "the JSON is cut short";
/// The same limit as `serde_json` has within a game.
const DEEPEST: usize = 128;

/// Whether a folded line opens an object or a list that may hold games, or is the end of a torn one.
pub(super) fn opens(line: &str, next_line: impl FnOnce() -> String) -> bool {
    let squeezed = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(3).collect::<String>();
    let mut start = squeezed(line);
    if matches!(&*start, "{" | "[" | "[{") {
        start += &squeezed(&next_line());
    }
    let has_lost_brace = line.contains('"') && line.matches('}').count() > line.matches('{').count();
    let has_lost_quote =
        start.starts_with('{') && line.split('"').nth(1).is_some_and(|it| it.starts_with(':'));
    let is_torn = (has_lost_brace || has_lost_quote) && brackets::find_opening(line).is_none();
    let is_list_of_lists = start
        .strip_prefix("[[")
        .is_some_and(|rest| rest.chars().take(1).all(|c| c == '"' || c.is_ascii_digit()));
    is_torn || is_list_of_lists || ["{\"", "{{\"", "[{"].iter().any(|opening| start.starts_with(opening))
}

/// A list or an object round the games.
#[derive(Default)]
struct Open {
    line: usize,
    is_list: bool,
    holds_games: bool,
    /// The line of an object with no moves, which is a fault if the list turns out to hold games.
    stray: Option<usize>,
}

pub(super) struct Games<'a> {
    window: Window<'a>,
    game: Game,
    open: Vec<Open>,
    /// It is JSON Lines, in which an object ends with its line.
    is_by_line: bool,
    /// The column at which a damaged game started, while the rest of it is passed over.
    damaged_at: Option<usize>,
    /// The last mark was a colon, so a value here is a field and no game.
    is_after_colon: bool,
    log: Option<MatchLog>,
    found: VecDeque<Found>,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, hints: &Hints) -> Self {
        let (open, found, window) = (Vec::new(), VecDeque::new(), Window::new(lines));
        let is_by_line = hints.format.map_or(hints.is_eager, |format| format == InputFormat::JsonLines);
        Self {
            window,
            game: hints.game,
            open,
            is_by_line,
            damaged_at: None,
            is_after_colon: false,
            log: None,
            found,
        }
    }

    /// Reads what starts with `byte`, and gives its length.
    fn step(&mut self, byte: u8) -> io::Result<usize> {
        if byte.is_ascii_whitespace() || self.damaged_at.is_some() && !self.ends_damage(byte)? {
            return Ok(1);
        }
        self.damaged_at = None;
        let is_field = std::mem::replace(&mut self.is_after_colon, byte == b':')
            && self.open.last().is_some_and(|open| !open.is_list);
        let expects_games = self.open.iter().all(|open| open.is_list)
            || self.open.last().is_some_and(|open| open.holds_games);
        let is_list_of_moves = || {
            let first = self.window.ahead()[1..].trim_ascii_start().first();
            first.is_some_and(|&first| first == b'"' || first.is_ascii_digit())
        };
        Ok(match byte {
            b'[' if expects_games && is_list_of_moves() => self.read_value(expects_games, is_field)?,
            b'[' => self.enter(true),
            b'{' => self.read_value(expects_games, is_field)?,
            b']' | b'}' if !self.open.is_empty() => self.open.pop().map_or(1, |_| 1),
            b',' | b':' | b']' | b'}'
                if !(self.is_by_line && self.open.is_empty() && self.window.starts_line) =>
            {
                1
            }
            _ if expects_games => self.read_stray(),
            _ => match self.window.value(0, false)? {
                (Ok(_), length) => length,
                (Err(fault), _) => self.damage(fault),
            },
        })
    }

    fn enter(&mut self, is_list: bool) -> usize {
        if self.open.len() == DEEPEST {
            return self.damage(Fault::new(format_args!("JSON nests deeper than the limit of {DEEPEST}")));
        }
        self.open.push(Open { line: self.window.line, is_list, ..Open::default() });
        1
    }

    fn fail(&mut self, line: usize, fault: Fault) {
        self.log.iter_mut().for_each(|log| log.number = None);
        self.found.push_back(Found::Game(Some(line), Err(fault)));
    }

    fn damage(&mut self, fault: Fault) -> usize {
        self.fail(self.window.line, fault);
        self.damaged_at = Some(self.window.column);
        1
    }

    /// Whether the next game starts here: on a line indented as the damaged one is, or whole and no part of it.
    fn ends_damage(&mut self, byte: u8) -> io::Result<bool> {
        let is_level = self.window.starts_line && Some(self.window.column) <= self.damaged_at;
        Ok(is_level && (byte == b'{' || self.is_by_line)
            || byte == b'{' && !matches!(self.window.before(0), Some(b':' | b'[')) && self.is_game_at(0)?)
    }

    fn is_game_at(&mut self, offset: usize) -> io::Result<bool> {
        Ok(self.window.value(offset, self.is_by_line)?.0.is_ok_and(|value| game::is_game(self.game, &value)))
    }

    /// Whether an object that cannot be read beyond `end` is round a list of games, and no game itself.
    fn opens_list_of_games(&mut self, end: usize) -> io::Result<bool> {
        for offset in 1..end {
            if self.window.ahead()[offset] == b'{' && self.is_game_at(offset)? {
                let head = String::from_utf8_lossy(&self.window.ahead()[..offset]);
                let has_moves = head.split('"').any(|key| key != "history" && game::names_moves(key));
                return Ok(self.window.before(offset) == Some(b'[') && !has_moves);
            }
        }
        Ok(false)
    }

    fn read_value(&mut self, expects_games: bool, is_field: bool) -> io::Result<usize> {
        let (line, is_outermost) = (self.window.line, self.open.is_empty());
        let is_by_line = self.is_by_line && is_outermost && self.window.byte(1)? != Some(b'\n');
        let (value, length) = match self.window.value(0, is_by_line)? {
            (Ok(moves @ Value::Array(_)), length) => (json!({ "moves": moves }), length),
            (Ok(value), _) if game::holds_games(self.game, &value) => return Ok(self.enter(false)),
            (Ok(value), length) => (value, length),
            (Err(_), end) if self.opens_list_of_games(end)? => return Ok(self.enter(false)),
            (Err(fault), _) => return Ok(self.damage(fault)),
        };
        self.is_by_line |= is_outermost && !self.window.ahead()[..length].contains(&b'\n');
        if let Some(log) = MatchLog::read(&value) {
            self.log = Some(log);
        } else if !is_field {
            self.take_games(line, &value, expects_games);
        }
        Ok(length)
    }

    fn take_games(&mut self, line: usize, value: &Value, expects_games: bool) {
        let games = match &mut self.log {
            Some(log) => vec![log.record(value)],
            None => game::records(self.game, value),
        };
        let mut stray = games.is_empty().then_some(line);
        match self.open.last_mut() {
            Some(list) if stray.is_none() => (list.holds_games, stray) = (true, list.stray.take()),
            Some(list) if !expects_games => list.stray = list.stray.or(stray.take()),
            _ => {}
        }
        stray.into_iter().for_each(|line| self.fail(line, Fault::new("the object has no \"moves\"")));
        self.found.extend(games.into_iter().map(|read| Found::Game(Some(line), read)));
    }

    /// Text where a game should start: a comment, a note, or a game that has lost its brace.
    fn read_stray(&mut self) -> usize {
        let bytes =
            self.window.ahead().split_inclusive(|byte| b"\n{".contains(byte)).next().unwrap_or_default();
        let (text, length) = (String::from_utf8_lossy(bytes), bytes.len());
        if text.starts_with(['#', '/', '%']) {
            return self.window.ahead().split(|&byte| byte == b'\n').next().map_or(1, <[u8]>::len);
        } else if text.contains(['"', '{', '}']) || longest_run(&text) > 0 || !self.open.is_empty() {
            let fault = format!("{} is outside any game, which starts with \"{{\"", quote(&text));
            return self.damage(Fault::new(fault));
        } else if !is_blank(&text) {
            let note = format!("{} is taken as a note", quote(&text));
            self.found.push_back(Found::Warning(Some(self.window.line), note));
        }
        length
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while self.found.is_empty() {
            let Some(byte) = self.window.byte(0)? else {
                let unclosed = std::mem::take(&mut self.open).pop().filter(|_| self.damaged_at.is_none());
                unclosed.into_iter().for_each(|open| self.fail(open.line, Fault::new(CUT_SHORT)));
                break;
            };
            let length = self.step(byte)?;
            self.window.advance(length);
        }
        Ok(self.found.pop_front())
    }

    fn number(&self, count: usize) -> Option<usize> {
        self.log.as_ref().map_or(Some(count), |log| log.number)
    }
}
