//! The one table of a player's settings.
//!
//! Each entry is a flag, a name for `set`, a line of `options`, a UGI option and a key of a `match`
//! player. A new setting is a new entry here, over a getter and a setter of [`Player`].

use std::ffi::OsStr;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::{BookSource, Player, SettingError, Strategy, cores};
use crate::support::text::{joined, printable};

/// Every setting, in the order of `options`. Match logs name players in this order, so add at the end.
const SETTINGS: &[Setting] = &[
    STRATEGY,
    LEVEL,
    SEED,
    THREADS,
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
    BOOK,
    VARIETY,
    PONDER,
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

pub(crate) const THREADS: Setting = Setting {
    name: "threads",
    value_name: "N",
    summary: "Threads for one search, or `auto` for one on each core",
    scope: Scope::Search,
    kind: Kind::Number { range: Player::THREADS, get: Player::threads, set: Player::set_threads },
};

pub(crate) const BOOK: Setting = Setting {
    name: "book",
    value_name: "BOOK",
    summary: "Opening book: `default`, `off`, or a file of banmen's, Edax's or Egaroucid's",
    scope: Scope::Moves,
    kind: Kind::Book,
};

pub(crate) const VARIETY: Setting = Setting {
    name: "variety",
    value_name: "DISCS",
    summary: "The most that the expert gives away in a game, in order to vary its play",
    scope: Scope::Moves,
    kind: Kind::Number { range: Player::VARIETY, get: Player::variety, set: Player::set_variety },
};

pub(crate) const PONDER: Setting = Setting {
    name: "ponder",
    value_name: "on|off",
    summary: "Think during the opponent's turn",
    scope: Scope::Moves,
    kind: Kind::Switch { get: Player::ponders, set: Player::set_ponder },
};

/// The value of a file setting that stands for what is inside the binary.
pub(crate) const BUILT_IN: &str = "default";

/// One thing that a user may change about a player, for a front that lists them or takes them as text.
#[derive(Debug)]
pub struct Setting {
    /// Its name in `set` and as a flag.
    pub name: &'static str,
    /// What stands for the value in a usage line.
    pub value_name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
    /// What it affects.
    pub scope: Scope,
    pub(crate) kind: Kind,
}

/// What a setting affects, which decides the subcommands that have its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Scope {
    /// Every search.
    Search,
    /// Only the moves that are chosen to be played.
    Moves,
    /// Only play under a clock.
    Clock,
}

impl Scope {
    /// Every scope.
    pub const ALL: &[Self] = &[Self::Search, Self::Moves, Self::Clock];
}

type Setter<T> = fn(&mut Player, T) -> Result<(), SettingError>;
type FileSetter = fn(&mut Player, Option<&Path>) -> Result<(), SettingError>;

/// The values that a setting takes, and where in a player they go.
#[derive(Debug)]
pub(crate) enum Kind {
    Strategy,
    Number { range: RangeInclusive<u64>, get: fn(&Player) -> u64, set: Setter<u64> },
    File { get: fn(&Player) -> Option<&Path>, set: FileSetter },
    Book,
    Switch { get: fn(&Player) -> bool, set: fn(&mut Player, bool) },
}

impl Kind {
    /// Whether the value may be a path, which can hold spaces.
    pub(crate) fn takes_path(&self) -> bool {
        matches!(self, Self::File { .. } | Self::Book)
    }
}

impl Setting {
    /// Every setting, in the order of `options`.
    pub const ALL: &[Self] = SETTINGS;

    /// The setting with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    /// Its value in `player`, as a user would type it.
    pub fn value(&self, player: &Player) -> String {
        match self.kind {
            Kind::Strategy => player.strategy().to_string(),
            Kind::Number { get, .. } => get(player).to_string(),
            Kind::File { get, .. } => printable(&file_name(get(player))),
            Kind::Book => printable(&player.book().to_string()),
            Kind::Switch { get, .. } => switch_name(get(player)).to_owned(),
        }
    }

    /// What [`Setting::parse`] accepts, in words.
    pub fn expected(&self) -> String {
        match &self.kind {
            Kind::Strategy => format!("a strategy; use one of {}", joined(Strategy::ALL, ", ")),
            Kind::Number { range, .. } => {
                let or_auto = if *self == THREADS { ", or auto" } else { "" };
                format!("a number from {} to {} for {self}{or_auto}", range.start(), range.end())
            }
            Kind::File { .. } => "a path".to_owned(),
            Kind::Book => "default, off or a path".to_owned(),
            Kind::Switch { .. } => format!("on or off for {self}"),
        }
    }

