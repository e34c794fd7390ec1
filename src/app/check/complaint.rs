//! What an engine can be wrong about.

use std::fmt;

use crate::app::players::{Ending, Failure};
use crate::game::History;

/// A row of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Flushing,
    Replies,
    EndOfInput,
    LegalMoves,
    IllegalMoves,
    Board,
    Passes,
    Result,
    Choices,
    Clock,
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flushing => "flushing",
            Self::Replies => "replies",
            Self::EndOfInput => "end-of-input",
            Self::LegalMoves => "legal-moves",
            Self::IllegalMoves => "illegal-moves",
            Self::Board => "board",
            Self::Passes => "passes",
            Self::Result => "result",
            Self::Choices => "choices",
            Self::Clock => "clock",
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Complaint {
    pub(super) topic: Topic,
    pub(super) text: String,
    /// The game up to the position that the engine was wrong about.
    pub(super) case: Option<History>,
    /// The right board and the engine's, as cells. A `+` is a square that is said to be legal.
    pub(super) boards: Option<[String; 2]>,
    /// What its last reply should have been, as a transcript would expect it.
    pub(super) expected: Option<String>,
    /// The forfeit that it would be in a match.
    pub(super) ending: Option<Ending>,
}

impl Complaint {
    pub(super) fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, text: text.into(), case: None, boards: None, expected: None, ending: None }
    }

    /// Whether the engine has answered all that it was asked, if wrongly.
    pub(super) fn is_listening(&self) -> bool {
        matches!(self.ending, None | Some(Ending::IllegalMove | Ending::BadReply))
    }
}

/// Why a test goes no further.
#[derive(Debug)]
pub(super) enum Stop {
    Complaint(Box<Complaint>),
    /// The engine cannot be started, or will not take this game or board.
    Declined(String),
}

impl Stop {
    /// The same, with the reply that would have been right.
    pub(super) fn expecting(mut self, reply: impl Into<String>) -> Self {
        if let Self::Complaint(complaint) = &mut self {
            complaint.expected = Some(reply.into());
        }
        self
    }

    /// The same, saying what the engine had just done.
    pub(super) fn after(mut self, deed: &str) -> Self {
        if let Self::Complaint(complaint) = &mut self {
            complaint.text = format!("after {deed}, {}", complaint.text);
        }
        self
    }
}

impl From<Complaint> for Stop {
    fn from(complaint: Complaint) -> Self {
        Self::Complaint(Box::new(complaint))
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        let Failure::Fault(ending, detail) = failure else { return Self::Declined(failure.to_string()) };
        let (topic, text) = match ending {
            Ending::IllegalMove => (Topic::Choices, format!("its move is illegal: {detail}")),
            Ending::Time => (Topic::Clock, detail),
            Ending::Crash => (Topic::Replies, format!("it crashed: {detail}")),
            Ending::BadReply => (Topic::Replies, format!("it {detail}")),
            _ => (Topic::Replies, detail),
        };
        Complaint { ending: Some(ending), ..Complaint::new(topic, text) }.into()
    }
}
