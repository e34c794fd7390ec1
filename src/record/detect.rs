//! Picks the reader for an input: as the user names it, or else by its content, since a file's name often misleads.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::brackets::GameText;
use super::model::Record;
use super::plain::{fold, is_blank};
use super::problem::{Fault, NO_GAMES, Place, Problem, quote};
use super::reader::{Hints, InputFormat, Reader};
use super::{brackets, csv, free, ggf, json, list, pgn, sgf, tokens, wthor};
use crate::game::Game;
use crate::support::text::{Charset, Lines, NumberedLine};

/// After this many lines of prose, the input is taken not to be a file of games.
const MAX_TITLE_LINES: usize = 32;

/// An empty row of a board looks like a rule under a title.
const MAX_EMPTY_ROWS: usize = 8;

const MAX_TITLE_BYTES: usize = 16 << 10;

const FORMATS: &str = "move lists, boards, CSV, JSON, GGF, SGF, PGN, WTHOR and Logistello can be read";

const ARCHIVES: [&[u8]; 5] = [b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\xfd7zX", b"\x28\xb5\x2f\xfd"];

/// The reader for `source`, and a warning for each title line that it will not see.
pub(super) fn reader<'a>(
    source: impl Read + Send + 'a,
    path: Option<&Path>,
    place: &Place,
    hints: Hints,
    charset: Charset,
) -> Result<(Box<dyn Reader + 'a>, Vec<Problem>), Problem> {
    let mut source = BufReader::new(source);
    let head = source.fill_buf().map_err(|cause| place.problem(cause))?;
    if head.is_empty() {
        return Err(place.problem(NO_GAMES));
    } else if ARCHIVES.iter().any(|magic| head.starts_with(magic)) {
        return Err(place.problem("this is an archive or a spreadsheet; unpack it, or save it as CSV"));
    } else if hints.format.map_or(wthor::has_signature(head), |format| format == InputFormat::Wthor) {
        let reader = wthor::Games::new(source, path, &hints).map_err(|fault| place.problem(fault))?;
        return Ok((Box::new(reader), Vec::new()));
    }
    let mut titles = Vec::new();
    let lines = Lines::of_file(source, hints.encoding, charset).map_err(|cause| place.problem(cause))?;
    let reader = text_reader(lines, &mut titles, hints).map_err(|fault| place.problem(fault))?;
    let warn = |title: &NumberedLine| {
        place.at_line(title.number).problem(format_args!("{} is taken as a title", quote(&title.text)))
    };
    Ok((reader, titles.iter().map(warn).collect()))
}

/// The encoding that SGF's `CA` declares.
pub(super) fn declared_encoding(text: &[u8]) -> Option<&'static Encoding> {
    let label = &text[text.windows(3).position(|key| key == b"CA[")? + 3..];
    Encoding::for_label(label.split(|&byte| byte == b']').next()?)
}

