//! The log that `banmen match` writes: a header with the players and the openings, then a game on each line.

use serde_json::Value;

use crate::game::{Forfeit, Game, Position, Side};
use crate::record::claim::{Claim, Stated};
use crate::record::free;
use crate::record::model::{Record, Tag};
use crate::record::problem::Fault;

/// The checksum of the built-in openings, by which older logs name them.
const BALANCED: u64 = 0x49b2_649a;
const XOT_OPENINGS: u64 = 10_784;
/// The length of each opening in those two lists.
const OPENING_MOVES: u64 = 8;

pub(super) struct MatchLog {
    game: Game,
    players: Value,
    /// How many moves each game was given, if the header tells. Newer logs say so on each line.
    opening: Option<u64>,
    /// The match's own number for the last game.
    pub(super) number: Option<usize>,
}

impl MatchLog {
    pub(super) fn read(header: &Value) -> Option<Self> {
        let openings = &header["openings"];
        let is_known_list = openings["crc32"] == BALANCED || openings["count"] == XOT_OPENINGS;
        (header["format"] == "banmen-match-log").then(|| Self {
            game: header["game"].as_str().and_then(|name| name.parse().ok()).unwrap_or_default(),
            players: header["players"].clone(),
            opening: match openings["from"].as_str() {
                Some("start") => Some(0),
                _ => openings["plies"].as_u64().or(is_known_list.then_some(OPENING_MOVES)),
            },
            number: None,
        })
    }

    pub(super) fn record(&mut self, line: &Value) -> Result<Record, Fault> {
        self.number = line["number"].as_u64().map(|number| number as usize);
        let mut record = match line["moves"].as_str() {
            Some("") => Record::starting_at(Position::start(self.game)),
            Some(moves) => free::read_line(self.game, moves)?,
            None => return Err(Fault::new("the line of the match log has no \"moves\"")),
        };
        for (tag, side) in [(Tag::Black, "x"), (Tag::White, "o")] {
            let name = line[side].as_u64().and_then(|place| self.players[place as usize]["name"].as_str());
            record.add_tag(tag, name.unwrap_or_default());
        }
        record.add_tag(Tag::Round, &self.number.map(|number| number.to_string()).unwrap_or_default());
        if let Some(Ok(winner)) = line["winner"].as_str().map(str::parse::<Side>) {
            let by = if line["ending"] == "time" { Forfeit::Time } else { Forfeit::Resignation };
            record.set_claim(Some(Claim::new(Stated::Forfeit { winner, by }, &winner.to_string())));
        }
        let given = line["opening"].as_u64().or(self.opening).unwrap_or_else(|| {
            record.remark = Some("the log does not say which moves were the opening, so all count as chosen");
            // Once is enough for a whole log.
            *self.opening.insert(0)
        });
        let mut opening = record.history().clone();
        let _ = opening.undo(opening.squares_played().saturating_sub(given as usize));
        record.set_given_plies(if given == 0 { 0 } else { opening.plies().len() });
        Ok(record)
    }
}
