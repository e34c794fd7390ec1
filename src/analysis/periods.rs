//! Parts games into a few periods of time.

use std::collections::BTreeMap;

use super::summary::Totals;

const MOST_PERIODS: usize = 12;
/// The fewest games in a period that goes by their order.
const SHORTEST_RUN: u64 = 10;

/// When a game was played. Many records give only the year.
type YearAndMonth = (i16, Option<i8>);

#[derive(Debug, Default)]
pub(super) struct Periods {
    by_date: BTreeMap<Option<YearAndMonth>, Totals>,
    /// Runs of games in the order read. Whenever there would be too many, neighbours are joined.
    runs: Vec<Totals>,
    joins: u32,
    games: u64,
}

impl Periods {
    pub(super) fn add(&mut self, date: Option<YearAndMonth>, game: Totals) {
        *self.by_date.entry(date).or_default() += game;
        if self.games == MOST_PERIODS as u64 * self.run_length() {
            self.runs = self.runs.chunks(2).map(|pair| pair.iter().copied().sum()).collect();
            self.joins += 1;
        }
        let run = (self.games / self.run_length()) as usize;
        self.runs.resize(run + 1, Totals::default());
        self.runs[run] += game;
        self.games += 1;
    }

    fn run_length(&self) -> u64 {
        SHORTEST_RUN << self.joins
    }

    /// By month, or else by as few years at a time as will do, or else by quarter, or else in the order read.
    pub(super) fn named(&self) -> Vec<(String, Totals)> {
        let years = || self.by_date.keys().flatten().map(|&(year, _)| i32::from(year));
        let (first, last) = (years().min().unwrap_or(0), years().max().unwrap_or(0));
        let by_years = |span: i32| {
            self.by(|year, _| {
                let from = year - (year - first) % span;
                let to = last.min(from + span - 1);
                if from == to { format!("{from:04}") } else { format!("{from:04}-{to:04}") }
            })
        };
        let within_years = |part: fn(i8) -> String| {
            self.by(|year, month| format!("{year:04}{}", month.map(part).unwrap_or_default()))
        };
        let by_order = || {
            let (length, runs) = (self.run_length(), self.runs.iter().zip(0..));
            let name =
                |run: u64| format!("games {}-{}", run * length + 1, self.games.min((run + 1) * length));
            runs.map(|(&totals, run)| (name(run), totals)).collect()
        };
        within_years(|month| format!("-{month:02}"))
            .or_else(|| (1..=last - first).find_map(by_years))
            .or_else(|| within_years(|month| format!("-Q{}", (month + 2) / 3)))
            .unwrap_or_else(by_order)
    }

    /// The periods that `name` puts the dates in, unless they are too many or the dates do not part the games.
    fn by(&self, name: impl Fn(i32, Option<i8>) -> String) -> Option<Vec<(String, Totals)>> {
        let mut periods = BTreeMap::<String, Totals>::new();
        for (date, &totals) in &self.by_date {
            let name = date.map_or("no date".into(), |(year, month)| name(year.into(), month));
            *periods.entry(name).or_default() += totals;
        }
        let dated = periods.len() - usize::from(self.by_date.contains_key(&None));
        (dated > 1 && periods.len() <= MOST_PERIODS).then(|| periods.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first period's name, the last one's, and how many there are.
    fn parted(dates: impl IntoIterator<Item = Option<YearAndMonth>>) -> String {
        let mut periods = Periods::default();
        dates.into_iter().for_each(|date| periods.add(date, Totals { games: 1, ..Totals::default() }));
        let named = periods.named();
        assert_eq!(named.iter().map(|period| period.1.games).sum::<u64>(), periods.games);
        format!("{}, {}, {}", named[0].0, named[named.len() - 1].0, named.len())
    }

    #[test]
    fn there_are_never_more_than_twelve() {
        let months = || (1..=12).map(|month| Some((2024, Some(month))));
        assert_eq!(parted(months()), "2024-01, 2024-12, 12");
        assert_eq!(parted(months().chain([None])), "2024-Q1, no date, 5");
        assert_eq!(parted(months().chain([Some((2025, None))])), "2024, 2025, 2");
        assert_eq!(parted((1990..2020).map(|year| Some((year, None)))), "1990-1992, 2017-2019, 10");
        assert_eq!(parted((1990..2003).map(|year| Some((year, None)))), "1990-1991, 2002, 7");
        assert_eq!(parted([Some((2024, Some(5))); 120]), "games 1-10, games 111-120, 12");
        assert_eq!(parted([None; 121]), "games 1-20, games 121-121, 7");
    }
}
