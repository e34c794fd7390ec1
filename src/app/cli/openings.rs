//! `banmen openings`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::value_parser;

use super::exit::tell;
use super::player_flags::{PlayerFlags, Searching, limit_parser};
use crate::app::arena::OpeningSearch;
use crate::app::os::Guard;
use crate::game::History;
use crate::player::balanced::BUILT_IN;
use crate::record::Format;
use crate::search::Limit;

/// Print balanced Othello openings, one a line.
///
/// With no --count these are the built-in ones, which `match --openings balanced` and `play --balanced`
/// use. With it, new ones are found among random moves, on all cores.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen openings | head -3
  banmen openings --count 500 --plies 12 --seed 7 > twelve.txt")]
pub(super) struct Flags {
    /// How many to find
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 8, requires = "count", value_parser = value_parser!(u8).range(1..=40))]
    plies: u8,
    /// The depth of the search that judges them
    #[arg(long, value_name = "N", default_value_t = 14, requires = "count", value_parser = limit_parser::<u8>(Limit::Depth))]
    depth: u8,
    /// The most discs by which either side may lead
    #[arg(long, value_name = "N", default_value_t = 2, requires = "count", value_parser = value_parser!(u8).range(1..=64))]
    margin: u8,
    /// Start of the random moves
    #[arg(long, value_name = "N", default_value_t = 1, requires = "count")]
    seed: u64,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    Guard::new(flags.search.files())?;
    let Some(count) = flags.count else {
        io::stdout().write_all(BUILT_IN.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    let Flags { plies, depth, margin, seed, .. } = flags;
    let print =
        |opening: History| Ok(io::stdout().write_all(Format::Moves.write(&opening.into())?.as_bytes())?);
    let found =
        OpeningSearch { count, plies, depth, margin, seed }.run(flags.search.players(None)?, print)?;
    if found < count {
        tell(format_args!("there are only {found} such openings; use more --plies or a wider --margin"));
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
