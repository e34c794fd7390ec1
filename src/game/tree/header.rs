//! What is known of a game as a whole: who played it, when, and under what clocks.

use crate::game::Side;
use crate::support::Clock;
use crate::support::text::printable;

/// A fact about a game that every tagged format has a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tag {
    /// The tournament.
    Event,
    /// Where it was played.
    Site,
    /// When, as the file spells it.
    Date,
    /// The round of the tournament.
    Round,
    /// The name of `x`.
    Black,
    /// The name of `o`.
    White,
    /// The rating of `x`.
    BlackRating,
    /// The rating of `o`.
    WhiteRating,
    /// The name of the game or of its opening.
    Name,
}

/// A game's tags and time control.
#[derive(Clone, Debug, Default)]
pub struct Header {
    tags: Vec<(Tag, String)>,
    other_tags: Vec<(String, String)>,
    clocks: [Option<Clock>; 2],
    /// How many plies at the start nobody chose: a match's opening, or XOT's.
    pub given_plies: usize,
}

impl Header {
    /// The text of a tag, if the game has it.
    pub fn tag(&self, wanted: Tag) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| *tag == wanted).map(|(_, text)| text.as_str())
    }

    /// Gives `tag` its text, on one line. Text that is empty or only says "unknown", such as `?`, clears it.
    pub fn set_tag(&mut self, tag: Tag, text: &str) {
        self.tags.retain(|(other, _)| *other != tag);
        let text = printable(text);
        if !text.chars().all(|c| "?.-".contains(c)) {
            self.tags.push((tag, text));
        }
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.tags.is_empty() || !self.other_tags.is_empty()
    }

    /// Whether this has every kind of tag and clock that `other` has, whatever their values.
    pub fn covers(&self, other: &Self) -> bool {
        other.tags.iter().all(|&(tag, _)| self.tag(tag).is_some())
            && other.other_tags.iter().all(|(name, _)| self.other_tags().any(|(own, _)| own == name))
            && self.clocks.iter().zip(other.clocks).all(|(own, theirs)| own.is_some() || theirs.is_none())
    }

    /// The names and texts of a file's tags that are no [`Tag`], such as PGN's `Annotator`.
    pub fn other_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.other_tags.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// `name` must be letters, digits and underscores, since every format writes it as it is.
    pub(crate) fn add_other_tag(&mut self, name: &str, text: &str) {
        self.other_tags.push((name.to_owned(), printable(text)));
    }

    /// The clock that `side` started with.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        self.clocks[side as usize]
    }

    /// Sets or clears the clock that `side` started with.
    pub fn set_clock(&mut self, side: Side, clock: Option<Clock>) {
        self.clocks[side as usize] = clock;
    }
}

/// Each format has its own order for the tags, which means nothing.
impl PartialEq for Header {
    fn eq(&self, other: &Self) -> bool {
        self.tags.len() == other.tags.len()
            && self.tags.iter().all(|tag| other.tags.contains(tag))
            && (&self.other_tags, self.clocks, self.given_plies)
                == (&other.other_tags, other.clocks, other.given_plies)
    }
}
