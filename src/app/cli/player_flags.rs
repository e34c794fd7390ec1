//! The flags that set up a player, made from the one table of settings.

use std::ffi::OsString;
use std::fmt::Display;
use std::marker::PhantomData;
use std::path::Path;

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command, ValueHint};

use super::exit::usage;
use crate::app::os::count_jobs;
use crate::game::find_named;
use crate::player::settings::{Assignment, Kind, SEED, Scope, Setting, THREADS};
use crate::player::{Player, SettingError, Strategy};
use crate::search::Limit;

/// A kind of subcommand, which has the flags of every scope up to its own.
pub(super) trait Usage {
    const SCOPE: Scope;
}

/// It searches, and plays no move.
pub(super) struct Searching;
/// It plays with no clock.
pub(super) struct Playing;
/// It plays under any limits.
pub(super) struct Serving;

impl Usage for Searching {
    const SCOPE: Scope = Scope::Search;
}

impl Usage for Playing {
    const SCOPE: Scope = Scope::Moves;
}

impl Usage for Serving {
    const SCOPE: Scope = Scope::Clock;
}

/// The settings that were given, in the order of their table.
pub(super) struct PlayerFlags<U> {
    pub(super) given: Vec<Assignment>,
    usage: PhantomData<U>,
}

impl<U: Usage> PlayerFlags<U> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        Setting::ALL.iter().filter(|setting| setting.scope <= U::SCOPE)
    }

    pub(super) fn get(&self, setting: &Setting) -> Option<&Assignment> {
        self.given.iter().find(|given| given.setting == setting)
    }

    /// The files that [`PlayerFlags::player`] reads.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.given.iter().filter_map(Assignment::file)
    }

    /// A player with these settings, and with `seed` unless they name another.
    pub(super) fn player(&self, seed: u64) -> anyhow::Result<Player> {
        self.set_up(seed).map_err(refusal)
    }

    /// Gives `player` every core unless `--threads` says otherwise, for an answer that somebody waits for.
    pub(super) fn on_every_core(&self, mut player: Player) -> Player {
        if self.get(&THREADS).is_none() {
            player.use_every_core();
        }
        player
    }

    /// A player for each of `jobs`, or as many as fill the cores. Searches draw no random number.
    pub(super) fn players(&self, jobs: Option<u64>) -> anyhow::Result<Vec<Player>> {
        self.set_up_each(jobs).map_err(refusal)
    }

    /// As [`PlayerFlags::players`], for a caller that tells the causes of failure apart.
    pub(super) fn set_up_each(&self, jobs: Option<u64>) -> Result<Vec<Player>, SettingError> {
        let first = self.set_up(0)?;
        let jobs = count_jobs(jobs, first.threads(), first.hash_mb())?;
        Ok((0..jobs).map(|_| first.twin()).collect())
    }

    fn set_up(&self, seed: u64) -> Result<Player, SettingError> {
        let mut player = Player::new(seed);
        self.given.iter().try_for_each(|assignment| assignment.apply(&mut player))?;
        Ok(player)
    }
}

/// A bad file is bad data, and not bad usage.
pub(super) fn refusal(error: SettingError) -> anyhow::Error {
    if matches!(error, SettingError::Weights { .. } | SettingError::Book { .. }) {
        error.into()
    } else {
        usage(error)
    }
}

fn flag(setting: &'static Setting) -> Arg {
    let help = match setting.kind {
        Kind::File { .. } | Kind::Book => setting.summary.to_owned(),
        _ if *setting == THREADS => setting.summary.to_owned(),
        _ if *setting == SEED => format!("{} [default: a fresh one]", setting.summary),
        _ => format!("{} [default: {}]", setting.summary, setting.value(&Player::new(0))),
    };
    let parse =
        move |text: OsString| setting.parse(&text).ok_or_else(|| format!("it is not {}", setting.expected()));
    let flag = Arg::new(setting.name).long(setting.name).value_name(setting.value_name).help(help);
    match setting.kind {
        Kind::Strategy => {
            let names = PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name()));
            flag.ignore_case(true).value_parser(names.map(OsString::from).try_map(parse))
        }
        Kind::Number { .. } | Kind::Switch { .. } => {
            flag.value_parser(OsStringValueParser::new().try_map(parse))
        }
        Kind::File { .. } | Kind::Book => {
            flag.value_hint(ValueHint::FilePath).value_parser(OsStringValueParser::new().try_map(parse))
        }
    }
}

impl<U: Usage> clap::Args for PlayerFlags<U> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<U: Usage> clap::FromArgMatches for PlayerFlags<U> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::settings().filter_map(|setting| matches.get_one(setting.name).cloned());
        Ok(Self { given: given.collect(), usage: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Reads the name of one of `all`, and lists the names in `--help` and in completions.
pub(super) fn name_parser<T: Copy + Display + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|word| find_named("choice", all, &word))
}

/// Reads the number of a flag such as `--depth`.
pub(super) fn limit_parser<T: TryFrom<u64>>(limit: Limit) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| limit.parse(text).ok_or_else(|| format!("it is not {}", limit.expected()))
}
