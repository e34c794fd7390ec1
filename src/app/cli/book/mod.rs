//! `banmen book`.

mod grow;
mod progress;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::builder::{OsStringValueParser, PathBufValueParser, TypedValueParser};
use clap::{ValueEnum, ValueHint, value_parser};
use indicatif::HumanCount;

use super::batch::cannot_write;
use super::exit::{tell, usage};
use crate::app::os::Guard;
use crate::book::Book;
use crate::game::{Game, Position};
use crate::player::BookSource;
use crate::player::settings::{BUILT_IN, book_source};
use crate::record::Place;
use crate::support::OutputFile;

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
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
        level: Option<u8>,
        /// The file to write; it appears only when it is complete
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = output_parser())]
        output: PathBuf,
    },
    Grow(grow::Flags),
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

/// The book that `source` names, which for `off` is an empty one.
fn open(source: &BookSource) -> anyhow::Result<Arc<Book>> {
    Ok(match source {
        BookSource::BuiltIn => Book::built_in(),
        BookSource::Off => Arc::default(),
        BookSource::File(path) => Book::load(path)
            .with_context(|| format!("cannot load a book from {}", Place::of_file(path)))?
            .into(),
    })
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    match flags.job {
        Job::Info { file, book } => {
            let source = file.unwrap_or(book);
            Guard::new(source.file())?;
            io::stdout().write_all(describe(&*open(&source)?).as_bytes())?;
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
            let bytes = export(open(&book)?, to, level);
            file.write_all(&bytes).and_then(|()| file.finish()).with_context(|| cannot_write(&output))?;
        }
        Job::Grow(flags) => return grow::run(flags),
    }
    Ok(ExitCode::SUCCESS)
}

fn export(book: Arc<Book>, to: Target, level: Option<u8>) -> Vec<u8> {
    match to {
        Target::Banmen => {
            let mut book = Arc::unwrap_or_clone(book);
            book.adopt();
            book.to_bytes()
        }
        Target::Edax => {
            let (bytes, left_out) = book.to_edax(level.or(book.usual_depth()).unwrap_or(grow::USUAL_DEPTH));
            if left_out > 0 {
                tell(format_args!(
                    "warning: left out {} whose best move is not known, which Edax cannot hold",
                    positions(left_out)
                ));
            }
            bytes
        }
    }
}

fn positions(count: usize) -> String {
    format!("{} position{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

fn describe(book: &Book) -> String {
    let mut lines = vec![format!("format: {}", book.format.name()), format!("positions: {}", book.len())];
    lines.extend(book.usual_depth().map(|depth| format!("usual depth: {depth}")));
    if let Some(report) = book.consult(&Position::start(Game::Othello)) {
        let moves: Vec<String> = report.best().moves.iter().map(ToString::to_string).collect();
        lines.push(format!("best line: {} ({})", moves.join(" "), report.best().score));
    }
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    book.plies().for_each(|plies| *counts.entry(plies).or_default() += 1);
    lines.push("\nmoves  positions".into());
    lines.extend(counts.iter().map(|(plies, count)| format!("{plies:5} {count:10}")));
    lines.join("\n") + "\n"
}
