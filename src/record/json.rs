//! Games in JSON, as Othello Quest and people's own scripts write them.
//!
//! A game is an object with its moves, alone or in a list at any depth. Each is cut out of the stream
//! and then parsed, so that a list of any length takes no more memory than one game.

use std::collections::VecDeque;

use serde_json::Value;

use super::model::{Record, Tag};
use super::plain::fold;
use super::problem::{Fault, MAX_RECORD_BYTES, quote};
use super::reader::{Found, Reader};
use super::{free, tokens};
use crate::game::{Game, Move, Position};
use crate::support::text::{Lines, TextError};

const MOVES: &[&str] =
    &["moves", "kifu", "transcript", "record", "sequence", "movelist", "movehistory", "history"];
const MOVE: &[&str] = &["m", "move", "square", "pos", "position", "coord", "notation"];
const START: &[&str] = &["start", "startpos", "cells", "board"];
const TAGS: [(Tag, &[&str]); 5] = [
    (Tag::Black, &["black", "blackplayer", "blackname", "x"]),
    (Tag::White, &["white", "whiteplayer", "whitename", "o"]),
    (Tag::Event, &["event", "tournament"]),
    (Tag::Date, &["date", "created"]),
    (Tag::Name, &["opening"]),
];
const DEEPEST: usize = 32;

/// Whether a folded line opens an object, or a list that may hold some.
pub(super) fn opens(line: &str, next_line: impl FnOnce() -> String) -> bool {
    let squeezed = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(3).collect::<String>();
    let mut start = squeezed(line);
    if matches!(&*start, "{" | "[" | "[{") {
        start += &squeezed(&next_line());
    }
    ["{\"", "[{"].iter().any(|opening| start.starts_with(opening))
}

/// An object or a list that has not closed yet.
#[derive(Default)]
struct Open {
    start: usize,
    line: usize,
    is_list: bool,
    /// A game has been taken from inside it, so it is no game itself.
    holds_games: bool,
    /// The field being read has a name for moves.
    is_in_moves: bool,
    /// An earlier field had moves, so it is a game, and what it holds are variations at most.
    has_moves: bool,
    /// The line of the first object in this list that is no game.
    stray: Option<usize>,
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    game: Game,
    unread: std::vec::IntoIter<u8>,
    line: usize,
    text: Vec<u8>,
    open: Vec<Open>,
    is_in_string: bool,
    is_escaped: bool,
    is_broken: bool,
    found: VecDeque<Found>,
}

impl<'a> Games<'a> {
    pub(super) fn new(lines: Lines<'a>, game: Game) -> Self {
        let (unread, text, open, found) = Default::default();
        Self {
            lines,
            game,
            unread,
            line: 0,
            text,
            open,
            is_in_string: false,
            is_escaped: false,
            is_broken: false,
            found,
        }
    }

    fn give_up(&mut self, line: usize, fault: Fault) -> Option<Found> {
        self.is_broken = true;
        Some(Found::Game(Some(line), Err(fault)))
    }

    fn take(&mut self, byte: u8) -> Option<Found> {
        self.text.push(byte);
        match byte {
            _ if self.text.len() > MAX_RECORD_BYTES => return self.give_up(self.line, Fault::too_large()),
            _ if std::mem::take(&mut self.is_escaped) => {}
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => self.is_escaped = byte == b'\\',
            b'{' | b'[' if self.open.len() == DEEPEST => {
                return self.give_up(
                    self.line,
                    Fault::new(format_args!("JSON nests deeper than the limit of {DEEPEST}")),
                );
            }
            b'{' | b'[' => {
                let start = self.text.len() - 1;
                self.open.push(Open { start, line: self.line, is_list: byte == b'[', ..Open::default() });
            }
            b':' => return self.begin_field(),
            b',' => self.end_field(),
            b'}' | b']' => return self.close(),
            _ => {}
        }
        None
    }

    fn begin_field(&mut self) -> Option<Found> {
        let before = self.text[..self.text.len() - 1].trim_ascii_end().strip_suffix(b"\"")?;
        let name = String::from_utf8_lossy(before.rsplit(|&byte| byte == b'"').next()?);
        let object = self.open.last_mut()?;
        object.is_in_moves = MOVES.iter().any(|key| is_key(&name, key));
        let doubt = "this object has moves of its own, after others that were read as games";
        (object.is_in_moves && object.holds_games)
            .then(|| Found::Game(Some(object.line), Err(Fault::new(doubt))))
    }

    fn end_field(&mut self) {
        let value_end = self.text[..self.text.len() - 1].trim_ascii_end().last();
        if let Some(object) = self.open.last_mut() {
            object.has_moves |= object.is_in_moves && matches!(value_end, Some(b'"' | b']'));
        }
    }

    fn close(&mut self) -> Option<Found> {
        let closed = self.open.pop()?;
        let no_moves = |line| Found::Game(Some(line), Err(Fault::new("the object has no \"moves\"")));
        let is_part = self.open.last().is_some_and(|outer| closed.is_list || !outer.is_list)
            || self.open.iter().any(|outer| outer.has_moves && !outer.holds_games);
        if closed.holds_games {
            return closed.stray.map(no_moves);
        } else if is_part {
            return None;
        }
        let read = match serde_json::from_slice(&self.text[closed.start..]) {
            // A board in a list of moves is a picture of one.
            Ok(value) if moves_of(&value).is_none() && self.open.iter().any(|outer| outer.is_in_moves) => {
                return None;
            }
            Ok(value) => records(self.game, &value),
            Err(error) => {
                vec![Err(Fault::new(format_args!("the JSON that starts here is malformed: {error}")))]
            }
        };
        if let (true, Some(list)) = (read.is_empty(), self.open.last_mut()) {
            list.stray.get_or_insert(closed.line);
            return None;
        }
        self.open.iter_mut().for_each(|outer| outer.holds_games = true);
        self.text.clear();
        self.found.extend(read.into_iter().map(|read| Found::Game(Some(closed.line), read)));
        self.found.pop_front().or(Some(no_moves(closed.line)))
    }
}

