//! The one table of a player's settings.
//!
//! Each entry is a flag, a name for `set`, a line of `options`, a UGI option and a key of a `match`
//! player. A new setting is a new entry here, over a getter and a setter of [`Player`].

use std::ffi::OsStr;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::{Player, SettingError, Strategy};
use crate::text::printable;

/// Every setting, in the order of `options`. Match logs name players in this order, so add at the end.
pub(crate) const SETTINGS: &[Setting] = &[
    STRATEGY,
    LEVEL,
    SEED,
    Setting {
        name: "threads",
        value_name: "N",
        summary: "Threads for one search",
        scope: Scope::Search,
        kind: Kind::Number { range: Player::THREADS, get: Player::threads, set: Player::set_threads },
    },
    Setting {
        name: "hash",
        value_name: "MB",
        summary: "Size of the transposition table in megabytes",
        scope: Scope::Search,
        kind: Kind::Number { range: Player::HASH_MB, get: Player::hash_mb, set: Player::set_hash_mb },
    },
    Setting {
        name: "lag",
        value_name: "MS",
        summary: "The most milliseconds by which each move may be late in reaching its clock",
        scope: Scope::Clock,
        kind: Kind::Number { range: Player::LAG_MS, get: Player::lag_ms, set: Player::set_lag_ms },
    },
    Setting {
        name: "weights",
        value_name: "FILE",
        summary: "Othello evaluation to use, or `default` for the built-in one",
        scope: Scope::Search,
        kind: Kind::File { get: Player::weights, set: Player::set_weights },
    },
];

pub(crate) const STRATEGY: Setting = Setting {
    name: "strategy",
    value_name: "STRATEGY",
    summary: "How the engine chooses its moves",
    scope: Scope::Moves,
    kind: Kind::Strategy,
};

pub(crate) const LEVEL: Setting = Setting {
    name: "level",
    value_name: "N",
    summary: "Strength of the expert, from 1 to 20",
    scope: Scope::Moves,
    kind: Kind::Number { range: Player::LEVELS, get: Player::level, set: Player::set_level },
};

pub(crate) const SEED: Setting = Setting {
    name: "seed",
    value_name: "N",
    summary: "Start of the random choices",
    scope: Scope::Moves,
    kind: Kind::Number {
        range: 0..=u64::MAX,
        get: Player::seed,
        set: |player, seed| {
            player.set_seed(seed);
            Ok(())
        },
    },
};

/// The value of a file setting that stands for what is inside the binary.
pub(crate) const BUILT_IN: &str = "default";

/// One thing that a user may change about a player.
#[derive(Debug)]
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    /// What stands for the value in a usage line.
    pub(crate) value_name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) scope: Scope,
    pub(crate) kind: Kind,
}

/// What a setting affects, which decides the subcommands that have its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    /// Every search.
    Search,
    /// Only the moves that are chosen to be played.
    Moves,
    /// Only play under a clock.
    Clock,
}

impl Scope {
    pub(crate) const ALL: &[Self] = &[Self::Search, Self::Moves, Self::Clock];
}

type Setter<T> = fn(&mut Player, T) -> Result<(), SettingError>;
type FileSetter = fn(&mut Player, Option<&Path>) -> Result<(), SettingError>;

/// The values that a setting takes, and where in a player they go.
#[derive(Debug)]
pub(crate) enum Kind {
    Strategy,
    Number { range: RangeInclusive<u64>, get: fn(&Player) -> u64, set: Setter<u64> },
    File { get: fn(&Player) -> Option<&Path>, set: FileSetter },
}

impl Setting {
    /// The setting with this name, in any letter case.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    /// Its value in `player`, as a user would type it.
    pub(crate) fn value(&self, player: &Player) -> String {
        match self.kind {
            Kind::Strategy => player.strategy().to_string(),
            Kind::Number { get, .. } => get(player).to_string(),
            Kind::File { get, .. } => printable(&file_name(get(player))),
        }
    }

    /// What [`Setting::parse`] accepts, in words.
    pub(crate) fn expected(&self) -> String {
        match &self.kind {
            Kind::Strategy => {
                let names: Vec<_> = Strategy::ALL.iter().map(|strategy| strategy.name()).collect();
                format!("a strategy; use one of {}", names.join(", "))
            }
            Kind::Number { range, .. } => {
                format!("a number from {} to {} for {self}", range.start(), range.end())
            }
            Kind::File { .. } => "a path".to_owned(),
        }
    }

    /// Reads a value, unless it is not what is [expected](Setting::expected).
    pub(crate) fn parse(&'static self, text: &OsStr) -> Option<Assignment> {
        let value = match &self.kind {
            Kind::Strategy => Value::Strategy(text.to_str()?.parse().ok()?),
            Kind::Number { range, set, .. } => {
                Value::Number(text.to_str()?.parse().ok().filter(|number| range.contains(number))?, *set)
            }
            Kind::File { set, .. } => {
                Value::File((!text.eq_ignore_ascii_case(BUILT_IN)).then(|| text.into()), *set)
            }
        };
        Some(Assignment { setting: self, value })
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

fn file_name(file: Option<&Path>) -> String {
    file.unwrap_or(Path::new(BUILT_IN)).display().to_string()
}

#[derive(Clone, Debug)]
enum Value {
    Strategy(Strategy),
    Number(u64, Setter<u64>),
    File(Option<PathBuf>, FileSetter),
}

/// A setting with a value for it, which is what it prints.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) setting: &'static Setting,
    value: Value,
}

impl Assignment {
    /// Changes `player`, or fails and leaves it as it was.
    pub(crate) fn apply(&self, player: &mut Player) -> Result<(), SettingError> {
        match &self.value {
            Value::Strategy(strategy) => player.set_strategy(*strategy),
            Value::Number(number, set) => set(player, *number)?,
            Value::File(file, set) => set(player, file.as_deref())?,
        }
        Ok(())
    }

    pub(crate) fn strategy(&self) -> Option<Strategy> {
        if let Value::Strategy(strategy) = self.value { Some(strategy) } else { None }
    }

    pub(crate) fn number(&self) -> Option<u64> {
        if let Value::Number(number, _) = self.value { Some(number) } else { None }
    }

    /// The file that applying it reads.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Value::File(file, _) = &self.value { file.as_deref() } else { None }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Strategy(strategy) => strategy.fmt(f),
            Value::Number(number, _) => number.fmt(f),
            Value::File(file, _) => f.pad(&file_name(file.as_deref())),
        }
    }
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.setting == other.setting && self.to_string() == other.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_shows_the_value_that_it_was_given() {
        for setting in SETTINGS {
            let mut player = Player::new(5);
            let other = match &setting.kind {
                Kind::Strategy => Strategy::ALL[0].to_string(),
                Kind::Number { range, .. } => (range.start() + 1).to_string(),
                Kind::File { .. } => {
                    concat!(env!("CARGO_MANIFEST_DIR"), "/assets/othello.weights").to_owned()
                }
            };
            for text in [other, setting.value(&player)] {
                let assignment = setting.parse(text.as_ref()).unwrap();
                assignment.apply(&mut player).unwrap();
                assert_eq!((setting.value(&player), assignment.to_string()), (text.clone(), text));
            }
        }
    }
}
