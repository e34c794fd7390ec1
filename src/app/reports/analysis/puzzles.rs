//! The worst moments of some games, as a file of OBF problems.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Analyzed;
use super::words::shared;
use crate::analysis::Review;
use crate::game::{Position, Side};
use crate::search::ScoreKind;

const MOST_FOR_A_GAME: usize = 3;

/// Remembers the positions that it has given, so that none comes twice.
#[derive(Default)]
pub(crate) struct Puzzles(HashSet<Position>);

impl Puzzles {
    /// The lines for the mistakes that `sides` made in `game`, unless a solve shows that it was lost whatever
    /// they played. Only proven scores are given as answers.
    pub(crate) fn add(&mut self, game: &Analyzed, sides: &[Side]) -> String {
        let is_lost =
            |review: &Review| review.kind() != ScoreKind::Estimate && review.for_mover()[0].hundredths() < 0;
        let mut worst = game.analysis.costliest(sides, usize::MAX);
        worst.retain(|review| !is_lost(review));
        worst.sort_by_key(|review| Reverse(review.loss().hundredths()));
        worst.truncate(MOST_FOR_A_GAME);
        worst.sort_by_key(|review| review.ply);
        let worst = worst.into_iter();
        let lines = worst.filter(|review| self.0.insert(review.position.canonical().0)).map(|review| {
            let (number, played, loss) = (review.number.unwrap_or_default(), review.played, review.loss());
            let [best_score, played_score] = review.for_mover().map(|value| value.hundredths() / 100);
            let answers = [(review.best, best_score), (played, played_score)];
            let problem =
                review.position.to_obf(if review.kind() == ScoreKind::Proof { &answers } else { &[] });
            format!("% {}, move {number}: {played} lost {loss}\n{problem}\n", shared(&game.place))
        });
        lines.collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
