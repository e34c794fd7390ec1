//! Finds the games that deterministic players repeat, which are no new evidence.
//!
//! A round counts unless one of its games has been counted before. Whole rounds are dropped, so that
//! neither colour gains weight, and they are judged in their order, whichever job or shard was first.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::evidence::{Evidence, GameScore};
use super::finished::FinishedGame;
use super::openings::OpeningSource;
use super::plan::Fixture;
use crate::app::players::Play;
use crate::game::{Move, Position};

/// This many rounds from one start show an outside engine's variety, if it has any.
const LEAST_PATIENCE: u64 = 50;
/// Random openings have run out once this many times the counted rounds bring nothing new.
const RANDOM_PATIENCE: u64 = 5;

/// What is remembered of a pairing for as long as both its players may be deterministic.
#[derive(Clone, Debug)]
pub(super) struct Repeats {
    /// The rounds that repeat no game.
    pub(super) fresh: Evidence,
    /// The fingerprints of their games.
    counted: HashSet<u64>,
    /// The games of the rounds from `next_round` on, which wait for their turn.
    waiting: BTreeMap<u64, Vec<(GameScore, [u64; 2])>>,
    next_round: u64,
    /// How many rounds have been dropped since the last that counted.
    streak: u64,
    openings: OpeningSource,
    /// How A and B are known to play.
    play: [Play; 2],
    /// Each start with the moves of a game from it, kept only to watch an outside engine.
    lines: BTreeSet<(u64, Vec<u8>)>,
}

impl Repeats {
    pub(super) fn new(play: [Play; 2], openings: OpeningSource, games_per_round: usize) -> Self {
        let (counted, waiting, lines) = Default::default();
        let fresh = Evidence::new(games_per_round);
        Self { fresh, counted, waiting, next_round: 0, streak: 0, openings, play, lines }
    }

    pub(super) fn add(&mut self, game: &FinishedGame, fixture: Fixture, score: GameScore) {
        self.waiting.entry(fixture.round).or_default().push((score, fingerprints(game, fixture)));
        while let Some(next) = self.waiting.first_entry()
            && (*next.key(), next.get().len()) == (self.next_round, self.fresh.games_per_round())
        {
            let round = next.remove();
            self.judge(round);
            self.next_round += 1;
        }
    }

    /// Judges the rounds that waited for a game that never came. Another match may follow.
    pub(super) fn close(&mut self) {
        std::mem::take(&mut self.waiting).into_values().for_each(|round| self.judge(round));
        self.next_round = 0;
    }

    fn judge(&mut self, round: Vec<(GameScore, [u64; 2])>) {
        let (scores, fingerprints): (Vec<_>, Vec<_>) = round.into_iter().unzip();
        if fingerprints.as_flattened().iter().any(|fingerprint| self.counted.contains(fingerprint)) {
            self.streak += 1;
        } else {
            self.streak = 0;
            self.counted.extend(fingerprints.as_flattened());
            self.fresh.add(&scores);
        }
    }

    /// Whether the openings have long stopped bringing new games.
    pub(super) fn are_all_that_is_left(&self) -> bool {
        let for_random_plies = RANDOM_PATIENCE * self.fresh.rounds.iter().sum::<u64>();
        self.streak >= self.openings.count().unwrap_or(for_random_plies).max(LEAST_PATIENCE)
    }

    /// Whether an outside engine has made one move in `game`, and another after the same moves before.
    pub(super) fn sees_engine_vary(&mut self, game: &FinishedGame, fixture: Fixture) -> bool {
        if !self.play.contains(&Play::Unknown) {
            return false;
        }
        let code =
            |played: &Move| played.square().map_or(u8::MAX, |square| 8 * square.row() + square.column());
        let line = (self.start_of(game, fixture), game.sheet.moves().iter().map(code).collect::<Vec<_>>());
        // Every point at which games part lies between two neighbours in sorted order.
        let neighbours =
            self.lines.range(..&line).next_back().into_iter().chain(self.lines.range(&line..).next());
        let varies = neighbours
            .filter(|(start, _)| *start == line.0)
            .filter_map(|(_, moves)| moves.iter().zip(&line.1).position(|(theirs, ours)| theirs != ours))
            .any(|ply| fixture.by_side(self.play)[ply % 2] == Play::Unknown);
        self.lines.insert(line);
        varies
    }

    /// Equal for games with the same colours and the very same opening. A deterministic engine may
    /// well answer a reflected opening differently.
    fn start_of(&self, game: &FinishedGame, fixture: Fixture) -> u64 {
        let opening = match game.opening {
            Some(squares) => hash(game.sheet.squares().take(squares.into()).collect::<Vec<_>>()),
            None => fixture.round % self.openings.count().unwrap_or(u64::MAX).max(1),
        };
        hash((fixture.side_of_a, opening))
    }
}

/// Equal only for the same moves with the same colours and result.
pub(super) fn exact_fingerprint(game: &FinishedGame, fixture: Fixture) -> u64 {
    hash((fixture.side_of_a, game.outcome(), game.sheet.moves()))
}

/// Two that ignore symmetry: one for the whole game, and one that also ignores the order of the opening.
fn fingerprints(game: &FinishedGame, fixture: Fixture) -> [u64; 2] {
    let mut position = Position::start(game.sheet.position().game());
    let mut positions = vec![position];
    for &played in game.sheet.moves() {
        position = position.after(played);
        positions.extend(played.square().map(|_| position.canonical().0));
    }
    let from = |squares: u8| hash((fixture.side_of_a, game.outcome(), &positions[squares.into()..]));
    [0, game.opening.unwrap_or(0)].map(from)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
