//! `banmen book`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::builder::{OsStringValueParser, PathBufValueParser, TypedValueParser};
use clap::{ValueEnum, ValueHint, value_parser};

use super::exit::usage;
use super::input::ReadingFlags;
use super::player_flags::{PlayerFlags, Searching, limit_parser};
use crate::app::batch::Input;
use crate::app::book::{Growth, Unsuitable, describe, opening_lines, to_edax};
use crate::app::os::{Guard, OutputFile, cannot_write};
use crate::game::Game;
use crate::player::BookSource;
use crate::player::settings::{BUILT_IN, book_source};
use crate::search::Limit;

/// Grow, describe or convert an opening book.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen book info
  banmen book export --to edax --output book.dat
  banmen book grow my-games.pgn --book default --positions 500 --output my.book")]
pub(super) struct Flags {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Describe a book
    Info {
        /// A book's file, or `default` for the built-in one
        #[arg(value_name = "BOOK", value_hint = ValueHint::FilePath, value_parser = source_parser())]
        file: Option<BookSource>,
        /// The same, as the other commands take it
        #[arg(long, default_value = BUILT_IN, conflicts_with = "file", value_hint = ValueHint::FilePath, value_parser = source_parser())]
        book: BookSource,
    },
    /// Write a book in banmen's format or in Edax's
    Export {
        /// A file of banmen's, Edax's or Egaroucid's, or `default` for the built-in book
        #[arg(long, default_value = BUILT_IN, value_hint = ValueHint::FilePath, value_parser = source_parser())]
        book: BookSource,
        /// The format to write
        #[arg(long, value_name = "FORMAT", ignore_case = true)]
        to: Target,
        /// The level of every position in Edax's format [default: the usual depth of the book's searches]
        #[arg(long, value_name = "N", value_parser = limit_parser::<u8>(Limit::Depth))]
        level: Option<u8>,
        /// The file to write; it appears only when it is complete
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = output_parser())]
        output: PathBuf,
    },
    Grow(GrowFlags),
}

/// Build or extend a book, on all cores
///
/// It adds the positions of the games that it is given, and then the lines nearest to best that follow
/// from their ends, or from the usual start. It saves as it goes: run it again, and it carries on.
#[derive(clap::Args)]
struct GrowFlags {
    /// Files of games or lines, or one line itself, such as f5d6c3; `-` reads standard input
    #[arg(value_name = "GAMES", value_hint = ValueHint::FilePath)]
    games: Vec<PathBuf>,
    /// The book to write, or to carry on with if it is there
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = output_parser())]
    output: PathBuf,
    /// The book that a new output starts from: `default` for the built-in one, `off` for none, or a file
    #[arg(long, default_value = "off", value_hint = ValueHint::FilePath, value_parser = source_parser())]
    book: BookSource,
    /// Grow until the output has this many positions more than --book [default: add just the games]
    #[arg(long, value_name = "N", required_unless_present = "games")]
    positions: Option<u32>,
    /// The depth of each search [default: the book's usual depth, or 22 for a new one]
    #[arg(long, value_name = "N", value_parser = limit_parser::<u8>(Limit::Depth))]
    depth: Option<u8>,
    /// Take only the first N moves of each game
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u8).range(..=60))]
    plies: u8,
    /// How many searches to run at once [default: as many as fill the cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    jobs: Option<u64>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Banmen,
    Edax,
}

fn source_parser() -> impl TypedValueParser<Value = BookSource> {
    OsStringValueParser::new().map(|text: OsString| book_source(&text))
}

fn output_parser() -> impl TypedValueParser<Value = PathBuf> {
    let refusal = "a book goes to a file, not to standard output";
    PathBufValueParser::new().try_map(move |path| if path == *"-" { Err(refusal) } else { Ok(path) })
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    match flags.job {
        Job::Info { file, book } => {
            let source = file.unwrap_or(book);
            Guard::new(source.file())?;
            io::stdout().write_all(describe(&*source.open()?).as_bytes())?;
        }
        Job::Export { book, to, level, output } => {
            if book == BookSource::Off {
                return Err(usage("`off` is no book; use `default` or a file"));
            } else if level.is_some() && matches!(to, Target::Banmen) {
                return Err(usage(
                    "--level is only for --to edax; banmen's format keeps each position's own",
                ));
            }
            Guard::new(book.file())?.check(&output)?;
            let mut file = OutputFile::create(&output).with_context(|| cannot_write(&output))?;
            let bytes = match to {
                Target::Banmen => Arc::unwrap_or_clone(book.open()?).adopted().to_bytes(),
                Target::Edax => to_edax(&*book.open()?, level),
            };
            file.write_all(&bytes).and_then(|()| file.finish()).with_context(|| cannot_write(&output))?;
        }
        Job::Grow(flags) => grow(&flags)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn grow(flags: &GrowFlags) -> anyhow::Result<()> {
    let others = flags.search.files().chain(flags.book.file()).map(PathBuf::from);
    Guard::new(Input::files(&flags.games).chain(others))?.check(&flags.output)?;
    OutputFile::create(&flags.output).with_context(|| cannot_write(&flags.output))?;
    if flags.reading.game != Game::Othello {
        return Err(usage("only Othello has a book"));
    }
    let lines = opening_lines(&flags.games, &flags.reading.hints(), flags.plies)?;
    let growth = Growth::start(&flags.book, &flags.output, flags.depth, flags.search.players(flags.jobs)?);
    let growth = growth.map_err(|error| if error.is::<Unsuitable>() { usage(error) } else { error })?;
    growth.run(&lines, flags.positions)
}
