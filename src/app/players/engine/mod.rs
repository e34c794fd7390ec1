//! Outside engines: starting them, speaking their protocols, and surviving their faults.

mod controller;
#[cfg(unix)]
mod group;
pub(crate) mod gtp;
pub(crate) mod native;
pub(crate) mod nboard;
mod process;
pub(crate) mod ugi;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use self::controller::Controller;
pub(crate) use self::controller::{bad_reply, split_word};
pub(crate) use self::process::{Exchange, Line, Process};
use super::ending::{Ending, Failure};
use super::spec::PlayerSpec;
use super::timekeeper::{MoveRequest, Tolerances};
use crate::game::{Game, Move};
use crate::protocol::Dialect;
use crate::support::{Cancel, lock};

/// Tells the user something about one player.
pub(crate) type Warn<'a> = Box<dyn Fn(&str) + Send + 'a>;

/// A player's programs that have finished one match, and wait for the next.
#[derive(Default)]
pub(crate) struct Idle(Mutex<Vec<Running>>);

impl std::fmt::Debug for Idle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Idle")
    }
}

/// An outside player. Its program starts for its first game, and again after each fault.
pub(crate) struct OutsideEngine<'a> {
    dialect: Dialect,
    spec: &'a PlayerSpec,
    game: Game,
    timeout: Duration,
    cancel: Cancel,
    warn: Warn<'a>,
    running: Option<Running>,
    is_in_game: bool,
    /// Where it takes a running program from, and leaves it afterwards.
    pub(super) idle: Option<&'a Idle>,
    /// Collects every line to and from its programs.
    pub(crate) exchange: Option<Exchange>,
}

struct Running {
    process: Process,
    controller: Box<dyn Controller>,
    /// Stands in for processor time where that cannot be read.
    time_searching: Duration,
    /// The processor time that went on starting up and on earlier games.
    cpu_counted: Duration,
}

impl Running {
    fn take_cpu_time(&mut self) -> Duration {
        let total = self.process.cpu_time().unwrap_or(self.time_searching);
        total.saturating_sub(std::mem::replace(&mut self.cpu_counted, total))
    }
}

impl<'a> OutsideEngine<'a> {
    pub(crate) fn new(
        dialect: Dialect,
        spec: &'a PlayerSpec,
        game: Game,
        tolerances: Tolerances,
        cancel: Cancel,
        warn: Warn<'a>,
    ) -> Self {
        Self {
            dialect,
            spec,
            game,
            timeout: tolerances.timeout(),
            cancel,
            warn,
            running: None,
            is_in_game: false,
            idle: None,
            exchange: None,
        }
    }

    fn launch(&self) -> Result<Running, Failure> {
        if let Some(mut running) = self.idle.and_then(|idle| lock(&idle.0).pop()) {
            running.process.cancel = self.cancel.clone();
            return Ok(running);
        }
        let mut process = Process::start(self.spec, self.cancel.clone(), self.exchange.clone())?;
        let mut controller: Box<dyn Controller> = match self.dialect {
            Dialect::Native => Box::new(native::Native),
            Dialect::Gtp => Box::<gtp::Gtp>::default(),
            Dialect::NBoard => Box::<nboard::NBoard>::default(),
            Dialect::Ugi => Box::new(ugi::Ugi),
        };
        process.allow(self.timeout, Ending::Stall);
        controller.greet(&mut process, self.spec, self.game).map_err(|failure| match failure {
            // The same settings would be refused before every game.
            Failure::Fault(Ending::BadReply, detail) => Failure::Unfit(detail),
            other => other,
        })?;
        controller.caveat(&self.spec.at_start()).into_iter().for_each(&self.warn);
        let mut running =
            Running { process, controller, time_searching: Duration::ZERO, cpu_counted: Duration::ZERO };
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

    /// The program once it has been greeted, for questions that a match does not ask.
    pub(crate) fn process(&mut self) -> Result<&mut Process, Failure> {
        self.ready().map(|running| &mut running.process)
    }

    /// The program, unless a fault has ended it.
    pub(crate) fn running_process(&mut self) -> Option<&mut Process> {
        self.running.as_mut().map(|running| &mut running.process)
    }

    pub(crate) fn start_game(&mut self, seed: u64) -> Result<(), Failure> {
        self.is_in_game = true;
        let game = self.game;
        let Running { process, controller, .. } = self.ready()?;
        controller.start_game(process, game, seed)
    }

    pub(crate) fn prepare(&mut self, request: &MoveRequest<'_>) -> Result<(), Failure> {
        let Running { process, controller, .. } = self.ready()?;
        controller.prepare(process, request)
    }

    pub(crate) fn choose(&mut self, request: &MoveRequest<'_>) -> Result<Move, Failure> {
        let Running { process, controller, time_searching, .. } = self.ready()?;
        if let Some(allowance) = request.allowance {
            process.allow(allowance, Ending::Time);
        }
        let started = Instant::now();
        let word = controller.search(process, request);
        *time_searching += started.elapsed();
        read_move(self.game, &word?)
    }

    /// Returns the processor time that the game took, and ends an engine that was `at_fault`.
    pub(crate) fn finish_game(&mut self, at_fault: bool) -> Duration {
        self.is_in_game = false;
        let spent = self.running.as_mut().map(Running::take_cpu_time).unwrap_or_default();
        if let Some(running) = self.running.take_if(|_| at_fault) {
            running.process.kill();
        }
        spent
    }
}

impl Drop for OutsideEngine<'_> {
    fn drop(&mut self) {
        if let Some(idle) = self.idle.filter(|_| !self.is_in_game) {
            lock(&idle.0).extend(self.running.take());
        }
    }
}

pub(crate) fn read_move(game: Game, word: &str) -> Result<Move, Failure> {
    match word.to_ascii_lowercase().as_str() {
        "resign" => Err(Failure::Fault(Ending::Resignation, "the engine resigned".into())),
        "pa" | "0000" => Ok(Move::Pass),
        _ => Move::parse(game, word).map_err(|cause| Failure::Fault(Ending::IllegalMove, cause.to_string())),
    }
}
