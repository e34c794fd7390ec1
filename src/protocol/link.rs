//! The engine's view of its client, which is a pair of pipes or a transcript being replayed.

use super::input::Input;
use crate::limits::Cancel;
use crate::strategy::Strategy;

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

/// Carries commands in and replies out.
pub(crate) trait Link {
    /// Waits for the next input.
    fn receive(&mut self) -> Input;

    /// Sends lines to the client at once.
    fn send(&mut self, text: &str);

    /// Starts a job that the client may interrupt, and gives the token that it must watch.
    /// The token is already cancelled if the interruption was sent ahead.
    fn begin_job(&mut self, open_ended: bool) -> Cancel;

    /// Ends the job and says whether the client interrupted it, which an open-ended job waits for.
    fn end_job(&mut self) -> bool;

    /// Notes the end of a search. A replay may answer with the move to go on with in its place.
    fn settle(&mut self, strategy: Strategy, repeatable: bool) -> Option<String>;
}
