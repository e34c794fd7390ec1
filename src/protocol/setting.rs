//! The settings that the native `set` and UGI's `setoption` share, with their ranges.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use super::engine::Engine;
use super::fault::Fault;
use super::load::check_is_file;
use super::words::{is_only, number, one_of, path, whole};
use crate::strategy::{Player, Strategy};
use crate::text::printable;

/// The value of `weights` that stands for the built-in evaluation.
const BUILT_IN_WEIGHTS: &str = "default";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Strategy,
    Level,
    Seed,
    Threads,
    Hash,
    Lag,
    Weights,
}

/// The values that a setting takes.
pub(super) enum Domain {
    Numbers(RangeInclusive<u64>),
    Strategies,
    Paths,
}

/// A value from a setting's domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change<'a> {
    Strategy(Strategy),
    Level(u64),
    Seed(u64),
    Threads(u64),
    Hash(u64),
    Lag(u64),
    Weights(Option<&'a Path>),
}

impl Setting {
    pub(super) const ALL: &'static [Self] =
        &[Self::Strategy, Self::Level, Self::Seed, Self::Threads, Self::Hash, Self::Lag, Self::Weights];

    fn name(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Level => "level",
            Self::Seed => "seed",
            Self::Threads => "threads",
            Self::Hash => "hash",
            Self::Lag => "lag",
            Self::Weights => "weights",
        }
    }

    pub(super) fn domain(self) -> Domain {
        match self {
            Self::Strategy => Domain::Strategies,
            Self::Level => Domain::Numbers(Player::LEVELS),
            Self::Seed => Domain::Numbers(0..=u64::MAX),
            Self::Threads => Domain::Numbers(Player::THREADS),
            Self::Hash => Domain::Numbers(Player::HASH_MB),
            Self::Lag => Domain::Numbers(Player::LAG_MS),
            Self::Weights => Domain::Paths,
        }
    }

    pub(super) fn value(self, player: &Player) -> String {
        match self {
            Self::Strategy => player.strategy().to_string(),
            Self::Level => player.level().to_string(),
            Self::Seed => player.seed().to_string(),
            Self::Threads => player.threads().to_string(),
            Self::Hash => player.hash_mb().to_string(),
            Self::Lag => player.lag_ms().to_string(),
            Self::Weights => {
                player.weights().map_or(BUILT_IN_WEIGHTS.into(), |path| printable(&path.to_string_lossy()))
            }
        }
    }

    /// Reads a new value, which is all of `text`.
    pub(super) fn parse(self, text: &str) -> Result<Change<'_>, Fault> {
        let within = |range| whole(number(self.name(), range), text);
        match self {
            Self::Strategy => whole(one_of("a strategy", Strategy::ALL), text).map(Change::Strategy),
            Self::Level => within(Player::LEVELS).map(Change::Level),
            Self::Seed => within(0..=u64::MAX).map(Change::Seed),
            Self::Threads => within(Player::THREADS).map(Change::Threads),
            Self::Hash => within(Player::HASH_MB).map(Change::Hash),
            Self::Lag => within(Player::LAG_MS).map(Change::Lag),
            Self::Weights if is_only(BUILT_IN_WEIGHTS, text) => Ok(Change::Weights(None)),
            Self::Weights => whole(path, text).map(Some).map(Change::Weights),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Change<'_> {
    pub(super) fn apply(self, engine: &mut Engine) -> Result<(), Fault> {
        let game = engine.game();
        let player = engine.session.player_mut();
        match self {
            Self::Strategy(strategy) => {
                strategy.check(game)?;
                player.set_strategy(strategy);
            }
            Self::Level(level) => {
                player.set_level(level)?;
                engine.options.level_is_chosen = true;
            }
            Self::Seed(seed) => player.set_seed(seed),
            Self::Threads(threads) => player.set_threads(threads)?,
            Self::Hash(megabytes) => player.set_hash_mb(megabytes)?,
            Self::Lag(milliseconds) => player.set_lag_ms(milliseconds)?,
            Self::Weights(file) => {
                file.map(check_is_file).transpose()?;
                player.set_weights(file)?;
            }
        }
        Ok(())
    }
}
