//! The other end of an exchange, which is a pair of pipes or a transcript being replayed.

use super::input::Input;
use crate::protocol::Link;

/// One step of an exchange, in the order that a transcript shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    /// An input took effect: its turn came, or it broke into a search.
    Took(&'a Input),
    /// A search ended, and its reply comes next.
    Searched {
        /// Whether the same commands would lead to the same result again.
        repeatable: bool,
    },
    /// One or more lines for the client, without the last line ending.
    Said(&'a str),
}

impl Event<'_> {
    /// Puts it in the log, if one is kept.
    pub(crate) fn log(self) {
        match self {
            Self::Took(Input::Line(line)) => log::debug!("> {line}"),
            Self::Took(other) => log::debug!("> {other:?}"),
            Self::Searched { repeatable } => log::trace!("a search ended; repeatable: {repeatable}"),
            Self::Said(text) => text.lines().for_each(|line| log::debug!("< {line}")),
        }
    }
}

/// A link that commands also come from.
pub(crate) trait Client: Link {
    /// Waits for the next input.
    fn receive(&mut self) -> Input;
}
