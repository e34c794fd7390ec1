//! `banmen replay`: checks transcripts, or rewrites what they expect.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Parser, value_parser};

use super::engine::StartFlags;
use crate::app::os::Guard;
use crate::app::transcript::{Difference, ExpertChoices, Failure, Transcript, replay};
use crate::protocol::driver::Server;
use crate::support::OutputFile;
use crate::support::text::{printable, printable_lines};

/// The seed of a transcript that names none, so that it replays the same every time.
const DEFAULT_SEED: u64 = 0;

/// Check that the engine still answers as its transcripts say
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'move f5\\ngo\\n' | banmen --record game.txt\n  banmen replay game.txt"
)]
pub(super) struct Flags {
    /// Transcripts, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rewrite the expected lines to be what the engine answers now
    #[arg(long)]
    update: bool,
    /// Seconds to wait for the answer to one command
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=1_000_000))]
    timeout: u64,
}

/// The flags on a transcript's first line.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Header {
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut files = Vec::new();
    for path in &flags.paths {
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
        match check(file, &flags) {
            Ok(None) => {}
            Ok(Some((difference, verdict))) => {
                *if flags.update { &mut updated } else { &mut failed } += 1;
                say(format!("{name}:{}: {verdict}\n{}", difference.line, difference.diff()));
            }
            Err(Failure { line, cause }) => {
                failed += 1;
                say(format!("{name}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default()));
            }
        }
    }
    let passed = files.len() - updated - failed;
    let updated = if flags.update { format!(", {updated} updated") } else { String::new() };
    say(format!("{passed} passed{updated}, {failed} failed"));
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Adds `path`, or the files under it in name order, but for hidden ones and Markdown.
fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // A link to a folder is not followed, as it may lead back here.
        let is_wanted = entry.file_type()?.is_dir() || entry.path().is_file();
        if is_wanted && !name.starts_with('.') && !name.ends_with(".md") {
            collect(&entry.path(), files)?;
        }
    }
    Ok(())
}

/// How the engine departs from the transcript at `path`, if it does, and a sentence about that.
fn check(path: &Path, flags: &Flags) -> Result<Option<(Difference, &'static str)>, Failure> {
    let transcript = Transcript::read(File::open(path).map_err(|cause| Failure::new(None, cause))?)?;
    let (line, words) = transcript.flags.clone().unwrap_or_default();
    let run = |choices| {
        let server = server(&words).map_err(|cause| Failure::new(line, format_args!("{cause:#}")))?;
        replay(transcript.clone(), server, choices, Duration::from_secs(flags.timeout))
    };
    let Some(difference) = run(ExpertChoices::Compared)? else { return Ok(None) };
    let verdict = if flags.update {
        overwrite(path, &difference.updated)
            .map_err(|cause| Failure::new(None, format_args!("cannot update: {cause}")))?;
        "updated"
    } else if matches!(run(ExpertChoices::Excused), Ok(None)) {
        "it fails only because `expert` chose differently, as a newer one may; --update accepts its choices"
    } else {
        "the engine answered differently"
    };
    Ok(Some((difference, verdict)))
}

fn server(words: &[String]) -> anyhow::Result<Server> {
    let Header { start } = Header::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        anyhow::anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    start.server(DEFAULT_SEED)
}

/// Replaces the file in one step, so that a failure leaves the old one, and keeps its line endings.
fn overwrite(path: &Path, text: &str) -> io::Result<()> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a writable file"));
    }
    let ending = if fs::read(path)?.contains(&b'\r') { "\r\n" } else { "\n" };
    OutputFile::save(path, text.replace('\n', ending))
}
