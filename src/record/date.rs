//! Dates, which each format spells in its own way.

use jiff::Timestamp;
use jiff::tz::Offset;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{one_of, u8 as number};
use nom::combinator::{not, opt, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// A date as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    pub(super) year: i16,
    pub(super) month: Option<i8>,
    day: Option<i8>,
}

impl Date {
    /// Reads a date that starts with its year, or Unix seconds. Other orders are ambiguous.
    pub(super) fn read(text: &str) -> Option<Self> {
        match text.parse::<u32>() {
            // Anything smaller is a year, or a date written without separators.
            Ok(seconds @ 100_000_000..) => {
                let date = Offset::UTC.to_datetime(Timestamp::from_second(seconds.into()).ok()?);
                Some(Self { year: date.year(), month: Some(date.month()), day: Some(date.day()) })
            }
            _ => Self::parser(text).ok().map(|(_, date)| date),
        }
    }

    fn parser(input: &str) -> IResult<&str, Self> {
        let year = take_while_m_n(4, 4, |c: char| c.is_ascii_digit()).map_res(str::parse);
        let part = |last| {
            opt(preceded(one_of(".-/"), verify(number, move |n| (1..=last).contains(n)).map(u8::cast_signed)))
        };
        (year, not(number), part(12), part(31))
            .map(|(year, (), month, day)| Self { year, month, day: month.and(day) })
            .parse(input)
    }

    /// `1977.??.??`
    pub(super) fn for_pgn(self) -> String {
        let [month, day] = [self.month, self.day].map(|part| part.map_or("??".into(), |n| format!("{n:02}")));
        format!("{:04}.{month}.{day}", self.year)
    }

    /// `2003-12-15`, or as much of it as is known.
    pub(super) fn for_sgf(self) -> String {
        self.for_pgn().replace(".??", "").replace('.', "-")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_producers_date_is_read() {
        let read = |text| Date::read(text).map(Date::for_sgf);
        for text in ["2003.12.15_12:33:18.MST", "2003-12-15 12:52:30 GMT", "1071491598"] {
            assert_eq!(read(text).as_deref(), Some("2003-12-15"), "{text}");
        }
        assert_eq!(read("951782400").as_deref(), Some("2000-02-29"));
        assert_eq!(read("2026.??.??").as_deref(), Some("2026"));
        assert_eq!(read("01/02/2024"), None);
        assert_eq!(Date::read("1977").unwrap().for_pgn(), "1977.??.??");
    }
}
