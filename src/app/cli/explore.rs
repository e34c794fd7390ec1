//! `banmen explore`.

use std::process::ExitCode;

use clap::value_parser;

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use super::player_flags::{PlayerFlags, Searching};
use crate::analysis::Explorer;
use crate::app::batch::Input;
use crate::app::reports::explorer;
use crate::game::{Game, Position};
use crate::player::Player;
use crate::search::Limits;
use crate::support::Cancel;

/// Show what was played from a position in many games, how they ended, and the engine's values.
///
/// Transpositions and all eight symmetries count, and moves are named as on the board asked about.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen explore WTH_*.wtb --moves f5d6c3
  banmen explore WTH_*.wtb --player 'Ann Lee' --side o --since 2020
  banmen explore club.pgn --moves board.txt --json")]
pub(super) struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
    /// The moves that lead to the position, the position itself, or a file with either [default: the start]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// How hard the engine looks at each move, from 1 to 20
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u64).range(Player::LEVELS))]
    level: u64,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

fn position(moves: Option<&str>, game: Game) -> anyhow::Result<Position> {
    let Some(text) = moves.filter(|text| !text.trim().is_empty()) else { return Ok(Position::start(game)) };
    let input = if std::path::Path::new(text).is_file() {
        Input::File(text.into())
    } else {
        Input::Pasted(text.into())
    };
    let (record, _) = input
        .open(game.into())
        .and_then(|games| games.select(1))
        .map_err(|problem| usage(format_args!("--moves: {}", problem.cause)))?;
    Ok(*record.history().position())
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut player = flags.search.on_every_core(flags.search.player(0)?);
    player.set_level(flags.level)?;
    let mut batch =
        Batch::open(&flags.batch, flags.search.files().chain(flags.moves.iter().map(AsRef::as_ref)))?;
    let position = position(flags.moves.as_deref(), batch.game())?;
    let mut played = Explorer::new(position);
    batch.limit_warnings();
    std::iter::from_fn(|| batch.next_game()).for_each(|(_, record)| played.add(&record));
    batch.selection.check()?;
    let ranked = player.rank(&position, usize::MAX, &Limits::default(), &Cancel::new(), &mut |_| {});
    let lines = ranked.map(|report| report.lines).unwrap_or_default();
    let report = if flags.json { explorer::json } else { explorer::table };
    batch.write(&report(&played, &lines))?;
    batch.finish()
}
