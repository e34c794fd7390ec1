//! Reads a log one game at a time. Only its last line may be damaged, as a killed writer leaves it.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use super::line::{Header, LogLine};
use crate::app::arena::finished::FinishedGame;
use crate::app::os::error_in;

/// Far above the header of the largest round robin.
const MOST_LINE_BYTES: u64 = 4 << 20;

pub(super) struct Reader<'a> {
    path: &'a Path,
    source: BufReader<&'a File>,
    line_number: u64,
    /// The latest header, with the most games that any has named. An empty log has none.
    pub(super) header: Option<Header>,
    /// The length of the file without a torn last line.
    pub(super) sound_bytes: u64,
    /// Whether the last sound line has lost only its newline.
    pub(super) lacks_newline: bool,
}

impl<'a> Reader<'a> {
    /// Reads as far as the first header.
    pub(super) fn new(path: &'a Path, file: &'a File) -> anyhow::Result<Self> {
        let source = BufReader::new(file);
        let mut reader =
            Self { path, source, line_number: 0, header: None, sound_bytes: 0, lacks_newline: false };
        reader.header = match reader.next_line()? {
            Some(LogLine::Header(header)) => Some(*header),
            Some(LogLine::Game(_)) => {
                return Err(reader.fault("the log has lost its first line, which describes the match"));
            }
            None => None,
        };
        Ok(reader)
    }

    pub(super) fn next_game(&mut self) -> anyhow::Result<Option<FinishedGame>> {
        loop {
            let (Some(line), Some(header)) = (self.next_line()?, &mut self.header) else { return Ok(None) };
            match line {
                LogLine::Game(line) => {
                    return line.into_game(header).map(Some).map_err(|cause| self.fault(cause));
                }
                LogLine::Header(later) => match later.identity.difference(&header.identity) {
                    Some(difference) => {
                        return Err(self.fault(format!("another match starts here, with {difference}")));
                    }
                    None => (header.games, header.shard) = (header.games.max(later.games), later.shard),
                },
            }
        }
    }

    fn next_line(&mut self) -> anyhow::Result<Option<LogLine>> {
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            self.line_number += 1;
            let read = self.source.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes);
            let length = read.map_err(error_in(self.path))? as u64;
            let is_whole = bytes.ends_with(b"\n");
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if length == MOST_LINE_BYTES {
                return Err(self.fault("the line is too long for a match log"));
            }
            if text.is_empty() && is_whole {
                self.sound_bytes += length;
                continue;
            }
            return match LogLine::parse(text) {
                Ok(line) => {
                    (self.sound_bytes, self.lacks_newline) = (self.sound_bytes + length, !is_whole);
                    Ok(Some(line))
                }
                Err(_) if !is_whole && self.is_torn(text) => Ok(None),
                Err(cause) => Err(self.fault(cause)),
            };
        }
    }

    /// A torn line is dropped, so it must hold no whole record and not be somebody's other file.
    fn is_torn(&self, text: &[u8]) -> bool {
        let first_value = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>().next();
        !matches!(first_value, Some(Ok(_))) && (self.header.is_some() || Header::could_start(text))
    }

    pub(super) fn fault(&self, cause: impl Display) -> anyhow::Error {
        error_in(self.path)(format!("line {}: {cause}", self.line_number))
    }
}
