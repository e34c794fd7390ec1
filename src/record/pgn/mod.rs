//! PGN, as the playing sites, Edax and the WTHOR conversions write it.

mod comment;
mod movetext;
mod read;
mod write;

pub(super) use read::{Games, is_tag_line};
pub(super) use write::write;

use super::model::Tag;
use crate::game::Side;

/// The tags for the starting clocks, where the two differ.
const CLOCKS: [(Side, &str); 2] = [(Side::X, "BlackTimeControl"), (Side::O, "WhiteTimeControl")];

/// The first six are written even when they are unknown, as the standard asks.
const TAGS: [(Tag, &str); 9] = [
    (Tag::Event, "Event"),
    (Tag::Site, "Site"),
    (Tag::Date, "Date"),
    (Tag::Round, "Round"),
    (Tag::Black, "Black"),
    (Tag::White, "White"),
    (Tag::BlackRating, "BlackElo"),
    (Tag::WhiteRating, "WhiteElo"),
    (Tag::Name, "Opening"),
];
