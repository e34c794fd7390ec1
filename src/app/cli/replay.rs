//! `banmen replay`: checks transcripts, or rewrites what they expect.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, value_parser};

use super::engine::StartFlags;
use crate::app::players::PlayerSpec;
use crate::app::transcript::{Check, Files};
use crate::protocol::driver::Server;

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
    /// Replay against this program, which is given each transcript's starting flags
    #[arg(long, value_name = "COMMAND", conflicts_with = "update", value_parser = PlayerSpec::program)]
    engine: Option<PlayerSpec>,
    /// Compare every word and line, and not only what the protocol promises to keep
    #[arg(long)]
    exact: bool,
    /// Seconds to wait for the answer to one command
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=1_000_000))]
    timeout: u64,
}

/// The flags on a transcript's first line.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, override_usage = "#! banmen-transcript 1 [FLAGS]")]
struct Header {
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Flags { paths, update, engine, exact, timeout }: Flags) -> anyhow::Result<ExitCode> {
    let check = Check {
        is_exact: exact,
        updates: update,
        timeout: Duration::from_secs(timeout),
        outside: engine,
        start,
    };
    Ok(if check.run(&paths)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn start(words: &[String], files: &mut Files) -> anyhow::Result<Server> {
    let Header { mut start } = Header::try_parse_from(words)?;
    for given in &mut start.player.given {
        given.relocate(|file| files.find(file).unwrap_or_else(|| file.into()));
    }
    start.server(DEFAULT_SEED)
}
