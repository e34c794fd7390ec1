//! `banmen` with no subcommand: the engine on standard input and output.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::exit::usage;
use super::player_flags::{PlayerFlags, Serving, name_parser};
use crate::app::os::{Guard, Observer, Stdio, fresh_seed};
use crate::app::transcript::Recorder;
use crate::game::Game;
use crate::player::settings::{LEVEL, SEED};
use crate::protocol::driver::Server;
use crate::protocol::{Dialect, Engine, Session};

#[derive(clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    start: StartFlags,
    /// Also write the exchange to FILE, as a transcript for `banmen replay`; an earlier one is kept
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// The flags that decide how the engine answers, which a transcript's first line also holds.
#[derive(clap::Args)]
pub(super) struct StartFlags {
    /// The game to start with [default: othello]
    #[arg(long, ignore_case = true, value_parser = name_parser(Game::ALL, Game::name))]
    game: Option<Game>,
    #[command(flatten)]
    pub(super) player: PlayerFlags<Serving>,
    /// The dialect to speak [default: that of the first command]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = name_parser(Dialect::ALL, Dialect::name))]
    protocol: Option<Dialect>,
    /// Exit with status 1 at the first refused command
    #[arg(long)]
    strict: bool,
}

impl StartFlags {
    /// The engine that the flags describe, with `seed` unless they name another.
    pub(super) fn server(&self, seed: u64) -> anyhow::Result<Server> {
        let (game, player) = (self.game.unwrap_or_default(), self.player.player(seed)?);
        player.strategy().check(game).map_err(|error| usage(format_args!("{error}, or another --game")))?;
        let mut engine = Engine::new(Session::new(game, player));
        engine.flags.game_is_chosen = self.game.is_some();
        engine.flags.level_is_chosen = self.player.get(&LEVEL).is_some();
        self.protocol.into_iter().for_each(|dialect| engine.set_dialect(dialect));
        Ok(Server { engine, strict: self.strict })
    }

    /// The flags that start the same engine again, as they would be typed.
    fn words(&self, seed: u64) -> Vec<String> {
        let settings = self.player.given.iter().filter(|given| *given.setting != SEED);
        let flags = [(SEED.name, Some(seed.to_string())), ("game", self.game.map(|game| game.to_string()))]
            .into_iter()
            .chain(settings.map(|given| (given.setting.name, Some(given.to_string()))))
            .chain([("protocol", self.protocol.map(|dialect| dialect.to_string()))]);
        let words = flags.filter_map(|(name, value)| Some([format!("--{name}"), value?]));
        words.flatten().chain(self.strict.then(|| "--strict".to_owned())).collect()
    }
}

pub(super) fn run(Flags { mut start, record }: Flags) -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() {
        start.protocol.get_or_insert(Dialect::Native);
    }
    let server = start.server(fresh_seed())?;
    let seed = server.engine.session().player().seed();
    let guard = Guard::new(start.player.files())?;
    record.iter().try_for_each(|path| guard.check(path))?;
    let recorder = record.map(|path| Recorder::create(&path, &start.words(seed))).transpose();
    let recorder = recorder.map_err(|cause| {
        if cause.kind() == ErrorKind::AlreadyExists { usage(cause) } else { cause.into() }
    })?;
    let observer = recorder.map(|mut recorder| -> Observer { Box::new(move |event| recorder.record(event)) });
    let mut link = Stdio::open(server.queue(), observer)?;
    let served = server.serve(&mut link);
    link.close()?;
    served?;
    Ok(ExitCode::SUCCESS)
}
