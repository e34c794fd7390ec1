//! The two kinds of line in a log. Fields may be added, but none may change without a new version.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::arena::finished::{FinishedGame, Forfeit};
use crate::app::arena::plan::{Identity, Plan, as_text};
use crate::app::jobs::Shard;
use crate::app::players::{Ending, Scoresheet};
use crate::game::{Move, Side};

const FORMAT: &str = "banmen-match-log";
const VERSION: u64 = 1;

/// Describes the match. It is the first line, and comes again whenever the match is made longer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u64,
    #[serde(flatten)]
    pub(crate) identity: Identity,
    /// The number of games in each pairing, over all shards.
    pub(crate) games: u64,
    #[serde(with = "as_text")]
    pub(super) shard: Shard,
}

impl Header {
    pub(super) fn new(plan: &Plan) -> Self {
        let (identity, games, shard) = (plan.identity.clone(), plan.games, plan.shard);
        Self { format: FORMAT.into(), version: VERSION, identity, games, shard }
    }

    /// Whether `text` could be what was written of a header before its writer was killed.
    pub(super) fn could_start(text: &[u8]) -> bool {
        let start = format!(r#"{{"format":"{FORMAT}","#);
        start.as_bytes().starts_with(text) || text.starts_with(start.as_bytes())
    }

    fn check(self) -> Result<Self, String> {
        let players = self.identity.players.len();
        if !(2..=Identity::MOST_PLAYERS).contains(&players) {
            return Err(format!("a match has 2 to {} players, not {players}", Identity::MOST_PLAYERS));
        }
        if !(1..=Plan::MOST_GAMES).contains(&self.games) {
            return Err(format!("a match has 1 to {} games, not {}", Plan::MOST_GAMES, self.games));
        }
        if let Some(sprt) = self.identity.sprt {
            sprt.check(players)?;
        }
        Ok(self)
    }
}

/// One finished game. All but its number, moves and times is there for other programs, and is checked.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameLine {
    number: u64,
    /// Places in the header's list of players.
    x: usize,
    o: usize,
    moves: String,
    /// How many of those squares nobody chose.
    #[serde(default)]
    opening: Option<u8>,
    winner: String,
    counts: [usize; 2],
    ending: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    cpu_ns: [u64; 2],
}

impl GameLine {
    pub(super) fn new(identity: &Identity, game: &FinishedGame) -> Self {
        let [x, o] = identity.players_of(identity.fixture(game.number));
        Self {
            number: game.number,
            x,
            o,
            moves: game.sheet.move_list(),
            opening: game.opening,
            winner: game.outcome().to_string(),
            counts: [Side::X, Side::O].map(|side| game.sheet.position().count(side)),
            ending: game.ending(),
            detail: game.forfeit.as_ref().map(|forfeit| forfeit.detail.clone()),
            cpu_ns: game.cpu.map(|time| time.as_nanos() as u64),
        }
    }

    /// Replays the game, and fails unless it is what this line and the header say it is.
    pub(super) fn into_game(mut self, header: &Header) -> Result<FinishedGame, String> {
        let (identity, number) = (&header.identity, self.number);
        if !(1..=header.games * identity.pairing_count()).contains(&number)
            || !identity.deals(number, header.shard)
        {
            return Err(format!("there is no game {number} in this log's part of the match"));
        }

        let moves = Move::parse_list(identity.game, &self.moves).map_err(|cause| cause.to_string())?;
        let sheet = Scoresheet::replay(identity.game, &moves).map_err(|cause| cause.to_string())?;

        let forfeit = match (sheet.position().is_over(), self.winner.parse::<Side>()) {
            (true, _) => None,
            (false, Ok(winner)) if self.ending.is_forfeit() => Some(Forfeit {
                loser: !winner,
                reason: self.ending,
                detail: self.detail.clone().unwrap_or_default(),
            }),
            (false, _) => return Err(format!("the moves of game {number} stop before its end")),
        };

        self.opening = self.opening.or(identity.openings.length());
        if usize::from(self.opening.unwrap_or(0)) > sheet.squares().count() {
            return Err(format!("the opening of game {number} is longer than the game"));
        }

        let cpu = self.cpu_ns.map(Duration::from_nanos);
        let game = FinishedGame { number, sheet, opening: self.opening, forfeit, cpu };
        if Self::new(identity, &game) != self {
            return Err(format!(
                "the players or the result of game {number} disagree with its number or moves"
            ));
        }
        Ok(game)
    }
}

pub(super) enum LogLine {
    Header(Box<Header>),
    Game(GameLine),
}

impl LogLine {
    pub(super) fn parse(text: &[u8]) -> Result<Self, String> {
        if let Ok(game) = serde_json::from_slice(text) {
            return Ok(Self::Game(game));
        }
        let line: Value = serde_json::from_slice(text).map_err(|cause| {
            format!("not a line of a match log: its JSON breaks at column {}", cause.column())
        })?;
        // A later version is refused by name, whatever its other fields are.
        let read = match (&line["format"], &line["version"]) {
            (Value::Null, _) => GameLine::deserialize(&line).map(|game| Ok(Self::Game(game))),
            (format, _) if format != FORMAT => return Err(format!("the format is {format}, not {FORMAT}")),
            (_, version) if *version != VERSION => {
                return Err(format!(
                    "the log has version {version} and this release reads {VERSION}; upgrade banmen"
                ));
            }
            _ => Header::deserialize(&line).map(|header| Ok(Self::Header(Box::new(header.check()?)))),
        };
        read.map_err(|cause| format!("not a line of a match log: {cause}"))?
    }
}