/// The first line that belongs to a game decides. Those before it go to `titles`.
fn text_reader<'a>(
    mut lines: Lines<'a>,
    titles: &mut Vec<NumberedLine>,
    hints: Hints,
) -> Result<Box<dyn Reader + 'a>, Fault> {
    let mut above: Vec<NumberedLine> = Vec::new();
    while let Some(line) = lines.next_piece().map_err(Fault::new)? {
        let text = fold(&line.text).into_owned();
        if text.contains('\0') {
            return Err(Fault::new(format_args!("this is not text; {FORMATS}")));
        } else if is_blank(&text) && !line.goes_on {
            // The first column of a table may be headed `#`.
            if let Some(header) = table(&line, &mut lines, &hints)? {
                return Ok(Box::new(csv::Games::new(lines, header)));
            }
            above.drain(..above.len().saturating_sub(MAX_EMPTY_ROWS));
            above.push(line);
            continue;
        }
        let is_content = line.text.len() > MAX_TITLE_BYTES || free::is_content(hints.game, &text);
        let format = hints.format.unwrap_or_else(|| guess(&text, &mut lines, &hints));
        let starts = match format {
            InputFormat::Text => is_content,
            InputFormat::Csv => false,
            InputFormat::Pgn => is_content || pgn::is_tag_line(&text),
            InputFormat::Ggf | InputFormat::Sgf => {
                brackets::find_opening(&text).is_some() || brackets::lacks_opening(&text)
            }
            _ => true,
        };
        if !starts {
            if let Some(header) = table(&line, &mut lines, &hints)? {
                return Ok(Box::new(csv::Games::new(lines, header)));
            } else if titles.len() == MAX_TITLE_LINES {
                break;
            }
            titles.push(line);
            continue;
        }
        let is_full_width = brackets::find_opening(&line.text).is_none() && !line.text.contains('[');
        lines.put_back(line);
        return Ok(match (format, &hints.column) {
            (InputFormat::Pgn, _) => Box::new(pgn::Games::new(lines)),
            (InputFormat::Json | InputFormat::JsonLines, _) => Box::new(json::Games::new(lines, &hints)),
            (InputFormat::Ggf | InputFormat::Sgf, _) => {
                Box::new(brackets::Games::new(lines, is_full_width, ggf_or_sgf))
            }
            (_, Some(column)) => {
                return Err(Fault::new(format_args!("no table here has a column {}", quote(column))));
            }
            (InputFormat::Text, _) => {
                // The lines so far may be a game's fields, or the top of a board.
                above.append(titles);
                above.sort_by_key(|line| line.number);
                above.into_iter().rev().for_each(|line| lines.put_back(line));
                Box::new(free::Games::new(lines, hints))
            }
            _ => Box::new(list::Games { lines, game: hints.game, format }),
        });
    }
    let advice = hints.format.map_or(FORMATS.into(), |format| format!("this is not {}", format.name()));
    Err(Fault::new(match titles.first() {
        Some(first) => format!("{NO_GAMES} at {}; {advice}", quote(&first.text)),
        None => NO_GAMES.into(),
    }))
}

/// The format that a folded line starts, if it starts any but free text.
fn guess(line: &str, lines: &mut Lines, hints: &Hints) -> InputFormat {
    let opening = brackets::find_opening(line);
    // A comment in SGF may look like anything, so only what stands before the game can be JSON.
    if pgn::is_tag_line(line) {
        InputFormat::Pgn
    } else if json::opens(&line[..opening.unwrap_or(line.len())], || lines.peek_text()) {
        InputFormat::Json
    } else if opening.is_some() || brackets::lacks_opening(line) {
        InputFormat::Sgf
    } else if hints.is_eager && !free::starts_board(hints.game, line) {
        InputFormat::Moves
    } else {
        InputFormat::Text
    }
}

/// The table that `line` is the header of, if a table is in question.
fn table(line: &NumberedLine, lines: &mut Lines, hints: &Hints) -> Result<Option<csv::Header>, Fault> {
    let may_be = hints.format.map_or(!hints.is_eager, |format| format == InputFormat::Csv);
    if may_be { csv::Header::read(&line.text, lines, hints) } else { Ok(None) }
}

/// The two share their syntax, and may share a file.
fn ggf_or_sgf(text: &str) -> Result<Record, Fault> {
    let line = GameText::parse(text)?;
    let is_ggf = match line.get("GM") {
        Some(game) => game.parse::<u32>().is_err(),
        None => line.get("BO").is_some(),
    };
    if is_ggf { ggf::record(&line) } else { sgf::record(&line) }
}

/// The file at `path`, and any that are read along with it, as WTHOR's lists of names are.
pub fn files_read_for(path: &Path) -> Vec<PathBuf> {
    [vec![path.into()], wthor::name_files(path)].concat()
}

/// Whether an argument that names no file is a game that was pasted, and not a mistyped name.
pub fn is_game_text(text: &str, game: Game) -> bool {
    let text = fold(text);
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    if !extension.is_empty() && extension.chars().all(char::is_alphabetic) && !text.contains(['\n', ' ']) {
        return false;
    }
    let starts_game = |line| {
        free::read_cell(game, line).is_some_and(|read| {
            read.is_ok() || tokens::longest_run(line) > 0 && !line.contains(['/', '_']) || line.len() >= 64
        })
    };
    let has_many_lines = text.contains('\n');
    has_many_lines
        || json::opens(&text, String::new)
        || pgn::is_tag_line(&text)
        || brackets::find_opening(&text).is_some()
        || text.lines().any(starts_game)
}
