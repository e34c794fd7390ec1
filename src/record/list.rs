//! Writes a move list, which `free` reads.

use std::fmt::Write;

use super::model::Record;
use super::problem::Fault;

pub(super) fn write(record: &Record) -> Result<String, Fault> {
    if !record.has_usual_start() {
        return Err(Fault::new(
            "the game starts from an unusual position, which a move list cannot hold; use ggf, sgf or pgn",
        ));
    }
    let mut text = String::new();
    for square in record.history().plies().iter().filter_map(|ply| ply.played.square()) {
        let _ = write!(text, "{square}");
    }
    Ok(text)
}
