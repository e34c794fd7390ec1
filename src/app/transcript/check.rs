//! Checks or updates the transcripts in some files and folders, and says how each went.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::file::{Failure, Transcript};
use super::files::Files;
use super::listener::Comparison;
use super::outside::replay_outside;
use super::replay::{Difference, replay};
use crate::app::os::{Guard, OutputFile};
use crate::app::players::PlayerSpec;
use crate::protocol::driver::Server;
use crate::support::text::{printable, printable_lines};

/// One run of `banmen replay`.
pub(crate) struct Check {
    /// Compare every word and line, and not only what the protocol promises.
    pub(crate) is_exact: bool,
    /// Rewrite a transcript that differs.
    pub(crate) updates: bool,
    /// For each command.
    pub(crate) timeout: Duration,
    /// Another program to replay against.
    pub(crate) outside: Option<PlayerSpec>,
    /// Makes the engine that a transcript's starting flags describe.
    pub(crate) start: fn(&[String], &mut Files) -> anyhow::Result<Server>,
}

impl Check {
    /// Says whether no transcript failed.
    pub(crate) fn run(&self, paths: &[PathBuf]) -> anyhow::Result<bool> {
        let mut files = Vec::new();
        for path in paths {
            let found_before = files.len();
            collect(path, &mut files).with_context(|| format!("cannot read {}", path.display()))?;
            ensure!(files.len() > found_before, "{} has no transcripts", path.display());
        }
        Guard::new(&files)?;
        let (mut updated, mut failed) = (0, 0);
        // A reader that goes away must not turn a failure into a pass, so the status ignores the output.
        let say = |text: String| _ = writeln!(io::stdout(), "{}", printable_lines(&text));
        for file in &files {
            let name = printable(&file.to_string_lossy());
            match self.check(file) {
                Ok(None) => {}
                Ok(Some((difference, verdict))) => {
                    *if self.updates { &mut updated } else { &mut failed } += 1;
                    say(format!("{name}:{}: {verdict}\n{}", difference.line, difference.diff()));
                }
                Err(Failure { line, cause }) => {
                    failed += 1;
                    say(format!(
                        "{name}{}: {cause}",
                        line.map(|line| format!(":{line}")).unwrap_or_default()
                    ));
                }
            }
        }
        let passed = files.len() - updated - failed;
        let updated = if self.updates { format!(", {updated} updated") } else { String::new() };
        say(format!("{passed} passed{updated}, {failed} failed"));
        Ok(failed == 0)
    }

    /// How the engine departs from the transcript at `path`, if it does, and a sentence about that.
    fn check(&self, path: &Path) -> Result<Option<(Difference, &'static str)>, Failure> {
        let unreadable = |cause| Failure::new(None, cause);
        let transcript = Transcript::read(File::open(path).map_err(unreadable)?)?;
        if let Some(program) = &self.outside {
            let difference = replay_outside(path, &transcript, program, self.is_exact, self.timeout)?;
            return Ok(difference.map(|difference| (difference, "the engine answered differently")));
        }
        let (line, words) = transcript.flags.clone().unwrap_or_default();
        let run = |excuses_expert| {
            let mut files = Files::beside(path).map_err(unreadable)?;
            let server = (self.start)(&words, &mut files)
                .map_err(|cause| Failure::new(line, format_args!("{cause:#}")))?;
            let comparison = Comparison { is_exact: self.is_exact, excuses_expert };
            replay(transcript.clone(), server, files, comparison, self.timeout)
        };
        let Some(difference) = run(false)? else { return Ok(None) };
        let verdict = if self.updates {
            overwrite(path, &difference.updated)
                .map_err(|cause| Failure::new(None, format_args!("cannot update: {cause}")))?;
            "updated"
        } else if matches!(run(true), Ok(None)) {
            "it fails only because `expert` chose differently, as a newer one may; --update accepts its choices"
        } else {
            "the engine answered differently"
        };
        Ok(Some((difference, verdict)))
    }
}

/// Adds `path`, or the files under it in name order. It leaves out hidden ones, Markdown, and the
/// games, books and weights that are kept beside the transcripts that name them.
fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut found = Vec::new();
    walk(path, &mut found)?;
    let read = |path: &PathBuf| Transcript::read(File::open(path).ok()?).ok();
    let transcripts: Vec<Option<Transcript>> = found.iter().map(read).collect();
    let is_named = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        transcripts.iter().flatten().any(|transcript| transcript.names_file(&name))
    };
    let wanted = found.into_iter().zip(&transcripts).filter(|(path, read)| read.is_some() || !is_named(path));
    files.extend(wanted.map(|(path, _)| path));
    Ok(())
}

fn walk(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with('.') || name.ends_with(".md") {
            continue;
        }
        // A link to a folder is not followed, as it may lead back here.
        if entry.file_type()?.is_dir() {
            walk(&entry.path(), files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// Replaces the file in one step, so that a failure leaves the old one, and keeps its line endings.
fn overwrite(path: &Path, text: &str) -> io::Result<()> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a writable file"));
    }
    let ending = if fs::read(path)?.contains(&b'\r') { "\r\n" } else { "\n" };
    OutputFile::save(path, text.replace('\n', ending))
}
