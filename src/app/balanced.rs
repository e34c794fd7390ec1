//! Finds balanced openings: random moves that leave the game level, as the engine's own search judges it.

use std::collections::HashSet;

use crate::game::{Game, History, Move, Position};
use crate::player::Player;
use crate::search::Limits;
use crate::support::{Cancel, Rng};

/// The word that stands for the built-in openings where a file of them could be named.
pub(crate) const BALANCED: &str = "balanced";

/// Match logs know the built-in openings by this.
pub(crate) const BUILT_IN_CRC32: u32 = 0x49b2_649a;

/// Random openings of `plies` squares with no pass, no two of which reach the same position under any
/// symmetry. They end once new ones have become too hard to find.
pub(crate) fn candidates(plies: usize, mut rng: Rng) -> impl Iterator<Item = History> {
    const MOST_REPEATS: usize = 10_000;
    let mut seen = HashSet::new();
    let mut play = move || {
        let mut history = History::new(Game::Othello);
        for _ in 0..plies {
            let mut legal = history.position().legal_squares();
            history.play(Move::Place(legal.nth(rng.below(legal.len()))?)).ok()?;
        }
        let position = history.position();
        (!position.legal_squares().is_empty() && seen.insert(position.canonical().0)).then_some(history)
    };
    std::iter::from_fn(move || (0..MOST_REPEATS).find_map(|_| play()))
}

/// Whether a search of `depth` finds neither side ahead by more than `margin` hundredths of a disc.
pub(crate) fn is_balanced(player: &mut Player, position: &Position, depth: u8, margin: i32) -> bool {
    /// A shallow search is seldom wrong by more, and spares most openings the deep one.
    const SHALLOW: (u8, i32) = (4, 250);
    player.forget();
    [(SHALLOW.0.min(depth), margin + SHALLOW.1), (depth, margin)].into_iter().all(|(depth, margin)| {
        let report = player.rank(position, 1, &Limits::depth(depth), &Cancel::new(), &mut |_| {});
        report.is_ok_and(|report| report.best().score.hundredths().abs() <= margin)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::balanced::{BUILT_IN, pick};
    use crate::record::{Games, Reading};

    #[test]
    fn the_built_in_openings_never_change_and_are_level() {
        assert_eq!((BUILT_IN.lines().count(), crc32fast::hash(BUILT_IN.as_bytes())), (5000, BUILT_IN_CRC32));
        let readings = Games::new_with(BUILT_IN.as_bytes(), BALANCED, Game::Othello.into()).unwrap();
        assert!(readings.into_iter().all(|reading| matches!(reading, Reading::Game(..))));
        let (mut rng, mut player) = (Rng::new(1), Player::new(0));
        // An earlier network chose them, and today's may judge a few differently.
        let level = (0..20).filter(|_| is_balanced(&mut player, pick(&mut rng).position(), 10, 400));
        assert!(level.count() >= 18);
    }

    #[test]
    fn candidates_run_out_rather_than_repeat() {
        assert_eq!([1, 2, 3].map(|plies| candidates(plies, Rng::new(1)).count()), [1, 3, 14]);
    }
}
