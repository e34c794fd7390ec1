//! Outside engines: starting them, speaking their protocols, and surviving their faults.

mod controller;
#[cfg(unix)]
mod group;
mod gtp;
mod native;
mod nboard;
mod process;
mod ugi;

use std::time::{Duration, Instant};

use self::controller::Controller;
use self::process::Process;
use super::ending::{Ending, Failure};
use super::plan::Identity;
use super::spec::PlayerSpec;
use super::timekeeper::MoveRequest;
use crate::game::{Game, Move};
use crate::protocol::Dialect;
use crate::support::Cancel;

/// Tells the user something about one player.
pub(super) type Warn<'a> = Box<dyn Fn(&str) + 'a>;

/// An outside player. Its program starts for its first game, and again after each fault.
pub(super) struct OutsideEngine<'a> {
    dialect: Dialect,
    spec: &'a PlayerSpec,
    game: Game,
    timeout: Duration,
    cancel: Cancel,
    warn: Warn<'a>,
    running: Option<Running>,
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
    pub(super) fn new(
        dialect: Dialect,
        spec: &'a PlayerSpec,
        identity: &Identity,
        cancel: Cancel,
        warn: Warn<'a>,
    ) -> Self {
        Self {
            dialect,
            spec,
            game: identity.game,
            timeout: identity.tolerances.timeout(),
            cancel,
            warn,
            running: None,
        }
    }

    fn launch(&self) -> Result<Running, Failure> {
        let mut process = Process::start(self.spec, self.cancel.clone())?;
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

    pub(super) fn start_game(&mut self, seed: u64) -> Result<(), Failure> {
        let game = self.game;
        let Running { process, controller, .. } = self.ready()?;
        controller.start_game(process, game, seed)
    }

    pub(super) fn prepare(&mut self, request: &MoveRequest<'_>) -> Result<(), Failure> {
        let Running { process, controller, .. } = self.ready()?;
        controller.prepare(process, request)
    }

    pub(super) fn choose(&mut self, request: &MoveRequest<'_>) -> Result<Move, Failure> {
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
