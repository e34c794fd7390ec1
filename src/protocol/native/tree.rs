//! The commands that show the game tree and change what it says.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::records::tag_lines;
use super::reply::Answer;
use crate::game::{Annotation, Defeat, Forfeit, GameTree, NodeId, Side};
use crate::protocol::Session;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::words::{
    Parsed, keyword, milliseconds, one_of, remainder, required, unexpected, unless_end,
};
use crate::search::Limit;
use crate::support::Clock;
use crate::support::text::joined;

/// With this much, and a full tree, a game still fits a reader's limit.
const MOST_COMMENT_BYTES: usize = 256 << 10;

/// A change to what is said of the current node, or to a clock. `None` clears.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Comment(String),
    Nags(Vec<u8>),
    Value(Option<f64>),
    Time(Option<Duration>),
    TimeLeft(Option<Duration>),
    Defeat(Option<Defeat>),
    Clock(Side, Option<Clock>),
}

fn side(input: &str) -> Parsed<'_, Side> {
    one_of("a side", &[Side::X, Side::O])(input)
}

impl Edit {
    /// The words after `annotate`.
    pub(super) fn annotation(input: &str) -> Parsed<'_, Self> {
        match one_of("a kind of annotation", &["nags", "value", "time", "left", "comment"])(input)? {
            (input, "nags") => unless_end(nags).map(|nags| Self::Nags(nags.unwrap_or_default())).parse(input),
            (input, "value") => unless_end(discs).map(Self::Value).parse(input),
            (input, "time") => unless_end(milliseconds("time", Limit::Time)).map(Self::Time).parse(input),
            (input, "left") => unless_end(milliseconds("left", Limit::Time)).map(Self::TimeLeft).parse(input),
            (input, _) => {
                unless_end(json_string).map(|text| Self::Comment(text.unwrap_or_default())).parse(input)
            }
        }
    }

    /// The words after `forfeit`.
    pub(super) fn defeat(input: &str) -> Parsed<'_, Self> {
        let defeat =
            (side, one_of("a way to lose", Forfeit::ALL)).map(|(loser, by)| Some(Defeat { loser, by }));
        alt((keyword("none").map(|_| None), defeat)).map(Self::Defeat).parse(input)
    }

    /// The words after `clock`.
    pub(super) fn clock(input: &str) -> Parsed<'_, Self> {
        let increment = opt(preceded(keyword("inc"), milliseconds("inc", Limit::Increment)));
        let clock = (milliseconds("clock", Limit::Time), increment)
            .map(|(main, inc)| Clock::new(main, inc.unwrap_or_default()));
        (side, unless_end(clock)).map(|(side, clock)| Self::Clock(side, clock)).parse(input)
    }

    pub(super) fn apply(self, session: &mut Session) -> Result<(), Fault> {
        match self {
            Self::Comment(text) => return set_comment(session, &text),
            Self::Nags(nags) => session.annotation_mut().nags = nags,
            Self::Value(value) => session.annotation_mut().value = value,
            Self::Time(time) => session.annotation_mut().time = time,
            Self::TimeLeft(time) => session.annotation_mut().time_left = time,
            Self::Defeat(Some(_)) if session.position().is_over() => {
                return Err(Code::GameOver.fault("forfeit comes after the end of the game"));
            }
            Self::Defeat(Some(defeat)) => session.forfeit(defeat),
            Self::Defeat(None) => session.annotation_mut().defeat = None,
            Self::Clock(side, clock) => session.header_mut().set_clock(side, clock),
        }
        Ok(())
    }
}

fn nags(input: &str) -> Parsed<'_, Vec<u8>> {
    const EXPECTED: &str = "a list of up to 8 numbers from 0 to 255, such as 2,14";
    let (rest, word) = required(EXPECTED)(input)?;
    let nags = word.split(',').map(|nag| nag.parse::<u8>().ok()).collect::<Option<Vec<_>>>();
    Ok((rest, nags.filter(|nags| nags.len() <= 8).ok_or_else(|| unexpected(word, EXPECTED))?))
}

