//! Writes an exchange to a file as it happens, so that a crash loses none of it.

use std::fs::{File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, WouldBlock};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::{UNREPEATABLE, header_line, is_transcript, send_line};
use super::promise::{generalise, is_recorded, may_go_missing};
use crate::protocol::driver::Event;
use crate::support::FileLock;

/// A transcript being written.
pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
    last_search_is_repeatable: bool,
}

impl Recorder {
    /// Starts a transcript at `path`, and loses nothing that is there. Another kind of file is [`AlreadyExists`].
    pub(crate) fn create(path: &Path, flags: &[String]) -> io::Result<Self> {
        let (file, path) =
            claim(path).map_err(|cause| io::Error::new(cause.kind(), explain(path, &cause)))?;
        let mut recorder = Self { file, path, last_search_is_repeatable: true };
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
            _ if !self.last_search_is_repeatable && may_go_missing(line) => format!("# {line}\n"),
            pattern if pattern == line.trim_end() => format!("< {pattern}\n"),
            pattern => format!("# {line}\n< {pattern}\n"),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|cause| io::Error::other(explain(&self.path, &cause)))
    }
}

/// An empty file to record to, and its name. An earlier recording moves to a numbered name.
fn claim(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut options = File::options();
    options.write(true);
    if path.exists() && !path.is_file() {
        return Ok((options.open(path)?, path.into()));
    }
    let file = match FileLock::try_open(options.create(true).truncate(false), path) {
        Ok(file) => file,
        // GUIs run one command line several times at once.
        Err(TryLockError::WouldBlock) => return create_numbered(path),
        Err(TryLockError::Error(cause)) => return Err(cause),
    };
    let earlier = file.metadata()?;
    if earlier.len() > 0 {
        if !is_transcript(path)? {
            return Err(io::Error::new(
                AlreadyExists,
                "that would overwrite a file that is not a transcript",
            ));
        }
        // A copy, because the lock and any link belong to this very file.
        let (mut kept, _) = create_numbered(path)?;
        kept.set_permissions(earlier.permissions())?;
        io::copy(&mut File::open(path)?, &mut kept)?;
        kept.sync_all()?;
        file.set_len(0)?;
    }
    Ok((file, path.into()))
}

/// For `game.txt`, the first of `game.2.txt`, `game.3.txt` and so on that does not exist yet.
fn create_numbered(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut number = 1_u64;
    loop {
        number += 1;
        let name = path
            .with_extension(number.to_string())
            .with_added_extension(path.extension().unwrap_or_default());
        match FileLock::try_open(File::options().write(true).create_new(true), &name).map_err(io::Error::from)
        {
            Err(cause) if [AlreadyExists, WouldBlock].contains(&cause.kind()) => {}
            opened => return Ok((opened?, name)),
        }
    }
}

fn explain(path: &Path, cause: &io::Error) -> String {
    format!("cannot record to {}: {cause}", path.display())
}
