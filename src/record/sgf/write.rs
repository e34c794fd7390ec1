//! Writes a game on one line, but for the line breaks in its comments.
//!
//! Othello's squares and passes are as Edax has them, and tic-tac-toe's as in Gomoku.

use std::fmt::{Display, Write};

use super::{CLOCKS, MARKS, TAGS};
use crate::game::{Game, GameTree, Move, NodeId, Position, Side, Square};
use crate::record::annotation::{colour, seconds, write_clock, write_defeat};
use crate::record::date::Date;
use crate::record::model::{Record, Tag};

pub(in crate::record) fn write(record: &Record) -> String {
    let (game, tree) = (record.game(), record.tree());
    let (number, version) = (if game == Game::Othello { 2 } else { 4 }, env!("CARGO_PKG_VERSION"));
    let mut text = format!("(;FF[4]GM[{number}]CA[UTF-8]AP[banmen:{version}]SZ[{}]", game.size());
    write_header(&mut text, record);
    write_property(&mut text, "RE", result(tree));
    write_start(&mut text, record.history().start());
    write_line(&mut text, tree, NodeId::ROOT);
    text + ")"
}

fn write_property(text: &mut String, key: &str, value: impl Display) {
    let value = value.to_string().replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    let _ = write!(text, "{key}[{value}]");
}

/// A key may stand only once in a node, so its values follow one another.
fn write_properties<'a>(text: &mut String, properties: impl Iterator<Item = (&'a str, impl Display)>) {
    let mut last = "";
    for (key, value) in properties {
        write_property(text, if key == last { "" } else { key }, value);
        last = key;
    }
}

fn write_header(text: &mut String, record: &Record) {
    let header = &record.tree().header;
    for (tag, key) in TAGS {
        let Some(value) = header.tag(tag) else { continue };
        let date = Date::read(value).filter(|_| tag == Tag::Date).map(Date::for_sgf);
        write_property(text, key, date.as_deref().unwrap_or(value));
    }
    write_properties(
        text,
        record.other_tags_and_time().map(|(name, value)| ("TAG", format!("{name}:{value}"))),
    );
    match [Side::X, Side::O].map(|side| header.clock(side)) {
        [Some(clock), other] if other == Some(clock) && seconds(clock.remaining) > 0.0 => {
            write_property(text, "TM", seconds(clock.remaining));
            if !clock.increment.is_zero() {
                write_property(text, "OT", format_args!("{} fischer", seconds(clock.increment)));
            }
        }
        clocks => {
            let own =
                CLOCKS.into_iter().zip(clocks).filter_map(|(key, clock)| Some((key, write_clock(clock?))));
            write_properties(text, own);
        }
    }
    if header.given_plies > 0 {
        write_property(text, "GIVEN", header.given_plies);
    }
}

fn result(tree: &GameTree) -> String {
    match tree.main_line().position().final_score(Side::X) {
        Some(0) => "0".into(),
        Some(lead) => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        None => tree.defeat().map_or("Void".into(), write_defeat),
    }
}

fn write_start(text: &mut String, start: &Position) {
    let usually_taken = |at: &Square| Position::start(start.game()).owner(*at).is_some();
    let emptied = start.empty_squares().filter(usually_taken).collect();
    for (key, squares) in
        [("AB", start.squares_of(Side::X)), ("AW", start.squares_of(Side::O)), ("AE", emptied)]
    {
        text.push_str(if squares.is_empty() { "" } else { key });
        squares.for_each(|at| write_square(text, start.game(), at));
    }
    write_property(text, "PL", colour(start.turn()));
}

fn write_square(text: &mut String, game: Game, at: Square) {
    let row = if game == Game::Othello { b'1' } else { b'a' } + at.row();
    text.extend([b'[', b'a' + at.column(), row, b']'].map(char::from));
}

/// Writes `node` and all below it. It recurses once for each fork of a line, and no line has 128 plies.
fn write_line(text: &mut String, tree: &GameTree, mut node: NodeId) {
    loop {
        write_node(text, tree, node);
        let mut children = tree.children(node);
        match (children.next(), children.next()) {
            (None, _) => return,
            (Some(only), None) if node != tree.end() => node = only,
            _ => break,
        }
    }
    // An empty first branch keeps what was only tried after the last move out of the main line.
    text.push_str(if node == tree.end() { "(;)" } else { "" });
    for child in tree.children(node) {
        text.push('(');
        write_line(text, tree, child);
        text.push(')');
    }
}

fn write_node(text: &mut String, tree: &GameTree, node: NodeId) {
    let (position, said) = (tree.position(node), tree.annotation(node));
    let mover = colour(!position.turn());
    if let Some(played) = tree.played(node) {
        text.extend([';', mover]);
        match played {
            Move::Place(at) => write_square(text, position.game(), at),
            Move::Pass => text.push_str("[PA]"),
        }
    }
    if said.is_empty() {
        return;
    }
    // SGF allows a move only one mark of its own.
    let mark = MARKS.iter().find(|mark| said.nags.first() == Some(&mark.0));
    write_properties(text, mark.iter().map(|&&(_, key, value)| (key, value)));
    write_properties(text, said.nags.iter().skip(mark.iter().len()).map(|nag| ("NAG", nag)));
    let known = [
        ("V", said.value.map(|discs| discs.to_string())),
        ("EMT", said.time.map(|time| seconds(time).to_string())),
        (&format!("{mover}L"), said.time_left.map(|time| seconds(time).to_string())),
        ("FORFEIT", said.defeat.filter(|_| node != tree.end()).map(write_defeat)),
        ("C", Some(said.comment().to_owned()).filter(|comment| !comment.is_empty())),
    ];
    write_properties(text, known.into_iter().filter_map(|(key, value)| Some((key, value?))));
    write_properties(text, said.properties.iter().map(|(key, value)| (key.as_str(), value)));
}
