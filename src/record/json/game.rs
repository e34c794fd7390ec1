//! The game in a JSON object, as Othello Quest, Egaroucid and people's own scripts write it.

use serde_json::Value;

use crate::game::{Game, Move, Position, Side, Square};
use crate::record::fields::{self, Field};
use crate::record::model::{Record, Tag};
use crate::record::plain::fold;
use crate::record::problem::{Fault, quote};
use crate::record::{free, numbers, tokens};

const MOVES: &[&str] = &[
    "moves",
    "kifu",
    "transcript",
    "record",
    "sequence",
    "movelist",
    "movehistory",
    "history",
    "actions",
    "棋譜",
];
const MOVE: &[&str] = &["m", "move", "square", "pos", "position", "coord", "notation"];
const START: &[&str] = &["start", "startpos", "cells", "board"];

fn is_key(name: &str, key: &str) -> bool {
    let letters = name.bytes().filter(|byte| !b"_- ".contains(byte));
    letters.map(|letter| letter.to_ascii_lowercase()).eq(key.bytes())
}

pub(super) fn names_moves(name: &str) -> bool {
    MOVES.iter().any(|key| is_key(name, key))
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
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

/// A string, or a list that is not one of games.
fn is_moves(value: &Value) -> bool {
    value.is_string() || value.is_array() && items(value).first().and_then(moves_of).is_none()
}

fn moves_of(object: &Value) -> Option<&Value> {
    find(object, MOVES, is_moves)
}

fn has_own_moves(object: &Value) -> bool {
    entries(object).any(|(name, value)| names_moves(name) && is_moves(value))
}

pub(super) fn is_game(game: Game, object: &Value) -> bool {
    record(game, object).is_some() || holds_games(game, object)
}

/// Whether `object` is only round a list of games. Beside moves, such a list is of variations.
pub(super) fn holds_games(game: Game, object: &Value) -> bool {
    let holds = |value| items(value).iter().any(|item| is_game(game, item)) || holds_games(game, value);
    !has_own_moves(object) && entries(object).any(|(_, value)| holds(value))
}

/// The games in `object`: its own, or one for each field that has moves, as in a map from names to games.
pub(super) fn records(game: Game, object: &Value) -> Vec<Result<Record, Fault>> {
    let with_moves = || entries(object).map(|(_, field)| field).filter(|field| moves_of(field).is_some());
    match with_moves().count() {
        _ if has_own_moves(object) => record(game, object).into_iter().collect(),
        0 => record(game, object).into_iter().collect(),
        count => {
            let inner: Vec<_> = with_moves().flat_map(|field| records(game, field)).collect();
            if count.max(inner.len()) > 1 { inner } else { record(game, object).into_iter().collect() }
        }
    }
}

/// The game or the position in `object`, if it has one.
fn record(game: Game, object: &Value) -> Option<Result<Record, Fault>> {
    let read = egaroucid(object).or_else(|| untagged(game, object))?;
    Some(read.map(|mut record| {
        add_players(&mut record, items(&object["players"]));
        add_fields(&mut record, object);
        record.add_tag(Tag::Name, find(object, &["opening"], |_| true).and_then(name).unwrap_or_default());
        record
    }))
}

fn untagged(game: Game, object: &Value) -> Option<Result<Record, Fault>> {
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
    let opening = start.as_deref().map_or(Ok(Record::starting_at(Position::start(game))), read);
    let given = opening.as_ref().map_or(0, |opening| opening.history().plies().len());
    let read = match moves {
        None => return start.map(|_| opening),
        Some(Value::String(moves)) => read(&format!("{} {moves}", start.unwrap_or_default())),
        Some(moves) => {
            let play_all = |mut record| {
                items(moves).iter().try_for_each(|entry| play(&mut record, entry)).map(|()| record)
            };
            if start.is_some() {
                opening.and_then(play_all)
            } else {
                Record::replay(Position::start(game), play_all)
            }
        }
    };
    Some(read.map(|mut record| {
        record.set_given_plies(given);
        record
    }))
}

fn play(record: &mut Record, entry: &Value) -> Result<(), Fault> {
    let is_aside = |(key, _): (&String, _)| key == "t" || key == "s";
    let word = match (entry, entry.as_str().or_else(|| text(entry, MOVE))) {
        (_, Some(word)) => word,
        (Value::Number(number), _) => return numbers::play(record, &number.to_string()),
        // Othello Quest has entries for a time alone, and for how the game was lost.
        _ if entry.get("s").is_some() || entry.get("t").is_some() && entries(entry).all(is_aside) => {
            return Ok(());
        }
        _ => &entry.to_string(),
    };
    let next = if word == "-" { Some(Move::Pass) } else { tokens::whole_move(record.game(), &fold(word)) };
    record.play(None, next.ok_or_else(|| record.not_a_move(word))?)
}

/// Egaroucid keeps each position under its number of discs, as two bitboards whose highest bit is a1.
fn egaroucid(object: &Value) -> Option<Result<Record, Fault>> {
    let position = |board: &Value| {
        let turn = if board["player"].as_u64()? == 0 { Side::X } else { Side::O };
        let [mover, opponent] = [board["board_player"].as_u64()?, board["board_opponent"].as_u64()?];
        let [x, o] = if turn == Side::X { [mover, opponent] } else { [opponent, mover] };
        let cell = |bit: u32| ['-', 'X', 'O', '?'][((x >> bit & 1) + 2 * (o >> bit & 1)) as usize];
        Position::from_cells(Game::Othello, &(0..64).rev().map(cell).collect::<String>(), turn).ok()
    };
    let mut boards: Vec<(u8, &Value)> =
        entries(object).filter_map(|(discs, board)| Some((discs.parse().ok()?, board))).collect();
    boards.sort_by_key(|&(discs, _)| discs);
    let mut record = Record::starting_at(position(boards.first()?.1)?);
    let played = boards[1..].iter().try_for_each(|&(discs, board)| {
        let gap =
            record.fault(format_args!("the board with {discs} discs does not follow from the one before"));
        let next = position(board).ok_or(gap.clone())?;
        let is_filled = |square: &Square| next.owner(*square).is_some();
        let square = record.history().position().empty_squares().into_iter().find(is_filled);
        record.play(None, Move::Place(square.ok_or(gap.clone())?))?;
        if record.history().position().cells() == next.cells() { Ok(()) } else { Err(gap) }
    });
    Some(played.map(|()| record))
}

fn name(value: &Value) -> Option<&str> {
    value.as_str().or_else(|| text(value, &["name", "username", "displayname"]))
}

/// A list of players has Black first, unless it gives their colours.
fn add_players(record: &mut Record, players: &[Value]) {
    let colour = |player| find(player, &["color", "colour", "side", "disc", "stone", "piece"], |_| true);
    let named = |player| match colour(player)?.as_str()?.to_lowercase().as_str() {
        "dark" => Some(Side::X),
        "light" => Some(Side::O),
        word => tokens::side_named(word),
    };
    let is_black = |player| find(player, &["isblack"], Value::is_boolean).and_then(Value::as_bool);
    let side = |player| named(player).or(is_black(player).map(|is| if is { Side::X } else { Side::O }));
    let has_colours = players.iter().any(|player| colour(player).is_some());
    for (player, usual) in players.iter().zip([Side::X, Side::O]) {
        let other = || players.iter().find_map(side).map(|other| !other);
        let Some(side) = side(player).or_else(other).or((!has_colours).then_some(usual)) else { continue };
        record
            .add_tag(if side == Side::X { Tag::Black } else { Tag::White }, name(player).unwrap_or_default());
    }
}

/// The fields of `object`, and then those of the objects inside it.
fn add_fields(record: &mut Record, object: &Value) {
    let field = |(key, value): (&String, &Value)| {
        let field = Field::named(&if key.len() == 1 { format!("player {key}") } else { key.clone() })?;
        let text = match (field, name(value)) {
            // A `name` may be anyone's, and a `winner` a place in a list.
            (Field::Tag(Tag::Name) | Field::Result, _) => return None,
            (_, Some(name)) => name.to_owned(),
            (Field::Tag(Tag::Black | Tag::White), _) => return None,
            _ => (value.is_number() || value.is_boolean()).then(|| value.to_string())?,
        };
        Some((field, text))
    };
    let own: Vec<_> = entries(object).filter_map(field).collect();
    fields::add(record, own.iter().map(|(field, text)| (*field, text.as_str())));
    entries(object).filter(|(_, inner)| inner.is_object()).for_each(|(_, inner)| add_fields(record, inner));
}
