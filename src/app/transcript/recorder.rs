//! Writes an exchange to a file as it happens, so that a crash loses none of it.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::{UNREPEATABLE, header_line, send_line};
use super::pattern::{generalise, is_recorded};
use crate::app::os::Guard;
use crate::protocol::driver::Event;

/// A transcript being written.
pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
    last_search_is_repeatable: bool,
}

impl Recorder {
    /// Starts a transcript at `path`. GUIs run one command line several times at once, so if
    /// another engine is recording `game.txt`, this one takes `game.2.txt`, and so on.
    pub(crate) fn create(path: &Path, flags: &[String], guard: &Guard) -> anyhow::Result<Self> {
        let mut candidate = path.to_owned();
        let mut copy = 1;
        let file = loop {
            guard.check(&candidate)?;
            match claim(&candidate).map_err(|cause| explain(&candidate, &cause))? {
                Some(file) => break file,
                None => copy += 1,
            }
            candidate = numbered(path, copy);
        };
        let mut recorder = Self { file, path: candidate, last_search_is_repeatable: true };
        recorder.write(&format!("{}\n", header_line(flags)))?;
        Ok(recorder)
    }

    pub(crate) fn record(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Took(input) => self.write(&format!("{}\n", send_line(input))),
            Event::Searched { repeatable } => {
                self.last_search_is_repeatable = repeatable;
                if repeatable { Ok(()) } else { self.write(&format!("{UNREPEATABLE}\n")) }
            }
            Event::Said(text) => {
                let lines = text.lines().filter(|line| !line.is_empty() && is_recorded(line));
                self.write(&lines.map(|line| self.expectation(line)).collect::<String>())
            }
        }
    }

    /// Whoever reads a bug report wants what was really said, so a comment keeps what a wildcard hides.
    fn expectation(&self, line: &str) -> String {
        match generalise(line, self.last_search_is_repeatable) {
            pattern if pattern == line.trim_end() => format!("< {pattern}\n"),
            pattern => format!("# {line}\n< {pattern}\n"),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|cause| explain(&self.path, &cause))
    }
}

/// The emptied file, unless another engine is writing it.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    if file.metadata()?.is_file() {
        // A file system without locks is no reason not to record.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        file.set_len(0)?;
    }
    Ok(Some(file))
}

fn numbered(path: &Path, copy: u32) -> PathBuf {
    path.with_extension(copy.to_string()).with_added_extension(path.extension().unwrap_or_default())
}

fn explain(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("cannot record to {}: {cause}", path.display()))
}
