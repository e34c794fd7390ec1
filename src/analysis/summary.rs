//! Totals across many analysed games, which show where a player's games are lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::iter::Sum;
use std::ops::AddAssign;

use super::periods::Periods;
use super::reasons::Cause;
use super::review::{Analysis, Mark, Review};
use super::slips::{Moment, Slips};
use crate::game::{Outcome, Position, Side, Symmetry, Wdl};
use crate::record::{Place, Record};
use crate::search::ScoreKind;

/// The stages of a game, each a third of its squares.
const STAGES: [&str; 3] = ["opening", "midgame", "endgame"];
/// The moves that make an opening.
const OPENING_SQUARES: usize = 4;

/// What some moves lost, and how the games that they were in ended for their player.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// The games, each counted once for each side that is summed up.
    pub games: u64,
    /// Those of them whose result is known.
    pub results: Wdl,
    /// The moves that the player chose. Passes and given moves are left out.
    pub moves: u64,
    /// What those moves gave away, in hundredths of a disc.
    pub loss: i64,
    /// How many of them are marked as mistakes.
    pub mistakes: u64,
    /// How many of them are marked as blunders.
    pub blunders: u64,
}

impl Totals {
    fn of<'a>(results: Wdl, reviews: impl Iterator<Item = &'a Review>) -> Self {
        let mut totals = Self { games: 1, results, ..Self::default() };
        for review in reviews {
            totals.moves += 1;
            totals.loss += i64::from(review.loss().hundredths());
            totals.mistakes += u64::from(review.mark() == Some(Mark::Mistake));
            totals.blunders += u64::from(review.mark() == Some(Mark::Blunder));
        }
        totals
    }

    /// The discs lost for each of `count` games or moves.
    pub fn loss_per(self, count: u64) -> f64 {
        self.loss as f64 / 100.0 / count.max(1) as f64
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.results += other.results;
        self.moves += other.moves;
        self.loss += other.loss;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

/// Where many games were lost: by stage, reason, side, opening and period, and in which moves.
#[derive(Debug, Default)]
pub struct Summary {
    /// All the games together.
    pub total: Totals,
    by_stage: [Totals; 3],
    by_side: [Totals; 2],
    by_opening: HashMap<(String, Side), Totals>,
    by_reason: BTreeMap<Option<Cause>, Totals>,
    periods: Periods,
    slips: Slips,
}

impl Summary {
    /// Adds the moves that `sides` chose in a game, of which `analysis` must be the analysis.
    pub fn add(&mut self, place: &Place, record: &Record, analysis: &Analysis, sides: &[Side]) {
        let is_chosen = |review: &&Review| review.ply >= record.given_plies() && review.number.is_some();
        let chosen = || analysis.reviews.iter().filter(is_chosen);
        let (mut game, mut thrown) = (Totals::default(), Vec::new());
        for &side in sides {
            let own = || chosen().filter(|review| review.side() == side);
            let results = record.outcome().map(|outcome| Wdl::of(outcome, side)).unwrap_or_default();
            let totals = Totals::of(results, own());
            game += totals;
            self.by_side[side as usize] += totals;
            *self.by_opening.entry((opening(record), side)).or_default() += totals;
            for (index, by_stage) in self.by_stage.iter_mut().enumerate() {
                *by_stage += Totals::of(results, own().filter(|review| stage(&review.position) == index));
            }
            if record.outcome() != Some(Outcome::Win(side)) {
                thrown.extend(own().rfind(|review| gives_up_a_win(review)).map(|review| review.ply));
            }
        }
        self.total += game;
        self.periods.add(record.year_and_month(), game);
        let marked = chosen().filter(|review| sides.contains(&review.side()) && review.mark().is_some());
        let marked: Vec<&Review> = marked.collect();
        for &review in &marked {
            let cause = review.reasons().first().map(|reason| reason.cause);
            *self.by_reason.entry(cause).or_default() += Totals::of(Wdl::default(), [review].into_iter());
        }
        self.slips.add(place, record, &marked, &thrown);
    }

    /// The opening, the midgame and the endgame by name. Each is a third of the squares.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Totals)> {
        STAGES.into_iter().zip(self.by_stage)
    }

    /// The games that were played as `side`.
    pub fn side(&self, side: Side) -> Totals {
        self.by_side[side as usize]
    }

    /// Each opening with the side that it was played from, most played first.
    pub fn openings(&self) -> Vec<(&str, Side, Totals)> {
        let mut openings: Vec<_> =
            self.by_opening.iter().map(|((moves, side), &totals)| (&**moves, *side, totals)).collect();
        openings.sort_by_key(|&(moves, side, totals)| (Reverse(totals.games), moves, side as usize));
        openings
    }

    /// The marked moves by their weightiest reason, costliest first. Those that have none come last.
    /// Each of these totals counts all the games, and has no results.
    pub fn reasons(&self) -> Vec<(Option<Cause>, Totals)> {
        let over_all_games = |(&cause, &totals)| (cause, Totals { games: self.total.games, ..totals });
        let mut reasons: Vec<(Option<Cause>, _)> = self.by_reason.iter().map(over_all_games).collect();
        reasons.sort_by_key(|(cause, totals)| (cause.is_none(), Reverse(totals.loss)));
        reasons
    }

    /// Twelve named periods at most: by date, or in the order added if dates do not part the games.
    pub fn periods(&self) -> Vec<(String, Totals)> {
        self.periods.named()
    }

    /// The move that last gave up a solved win, in each game that was then not won.
    pub fn thrown_away(&self) -> impl Iterator<Item = Moment> {
        self.slips.thrown_away()
    }

    /// The marked moves that were made more than once, under any symmetry, costliest first.
    pub fn repeated(&self) -> impl Iterator<Item = Moment> {
        self.slips.repeated()
    }
}

fn gives_up_a_win(review: &Review) -> bool {
    let [before, after] = review.for_mover().map(|value| value.hundredths());
    review.kind() != ScoreKind::Estimate && before > 0 && after <= 0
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
