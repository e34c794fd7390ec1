//! Why a command is refused: a code for programs and a sentence for people.

use std::fmt::{self, Display};

use crate::game::{IllegalMove, NotationError, Refusal};
use crate::player::{SearchError, SettingError};
use crate::support::text::printable;

/// The kind of a fault. Scripts match on the printed names, so none of them ever changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    UnknownCommand,
    Syntax,
    IllegalMove,
    BadPosition,
    GameOver,
    Unsupported,
    TooLong,
    CannotUndo,
    CannotRedo,
    NoNode,
    BadFile,
    BadRecord,
    NoMemory,
    Stopped,
}

impl Code {
    pub(crate) fn fault(self, text: impl Display) -> Fault {
        // The text may quote a path or a record, and has to stay on one line.
        let text = printable(&text.to_string()).replace(char::is_whitespace, " ");
        Fault { code: self, text }
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UnknownCommand => "unknown-command",
            Self::Syntax => "syntax",
            Self::IllegalMove => "illegal-move",
            Self::BadPosition => "bad-position",
            Self::GameOver => "game-over",
            Self::Unsupported => "unsupported",
            Self::TooLong => "too-long",
            Self::CannotUndo => "cannot-undo",
            Self::CannotRedo => "cannot-redo",
            Self::NoNode => "no-node",
            Self::BadFile => "bad-file",
            Self::BadRecord => "bad-record",
            Self::NoMemory => "no-memory",
            Self::Stopped => "stopped",
        })
    }
}

/// A refusal. Its text names the offending word and what would have been accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{code} {text}")]
pub(crate) struct Fault {
    pub(crate) code: Code,
    pub(crate) text: String,
}

impl Fault {
    /// Whether the line is not a command at all, whatever the state of the game.
    pub(super) fn is_malformed(&self) -> bool {
        matches!(self.code, Code::UnknownCommand | Code::Syntax)
    }
}

impl From<NotationError> for Fault {
    fn from(error: NotationError) -> Self {
        Code::Syntax.fault(error)
    }
}

impl From<IllegalMove> for Fault {
    fn from(error: IllegalMove) -> Self {
        if error.refusal == Refusal::GameOver { Code::GameOver } else { Code::IllegalMove }.fault(error)
    }
}

impl From<SearchError> for Fault {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::GameOver => Code::GameOver.fault(error),
            SearchError::Illegal(illegal) => illegal.into(),
            SearchError::Unsupported { .. } | SearchError::NoMoves => Code::Unsupported.fault(error),
        }
    }
}

impl From<SettingError> for Fault {
    fn from(error: SettingError) -> Self {
        let code = match error {
            SettingError::OutOfRange { .. } => Code::Syntax,
            SettingError::NotEnoughMemory { .. } | SettingError::TooManyJobs { .. } => Code::NoMemory,
            SettingError::Weights { .. } | SettingError::Book { .. } => Code::BadFile,
        };
        code.fault(error)
    }
}
