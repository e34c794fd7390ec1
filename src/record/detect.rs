//! Tells an input's format from its content, since a file's name often misleads.

use std::io::{BufReader, Read};
use std::path::Path;

use super::games::Reader;
use super::problem::{Place, Problem, quote};
use super::text::{self, Line, Lines, fold, is_blank};
use super::{csv, list, list_line, pgn, tree, wthor};
use crate::game::Game;

/// After this many lines of prose, the input is taken not to be a file of games.
const MAX_TITLE_LINES: usize = 32;

const MAX_TITLE_BYTES: usize = 16 << 10;

const FORMATS: &str = "move lists, CSV, GGF, SGF, PGN, WTHOR and Logistello can be read";

/// The reader for `source`, and a warning for each title line that it will not see.
pub(super) fn reader<'a>(
    source: impl Read + 'a,
    path: Option<&Path>,
    place: &Place,
    game: Game,
) -> Result<(Box<dyn Reader + 'a>, Vec<Problem>), Problem> {
    let (head, source) = text::peek(source, wthor::SIGNATURE_BYTES).map_err(|cause| place.problem(cause))?;
    if wthor::has_signature(&head) {
        let reader = wthor::Games::new(BufReader::new(source), path).map_err(|fault| place.problem(fault))?;
        return Ok((Box::new(reader), Vec::new()));
    }
    let archives: [&[u8]; 5] = [b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];
    if archives.iter().any(|magic| head.starts_with(magic)) {
        return Err(place.problem("this is an archive or a spreadsheet; unpack it, or save it as CSV"));
    }
    let mut titles = Vec::new();
    let lines = Lines::new(source).map_err(|cause| place.problem(cause))?;
    let reader = text_reader(lines, &mut titles, place, game)?;
    let warn = |title: &Line| {
        place.at_line(title.number).problem(format_args!("{} is taken as a title", quote(&title.text)))
    };
    Ok((reader, titles.iter().map(warn).collect()))
}

/// The first line that belongs to a game decides. Those before it go to `titles`.
fn text_reader<'a>(
    mut lines: Lines<'a>,
    titles: &mut Vec<Line>,
    place: &Place,
    game: Game,
) -> Result<Box<dyn Reader + 'a>, Problem> {
    while let Some(line) = lines.next_piece().map_err(|cause| place.problem(cause))? {
        let text = fold(&line.text).into_owned();
        if text.contains('\0') {
            return Err(place.problem(format_args!("this is not text; {FORMATS}")));
        } else if is_blank(&text) && !line.goes_on {
            continue;
        } else if pgn::is_tag_line(&text) {
            lines.put_back(line);
            return Ok(Box::new(pgn::Games::new(lines)));
        } else if tree::find_opening(&text).is_some() {
            let is_full_width = tree::find_opening(&line.text).is_none();
            lines.put_back(line);
            return Ok(Box::new(tree::Games::new(lines, is_full_width)));
        } else if let Some((at, header)) = csv::find_header(titles, &text, game) {
            lines.put_back(line);
            titles.drain(at..).skip(1).rev().for_each(|row| lines.put_back(row));
            return Ok(Box::new(csv::Games::new(lines, header, game)));
        } else if line.text.len() > MAX_TITLE_BYTES || !list_line::is_title(game, &text) {
            lines.put_back(line);
            return Ok(Box::new(list::Games::new(lines, game)));
        } else if titles.len() == MAX_TITLE_LINES {
            break;
        }
        titles.push(line);
    }
    Err(match titles.first() {
        Some(first) => place.problem(format_args!("no games found at {}; {FORMATS}", quote(&first.text))),
        None => place.problem("no games found"),
    })
}

/// Whether an argument that names no file is a game that was pasted, and not a mistyped name.
pub(crate) fn is_game_text(text: &str, game: Game) -> bool {
    let text = fold(text);
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    if !extension.is_empty() && extension.chars().all(char::is_alphabetic) {
        return false;
    }
    let starts_game = |line| list_line::Written::read(game, line).is_game();
    pgn::is_tag_line(&text) || tree::find_opening(&text).is_some() || text.lines().any(starts_game)
}
