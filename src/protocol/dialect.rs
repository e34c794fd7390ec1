//! The list of dialects, and how the first command picks one.

use std::fmt;

use super::interpreter::{Grammar, Role};
use super::{gtp, native, nboard, ugi, words};
use crate::game::Game;

/// A protocol that the engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The engine's own.
    Native,
    /// The Go Text Protocol.
    Gtp,
    /// The protocol of the NBoard window.
    NBoard,
    /// The Universal Game Interface.
    Ugi,
}

impl Dialect {
    /// Every dialect. The earlier one wins a command that two of them have.
    pub const ALL: &[Self] = &[Self::Native, Self::Gtp, Self::NBoard, Self::Ugi];

    pub(super) fn grammar(self) -> Grammar {
        match self {
            Self::Native => native::GRAMMAR,
            Self::Gtp => gtp::GRAMMAR,
            Self::NBoard => nboard::GRAMMAR,
            Self::Ugi => ugi::GRAMMAR,
        }
    }

    /// The name in flags.
    pub fn name(self) -> &'static str {
        self.grammar().name
    }

    /// The dialect that `line` picks, if it is a well-formed first command of one.
    pub(crate) fn picked_by(line: &str, game: Game) -> Option<Self> {
        Self::ALL.iter().copied().find(|dialect| (dialect.grammar().is_opened_by)(line, game))
    }

    /// What `line` does to a search that was sent before it.
    pub(crate) fn role(self, line: &str) -> Role {
        (self.grammar().role)(line).unwrap_or(if words::is_blank(line) {
            Role::Silent
        } else {
            Role::Command
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