impl Reader for Games<'_> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        while self.found.is_empty() && !self.is_broken {
            if let Some(byte) = self.unread.next() {
                let Some(found) = self.take(byte) else { continue };
                return Ok(Some(found));
            }
            let Some(line) = self.lines.next_piece()? else {
                let line = self.open.last().map(|open| open.line);
                return Ok(line.and_then(|line| self.give_up(line, Fault::new("the JSON is cut short"))));
            };
            if self.open.is_empty() && line.text.trim_start().starts_with(['#', '/']) {
                continue;
            }
            (self.line, self.unread) = (line.number, line.text.into_bytes().into_iter());
        }
        Ok(self.found.pop_front())
    }
}

fn is_key(name: &str, key: &str) -> bool {
    let letters = name.bytes().filter(|byte| !b"_- ".contains(byte));
    letters.map(|letter| letter.to_ascii_lowercase()).eq(key.bytes())
}

/// The first value under one of `keys` that `is_wanted`, here or in an object inside this one.
fn find<'a>(object: &'a Value, keys: &[&str], is_wanted: fn(&Value) -> bool) -> Option<&'a Value> {
    let fields = object.as_object()?;
    let own =
        keys.iter().find_map(|key| fields.iter().find(|(name, value)| is_wanted(value) && is_key(name, key)));
    own.map(|field| field.1).or_else(|| fields.values().find_map(|inner| find(inner, keys, is_wanted)))
}

fn text<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a str> {
    find(object, keys, Value::is_string)?.as_str()
}

fn moves_of(object: &Value) -> Option<&Value> {
    find(object, MOVES, |value| value.is_string() || value.is_array())
}

/// The games in `object`: its own, or one for each field that has moves, as in a map from names to games.
fn records(game: Game, object: &Value) -> Vec<Result<Record, Fault>> {
    let fields = || object.as_object().into_iter().flat_map(|fields| fields.values());
    let has_own = moves_of(object).is_some_and(|moves| fields().any(|field| std::ptr::eq(field, moves)));
    let with_moves = fields().filter(|field| !has_own && moves_of(field).is_some());
    let inner: Vec<_> = with_moves.flat_map(|field| records(game, field)).collect();
    if inner.len() > 1 { inner } else { record(game, object).into_iter().collect() }
}

/// The game or the position in `object`, if it has one.
fn record(game: Game, object: &Value) -> Option<Result<Record, Fault>> {
    let game = text(object, &["game"]).and_then(|name| name.parse().ok()).unwrap_or(game);
    let moves = moves_of(object);
    let turn = text(object, &["turn", "side", "tomove"]).unwrap_or_default();
    // Beside moves, a bare board is where they end. In a move, it is a picture of that move.
    let keys = if moves.is_some() { &START[..2] } else { START };
    let start = text(object, keys)
        .filter(|start| start.len() >= game.squares().len() || tokens::longest_run(start) > 1)
        .filter(|_| moves.is_some() || object.get("number").is_none());
    let start =
        start.map(|cells| if cells.contains(' ') { cells.to_owned() } else { format!("{cells} {turn}") });
    let read = |text: &str| {
        free::read_cell(game, &fold(text))
            .unwrap_or_else(|| Err(Fault::new(format_args!("{} is not a game", quote(text)))))
    };
    let read = match (start, moves) {
        (None, None) => return None,
        (start, Some(Value::String(moves))) => read(&format!("{} {moves}", start.unwrap_or_default())),
        (start, moves) => {
            let record = start.map_or(Ok(Record::starting_at(Position::start(game))), |start| read(&start));
            moves
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
                .fold(record, |record, next| play(record?, next))
        }
    };
    Some(read.map(|record| tagged(record, object)))
}

fn play(mut record: Record, entry: &Value) -> Result<Record, Fault> {
    let word = match entry {
        Value::String(word) => word.clone(),
        // Othello Quest ends a list with how the game was lost.
        Value::Object(fields) if fields.contains_key("s") && text(entry, MOVE).is_none() => {
            return Ok(record);
        }
        _ => text(entry, MOVE).map_or_else(|| entry.to_string(), String::from),
    };
    let next = if word == "-" { Some(Move::Pass) } else { tokens::whole_move(record.game(), &fold(&word)) };
    record.play(None, next.ok_or_else(|| record.not_a_move(&word))?)?;
    Ok(record)
}

fn tagged(mut record: Record, object: &Value) -> Record {
    let name = |value: &Value| value.as_str().or_else(|| text(value, &["name"])).map(String::from);
    for (tag, keys) in TAGS {
        let found = find(object, keys, |value| value.is_string() || value.is_object());
        record.add_tag(tag, &found.and_then(name).unwrap_or_default());
    }
    for (tag, player) in
        [Tag::Black, Tag::White].into_iter().zip(object["players"].as_array().into_iter().flatten())
    {
        record.add_tag(tag, &name(player).unwrap_or_default());
    }
    record
}
