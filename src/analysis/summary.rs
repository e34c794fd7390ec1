//! Totals across many analysed games, which show where a player's games are lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::review::{Analysis, Mark, Review};
use crate::game::{Move, Outcome, Position, Side, Symmetry};
use crate::record::{Place, Record};
use crate::search::ScoreKind;

/// The stages of a game, each a third of its squares.
pub(crate) const STAGES: [&str; 3] = ["opening", "midgame", "endgame"];
/// The moves that make an opening.
const OPENING_SQUARES: usize = 4;
/// The most periods that the change over time is shown in.
const MOST_PERIODS: usize = 12;

/// When a game was played. Many records give only the year.
type YearAndMonth = (i16, Option<i8>);

/// What some moves lost, and how the games that they were in ended for their player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) moves: u64,
    /// In hundredths of a disc.
    pub(crate) loss: i64,
    pub(crate) mistakes: u64,
    pub(crate) blunders: u64,
}

impl Totals {
    fn of<'a>(side: Side, outcome: Option<Outcome>, reviews: impl Iterator<Item = &'a Review>) -> Self {
        let [wins, draws, losses] =
            [Outcome::Win(side), Outcome::Draw, Outcome::Win(!side)].map(|one| (outcome == Some(one)).into());
        let mut totals = Self { games: 1, wins, draws, losses, ..Self::default() };
        for review in reviews.filter(|review| review.played != Move::Pass) {
            totals.moves += 1;
            totals.loss += i64::from(review.loss().hundredths());
            totals.mistakes += u64::from(review.mark() == Some(Mark::Mistake));
            totals.blunders += u64::from(review.mark() == Some(Mark::Blunder));
        }
        totals
    }

    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.moves += other.moves;
        self.loss += other.loss;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
    }

    /// The discs lost for each of `count` games or moves.
    pub(crate) fn loss_per(self, count: u64) -> f64 {
        self.loss as f64 / 100.0 / count.max(1) as f64
    }

    /// The share of the points, in percent, if any result is known.
    pub(crate) fn percent(self) -> Option<f64> {
        let known = self.wins + self.draws + self.losses;
        (known > 0).then(|| (100 * self.wins + 50 * self.draws) as f64 / known as f64)
    }
}

/// A bad move, and every game in which it was made. The review is from the first.
#[derive(Debug)]
pub(crate) struct Moment {
    pub(crate) review: Review,
    /// The moves before it, in the first game.
    pub(crate) moves_before: String,
    pub(crate) places: Vec<Place>,
}

/// A game counts once for each side that is being summed up.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub(crate) total: Totals,
    pub(crate) by_stage: [Totals; 3],
    /// As `x` and as `o`.
    pub(crate) by_side: [Totals; 2],
    by_opening: HashMap<(String, Side), Totals>,
    /// The move that last gave up a solved win, in each game that was then not won.
    pub(crate) thrown_away: Vec<Moment>,
    mistakes: HashMap<(Position, Position), Moment>,
    /// Each game in the order read, with its year and month if they are known.
    games: Vec<(Option<YearAndMonth>, Totals)>,
}

impl Summary {
    /// Adds the moves that `side` made in a game.
    pub(crate) fn add(&mut self, place: &Place, record: &Record, analysis: &Analysis, side: Side) {
        let totals = Totals::of(side, record.outcome(), analysis.by(side));
        self.total.add(totals);
        self.by_side[side as usize].add(totals);
        self.by_opening.entry((opening(record), side)).or_default().add(totals);
        self.games.push((record.year_and_month(), totals));
        for (index, by_stage) in self.by_stage.iter_mut().enumerate() {
            by_stage.add(Totals::of(
                side,
                record.outcome(),
                analysis.by(side).filter(|review| stage(&review.position) == index),
            ));
        }

        let moment = |review: &Review| {
            let squares = record.history().plies()[..review.ply].iter().filter_map(|ply| ply.played.square());
            Moment {
                review: review.clone(),
                moves_before: squares.map(|square| square.to_string()).collect(),
                places: Vec::new(),
            }
        };
        let gives_up_a_win = |review: &&Review| {
            let [before, after] = review.for_mover().map(|value| value.hundredths());
            review.kind() != ScoreKind::Estimate && before > 0 && after <= 0
        };
        if let Some(review) = analysis.by(side).filter(gives_up_a_win).last().filter(|_| totals.wins == 0) {
            self.thrown_away.push(Moment { places: vec![place.clone()], ..moment(review) });
        }
        for review in analysis.by(side).filter(|review| review.mark().is_some()) {
            let key = (review.position.canonical().0, review.position.after(review.played).canonical().0);
            self.mistakes.entry(key).or_insert_with(|| moment(review)).places.push(place.clone());
        }
    }

