//! `banmen` with no subcommand: the engine on standard input and output.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::exit::usage;
use super::player_flags::{SearchFlags, game_parser, strategy_parser};
use crate::game::{Game, find_named};
use crate::output::Guard;
use crate::protocol::{Dialect, Observer, Options, Server, Stdio};
use crate::rng::fresh_seed;
use crate::session::Session;
use crate::strategy::{Player, Strategy};
use crate::transcript::Recorder;

#[derive(clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    start: StartFlags,
    /// Also write the exchange to FILE, as a transcript for `banmen replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// The flags that decide how the engine answers, which a transcript's first line also holds.
#[derive(clap::Args)]
pub(super) struct StartFlags {
    /// The game to start with [default: othello]
    #[arg(long, ignore_case = true, value_parser = game_parser())]
    game: Option<Game>,
    /// How the engine chooses its moves [default: expert]
    #[arg(long, ignore_case = true, value_parser = strategy_parser())]
    strategy: Option<Strategy>,
    /// Strength of the expert, from 1 to 20 [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(Player::LEVELS))]
    level: Option<u64>,
    /// Seed for the random choices [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    search: SearchFlags,
    /// Milliseconds of a clock to leave for the delay before a move is seen [default: 20]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(Player::LAG_MS))]
    lag: Option<u64>,
    /// The dialect to speak [default: that of the first command]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = dialect_parser())]
    protocol: Option<Dialect>,
    /// Exit with status 1 at the first refused command
    #[arg(long)]
    strict: bool,
}

fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name()))
        .try_map(|name| find_named("dialect", Dialect::ALL, &name))
}

impl StartFlags {
    pub(super) fn server(&self, seed: u64) -> anyhow::Result<Server> {
        let (game, strategy) = (self.game.unwrap_or_default(), self.strategy.unwrap_or_default());
        strategy.check(game).map_err(|error| usage(format_args!("{error}, or another --game")))?;
        let mut player = self.search.player(seed)?;
        player.set_strategy(strategy);
        if let Some(level) = self.level {
            player.set_level(level).map_err(usage)?;
        }
        if let Some(lag) = self.lag {
            player.set_lag_ms(lag).map_err(usage)?;
        }
        let options = Options {
            dialect: self.protocol,
            strict: self.strict,
            game_is_chosen: self.game.is_some(),
            level_is_chosen: self.level.is_some(),
        };
        Ok(Server { session: Session::new(game, player), options })
    }

    /// The flags that were given, as they would be typed.
    fn words(&self) -> Vec<String> {
        fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
            value.map(|value| vec![format!("--{name}"), value.to_string()]).unwrap_or_default()
        }
        let Self { game, strategy, level, seed, search, lag, protocol, strict } = self;
        let SearchFlags { threads, hash, weights } = search;
        let flags = [
            flag("seed", *seed),
            flag("game", *game),
            flag("strategy", *strategy),
            flag("level", *level),
            flag("threads", *threads),
            flag("hash", *hash),
            flag("weights", weights.as_ref().map(|path| path.display())),
            flag("lag", *lag),
            flag("protocol", *protocol),
            strict.then(|| "--strict".to_owned()).into_iter().collect(),
        ];
        flags.concat()
    }
}

pub(super) fn run(Flags { mut start, record }: Flags) -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() {
        start.protocol.get_or_insert(Dialect::Native);
    }
    let seed = *start.seed.get_or_insert_with(fresh_seed);
    let server = start.server(seed)?;
    let guard = Guard::new(start.search.weights_file())?;
    let recorder = record.map(|path| Recorder::create(&path, &start.words(), &guard)).transpose()?;
    let observer = recorder.map(|mut recorder| -> Observer { Box::new(move |event| recorder.record(event)) });
    let mut link = Stdio::open(server.queue(), observer)?;
    let served = server.serve(&mut link);
    link.close()?;
    served?;
    Ok(ExitCode::SUCCESS)
}