    /// Reads a value, unless it is not what is [expected](Setting::expected).
    pub fn parse(&'static self, text: &OsStr) -> Option<Assignment> {
        let value = match &self.kind {
            Kind::Strategy => Value::Strategy(text.to_str()?.parse().ok()?),
            _ if *self == THREADS && text.eq_ignore_ascii_case("auto") => Value::EveryCore,
            Kind::Number { range, set, .. } => {
                Value::Number(text.to_str()?.parse().ok().filter(|number| range.contains(number))?, *set)
            }
            Kind::File { set, .. } => {
                Value::File((!text.eq_ignore_ascii_case(BUILT_IN)).then(|| text.into()), *set)
            }
            Kind::Book => Value::Book(book_source(text)),
            // UGI's clients send a check box's value as `true` or `false`.
            Kind::Switch { set, .. } => match text.to_ascii_lowercase().to_str()? {
                "on" | "true" => Value::Switch(true, *set),
                "off" | "false" => Value::Switch(false, *set),
                _ => return None,
            },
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

fn switch_name(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// The book that a user means by `text`.
pub(crate) fn book_source(text: &OsStr) -> BookSource {
    let mut named = [BookSource::BuiltIn, BookSource::Off].into_iter();
    named
        .find(|source| text.eq_ignore_ascii_case(source.to_string()))
        .unwrap_or(BookSource::File(text.into()))
}

#[derive(Clone, Debug)]
enum Value {
    Strategy(Strategy),
    Number(u64, Setter<u64>),
    EveryCore,
    File(Option<PathBuf>, FileSetter),
    Book(BookSource),
    Switch(bool, fn(&mut Player, bool)),
}

/// A setting with a value for it, which is what it prints.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(crate) setting: &'static Setting,
    value: Value,
}

impl Assignment {
    /// Changes `player`, or fails and leaves it as it was.
    pub fn apply(&self, player: &mut Player) -> Result<(), SettingError> {
        match &self.value {
            Value::Strategy(strategy) => player.set_strategy(*strategy),
            Value::Number(number, set) => set(player, *number)?,
            Value::EveryCore => player.use_every_core(),
            Value::File(file, set) => set(player, file.as_deref())?,
            Value::Book(source) => player.set_book(source.clone())?,
            Value::Switch(is_on, set) => set(player, *is_on),
        }
        Ok(())
    }

    pub(crate) fn strategy(&self) -> Option<Strategy> {
        if let Value::Strategy(strategy) = self.value { Some(strategy) } else { None }
    }

    /// The value, if it is a number.
    pub fn number(&self) -> Option<u64> {
        match self.value {
            Value::Number(number, _) => Some(number),
            Value::EveryCore => Some(cores() as u64),
            _ => None,
        }
    }

    /// Whether it turns a switch on.
    pub fn is_on(&self) -> bool {
        matches!(self.value, Value::Switch(true, _))
    }

    /// Makes it read its file, if it has one, from where `locate` finds it.
    pub(crate) fn relocate(&mut self, locate: impl FnOnce(&Path) -> PathBuf) {
        if let Value::File(Some(file), _) | Value::Book(BookSource::File(file)) = &mut self.value {
            *file = locate(file);
        }
    }

    /// The file that applying it reads.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.value {
            Value::File(file, _) => file.as_deref(),
            Value::Book(source) => source.file(),
            _ => None,
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Strategy(strategy) => strategy.fmt(f),
            Value::Number(number, _) => number.fmt(f),
            Value::EveryCore => f.pad("auto"),
            Value::File(file, _) => f.pad(&file_name(file.as_deref())),
            Value::Book(source) => source.fmt(f),
            Value::Switch(is_on, _) => f.pad(switch_name(*is_on)),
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
                Kind::Book => concat!(env!("CARGO_MANIFEST_DIR"), "/assets/othello.book").to_owned(),
                Kind::Switch { .. } => "on".to_owned(),
            };
            for text in [other, setting.value(&player)] {
                let assignment = setting.parse(text.as_ref()).unwrap();
                assignment.apply(&mut player).unwrap();
                assert_eq!((setting.value(&player), assignment.to_string()), (text.clone(), text));
            }
        }
    }
}
