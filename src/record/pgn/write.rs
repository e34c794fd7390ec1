//! Writes PGN with every pass in its place, so that each numbered pair is Black's turn and White's.

use std::fmt::Write;

use super::TAGS;
use crate::game::{Game, Outcome, Side};
use crate::record::claim::Forfeit;
use crate::record::date::Date;
use crate::record::fen;
use crate::record::model::{Record, Tag};

const LINE_WIDTH: usize = 79;

/// The tags, a blank line and the moves, ending in a newline.
pub(in crate::record) fn write(record: &Record) -> String {
    let result = result(record);
    let mut text = tags(record, &result) + "\n";
    let mut line_start = text.len();
    let mut add = |word: &str| {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if text.len() > line_start {
            text.push(' ');
        }
        text.push_str(word);
    };
    let skipped = usize::from(record.history().start().turn() == Side::O);
    let mut word = String::new();
    for (index, ply) in record.history().plies().iter().enumerate() {
        word.clear();
        let _ = match ply.before.turn() {
            Side::X => write!(word, "{}. {}", (index + skipped) / 2 + 1, ply.played),
            Side::O if index == 0 => write!(word, "1... {}", ply.played),
            Side::O => write!(word, "{}", ply.played),
        };
        add(&word);
    }
    add(&result);
    text + "\n"
}

fn tags(record: &Record, result: &str) -> String {
    let mut text = String::new();
    let mut add = |name: &str, value: &str| {
        let _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    };
    let (required, optional) = TAGS.split_at(6);
    for &(tag, name) in required {
        match (tag, record.tag(tag)) {
            (Tag::Date, Some(date)) => add(name, &Date::read(date).map_or(date.to_owned(), Date::for_pgn)),
            (Tag::Date, None) => add(name, "????.??.??"),
            (_, value) => add(name, value.unwrap_or("?")),
        }
    }
    add("Result", result);
    optional
        .iter()
        .filter_map(|&(tag, name)| Some((name, record.tag(tag)?)))
        .for_each(|(name, value)| add(name, value));
    if let Some((_, by)) = record.forfeit() {
        add("Termination", if by == Forfeit::Time { "time forfeit" } else { "resignation" });
    }
    if record.game() != Game::Othello {
        add("Variant", record.game().name());
    }
    if !record.has_usual_start() {
        add("SetUp", "1");
        add("FEN", &fen::write(record.history().start()));
    }
    text
}

/// Othello's result is the discs on the board, Black's first.
fn result(record: &Record) -> String {
    let end = record.history().position();
    match end.outcome().or(record.forfeit().map(|(winner, _)| Outcome::Win(winner))) {
        Some(_) if end.is_over() && end.game() == Game::Othello => {
            format!("{}-{}", end.count(Side::X), end.count(Side::O))
        }
        Some(Outcome::Win(Side::X)) => "1-0".into(),
        Some(Outcome::Win(Side::O)) => "0-1".into(),
        Some(Outcome::Draw) => "1/2-1/2".into(),
        None => "*".into(),
    }
}
