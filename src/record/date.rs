//! Dates, which each format and each country spells in its own way.

use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{digit1, one_of, space0, u8 as number};
use nom::combinator::{not, opt, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::plain::fold;
use super::problem::quote;

/// In English, French and German, as the names of fields are.
const MONTHS: &str = "january february march april may june july august september october november december \
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre \
    januar februar märz april mai juni juli august september oktober november dezember";

/// Japan's eras, each with the year before its first.
const ERAS: [(&str, i16); 3] = [("令和", 2018), ("平成", 1988), ("昭和", 1925)];

/// Where the year, the month and the day stand among three numbers.
pub(super) type Order = [usize; 3];

/// Day first, month first, and year first.
pub(super) const ORDERS: [Order; 3] = [[2, 1, 0], [2, 0, 1], [0, 1, 2]];

/// A date as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    pub(super) year: i16,
    pub(super) month: Option<i8>,
    pub(super) day: Option<i8>,
}

impl Date {
    /// As much of a date as is certain. Of `03/04/2025` that is the year.
    pub(super) fn read(text: &str) -> Option<Self> {
        let readings = Self::readings(text);
        let first = *readings.first()?;
        let is_sure = readings.iter().all(|date| date.year == first.year);
        is_sure.then_some(if readings.len() == 1 { first } else { Self { month: None, day: None, ..first } })
    }

    /// A warning, if `text` could be more than one date.
    pub(super) fn doubt(text: &str) -> Option<String> {
        let [one, other, ..] = Self::readings(text)[..] else { return None };
        let [text, one, other] = [quote(text), one.for_sgf(), other.for_sgf()];
        Some(format!("the date {text} could be {one} or {other}, so neither is taken; write it in that form"))
    }

    /// What follows the date in `text`, from its hour on.
    pub(super) fn time_of_day(text: &str) -> Option<&str> {
        let before_hour = text.split_once(':')?.0.trim_end_matches(|c: char| c.is_ascii_digit());
        Self::read(text).map(|_| &text[before_hour.len()..])
    }

    fn readings(text: &str) -> Vec<Self> {
        let mut dates: Vec<_> = ORDERS.iter().filter_map(|&order| Self::in_order(text, order)).collect();
        dates.dedup();
        dates
    }

    /// The date, if numbers that could stand in any order stand in this one.
    pub(super) fn in_order(text: &str, order: Order) -> Option<Self> {
        let text = fold(text.trim());
        // A count of days or seconds may have a fraction.
        let count =
            text.split_once('.').filter(|(whole, _)| whole.len() > 4).map_or(&*text, |(whole, _)| whole);
        match count.parse::<i64>() {
            // A spreadsheet counts days, of which 1970 starts at 25,569.
            Ok(days @ 27_000..80_000) => Self::in_order(&((days - 25_569) * 86_400).to_string(), order),
            Ok(unix @ 100_000_000..) => {
                let seconds = if unix < 100_000_000_000 { unix } else { unix / 1000 };
                let date = Offset::UTC.to_datetime(Timestamp::from_second(seconds).ok()?);
                Self::checked(date.year(), date.month().into(), date.day().into())
            }
            Ok(digits @ 10_000_000..) => {
                Self::checked((digits / 10_000) as i16, (digits / 100 % 100) as i16, (digits % 100) as i16)
            }
            _ => {
                let year_first = Self::year_first(&text).ok().map(|(_, date)| date);
                year_first
                    .filter(|date| date.month.is_some())
                    .or_else(|| Self::spelt(&text, order))
                    .or(year_first)
            }
        }
    }

    fn checked(year: i16, month: i16, day: i16) -> Option<Self> {
        let date = civil::Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(Self { year, month: Some(date.month()), day: Some(date.day()) })
    }

    fn year_first(input: &str) -> IResult<&str, Self> {
        let year = take_while_m_n(4, 4, |c: char| c.is_ascii_digit()).map_res(str::parse);
        let part = |last| {
            let part = verify(number, move |n| (1..=last).contains(n)).map(u8::cast_signed);
            opt(preceded((one_of(".-/_年月"), space0), part))
        };
        (year, not(digit1), part(12), part(31))
            .map(|(year, (), month, day)| Self { year, month, day: month.and(day) })
            .parse(input)
    }

    /// `13 Mar 2025`, `March 13th, 2025` or `13/03/25`, with or without a time.
    fn spelt(text: &str, order: Order) -> Option<Self> {
        let text = text.to_lowercase();
        let words =
            text.split_whitespace().filter(|word| !word.contains(':') && !word.starts_with(['+', '-']));
        let digits = words.flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
        let numbers: Vec<i16> = digits.filter_map(|digits| digits.parse().ok()).collect();
        let mut names = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
        let month = names.find_map(|word| MONTHS.split(' ').position(|month| month.starts_with(word)));
        let era = ERAS.iter().find(|(name, _)| text.starts_with(name));
        let [year, month, day] = match (month.map(|month| month as i16 % 12 + 1), &numbers[..]) {
            (_, &[year @ ..100, month, day, ..]) if era.is_some() => [era?.1 + year, month, day],
            (Some(month), &[year @ 1000..=9999]) => {
                return Some(Self { day: None, ..Self::checked(year, month, 1)? });
            }
            (Some(month), &[year @ 1000..=9999, day] | &[day, year]) => [year, month, day],
            // Those who write full stops put the day first, unless it cannot be.
            (None, &[day, month @ ..=12, year @ 1000..=9999]) if text.contains('.') => [year, month, day],
            (None, [_, _, _]) => order.map(|place| numbers[place]),
            _ => return None,
        };
        Self::checked(year + [2000, 1900, 0][usize::from(year > 68) + usize::from(year > 99)], month, day)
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

    fn read(text: &str) -> Option<String> {
        Date::read(text).map(Date::for_sgf)
    }

    #[test]
    fn each_spelling_of_a_date_is_read() {
        let spellings = "2003.12.15_12:33:18.MST|2003-12-15 12:52:30 GMT|2003-12-15T12:52:30Z|1071491598|\
            1071491598000|37970|20031215|2003_12_15_10_30_00|２００３年12月15日|15/12/2003|12/15/2003 3:05 PM|15.12.2003|\
            12/15/03|15 Dec 2003|15-Dec-03|December 15th, 2003|Mon, 15 Dec 2003 12:52:30 +0100|2003 Dec 15|\
            平成15年12月15日|37970.52|1071491598.25|15 décembre 2003|15. Dezember 2003";
        for text in spellings.split('|') {
            assert_eq!((read(text).as_deref(), Date::doubt(text)), (Some("2003-12-15"), None), "{text}");
        }
        assert_eq!(read("951782400").as_deref(), Some("2000-02-29"));
        assert_eq!(read("March 2025").as_deref(), Some("2025-03"));
        assert_eq!(read("2026.??.??").as_deref(), Some("2026"));
        assert_eq!(Date::read("1977").unwrap().for_pgn(), "1977.??.??");
        assert_eq!(["0.0.0", "31/02/2024", "spring"].map(read), [None, None, None]);
    }

    #[test]
    fn of_an_ambiguous_date_only_the_year_is_taken() {
        assert_eq!(read("01/02/2024").as_deref(), Some("2024"));
        assert!(Date::doubt("01/02/2024").unwrap().contains("could be 2024-02-01 or 2024-01-02"));
        assert_eq!(read("02/02/2024").as_deref(), Some("2024-02-02"));
        assert_eq!(read("01/02/03"), None);
    }
}
