//! What is said of one node of a game tree.

use std::time::Duration;

use crate::game::Side;
use crate::support::text::printable_lines;

/// Why a game was lost before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// The loser resigned.
    Resignation,
    /// The loser's clock ran out.
    Time,
}

impl Forfeit {
    pub(crate) const ALL: &[Self] = &[Self::Resignation, Self::Time];
}

impl std::fmt::Display for Forfeit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Resignation => "resignation",
            Self::Time => "time",
        })
    }
}

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defeat {
    /// Who lost.
    pub loser: Side,
    /// How.
    pub by: Forfeit,
}

/// Everything that a node holds besides its move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotation {
    comment: String,
    /// Marks, as PGN's numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub nags: Vec<u8>,
    /// The value of the position for `x`, in discs.
    pub value: Option<f64>,
    /// How long the move took.
    pub time: Option<Duration>,
    /// What was left on the mover's clock after the move.
    pub time_left: Option<Duration>,
    /// A loss at this node. It is the game's result while the main line ends here.
    pub defeat: Option<Defeat>,
    /// The keys and values of SGF properties that mean nothing to us, such as another program's markup.
    pub(crate) properties: Vec<(String, String)>,
}

impl Annotation {
    pub(super) const NONE: &Self = &Self {
        comment: String::new(),
        nags: Vec::new(),
        value: None,
        time: None,
        time_left: None,
        defeat: None,
        properties: Vec::new(),
    };

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }

    /// The comment, which may be empty or take several lines.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Replaces the comment. Control characters become spaces, and no line keeps spaces at its end.
    pub fn set_comment(&mut self, text: &str) {
        self.comment.clear();
        self.add_comment(text);
    }

    /// Adds to the comment, on a new line.
    pub fn add_comment(&mut self, text: &str) {
        // A reader drops a byte-order mark at the start of a line.
        for line in printable_lines(text).replace('\u{feff}', "").trim().lines() {
            if !self.comment.is_empty() {
                self.comment.push('\n');
            }
            self.comment.push_str(line.trim_end());
        }
    }
}
