//! What an analysis found, and the judgements that follow from it without a search.

use std::cmp::Reverse;
use std::fmt;

use super::reasons::Reason;
use crate::game::{Game, Move, Outcome, Position, Side, equivalent_moves};
use crate::search::{Line, Score, ScoreKind};

/// Turns a value for `side` into one for `x`, or back.
pub(crate) fn for_x(side: Side, value: Score) -> Score {
    if side == Side::X { value } else { -value }
}

/// A choice between two values is only as sure as the less sure of them.
pub(super) fn no_surer_than(kind: ScoreKind, value: Score) -> Score {
    match kind {
        ScoreKind::Estimate => Score::estimate(value.hundredths()),
        _ => Score::whole(value.hundredths() / 100, kind),
    }
}

/// Who is winning at a value for `x`. Under one disc is level, since the nearest result is a draw.
pub(crate) fn standing(value: Score) -> Outcome {
    match value.hundredths() {
        100.. => Outcome::Win(Side::X),
        ..=-100 => Outcome::Win(Side::O),
        _ => Outcome::Draw,
    }
}

/// Whether a value is an estimate too small to say who will win.
pub(crate) fn is_close(value: Score) -> bool {
    const CLEAR_LEAD_DISCS: i32 = 4;
    value.kind() == ScoreKind::Estimate && value.hundredths().abs() < CLEAR_LEAD_DISCS * 100
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// It lost two discs or more.
    Inaccuracy,
    /// It lost six or more, or changed the result.
    Mistake,
    /// It lost twelve or more, or changed the result of tic-tac-toe.
    Blunder,
}

impl Mark {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The smallest loss that earns the mark, in discs.
    pub(crate) fn discs(self) -> i32 {
        match self {
            Self::Inaccuracy => 2,
            Self::Mistake => 6,
            Self::Blunder => 12,
        }
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    /// `?!`, `?` or `??`.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

/// What was given away. It is never negative, and prints like a [`Score`] without the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    hundredths: i32,
    is_estimate: bool,
}

impl Loss {
    /// The loss in hundredths of a disc.
    pub fn hundredths(self) -> i32 {
        self.hundredths
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.is_estimate { 2 } else { 0 };
        f.pad(&format!("{:.decimals$}", f64::from(self.hundredths) / 100.0))
    }
}

/// One ply under review. Its values are for `x`, whoever moved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Its index in the history, passes counted.
    pub ply: usize,
    /// Its number among the squares played, from 1. A pass has none.
    pub number: Option<usize>,
    /// The position before the move.
    pub position: Position,
    /// The move, which may be a pass.
    pub played: Move,
    /// The move played, unless another is better.
    pub best: Move,
    /// The play expected from a better move, starting with it. It is empty if the move played was best.
    pub line: Vec<Move>,
    /// The play expected from the move played, starting with it. It is empty if that move was best.
    pub refutation: Vec<Move>,
    /// The value before the move, which is the value of the best one.
    pub before: Score,
    /// The value after the move.
    pub after: Score,
}

impl Review {
    /// The review of a move on its own, given ranked `lines` from `position`, if one of them starts with it.
    pub fn among(position: Position, played: Move, lines: &[Line]) -> Option<Self> {
        let (best, own) = (lines.first()?, lines.iter().find(|line| line.first_move() == played)?);
        let is_best = best.score.hundredths() <= own.score.hundredths()
            || equivalent_moves(&position, played).contains(&best.first_move());
        let best = if is_best { own } else { best };
        let [line, refutation] =
            [best, own].map(|line| if is_best { Vec::new() } else { line.moves.clone() });
        let kind = lines.iter().map(|line| line.score.kind()).min()?;
        let [before, after] =
            [no_surer_than(kind, best.score), own.score].map(|value| for_x(position.turn(), value));
        let number = played.square().map(|_| 1);
        Some(Self {
            ply: 0,
            number,
            position,
            played,
            best: best.first_move(),
            line,
            refutation,
            before,
            after,
        })
    }

    /// Why the move is worse than the best, weightiest first. A move that earns no mark has no reasons.
    pub fn reasons(&self) -> Vec<Reason> {
        self.mark().map_or_else(Vec::new, |_| Reason::against(&self.position, &self.refutation, &self.line))
    }

    /// Who moved.
    pub fn side(&self) -> Side {
        self.position.turn()
    }

    /// How sure the loss is. The value before a move is never surer than the one after it.
    pub fn kind(&self) -> ScoreKind {
        self.before.kind()
    }

    /// What the move gave away.
    pub fn loss(&self) -> Loss {
        let [before, after] = self.for_mover().map(Score::hundredths);
        Loss { hundredths: before - after, is_estimate: self.kind() == ScoreKind::Estimate }
    }

    /// The values before and after the move, for the side that played it.
    pub(crate) fn for_mover(&self) -> [Score; 2] {
        [self.before, self.after].map(|value| for_x(self.side(), value))
    }

    fn changes_standing(&self) -> bool {
        standing(self.before) != standing(self.after)
    }

    /// How bad the move was. One that is known to change the result is a mistake, however little it loses.
    pub fn mark(&self) -> Option<Mark> {
        let by_size = Mark::ALL.into_iter().rfind(|mark| self.loss().hundredths >= mark.discs() * 100);
        let by_result = match self.position.game() {
            Game::Othello => Mark::Mistake,
            Game::TicTacToe => Mark::Blunder,
        };
        by_size.max((self.changes_standing() && self.kind() != ScoreKind::Estimate).then_some(by_result))
    }
}

