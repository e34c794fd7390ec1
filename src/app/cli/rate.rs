//! `banmen rate`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::value_parser;

use super::exit::{read_or_not, tell, usage};
use super::refereeing::{ForfeitFlags, WhyFlag, threshold_parser, verdict};
use crate::app::arena::{Commentary, Gauntlet, Plan, output};
use crate::app::os::{Guard, INTERRUPTED, fresh_seed, watch_for_interruption};
use crate::app::players::{LoadedPlayer, PlayerSpec, SpecLimits};
use crate::app::reports::printable_json;
use crate::game::Game;

/// Find the level that an Othello player is worth.
///
/// It plays the simple strategies and then the levels nearest to the player, and gives a level from 1
/// to 20 with its interval, or 0 for a player below level 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen rate lookahead,depth=5
  banmen rate 'native,cmd=python3 mine.py' --json")]
pub(super) struct Flags {
    /// A strategy or an outside engine, as for `banmen match`
    player: PlayerSpec,
    /// Play exactly this many games [default: 1000, or after 45 s as few as give the level to within one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(20..=Plan::MOST_GAMES))]
    games: Option<u64>,
    /// The seed of every random choice [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Games to play at once [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Exit with status 3 if the player is worth less than this level
    #[arg(long, value_name = "LEVEL", value_parser = threshold_parser(20.0))]
    fail_under: Option<f64>,
    #[command(flatten)]
    why: WhyFlag,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    forfeits: ForfeitFlags,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let player = flags.player.enter(Game::Othello, SpecLimits::default()).map_err(usage)?;
    Guard::new(player.files())?;
    let commentary = Commentary::new(flags.games.unwrap_or(Gauntlet::MOST_GAMES), 0);
    let rating = Gauntlet {
        player: &LoadedPlayer::new(player)?,
        seed: flags.seed.unwrap_or_else(fresh_seed),
        games: flags.games,
        jobs: flags.jobs.map(u64::from),
        tolerances: flags.forfeits.tolerances(),
        why: flags.why.games(),
        interrupted: &*watch_for_interruption()?,
        observer: &|event| commentary.show(event),
    }
    .run();
    commentary.finish();

    let rating = rating?;
    if rating.games() > 0 {
        let text = match flags.json {
            true => printable_json(&output::rating_json(&rating)) + "\n",
            false => output::rating_summary(&rating),
        };
        read_or_not(io::stdout().write_all(text.as_bytes()))?;
    }
    if rating.is_complete {
        return Ok(verdict("level", rating.level(), flags.fail_under));
    }
    tell("interrupted");
    Ok(ExitCode::from(INTERRUPTED))
}
