//! The facts about a game that tables, JSON and free text hold, under the names that people give them.

use nom::Parser;
use nom::combinator::all_consuming;

use super::claim::{Claim, Stated};
use super::model::{Record, Tag};
use super::plain::fold;
use super::tokens::side_named;
use crate::game::{Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Tag(Tag),
    /// The date, if no fuller one is given.
    Year,
    Result,
    /// The kind of game, which may be XOT.
    Variant,
    /// Whether the game is XOT.
    Xot,
}

/// Words that a heading may start or end with, as `blackPlayerName` does. The outermost come first.
const FILLERS: [&str; 8] = ["name", "player", "user", "名", "プレイヤー", "対局者", "の", "番"];

/// A heading without its case, spaces and punctuation.
pub(super) fn plain(name: &str) -> String {
    fold(name).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = plain(name);
        let trim = |rest, filler| str::trim_start_matches(rest, filler).trim_end_matches(filler);
        Some(match FILLERS.into_iter().fold(name.as_str(), trim) {
            // Alone, these letters may be coordinates.
            _ if name == "x" || name == "o" => return None,
            "" if name == "name" => Self::Tag(Tag::Name),
            "black" | "x" | "noir" | "schwarz" | "黒" | "先手" => Self::Tag(Tag::Black),
            "white" | "o" | "blanc" | "weiß" | "weiss" | "白" | "後手" => Self::Tag(Tag::White),
            "blackrating" | "blackelo" => Self::Tag(Tag::BlackRating),
            "whiterating" | "whiteelo" => Self::Tag(Tag::WhiteRating),
            "event" | "tournament" | "tournoi" | "turnier" | "大会" => Self::Tag(Tag::Event),
            "site" | "venue" | "会場" | "場所" => Self::Tag(Tag::Site),
            "round" | "回戦" => Self::Tag(Tag::Round),
            "date" | "datetime" | "gamedate" | "dateplayed" | "playedat" | "playedon" | "created"
            | "createdat" | "datum" | "日付" | "日時" | "対局日" | "対局日時" | "年月日" => {
                Self::Tag(Tag::Date)
            }
            "year" | "年" => Self::Year,
            "result" | "winner" | "結果" | "勝者" | "勝敗" => Self::Result,
            "variant" | "gtype" | "gametype" | "mode" => Self::Variant,
            "xot" | "isxot" => Self::Xot,
            _ => return None,
        })
    }
}

/// Gives the fields to `record`. Of two for one tag, the first counts.
pub(super) fn add<'a>(record: &mut Record, fields: impl IntoIterator<Item = (Field, &'a str)>) {
    let mut year = "";
    for (field, text) in fields {
        match field {
            Field::Tag(tag) => record.add_tag(tag, text),
            Field::Year => year = text,
            Field::Result => record.claim = claim(fold(text).trim()).or(record.claim.take()),
            Field::Variant => record.note_xot(text),
            Field::Xot if ["true", "yes", "1"].contains(&&*plain(text)) => record.note_xot("xot"),
            Field::Xot => {}
        }
    }
    record.add_tag(Tag::Date, year);
}

fn claim(text: &str) -> Option<Claim> {
    let outcome = match text.to_lowercase().trim_end_matches(".0").trim_end_matches(['の', '勝', 'ち']) {
        "1" | "+1" => Outcome::Win(Side::X),
        "-1" => Outcome::Win(Side::O),
        "0" | "draw" | "引き分け" | "引分" => Outcome::Draw,
        word => match side_named(word).filter(|_| word != "*") {
            Some(side) => Outcome::Win(side),
            None => return all_consuming(Claim::parser).parse(text).ok().map(|(_, claim)| claim),
        },
    };
    Some(Claim::new(Stated::Outcome(outcome), text))
}
