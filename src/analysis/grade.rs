//! Tells which level somebody played like, from the discs that their moves lost.

use std::sync::LazyLock;

use super::review::Analysis;
use crate::game::Side;

/// What each level loses, as `cargo bench --bench levels` measures it.
const MEASURED: &str = include_str!("../../assets/levels.txt");
/// The moves of each side in a whole game.
const MOVES_IN_A_GAME: f64 = 30.0;
/// Fewer moves say nothing of a player.
const FEWEST_MOVES: usize = 10;

/// A name, which is a level's number or `tournament`, and the discs lost in a game.
pub(crate) static LOSSES: LazyLock<Vec<(&str, f64)>> = LazyLock::new(|| {
    let row = |row: &'static str| {
        let mut words = row.split(' ');
        words
            .next()
            .zip(words.next().and_then(|loss| loss.parse().ok()))
            .expect("a row starts with a name and a loss")
    };
    MEASURED.lines().filter(|row| !row.starts_with('#')).map(row).collect()
});

/// How well one side played a game of Othello.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The discs lost for each 30 moves, which is a whole game.
    pub loss: f64,
    /// The level whose usual loss is nearest. It is 10 for anything better, which the judge cannot tell apart.
    pub level: u64,
}

impl Grade {
    /// The level at which an analysis must be made, for its losses to compare with the levels'.
    pub const JUDGE: u64 = 9;
    /// A transposition table that is ample at that level, in megabytes.
    pub const JUDGE_HASH_MB: u64 = 4;

    /// The grade of `side`'s moves after the first `given_plies` plies, if there are at least ten.
    pub fn of(analysis: &Analysis, side: Side, given_plies: usize) -> Option<Self> {
        let chosen = analysis.by(side).filter(|review| review.ply >= given_plies && review.number.is_some());
        let losses: Vec<f64> = chosen.map(|review| f64::from(review.loss().hundredths()) / 100.0).collect();
        let loss = losses.iter().sum::<f64>() * MOVES_IN_A_GAME / losses.len() as f64;
        (losses.len() >= FEWEST_MOVES).then(|| Self { loss, level: nearest_level(loss) })
    }
}

fn nearest_level(loss: f64) -> u64 {
    let levels = LOSSES.iter().filter_map(|&(name, usual)| Some((name.parse().ok()?, (usual - loss).abs())));
    levels.min_by(|one, other| one.1.total_cmp(&other.1)).expect("levels have been measured").0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_loses_less_than_the_one_below_and_is_graded_as_itself() {
        let levels = &LOSSES[..10];
        assert!(levels.is_sorted_by(|one, next| one.1 > next.1));
        assert!(levels.iter().map(|&(_, loss)| nearest_level(loss)).eq(1..=10));
        assert_eq!([0.0, 900.0].map(nearest_level), [10, 1]);
    }
}
