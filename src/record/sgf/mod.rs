//! SGF: `GM[2]` for Othello. Tic-tac-toe has no number, so it goes as Gomoku, `GM[4]`, of size 3.
//!
//! What SGF has no property for goes in private ones, which other programs pass over. `docs/records.md`
//! lists them.

mod read;
mod write;

pub(super) use read::record;
pub(super) use write::write;

use super::model::Tag;

const TAGS: [(Tag, &str); 9] = [
    (Tag::Name, "GN"),
    (Tag::Event, "EV"),
    (Tag::Round, "RO"),
    (Tag::Site, "PC"),
    (Tag::Date, "DT"),
    (Tag::Black, "PB"),
    (Tag::White, "PW"),
    (Tag::BlackRating, "BR"),
    (Tag::WhiteRating, "WR"),
];

/// The property and value for each mark that SGF has, by its number in PGN.
const MARKS: [(u8, &str, &str); 6] =
    [(1, "TE", "1"), (2, "BM", "1"), (3, "TE", "2"), (4, "BM", "2"), (5, "IT", ""), (6, "DO", "")];

/// The starting clocks of `x` and `o`, where they differ.
const CLOCKS: [&str; 2] = ["TIMEB", "TIMEW"];

/// The keys that say what the game is, or that only describe the file. They are written afresh.
const STRUCTURE: [&str; 11] = ["B", "W", "AB", "AW", "AE", "PL", "GM", "SZ", "FF", "CA", "AP"];

/// Whether a property with this key can be kept as it is, without changing the game.
pub(super) fn can_keep(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase()) && !STRUCTURE.contains(&key)
}
