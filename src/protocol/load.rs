//! Reads one game from a file or from the end of a line, in any format that `record` knows.

use std::path::Path;
use std::sync::Arc;

use super::context::Context;
use super::fault::{Code, Fault};
use crate::record::{Files, Games, Hints, Problem, Record};

/// Where a record is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    File(&'a Path),
    Text(&'a str),
    Upload { name: &'a str, among: &'a Arc<Files> },
}

/// Game `number` of the source, counted from 1, and the warnings about it.
/// A bare move list is taken to be of the current game.
pub(super) fn load(
    source: Source,
    number: usize,
    context: &mut Context,
) -> Result<(Record, Vec<Problem>), Fault> {
    open(source, context)?.select(number).map_err(|problem| Code::BadRecord.fault(problem))
}

/// All the games of the source.
pub(super) fn open<'a>(source: Source<'a>, context: &mut Context) -> Result<Games<'a>, Fault> {
    let game = context.game();
    let games = match source {
        Source::Text(text) => Games::new(text.as_bytes(), "the text", game),
        Source::File(path) => {
            let path = context.link.locate(path);
            check_is_file(&path)?;
            Games::open(&path, game)
        }
        Source::Upload { name, among } => {
            Games::new_with(among[name].as_slice(), name, Hints { beside: Arc::clone(among), ..game.into() })
        }
    };
    games.map_err(|problem| Code::BadRecord.fault(problem))
}

/// Reading a pipe or a device could block the engine beyond the reach of `stop`.
pub(super) fn check_is_file(path: &Path) -> Result<(), Fault> {
    let cause = match path.metadata() {
        Ok(metadata) if metadata.is_file() => return Ok(()),
        Ok(_) => "it is not an ordinary file".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Code::BadFile.fault(format_args!("cannot read {}: {cause}", path.display())))
}