fn discs(input: &str) -> Parsed<'_, f64> {
    const EXPECTED: &str = "a number of discs from -64 to 64";
    let (rest, word) = required(EXPECTED)(input)?;
    let discs = word.parse().ok().filter(|discs: &f64| discs.abs() <= 64.0);
    Ok((rest, discs.ok_or_else(|| unexpected(word, EXPECTED))?))
}

fn json_string(input: &str) -> Parsed<'_, String> {
    let (rest, text) = remainder("a JSON string")(input)?;
    Ok((rest, serde_json::from_str(text).map_err(|_| unexpected(text, "a JSON string"))?))
}

fn set_comment(session: &mut Session, text: &str) -> Result<(), Fault> {
    let tree = session.tree();
    let bytes = |node| tree.annotation(node).comment().len();
    let (held, replaced) =
        (tree.descendants(NodeId::ROOT).map(bytes).sum::<usize>(), bytes(session.current()));
    if text.len() > replaced && held - replaced + text.len() > MOST_COMMENT_BYTES {
        return Err(
            Code::TooLong.fault(format_args!("a game's comments may take {} KiB", MOST_COMMENT_BYTES >> 10))
        );
    }
    session.annotation_mut().set_comment(text);
    Ok(())
}

pub(super) fn find(session: &Session, number: u32) -> Result<NodeId, Fault> {
    let missing = || Code::NoNode.fault(format_args!("there is no node {number}; `tree` lists the nodes"));
    session.tree().find(number).ok_or_else(missing)
}

/// The answer to `tree`, or to `tree full`.
pub(super) fn show(session: &Session, is_full: bool) -> Answer {
    let tree = session.tree();
    let mut lines = if is_full { header(tree) } else { Vec::new() };
    for node in tree.descendants(NodeId::ROOT) {
        let (after, said) = (tree.position(node), tree.annotation(node));
        if let Some((parent, played)) = tree.parent(node).zip(tree.played(node)) {
            let board = is_full
                .then(|| format!(" side {} cells {} turn {}", !after.turn(), after.cells(), after.turn()));
            lines.push(format!("node {node} parent {parent} move {played}{}", board.unwrap_or_default()));
        }
        lines.extend(pairs(said).filter(|_| is_full).map(|pairs| format!("note {node} {pairs}")));
        lines.extend(
            said.comment().lines().map(|line| format!("comment {node} {line}").trim_end().to_owned()),
        );
    }
    let (start, result) =
        (tree.position(NodeId::ROOT), tree.outcome().map_or("none".into(), |it| it.to_string()));
    let (end, game, cells, turn) = (tree.end(), start.game(), start.cells(), start.turn());
    let more = is_full.then(|| format!(" end {end} result {result} game {game} cells {cells} turn {turn}"));
    lines.push(format!("ok at {}{}", session.current(), more.unwrap_or_default()));
    lines
}

fn header(GameTree { header, .. }: &GameTree) -> Vec<String> {
    let clocks = [Side::X, Side::O].into_iter().filter_map(|side| {
        let Clock { remaining, increment, .. } = header.clock(side)?;
        Some(format!("clock {side} {} inc {}", remaining.as_millis(), increment.as_millis()))
    });
    let given = (header.given_plies > 0).then(|| format!("given {}", header.given_plies));
    tag_lines(header).chain(clocks).chain(given).collect()
}

fn pairs(said: &Annotation) -> Option<String> {
    let pairs = [
        (!said.nags.is_empty()).then(|| format!("nags {}", joined(&said.nags, ","))),
        said.value.map(|discs| format!("value {discs:+}")),
        said.time.map(|time| format!("time {}", time.as_millis())),
        said.time_left.map(|time| format!("left {}", time.as_millis())),
        said.defeat.map(|Defeat { loser, by }| format!("forfeit {loser} by {by}")),
    ];
    Some(joined(pairs.iter().flatten(), " ")).filter(|pairs| !pairs.is_empty())
}