    /// Each opening with the side that it was played from, most played first.
    pub(crate) fn openings(&self) -> Vec<(&str, Side, Totals)> {
        let mut openings: Vec<_> =
            self.by_opening.iter().map(|((moves, side), &totals)| (&**moves, *side, totals)).collect();
        openings.sort_by_key(|&(moves, side, totals)| (Reverse(totals.games), moves, side as usize));
        openings
    }

    /// The bad moves that were made more than once, under any symmetry, costliest first.
    pub(crate) fn repeated(&self) -> Vec<&Moment> {
        let mut repeated: Vec<_> = self.mistakes.values().filter(|moment| moment.places.len() > 1).collect();
        let cost =
            |moment: &Moment| moment.places.len() as i64 * i64::from(moment.review.loss().hundredths());
        repeated.sort_by_cached_key(|&moment| {
            (
                Reverse(cost(moment)),
                &moment.moves_before,
                moment.review.played.square(),
                moment.review.position.cells(),
            )
        });
        repeated
    }

    /// The games by month, or by year if that gives too many, or in the order read if dates do not part them.
    pub(crate) fn periods(&self) -> Vec<(String, Totals)> {
        let by_date = |has_months: bool| {
            let mut periods = BTreeMap::<String, Totals>::new();
            for &(date, totals) in &self.games {
                let name = match date {
                    Some((year, Some(month))) if has_months => format!("{year}-{month:02}"),
                    Some((year, _)) => year.to_string(),
                    None => "no date".into(),
                };
                periods.entry(name).or_default().add(totals);
            }
            periods.into_iter().collect::<Vec<_>>()
        };
        let is_telling = |periods: &Vec<(String, Totals)>| {
            periods.iter().filter(|period| period.0 != "no date").count() > 1
        };
        let by_month = Some(by_date(true)).filter(is_telling);
        let by_year = || Some(by_date(false)).filter(is_telling);
        by_month
            .clone()
            .filter(|periods| periods.len() <= MOST_PERIODS)
            .or_else(by_year)
            .or(by_month)
            .unwrap_or_else(|| {
                let size = self.games.len().div_ceil(MOST_PERIODS).max(10);
                let period = |(index, games): (usize, &[(_, Totals)])| {
                    let mut totals = Totals::default();
                    games.iter().for_each(|game| totals.add(game.1));
                    (format!("games {}-{}", index * size + 1, index * size + games.len()), totals)
                };
                self.games.chunks(size).enumerate().map(period).collect()
            })
    }
}

fn stage(position: &Position) -> usize {
    let squares = Position::start(position.game()).empty_squares().len();
    squares.saturating_sub(position.empty_squares().len()) * STAGES.len() / squares
}

/// A game's first moves, turned so that Othello's start with f5.
fn opening(record: &Record) -> String {
    if !record.has_usual_start() {
        return "set-up board".into();
    }
    let turned = |symmetry: Symmetry| {
        let squares = record.history().plies().iter().filter_map(|ply| symmetry.apply(ply.played).square());
        squares.take(OPENING_SQUARES).map(|square| square.to_string()).collect::<String>()
    };
    Symmetry::of(record.history().start()).map(turned).max().unwrap_or_default()
}
