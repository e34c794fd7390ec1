//! The command line: one file for each subcommand, holding its flags and nothing clever.

mod analyze;
mod batch;
mod bench;
mod book;
mod check;
mod convert;
mod engine;
mod exit;
mod explore;
mod input;
mod manual;
mod matches;
mod openings;
mod play;
mod player_flags;
mod puzzles;
mod rate;
mod refereeing;
mod replay;
mod report;
mod solve;
#[cfg(feature = "train")]
mod train;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::support::text::{printable, printable_lines};

/// An engine for Othello and tic-tac-toe.
///
/// With no subcommand it reads commands on standard input and answers on standard output, in its
/// own protocol (type `help`), GTP, NBoard or UGI.
#[derive(Parser)]
#[command(name = "banmen", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  printf 'move f5\\ngo\\nboard\\n' | banmen")]
struct Cli {
    #[command(flatten)]
    engine: engine::Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Flags),
    Analyze(analyze::Flags),
    Explore(explore::Flags),
    Puzzles(puzzles::Flags),
    Convert(convert::Flags),
    Match(matches::Flags),
    Rate(rate::Flags),
    Check(check::Flags),
    Report(report::Flags),
    Openings(openings::Flags),
    Book(book::Flags),
    Solve(solve::Flags),
    Bench(bench::Flags),
    Replay(replay::Flags),
    #[cfg(feature = "train")]
    Train(train::Flags),
    Completions(manual::CompletionFlags),
    Man(manual::ManFlags),
}

/// Runs the `banmen` command. It is no part of the library's interface.
pub fn main() -> ExitCode {
    start_logging();
    // On Windows it is the program that expands `*.jsonl`, and not the shell.
    let cli = Cli::try_parse_from(wild::args_os()).unwrap_or_else(|error| refuse(&error));
    exit::status(match cli.command {
        None => engine::run(cli.engine),
        Some(Command::Play(flags)) => play::run(flags),
        Some(Command::Analyze(flags)) => analyze::run(flags),
        Some(Command::Explore(flags)) => explore::run(flags),
        Some(Command::Puzzles(flags)) => puzzles::run(flags),
        Some(Command::Openings(flags)) => openings::run(flags),
        Some(Command::Book(flags)) => book::run(flags),
        Some(Command::Convert(flags)) => convert::run(flags),
        Some(Command::Match(flags)) => matches::run(flags),
        Some(Command::Rate(flags)) => rate::run(flags),
        Some(Command::Check(flags)) => check::run(flags),
        Some(Command::Report(flags)) => report::run(flags),
        Some(Command::Solve(flags)) => solve::run(flags),
        Some(Command::Bench(flags)) => bench::run(flags),
        Some(Command::Replay(flags)) => replay::run(flags),
        #[cfg(feature = "train")]
        Some(Command::Train(flags)) => train::run(flags),
        Some(Command::Completions(flags)) => manual::completions(flags, Cli::command()),
        Some(Command::Man(flags)) => manual::man(flags, Cli::command()),
    })
}

fn start_logging() {
    let mut logger = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off"));
    logger.format(|out, record| {
        let message = printable(&record.args().to_string());
        writeln!(out, "[{} {:5} {}] {message}", out.timestamp(), record.level(), record.target())
    });
    logger.init();
}

/// clap quotes a bad argument as it is, among escapes of its own, so an unprintable one costs the colours.
fn refuse(error: &clap::Error) -> ! {
    let is_printable = |word: &str| printable_lines(word) == word;
    if !error.use_stderr() || env::args_os().all(|word| is_printable(&word.to_string_lossy())) {
        error.exit()
    }
    let _ = io::stderr().write_all(printable_lines(&error.to_string()).as_bytes());
    std::process::exit(error.exit_code())
}
