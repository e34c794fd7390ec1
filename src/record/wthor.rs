//! WTHOR, the French federation's binary database, with the names that it keeps in files beside it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::claim::{Claim, Stated};
use super::model::{Record, Tag};
use super::problem::Fault;
use super::reader::{Found, Hints, Reader};
use crate::game::{Game, Move, Position, Square};
use crate::support::text::TextError;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const FIRST_MOVE_AT: usize = 8;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// How much of a file [`has_signature`] looks at.
const SIGNATURE_BYTES: usize = HEADER_BYTES + FIRST_MOVE_AT + 1;

/// The format has no magic number, but it starts with a date, whose bytes no text starts with.
pub(super) fn has_signature(head: &[u8]) -> bool {
    let starts_with_f5 = head.get(HEADER_BYTES + FIRST_MOVE_AT) == Some(&56);
    matches!(head, [19..=21, 0..=99, 0..=12, 0..=31, ..]) || (head.starts_with(&[0; 4]) && starts_with_f5)
}

/// As many of the next `count` bytes as there are.
fn next_bytes(source: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    source.take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// Whether a file is `WTHOR.EXTENSION` or `WTH.EXTENSION`, in any letter case.
fn is_name_file(file: impl AsRef<OsStr>, extension: &str) -> bool {
    ["WTHOR", "WTH"].iter().any(|stem| file.as_ref().eq_ignore_ascii_case(format!("{stem}.{extension}")))
}

fn name_file(games: &Path, extension: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(games.with_file_name(".")).ok()?.flatten();
    let matching = entries.filter(|entry| is_name_file(entry.file_name(), extension));
    matching.map(|entry| games.with_file_name(entry.file_name())).filter(|path| path.is_file()).max()
}

/// The lists of names that go with the file at `path`, if it is a WTHOR file.
pub(super) fn name_files(path: &Path) -> Vec<PathBuf> {
    let head = || next_bytes(&mut File::open(path)?, SIGNATURE_BYTES);
    // What is read from a pipe is gone.
    let is_wthor = path.is_file() && head().is_ok_and(|head| has_signature(&head));
    ["JOU", "TRN"].iter().filter(|_| is_wthor).filter_map(|extension| name_file(path, extension)).collect()
}

fn names(games: Option<&Path>, hints: &Hints, extension: &str, width: usize) -> io::Result<Vec<String>> {
    // An index has two bytes, which bounds what is worth reading.
    let most = HEADER_BYTES + (width << 16);
    let in_memory = hints.beside.iter().rfind(|(file, _)| is_name_file(file, extension));
    let bytes = match (games.and_then(|games| name_file(games, extension)), in_memory) {
        (Some(path), _) => next_bytes(&mut File::open(path)?, most)?,
        (None, Some((_, bytes))) => next_bytes(&mut bytes.as_slice(), most)?,
        (None, None) => Vec::new(),
    };
    let name = |padded: &[u8]| {
        let text = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        hints.encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(text).0.into_owned()
    };
    Ok(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name).collect())
}

pub(super) struct Games<R> {
    source: R,
    year: u16,
    /// How many games the header promises, until that has been checked at the end.
    promised: Option<u32>,
    read: u32,
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl<R: Read> Games<R> {
    pub(super) fn new(mut source: R, path: Option<&Path>, hints: &Hints) -> Result<Self, Fault> {
        let header = next_bytes(&mut source, HEADER_BYTES).map_err(Fault::new)?;
        let [_, _, _, _, g0, g1, g2, g3, n0, n1, y0, y1, size, kind, _, _] = header[..] else {
            return Err(Fault::new("the WTHOR header is cut short"));
        };
        let promised = u32::from_le_bytes([g0, g1, g2, g3]);
        if !has_signature(&header) && !header.starts_with(&[0; 4]) {
            return Err(Fault::new("this is not a WTHOR file, which starts with its date"));
        } else if promised == 0 && [n0, n1] != [0, 0] {
            return Err(Fault::new("this is a WTHOR list of names; give the .wtb file beside it"));
        } else if kind != 0 {
            return Err(Fault::new("this WTHOR file holds solitaires, not games"));
        } else if size != 0 && size != 8 {
            return Err(Fault::new(format_args!("the board's size is {size}, not 8")));
        }
        let beside = |extension, width| {
            names(path, hints, extension, width).map_err(|cause| {
                Fault::new(format_args!("cannot read the .{extension} file beside it: {cause}"))
            })
        };
        let (players, tournaments) = (beside("JOU", PLAYER_BYTES)?, beside("TRN", TOURNAMENT_BYTES)?);
        Ok(Self {
            source,
            year: u16::from_le_bytes([y0, y1]),
            promised: Some(promised),
            read: 0,
            players,
            tournaments,
        })
    }

    fn record(&self, bytes: &[u8]) -> Result<Record, Fault> {
        if bytes.len() < GAME_BYTES {
            return Err(Fault::new(format_args!(
                "the file ends after {} of the game's {GAME_BYTES} bytes",
                bytes.len()
            )));
        }
        let mut record = Record::starting_at(Position::start(Game::Othello));
        let moves = &bytes[FIRST_MOVE_AT..];
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for &code in &moves[..length] {
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
            let square =
                square.ok_or_else(|| record.fault(format_args!("the byte {code} is not a square")))?;
            record.play(None, Move::Place(square))?;
        }
        let indexed =
            [(Tag::Event, &self.tournaments), (Tag::Black, &self.players), (Tag::White, &self.players)];
        for ((tag, names), index) in indexed.into_iter().zip(bytes.as_chunks().0) {
            record
                .add_tag(tag, names.get(usize::from(u16::from_le_bytes(*index))).map_or("", String::as_str));
        }
        if self.year != 0 {
            record.add_tag(Tag::Date, &self.year.to_string());
        }
        let (black, white) = (bytes[6], 64_u8.saturating_sub(bytes[6]));
        record.claim = Some(Claim::new(Stated::Counts(black, white), &format!("{black}-{white}")));
        Ok(record)
    }
}

impl<R: Read + Send> Reader for Games<R> {
    fn next_found(&mut self) -> Result<Option<Found>, TextError> {
        let bytes = next_bytes(&mut self.source, GAME_BYTES)?;
        if !bytes.is_empty() {
            self.read = self.read.saturating_add(1);
            return Ok(Some(Found::Game(None, self.record(&bytes))));
        }
        Ok(self.promised.take().filter(|&promised| promised != self.read).map(|promised| {
            let cause = format!("the header promises {promised} games, but the file holds {}", self.read);
            if promised > self.read { Found::Error(Fault::new(cause)) } else { Found::Warning(None, cause) }
        }))
    }
}
