//! Picks games by a player, that player's colour and the date.

use std::str::FromStr;

use jiff::civil;

use super::date::Date;
use super::model::{Record, Tag};
use crate::game::Side;

/// A year, a month or a day, as its first day and its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period([(i16, i8, i8); 2]);

impl From<Date> for Period {
    fn from(Date { year, month, day }: Date) -> Self {
        Self([(1, 1), (12, 31)].map(|bound| (year, month.unwrap_or(bound.0), day.unwrap_or(bound.1))))
    }
}

impl FromStr for Period {
    type Err = &'static str;

    /// Only the year-first form is taken, which has one meaning everywhere.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<&str> = text.split(['-', '.', '/']).collect();
        let read = || {
            let year = parts[0].parse().ok().filter(|_| parts[0].len() == 4 && parts.len() <= 3)?;
            let [month, day] = [1, 2].map(|index| parts.get(index).map(|part| part.parse()).transpose().ok());
            let date = Date { year, month: month?, day: day? };
            civil::Date::new(year, date.month.unwrap_or(1), date.day.unwrap_or(1)).ok().map(|_| date.into())
        };
        read().ok_or("a date such as 2024, 2024-03 or 2024-03-31")
    }
}

/// A name's words in lower case and in order, so that `LEE, Ann` is `Ann Lee`.
pub(crate) fn comparable(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// What a [`Filter`] looks at in a game, read once.
#[derive(Clone, Debug)]
pub(crate) struct Particulars {
    /// The [`comparable`] name of each side.
    pub(crate) names: [Option<String>; 2],
    date: Option<Period>,
}

impl From<&Record> for Particulars {
    fn from(record: &Record) -> Self {
        Self {
            names: [Side::X, Side::O].map(|side| record.player(side).map(comparable)),
            date: record.tag(Tag::Date).and_then(Date::read).map(Period::from),
        }
    }
}

/// Which games are wanted. The default takes them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    /// A [`comparable`] name.
    pub(crate) player: Option<String>,
    /// The player's colour.
    pub(crate) side: Option<Side>,
    pub(crate) since: Option<Period>,
    pub(crate) until: Option<Period>,
}

impl Filter {
    /// Refuses what could only be a slip.
    pub(crate) fn checked(self) -> Result<Self, &'static str> {
        match (self.since, self.until) {
            _ if self.side.is_some() && self.player.is_none() => {
                Err("a side needs a player, whose colour it is")
            }
            (Some(since), Some(until)) if since.0[0] > until.0[1] => {
                Err("the since date is after the until date")
            }
            _ => Ok(self),
        }
    }

    /// The sides that the player had, or both if none was named.
    pub(crate) fn sides(&self, game: &Particulars) -> impl Iterator<Item = Side> {
        [Side::X, Side::O].into_iter().filter(|&side| {
            self.side.is_none_or(|wanted| wanted == side)
                && (self.player.is_none() || self.player == game.names[side as usize])
        })
    }

    /// A game whose date is only a year or a month is taken if any day of that is wanted.
    pub(crate) fn admits(&self, game: &Particulars) -> bool {
        self.since.is_none_or(|since| game.date.is_some_and(|date| date.0[1] >= since.0[0]))
            && self.until.is_none_or(|until| game.date.is_some_and(|date| date.0[0] <= until.0[1]))
            && self.sides(game).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_the_dates_count_and_a_vague_date_counts_if_it_may() {
        let filter =
            Filter { since: "2024-03".parse().ok(), until: "2025".parse().ok(), ..Filter::default() };
        let admits = |date: &str| {
            filter.admits(&Particulars { names: [None, None], date: Date::read(date).map(Period::from) })
        };
        assert_eq!(["2024.03.01", "2025.12.31", "2024", "2025-12"].map(admits), [true; 4]);
        assert_eq!(["2024.02.29", "2026.01.01", "2023", "spring"].map(admits), [false; 4]);
    }

    #[test]
    fn a_date_that_could_be_misread_is_refused() {
        for text in ["", "24", "03/04/2024", "2024-13", "2023-02-29", "2024-03-01-01", "2024-", "20240301"] {
            assert!(text.parse::<Period>().is_err(), "{text}");
        }
    }
}
