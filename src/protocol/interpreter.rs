//! What every dialect provides. Nothing else in the core knows its words.

use std::ops::ControlFlow;

use super::context::Context;
use super::fault::Fault;
use crate::game::Game;

pub(super) const NAME: &str = env!("CARGO_PKG_NAME");
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A dialect with whatever it must remember between commands.
pub(super) trait Interpreter: Send + Sync {
    /// Runs one command and answers it, or changes nothing and fails. `Break` ends the exchange.
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault>;

    /// Answers a line that failed.
    fn refuse(&self, line: &str, fault: &Fault, context: &mut Context);
}

/// What can be told of a dialect's lines without running them.
pub(super) struct Grammar {
    pub(super) name: &'static str,
    pub(super) interpreter: fn() -> Box<dyn Interpreter>,
    /// Whether a line is a well-formed first command.
    pub(super) is_opened_by: fn(&str, Game) -> bool,
    /// The role of a line that is more than a command waiting its turn.
    pub(super) role: fn(&str) -> Option<Role>,
}

/// What a line does to a search that was sent before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Nothing: it is a blank line or a comment.
    Silent,
    /// It waits, or ends an open-ended search.
    Command,
    /// It waits, or gets this answer at once during an open-ended search.
    Probe(&'static str),
    /// It gets this answer at once during any search.
    UrgentProbe(&'static str),
    /// It ends any search.
    Stop,
}
