//! `banmen convert`.

use std::process::ExitCode;

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use super::player_flags::name_parser;
use crate::record::Format;
use crate::support::text::joined;

/// Convert game records to move lists, GGF, SGF or PGN.
///
/// It reads move lists among notes, drawn boards, CSV, JSON, GGF, SGF, PGN, WTHOR and Logistello, and
/// tells the format from the content. Every game is replayed. A bad one is reported and makes the exit status
/// 1, and the others still come out.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen convert WTH_2024.wtb --to pgn
  banmen convert f5d6c3d3c4 --output tiger.sgf")]
pub(super) struct Flags {
    /// The format to write [default: the one that the extension of --output names]
    #[arg(long, value_name = "FORMAT", value_parser = name_parser(Format::ALL, Format::name), ignore_case = true)]
    #[arg(required_unless_present = "output")]
    to: Option<Format>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let format = flags.to.or_else(|| flags.batch.output.as_deref().and_then(Format::of_path));
    let advice =
        format!("the output's name gives no format; add --to with one of {}", joined(Format::ALL, ", "));
    let format = format.ok_or_else(|| usage(advice))?;
    Batch::open(&flags.batch, None)?.convert(format)
}
