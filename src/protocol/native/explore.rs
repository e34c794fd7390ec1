//! The explorer: `collect` reads games once, and `explore` asks about the current position.

use nom::Parser;
use nom::combinator::opt;

use super::records::{game_lines, read_all};
use super::reply::Answer;
use crate::analysis::{self, Collected, Visits};
use crate::game::{Position, Side};
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::load::Source;
use crate::protocol::words::{Parsed, failure, number, one_of, remainder, required, unexpected, word};
use crate::record::filter::{Filter, Period, comparable};

/// Several times WTHOR, in about half a gigabyte.
const MOST_GAMES: usize = 1_000_000;

/// The games to count, and how many of them to list.
#[derive(Clone, Debug, Default)]
pub(super) struct Question {
    filter: Filter,
    listed: usize,
}

impl Question {
    pub(super) fn parse(mut input: &str) -> Parsed<'_, Self> {
        let (mut filter, mut listed) = (Filter::default(), 0);
        while let Ok((rest, name)) = word(input) {
            match name.to_ascii_lowercase().as_str() {
                "games" => (input, listed) = number("games", 0..=MOST_GAMES)(rest)?,
                "side" => (input, filter.side) = opt(one_of("a side", &[Side::X, Side::O])).parse(rest)?,
                "since" => (input, filter.since) = opt(period).parse(rest)?,
                "until" => (input, filter.until) = opt(period).parse(rest)?,
                "player" => (input, filter.player) = opt(remainder("a name").map(comparable)).parse(rest)?,
                _ => return Err(unexpected(name, "one of games, side, since, until and player")),
            }
        }
        let filter = filter.checked().map_err(|cause| failure(Code::Syntax.fault(cause)))?;
        Ok((input, Self { filter, listed }))
    }
}

fn period(input: &str) -> Parsed<'_, Period> {
    let (rest, text) = required("a date")(input)?;
    Ok((rest, text.parse().map_err(|expected| unexpected(text, expected))?))
}

/// The games that have been collected.
#[derive(Debug, Default)]
pub(super) struct Collection(Vec<Collected>);

impl Collection {
    /// Adds every good game of `source`, or none if it is refused.
    pub(super) fn collect(&mut self, source: Source, context: &mut Context) -> Result<Answer, Fault> {
        let (mut new, room) = (Vec::new(), MOST_GAMES - self.0.len());
        let count = read_all("collect", source, context, |place, record, _| {
            new.extend((new.len() < room).then(|| Collected::new(place, record)));
        })?;
        if count > room {
            return Err(
                Code::TooLong.fault(format_args!("{MOST_GAMES} games may be held; `collect` drops them"))
            );
        }
        self.0.append(&mut new);
        Ok(vec![format!("ok {}", self.0.len())])
    }

    /// The games are listed last first, because files run from old to new.
    pub(super) fn explore(&self, position: Position, Question { filter, listed }: &Question) -> Answer {
        let (explorer, found) = analysis::explore(&self.0, position, filter);
        let moves = explorer
            .moves()
            .into_iter()
            .map(|(played, visits)| format!("played {played} {}", counts(visits)));
        let games = found.iter().rev().take(*listed).map(|game| {
            let lines = game_lines(&game.place, game.squares.len(), game.outcome, game.counts, &game.header);
            format!("{lines}\nsource {}", game.place.source)
        });
        moves.chain(games).chain([format!("ok {}", counts(explorer.total()))]).collect()
    }
}

fn counts(Visits { games, for_x }: Visits) -> String {
    format!("games {games} x {} draws {} o {}", for_x.wins, for_x.draws, for_x.losses)
}
