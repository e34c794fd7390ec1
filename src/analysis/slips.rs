//! The marked moves of many games, kept small.
//!
//! Any of them may come again in a later game, so none can be forgotten. A game therefore keeps only
//! its moves and what the search found, and a position is rebuilt when it is to be shown.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::review::Review;
use crate::game::{Move, Position, Square};
use crate::record::{Place, Record};
use crate::search::{Score, ScoreKind};

/// A bad move, and every game in which it was made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// Its review in the first of the games. The refutation is not kept, so it has no reasons.
    pub review: Review,
    /// The squares played before it in that game, such as `f5d6c3`.
    pub moves_before: String,
    /// Where the games were read.
    pub places: Vec<Place>,
}

/// What a search found about a marked move.
#[derive(Debug)]
struct Slip {
    /// Before the move and after it, in hundredths of a disc.
    values: [(i16, ScoreKind); 2],
    ply: u8,
    line_length: u8,
    throws_a_win: bool,
}

#[derive(Debug)]
struct MarkedGame {
    place: Place,
    start: Position,
    slips: Box<[Slip]>,
    /// The game as far as its last slip, and then each slip's better line. A pass is [`PASS`].
    moves: Box<[u8]>,
}

const PASS: u8 = 64;

fn pack(played: &Move) -> u8 {
    played.square().map_or(PASS, |square| square.row() * 8 + square.column())
}

fn unpack(&byte: &u8) -> Move {
    Square::new(byte % 8, byte / 8).map_or(Move::Pass, Move::Place)
}

impl MarkedGame {
    fn review(&self, index: usize) -> Review {
        let (slip, ply) = (&self.slips[index], usize::from(self.slips[index].ply));
        let position =
            self.moves[..ply].iter().map(unpack).fold(self.start, |position, next| position.after(next));
        let from_end: usize = self.slips[index..].iter().map(|slip| usize::from(slip.line_length)).sum();
        let line = self.moves[self.moves.len() - from_end..].iter().take(slip.line_length.into());
        let (line, played) = (line.map(unpack).collect::<Vec<_>>(), unpack(&self.moves[ply]));
        let [before, after] = slip.values.map(|(hundredths, kind)| match kind {
            ScoreKind::Estimate => Score::estimate(hundredths.into()),
            _ => Score::whole(i32::from(hundredths) / 100, kind),
        });
        let number = Some(self.start.empty_squares().len() - position.empty_squares().len() + 1);
        Review {
            ply,
            number,
            position,
            played,
            best: line.first().copied().unwrap_or(played),
            line,
            refutation: Vec::new(),
            before,
            after,
        }
    }

    fn moment(&self, index: usize, places: Vec<Place>) -> Moment {
        let review = self.review(index);
        let squares = self.moves[..review.ply].iter().filter_map(|byte| unpack(byte).square());
        Moment { review, moves_before: squares.map(|square| square.to_string()).collect(), places }
    }
}

#[derive(Debug, Default)]
pub(super) struct Slips(Vec<MarkedGame>);

impl Slips {
    /// Adds a game's `marked` moves, in the order of play. `thrown` are the plies that gave up a win for good.
    pub(super) fn add(&mut self, place: &Place, record: &Record, marked: &[&Review], thrown: &[usize]) {
        let Some(last) = marked.last() else { return };
        let slips = marked.iter().map(|review| Slip {
            values: [review.before, review.after].map(|value| (value.hundredths() as i16, value.kind())),
            ply: review.ply as u8,
            line_length: review.line.len() as u8,
            throws_a_win: thrown.contains(&review.ply),
        });
        let played = record.history().plies()[..=last.ply].iter().map(|ply| &ply.played);
        let moves = played.chain(marked.iter().flat_map(|review| &review.line)).map(pack).collect();
        self.0.push(MarkedGame {
            place: place.clone(),
            start: *record.history().start(),
            slips: slips.collect(),
            moves,
        });
    }

    /// The index of each slip's game, and its own index there.
    fn all(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, game)| (0..game.slips.len()).map(move |slip| (index, slip)))
    }

    pub(super) fn thrown_away(&self) -> impl Iterator<Item = Moment> {
        let thrown = self.all().filter(|&(game, slip)| self.0[game].slips[slip].throws_a_win);
        thrown.map(|(game, slip)| self.0[game].moment(slip, vec![self.0[game].place.clone()]))
    }

    pub(super) fn repeated(&self) -> impl Iterator<Item = Moment> {
        // Among ten million slips, the odds that two different ones share 64 bits are three in a million.
        let fingerprint = |Review { position, played, .. }| {
            let key = [position, position.after(played)].map(|position| position.canonical().0);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(key)
        };
        let keyed =
            |(game, slip): (usize, usize)| (fingerprint(self.0[game].review(slip)), game as u32, slip as u8);
        let mut slips: Vec<_> = self.all().map(keyed).collect();
        slips.sort_unstable();
        let groups = slips.chunk_by(|one, next| one.0 == next.0).filter(|group| group.len() > 1);
        let mut groups: Vec<Box<[_]>> = groups.map(Into::into).collect();
        groups.sort_by_cached_key(|group| {
            let Moment { review, moves_before, .. } =
                self.0[group[0].1 as usize].moment(group[0].2.into(), Vec::new());
            let cost = group.len() as i64 * i64::from(review.loss().hundredths());
            (Reverse(cost), moves_before, review.played.square(), group[0].1)
        });
        groups.into_iter().map(|group| {
            let places = group.iter().map(|&(_, game, _)| self.0[game as usize].place.clone());
            self.0[group[0].1 as usize].moment(group[0].2.into(), places.collect())
        })
    }
}