/// A whole game under review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// In the order of play.
    pub reviews: Vec<Review>,
    /// The value for `x` of the last position: the result, if the game is over.
    pub last_value: Score,
}

impl Analysis {
    pub(crate) fn by(&self, side: Side) -> impl Iterator<Item = &Review> {
        self.reviews.iter().filter(move |review| review.side() == side)
    }

    /// Takes back the judgement of the first `plies` plies, which nobody chose: see
    /// [`Record::given_plies`](crate::Record::given_plies). They keep their values, but lose nothing.
    pub fn waive(&mut self, plies: usize) {
        for review in self.reviews.iter_mut().take(plies) {
            (review.best, review.line, review.before) = (review.played, Vec::new(), review.after);
            review.refutation.clear();
        }
    }

    /// All that `side` gave away.
    pub fn total_loss(&self, side: Side) -> Loss {
        Loss {
            hundredths: self.by(side).map(|review| review.loss().hundredths).sum(),
            is_estimate: self.by(side).any(|review| review.loss().is_estimate),
        }
    }

    /// How many moves of `side` have `mark`.
    pub fn count(&self, side: Side, mark: Mark) -> usize {
        self.by(side).filter(|review| review.mark() == Some(mark)).count()
    }

    /// The last move that changed who was winning, or a worse one by the loser after it while the
    /// game was still close.
    pub fn decisive(&self) -> Option<&Review> {
        let turn = self.reviews.iter().rposition(Review::changes_standing);
        let is_losers = |review: &Review| standing(self.last_value) == Outcome::Win(!review.side());
        let later = self.reviews[turn.map_or(0, |turn| turn + 1)..].iter();
        let slips = later
            .filter(|review| is_losers(review) && is_close(review.before) && review.best != review.played);
        turn.map(|turn| &self.reviews[turn])
            .into_iter()
            .chain(slips)
            .max_by_key(|review| review.loss().hundredths)
    }

    /// The `count` costliest mistakes and blunders by any of `sides`, in the order of play.
    pub fn costliest(&self, sides: &[Side], count: usize) -> Vec<&Review> {
        let is_wanted =
            |review: &&Review| sides.contains(&review.side()) && review.mark() >= Some(Mark::Mistake);
        let mut worst: Vec<_> = self.reviews.iter().filter(is_wanted).collect();
        worst.sort_by_key(|review| Reverse(review.loss().hundredths));
        worst.truncate(count);
        worst.sort_by_key(|review| review.ply);
        worst
    }

    /// The decisive move and the costliest marked ones, `count` at most, in the order of play.
    pub fn worst(&self, count: usize) -> Vec<&Review> {
        let is_decisive = |review| self.decisive() == Some(review);
        let mut worst: Vec<_> =
            self.reviews.iter().filter(|&one| one.mark().is_some() || is_decisive(one)).collect();
        worst.sort_by_key(|&review| Reverse((is_decisive(review), review.loss().hundredths)));
        worst.truncate(count);
        worst.sort_by_key(|review| review.ply);
        worst
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn review(ply: usize, before: Score, after: Score) -> Review {
        let position = Position::start(Game::Othello);
        let [played, best] = [0, 1].map(|nth| position.legal_moves().nth(nth).unwrap());
        Review {
            ply,
            number: None,
            position,
            played,
            best,
            line: vec![best],
            refutation: vec![played],
            before,
            after,
        }
    }

    #[test]
    fn a_mark_goes_by_the_loss_or_by_a_proven_change_of_result() {
        let estimated = |loss: i32| review(0, Score::estimate(100), Score::estimate(100 - loss)).mark();
        assert_eq!([199, 200].map(estimated), [None, Some(Mark::Inaccuracy)]);
        assert_eq!([600, 1200].map(estimated), [Some(Mark::Mistake), Some(Mark::Blunder)]);
        let proof = |discs| Score::whole(discs, ScoreKind::Proof);
        assert_eq!(review(0, proof(4), proof(2)).mark(), Some(Mark::Inaccuracy));
        assert_eq!(review(0, proof(2), proof(0)).mark(), Some(Mark::Mistake));
    }

    /// A game in which only Black's moves are looked at.
    fn analysis(values: &[Score]) -> Analysis {
        let reviews =
            values.windows(2).enumerate().map(|(ply, pair)| review(ply, pair[0], pair[1])).collect();
        Analysis { reviews, last_value: values[values.len() - 1] }
    }

    #[test]
    fn the_decisive_move_is_the_last_to_change_the_winner_and_need_not_be_the_worst() {
        let analysis = analysis(&[30, 4, 0, -2, -40].map(|discs| Score::whole(discs, ScoreKind::Proof)));
        assert_eq!(analysis.decisive().unwrap().ply, 2);
        assert!(analysis.worst(2).iter().map(|review| review.ply).eq([2, 3]));
    }

    #[test]
    fn a_slight_estimated_lead_has_not_yet_decided_the_game() {
        let decisive = |values: &[i32]| {
            let values: Vec<Score> = values.iter().copied().map(Score::estimate).collect();
            analysis(&values).decisive().map(|review| review.ply)
        };
        assert_eq!(decisive(&[0, -150, -900, -3000]), Some(1));
        assert_eq!(decisive(&[1500, -150, -900, -3000]), Some(0));
        assert_eq!(decisive(&[-900, -3000]), None);
    }
}
