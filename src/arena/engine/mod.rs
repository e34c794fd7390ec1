//! Outside engines: starting them, speaking their protocols, and surviving their faults.

mod group;
mod gtp;
mod native;
mod nboard;
mod process;
mod ugi;

use std::time::{Duration, Instant};

use self::process::Process;
use super::contestant::Turn;
use super::cpu::Family;
use super::ending::{Ending, Failure};
use super::plan::Identity;
use super::spec::PlayerSpec;
use crate::game::{Game, Move};
use crate::limits::{Cancel, Limits};

/// A protocol that the referee can speak to an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Native,
    Gtp,
    NBoard,
    Ugi,
}

impl Protocol {
    pub(super) const ALL: [Self; 4] = [Self::Native, Self::Gtp, Self::NBoard, Self::Ugi];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Gtp => "gtp",
            Self::NBoard => "nboard",
            Self::Ugi => "ugi",
        }
    }

    /// Fails if the protocol cannot carry this game or these limits.
    pub(super) fn check(self, game: Game, limits: &Limits) -> Result<(), &'static str> {
        match self {
            Self::Gtp => gtp::check(limits),
            Self::NBoard => nboard::check(game, limits),
            Self::Native | Self::Ugi => Ok(()),
        }
    }

    fn client(self) -> Box<dyn Client> {
        match self {
            Self::Native => Box::new(native::Native),
            Self::Gtp => Box::<gtp::Gtp>::default(),
            Self::NBoard => Box::<nboard::NBoard>::default(),
            Self::Ugi => Box::new(ugi::Ugi),
        }
    }
}

/// The referee's side of a protocol. Each step returns only once the engine has finished it.
trait Client {
    /// Configures an engine that has just started.
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, game: Game) -> Result<(), Failure>;
    /// What the engine, once greeted, will not know of these limits or will not keep to.
    fn caveat(&self, _: &Limits) -> Option<&'static str> {
        None
    }
    fn start_game(&mut self, process: &mut Process, game: Game, seed: u64) -> Result<(), Failure>;
    /// Brings the engine's position up to date. This is not on its clock.
    fn prepare(&mut self, process: &mut Process, turn: &Turn<'_>) -> Result<(), Failure>;
    /// Asks for a move, and returns the word in which the engine gave it.
    fn search(&mut self, process: &mut Process, turn: &Turn<'_>) -> Result<String, Failure>;
}

/// Tells the user something about one player.
pub(super) type Warn<'a> = Box<dyn Fn(&str) + 'a>;

/// An outside player. Its program starts for its first game, and again after each fault.
pub(super) struct Engine<'a> {
    protocol: Protocol,
    spec: &'a PlayerSpec,
    game: Game,
    timeout: Duration,
    cancel: Cancel,
    warn: Warn<'a>,
    running: Option<Running>,
}

struct Running {
    process: Process,
    client: Box<dyn Client>,
    family: Option<Family>,
    /// Stands in for processor time where that cannot be read.
    time_searching: Duration,
    /// The processor time that went on starting up and on earlier games.
    cpu_counted: Duration,
}

impl Running {
    fn take_cpu_time(&mut self) -> Duration {
        let total = self.family.as_ref().map_or(self.time_searching, Family::cpu_time);
        total.saturating_sub(std::mem::replace(&mut self.cpu_counted, total))
    }
}

impl<'a> Engine<'a> {
    pub(super) fn new(
        protocol: Protocol,
        spec: &'a PlayerSpec,
        identity: &Identity,
        cancel: Cancel,
        warn: Warn<'a>,
    ) -> Self {
        Self {
            protocol,
            spec,
            game: identity.game,
            timeout: identity.patience.timeout(),
            cancel,
            warn,
            running: None,
        }
    }

    fn launch(&self) -> Result<Running, Failure> {
        let mut process = Process::start(self.spec, self.cancel.clone())?;
        let mut client = self.protocol.client();
        process.allow(self.timeout, Ending::Stall);
        client.greet(&mut process, self.spec, self.game).map_err(|failure| match failure {
            // The same settings would be refused before every game.
            Failure::Fault(Ending::BadReply, detail) => Failure::Unfit(detail),
            other => other,
        })?;
        client.caveat(&self.spec.limits.at_start()).into_iter().for_each(&self.warn);
        let family = Family::of(process.id());
        let mut running =
            Running { process, client, family, time_searching: Duration::ZERO, cpu_counted: Duration::ZERO };
        running.take_cpu_time();
        Ok(running)
    }

    /// The running program, with a fresh timeout for its next step.
    fn ready(&mut self) -> Result<&mut Running, Failure> {
        let running = match self.running.take() {
            Some(running) => running,
            None => self.launch()?,
        };
        let running = self.running.insert(running);
        running.process.allow(self.timeout, Ending::Stall);
        Ok(running)
    }

    pub(super) fn start_game(&mut self, seed: u64) -> Result<(), Failure> {
        let game = self.game;
        let Running { process, client, .. } = self.ready()?;
        client.start_game(process, game, seed)
    }

    pub(super) fn prepare(&mut self, turn: &Turn<'_>) -> Result<(), Failure> {
        let Running { process, client, .. } = self.ready()?;
        client.prepare(process, turn)
    }

    pub(super) fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, Failure> {
        let Running { process, client, time_searching, .. } = self.ready()?;
        if let Some(allowance) = turn.allowance {
            process.allow(allowance, Ending::Time);
        }
        let started = Instant::now();
        let word = client.search(process, turn);
        *time_searching += started.elapsed();
        read_move(self.game, &word?)
    }

    /// Returns the processor time that the game took, and ends an engine that was `at_fault`.
    pub(super) fn finish_game(&mut self, at_fault: bool) -> Duration {
        let spent = self.running.as_mut().map(Running::take_cpu_time).unwrap_or_default();
        if let Some(running) = self.running.take_if(|_| at_fault) {
            running.process.kill();
        }
        spent
    }
}

fn read_move(game: Game, word: &str) -> Result<Move, Failure> {
    match word.to_ascii_lowercase().as_str() {
        "resign" => Err(Failure::Fault(Ending::Resignation, "the engine resigned".into())),
        "pa" | "0000" => Ok(Move::Pass),
        _ => Move::parse(game, word).map_err(|cause| Failure::Fault(Ending::IllegalMove, cause.to_string())),
    }
}

/// The first word of a line in lower case, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first.to_ascii_lowercase(), rest.trim_start())
}

/// The limits that the native protocol and UGI spell alike, each with a space before it.
fn fixed_limits(limits: &Limits) -> String {
    let depth = limits.depth.map(|depth| format!(" depth {depth}"));
    let nodes = limits.nodes.map(|nodes| format!(" nodes {nodes}"));
    let move_time = limits.move_time.map(|time| format!(" movetime {}", time.as_millis()));
    [depth, nodes, move_time].into_iter().flatten().collect()
}

fn bad_reply(command: &str, reply: &str) -> Failure {
    Failure::Fault(Ending::BadReply, format!("answered {:?} with {:?}", excerpt(command), excerpt(reply)))
}

/// As much of an engine's text as fits in a message.
fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).collect()
}
