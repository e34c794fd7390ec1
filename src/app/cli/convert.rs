//! `banmen convert`.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use crate::record::Format;
use crate::record::svg::Diagram;
use crate::support::text::joined;

/// Convert game records to move lists, GGF, SGF, PGN or training data, or draw them as SVG.
///
/// It reads move lists among notes, drawn boards, CSV, JSON, GGF, SGF, PGN, WTHOR and Logistello, and
/// tells the format from the content. Every game is replayed. A bad one is reported and makes the exit status
/// 1, and the others still come out.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen convert WTH_2024.wtb --to pgn
  banmen convert f5d6c3d3c4 --output tiger.sgf
  banmen convert final.pgn --moves 21-40 --output midgame.svg")]
pub(super) struct Flags {
    /// The format to write [default: the one that the extension of --output names]
    #[arg(long, value_name = "FORMAT", value_parser = PossibleValuesParser::new(names()), ignore_case = true)]
    #[arg(required_unless_present = "output")]
    to: Option<String>,
    /// The moves to number in an SVG diagram, such as 21-40; it shows the board before them [default: all]
    #[arg(long, value_name = "FIRST-LAST", value_parser = moves)]
    moves: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    batch: BatchFlags,
}

/// A diagram is no [`Format`]: it cannot be read back, and many games share one sheet.
const SVG: &str = "svg";

fn names() -> impl Iterator<Item = &'static str> {
    Format::ALL.iter().map(|format| format.name()).chain([SVG])
}

fn moves(text: &str) -> Result<RangeInclusive<usize>, String> {
    Diagram::parse_moves(text).map_err(|expected| format!("use {expected}"))
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let (to, output) = (flags.to.as_deref(), flags.batch.output.as_deref());
    if to.or_else(|| output?.extension()?.to_str()).is_some_and(|name| name.eq_ignore_ascii_case(SVG)) {
        return Batch::open(&flags.batch, None)?.draw(&flags.moves.unwrap_or(Diagram::ALL_MOVES));
    } else if flags.moves.is_some() {
        return Err(usage("--moves is only for --to svg"));
    }
    let format = to.map_or_else(|| output.and_then(Format::of_path), |name| name.parse().ok());
    let advice = format!("the output's name gives no format; add --to with one of {}", joined(names(), ", "));
    let format = format.ok_or_else(|| usage(advice))?;
    Batch::open(&flags.batch, None)?.convert(format)
}
