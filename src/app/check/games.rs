//! Games from the usual start, for an engine that can be told only moves.
//!
//! Thousands are played here, where that is cheap, and the engine gets the shortest that shows each feature.

use std::collections::BTreeMap;

use super::boards::{DIRECTIONS, Direction, ray, wrapped_rays};
use crate::game::{Game, History, Move, Position, Side, Square};
use crate::support::Rng;

const PLAYED: usize = 1500;
/// Early passes and ends, which random play seldom reaches.
const OTHELLO_SEEDS: [&str; 3] = ["d3c3b3d2e1d6d7e3f4", "d3c3b3b2f5a3a1c1e3", "d3c3b3e3f5a3c4e6f3c5"];

/// Something that a program could get wrong. Each counts once for either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Start,
    Square(Square),
    /// The last move flipped this many discs in this direction.
    Flip(Direction, usize),
    /// The last move flipped in this many directions.
    Directions(usize),
    /// The last move was next to a line that is closed only beyond the edge.
    Wrap(Direction),
    /// The one legal move flips only in this direction, so a program that misses it has none.
    OnlyMove(Direction, usize),
    MustPass,
    AfterPass,
    End {
        lead: i32,
        is_full: bool,
        is_wipe_out: bool,
    },
    /// The last side to move in tic-tac-toe holds just these three squares, or a line among more.
    Marks(u64),
}

/// Shortest first.
pub(super) fn all(game: Game) -> Vec<History> {
    let mut games: Vec<History> = shortest(game).into_values().collect();
    games.sort_by_cached_key(|game| (game.plies().len(), game.position().cells()));
    games.dedup();
    games
}

/// A position in which a search could go on for long.
pub(super) fn middle(game: Game) -> History {
    let mut middle = played_out(History::new(game), &mut Rng::new(0));
    middle.truncate(middle.plies().len() / 3);
    middle
}

fn shortest(game: Game) -> BTreeMap<(Feature, bool), History> {
    let seed = |moves: &&str| {
        let mut seed = History::new(game);
        seed.play_all(&Move::parse_list(game, moves).ok()?).ok().map(|()| seed)
    };
    let starts = OTHELLO_SEEDS.iter().filter_map(seed).chain(std::iter::repeat_n(History::new(game), PLAYED));
    let (mut rng, mut shortest) = (Rng::new(0), BTreeMap::<_, History>::new());
    for played in starts.map(|start| played_out(start, &mut rng)) {
        for (length, position) in played.positions().enumerate() {
            for feature in features(&played, length, position) {
                let key = (feature, position.turn() == Side::X);
                if shortest.get(&key).is_none_or(|known| length < known.plies().len()) {
                    shortest.entry(key).insert_entry(played.clone()).get_mut().truncate(length);
                }
            }
        }
    }
    shortest
}

fn played_out(mut game: History, rng: &mut Rng) -> History {
    while !game.position().is_over() {
        let moves: Vec<Move> = game.position().legal_moves().collect();
        game.play(moves[rng.below(moves.len())]).expect("the move is legal");
    }
    game
}

/// Those of the `position` after `length` plies of `game`.
fn features(game: &History, length: usize, position: &Position) -> Vec<Feature> {
    let Some(last) = game.plies()[..length].last() else { return vec![Feature::Start] };
    let mut features = Vec::from_iter(last.played.square().map(Feature::Square));
    if let Some(score) = position.final_score(Side::X) {
        let (is_full, is_wipe_out) =
            (position.empty_squares().is_empty(), position.count(position.turn()) == 0);
        features.push(Feature::End { lead: score.signum(), is_full, is_wipe_out });
    }
    if position.game() == Game::TicTacToe {
        let marks = position.squares_of(!position.turn());
        features.extend((marks.len() == 3 || position.is_over()).then_some(Feature::Marks(marks.0)));
        return features;
    }
    if let Some(square) = last.played.square() {
        let lines = flips(&last.before, square);
        features.push(Feature::Directions(lines.len()));
        features.extend(lines.into_iter().map(|(direction, length)| Feature::Flip(direction, length)));
        features.extend(
            DIRECTIONS.into_iter().filter(|&way| wraps(&last.before, square, way)).map(Feature::Wrap),
        );
    }
    let mut legal = position.legal_squares();
    if let (Some(only), None) = (legal.next(), legal.next())
        && let [(direction, length)] = flips(position, only)[..]
    {
        features.push(Feature::OnlyMove(direction, length));
    }
    features.extend(position.must_pass().then_some(Feature::MustPass));
    let follows_pass = length.checked_sub(2).is_some_and(|before| game.plies()[before].played == Move::Pass);
    features.extend(follows_pass.then_some(Feature::AfterPass));
    features
}

/// How many of the opponent's discs lie at the start of `line`, if one of the mover's follows them.
fn enclosed(position: &Position, line: impl IntoIterator<Item = Square>) -> Option<usize> {
    let owners = line.into_iter().map(|square| position.owner(square));
    let (length, end) = owners.enumerate().find(|&(_, owner)| owner != Some(!position.turn()))?;
    (length > 0 && end.is_some()).then_some(length)
}

fn flips(position: &Position, square: Square) -> Vec<(Direction, usize)> {
    DIRECTIONS.into_iter().filter_map(|way| Some((way, enclosed(position, ray(square, way))?))).collect()
}

fn wraps(position: &Position, square: Square, direction: Direction) -> bool {
    ray(square, direction).all(|next| position.owner(next) == Some(!position.turn()))
        && wrapped_rays(square, direction).into_iter().any(|line| enclosed(position, line).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_reach_the_rare_cases() {
        let found = shortest(Game::Othello);
        let end = |lead, is_full, is_wipe_out| Feature::End { lead, is_full, is_wipe_out };
        for is_x in [true, false] {
            let flips =
                DIRECTIONS.into_iter().flat_map(|way| (1..=6).map(move |length| Feature::Flip(way, length)));
            let edges =
                DIRECTIONS.into_iter().flat_map(|way| [Feature::Wrap(way), Feature::OnlyMove(way, 1)]);
            for feature in flips.chain(edges).chain([Feature::MustPass, Feature::AfterPass]) {
                assert!(found.contains_key(&(feature, is_x)), "{feature:?}");
            }
        }
        let full = [-1, 0, 1].map(|lead| end(lead, true, false));
        let early = [-1, 1].into_iter().flat_map(|lead| [end(lead, false, false), end(lead, false, true)]);
        for feature in early.chain(full) {
            assert!(found.keys().any(|&(shown, _)| shown == feature), "{feature:?}");
        }
    }
}
