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

/// A link that commands also come from.
pub(crate) trait Client: Link {
    /// Waits for the next input.
    fn receive(&mut self) -> Input;
}
