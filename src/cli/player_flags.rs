//! The flags that size a search, shared by every subcommand that runs one.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::exit::usage;
use crate::game::Game;
use crate::strategy::{Player, Strategy};

/// The value of `--weights` that stands for the built-in evaluation.
pub(super) const BUILT_IN_WEIGHTS: &str = "default";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct SearchFlags {
    /// Threads for one search [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(Player::THREADS))]
    pub(super) threads: Option<u64>,
    /// Size of the transposition table in megabytes [default: 64]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(Player::HASH_MB))]
    pub(super) hash: Option<u64>,
    /// Othello evaluation to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
}

impl SearchFlags {
    pub(super) fn weights_file(&self) -> Option<&Path> {
        self.weights.as_deref().filter(|&path| path != BUILT_IN_WEIGHTS)
    }

    /// An `expert` of the default level with these settings.
    pub(super) fn player(&self, seed: u64) -> anyhow::Result<Player> {
        let mut player = Player::new(seed);
        if let Some(threads) = self.threads {
            player.set_threads(threads).map_err(usage)?;
        }
        if let Some(megabytes) = self.hash {
            player.set_hash_mb(megabytes).map_err(usage)?;
        }
        player.set_weights(self.weights_file())?;
        Ok(player)
    }
}

/// Reads a game's name, and lists the names in `--help` and in completions.
pub(super) fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name())).try_map(|name| name.parse())
}

/// Reads a strategy's name, and lists the names in `--help` and in completions.
pub(super) fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name()))
        .try_map(|name| name.parse())
}
