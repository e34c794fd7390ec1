//! `banmen check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::ValueHint;

use super::exit::{FALLS_SHORT, read_or_not, usage};
use super::player_flags::name_parser;
use super::refereeing::ForfeitFlags;
use crate::app::check::Check;
use crate::app::os::{Guard, OutputFile, cannot_write};
use crate::app::players::{Kind, PlayerSpec, SpecLimits};
use crate::app::reports::printable_json;
use crate::game::Game;

/// Test an outside engine's rules and its use of the protocol.
///
/// It asks about positions that reach the rare cases, and shows the smallest that the engine gets wrong. The exit
/// status is then 3.
#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.default_value("5000")), after_help = "\
Examples:
  banmen check 'native,cmd=python3 mine.py' --save bug.txt
  banmen check gtp,cmd=gtp-rhino")]
pub(super) struct Flags {
    /// An outside engine, as for `banmen match`
    player: PlayerSpec,
    /// Test this game alone [default: each that the engine plays]
    #[arg(long, ignore_case = true, value_parser = name_parser(Game::ALL, Game::name))]
    game: Option<Game>,
    /// Save a failing exchange as a transcript, for `banmen replay --engine`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    forfeits: ForfeitFlags,
}

pub(super) fn run(Flags { player, game, save, json, forfeits }: Flags) -> anyhow::Result<ExitCode> {
    let Kind::Outside(dialect) = player.kind else {
        return Err(usage("only an outside engine can be checked, such as 'native,cmd=python3 mine.py'"));
    };
    player.at_depth_one().enter(game.unwrap_or_default(), SpecLimits::default()).map_err(usage)?;
    let guard = Guard::new(player.files())?;
    if let Some(path) = &save {
        guard.check(path)?;
        OutputFile::create(path).with_context(|| cannot_write(path))?;
    }
    let findings = Check { spec: player, dialect, game, tolerances: forfeits.tolerances() }.run()?;
    let text = if json { printable_json(&findings.json()) + "\n" } else { findings.text() };
    read_or_not(io::stdout().write_all(text.as_bytes()))?;
    if let Some((path, transcript)) = save.zip(findings.transcript()) {
        OutputFile::save(&path, transcript).with_context(|| cannot_write(&path))?;
    }
    Ok(if findings.is_pass() { ExitCode::SUCCESS } else { ExitCode::from(FALLS_SHORT) })
}
