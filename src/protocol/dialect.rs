//! What every dialect provides, and how the first command picks one.

use std::fmt;
use std::ops::ControlFlow;

use super::engine::Engine;
use super::fault::Fault;
use super::queue::Role;
use super::{gtp, native, nboard, ugi, words};
use crate::game::Game;

/// A protocol that the engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Native,
    Gtp,
    NBoard,
    Ugi,
}

/// A dialect with whatever it must remember between commands.
pub(super) trait Speaker {
    /// Runs one command and answers it, or changes nothing and fails. `Break` ends the exchange.
    fn obey(&mut self, line: &str, engine: &mut Engine) -> Result<ControlFlow<()>, Fault>;

    /// Answers a line that failed.
    fn refuse(&self, line: &str, fault: &Fault, engine: &mut Engine);
}

impl Dialect {
    /// Every dialect. The earlier one wins a command that two of them have.
    pub(crate) const ALL: &[Self] = &[Self::Native, Self::Gtp, Self::NBoard, Self::Ugi];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Gtp => "gtp",
            Self::NBoard => "nboard",
            Self::Ugi => "ugi",
        }
    }

    /// The dialect that `line` picks, if it is a well-formed first command of one.
    pub(super) fn picked_by(line: &str, game: Game) -> Option<Self> {
        Self::ALL.iter().copied().find(|dialect| match dialect {
            Self::Native => native::is_opened_by(line, game),
            Self::Gtp => gtp::is_opened_by(line),
            Self::NBoard => nboard::is_opened_by(line, game),
            Self::Ugi => words::is_only("ugi", line),
        })
    }

    /// What `line` does to a search that was sent before it.
    pub(super) fn role(self, line: &str) -> Role {
        match self {
            Self::Native if words::is_only("stop", line) => Role::Stop,
            Self::Native if words::is_only("isready", line) => Role::Probe,
            Self::Gtp if gtp::is_interrupt(line) => Role::Stop,
            Self::NBoard if nboard::is_ping(line) => Role::Stop,
            Self::Ugi if words::is_only("stop", line) || words::is_only("quit", line) => Role::Stop,
            Self::Ugi if words::is_only("isready", line) => Role::UrgentProbe,
            _ if words::is_blank(line) => Role::Silent,
            _ => Role::Command,
        }
    }

    pub(super) fn speaker(self) -> Box<dyn Speaker> {
        log::debug!("dialect {self}");
        match self {
            Self::Native => Box::new(native::Native),
            Self::Gtp => Box::<gtp::Gtp>::default(),
            Self::NBoard => Box::<nboard::NBoard>::default(),
            Self::Ugi => Box::new(ugi::Ugi),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
