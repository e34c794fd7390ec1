//! The text at a JSON reader's place, which grows by a line whenever `serde_json` needs more.

use std::io::{self, Read};

use serde_json::{Deserializer, Value};

use crate::record::problem::{Fault, MAX_RECORD_BYTES};
use crate::support::text::Lines;

pub(super) struct Window<'a> {
    lines: Lines<'a>,
    text: Vec<u8>,
    at: usize,
    pub(super) line: usize,
    pub(super) column: usize,
    /// Only spaces come before the place in its line.
    pub(super) starts_line: bool,
}

impl<'a> Window<'a> {
    pub(super) fn new(lines: Lines<'a>) -> Self {
        Self { lines, text: Vec::new(), at: 0, line: 0, column: 0, starts_line: true }
    }

    /// What has been read beyond the place.
    pub(super) fn ahead(&self) -> &[u8] {
        &self.text[self.at..]
    }

    /// The last byte before `offset` that is no space, as far as the window has it.
    pub(super) fn before(&self, offset: usize) -> Option<u8> {
        self.text[..self.at + offset].trim_ascii_end().last().copied()
    }

    #[inline]
    pub(super) fn byte(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while offset >= self.ahead().len() && self.grow()? {}
        Ok(self.ahead().get(offset).copied())
    }

    #[cold]
    fn grow(&mut self) -> io::Result<bool> {
        let Some(piece) = self.lines.next_piece()? else { return Ok(false) };
        if self.ahead().is_empty() {
            self.line = piece.number;
        }
        self.text.drain(..std::mem::take(&mut self.at));
        self.text.extend(piece.text.as_bytes());
        self.text.extend((!piece.goes_on).then_some(b'\n'));
        Ok(true)
    }

    pub(super) fn advance(&mut self, count: usize) {
        for &byte in &self.text[self.at..][..count] {
            self.starts_line = byte == b'\n' || self.starts_line && byte.is_ascii_whitespace();
            self.column = if byte == b'\n' { 0 } else { self.column + 1 };
            self.line += usize::from(byte == b'\n');
        }
        self.at += count;
    }

    /// The value at `offset` if it can be read, and the offset at which reading stopped.
    pub(super) fn value(
        &mut self,
        offset: usize,
        is_by_line: bool,
    ) -> io::Result<(Result<Value, Fault>, usize)> {
        let mut source = Source { window: self, offset, end: offset + MAX_RECORD_BYTES, is_by_line };
        let mut values = Deserializer::from_reader(&mut source).into_iter();
        let fault = match (values.next(), values.byte_offset()) {
            (Some(Ok(value)), length) => return Ok((Ok(value), offset + length)),
            (Some(Err(error)), _) if error.is_io() => return Err(error.into()),
            (Some(Err(error)), _) if !error.is_eof() => {
                // The parser counts lines from the value's start, which would mislead.
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                Fault::new(format_args!("the JSON that starts here is malformed: {cause}"))
            }
            _ if source.offset == source.end => Fault::too_large(),
            _ => Fault::new(super::CUT_SHORT),
        };
        Ok((Err(fault), source.offset))
    }
}

/// Gives one byte at a time, so that no line is waited for before it is needed.
struct Source<'w, 'a> {
    window: &'w mut Window<'a>,
    offset: usize,
    end: usize,
    is_by_line: bool,
}

impl Read for Source<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_within = |&byte: &u8| self.offset < self.end && !(self.is_by_line && byte == b'\n');
        let Some(byte) = self.window.byte(self.offset)?.filter(is_within) else { return Ok(0) };
        (buffer[0], self.offset) = (byte, self.offset + 1);
        Ok(1)
    }
}
