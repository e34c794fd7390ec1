//! Many games held in memory, so that one position after another can be explored at once.

use super::Explorer;
use crate::game::{Header, Move, Outcome, Position, Side, Square, Symmetry};
use crate::record::filter::{Filter, Particulars};
use crate::record::{Place, Record};

/// What is kept of a game: its main line, and enough to list it and to find it again.
#[derive(Debug)]
pub(crate) struct Collected {
    pub(crate) place: Place,
    pub(crate) header: Header,
    pub(crate) outcome: Option<Outcome>,
    /// The discs of each side at the end.
    pub(crate) counts: [usize; 2],
    pub(crate) squares: Box<[Square]>,
    start: Position,
    particulars: Particulars,
}

impl Collected {
    pub(crate) fn new(place: Place, record: &Record) -> Self {
        let history = record.history();
        Self {
            place,
            header: record.tree().header.clone(),
            outcome: record.outcome(),
            counts: [Side::X, Side::O].map(|side| history.position().count(side)),
            squares: history.plies().iter().filter_map(|ply| ply.played.square()).collect(),
            start: *history.start(),
            particulars: record.into(),
        }
    }

    /// The position with `wanted`'s number of empty squares and side to move, and the move made from it.
    ///
    /// The squares that a game has filled are known without flipping a disc. So it is replayed only if they
    /// are one of `filled`, which is all that makes a large collection quick.
    fn turn_like(&self, wanted: &Position, filled: &[u64; 8]) -> Option<(Position, Option<Move>)> {
        let count = self.start.empty_squares().len().checked_sub(wanted.empty_squares().len())?;
        let (before, after) = self.squares.split_at_checked(count)?;
        let own = before.iter().fold(!self.start.board().empties(), |bits, square| bits | square.bit());
        if !filled.contains(&own) {
            return None;
        }
        let with_pass =
            |position: Position| if position.must_pass() { position.after(Move::Pass) } else { position };
        let position =
            before.iter().fold(self.start, |position, &next| with_pass(position).after(Move::Place(next)));
        let position = if position.turn() == wanted.turn() { position } else { with_pass(position) };
        let next =
            after.first().map(|&next| if position.must_pass() { Move::Pass } else { Move::Place(next) });
        Some((position, next))
    }
}

/// What the `games` that pass `filter` played from `position`, and those that reached it.
pub(crate) fn explore<'a>(
    games: &'a [Collected],
    position: Position,
    filter: &Filter,
) -> (Explorer, Vec<&'a Collected>) {
    let filled = Symmetry::all(position.game()).map(|symmetry| symmetry.bits(!position.board().empties()));
    let mut explorer = Explorer::new(position);
    let reaches = |game: &&Collected| {
        let turn = filter.admits(&game.particulars).then(|| game.turn_like(&position, &filled)).flatten();
        turn.is_some_and(|(reached, next)| explorer.visit(&reached, next, game.outcome))
    };
    let found = games.iter().filter(reaches).collect();
    (explorer, found)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::game::{Game, History};
    use crate::support::Rng;

    fn random_game(game: Game, rng: &mut Rng) -> Record {
        let mut history = History::new(game);
        while !history.position().is_over() {
            let moves: Vec<Move> = history.position().legal_moves().collect();
            history.play(moves[rng.below(moves.len())]).unwrap();
        }
        history.into()
    }

    #[test]
    fn a_collection_answers_as_a_pass_over_its_records_does() {
        let rng = &mut Rng::new(1);
        let records: Vec<Record> = (0..120).map(|index| random_game(Game::ALL[index % 2], rng)).collect();
        let place = Place::of_file(Path::new("games"));
        let games: Vec<_> = records.iter().map(|record| Collected::new(place.clone(), record)).collect();
        let positions = || records[..20].iter().flat_map(|record| record.history().positions());
        assert!(positions().any(Position::must_pass));
        for &position in positions() {
            let mut slow = Explorer::new(position);
            records.iter().for_each(|record| slow.add(record));
            let (quick, found) = explore(&games, position, &Filter::default());
            assert_eq!((quick.total(), quick.moves()), (slow.total(), slow.moves()));
            assert_eq!(found.len() as u64, slow.total().games);
        }
    }
}
