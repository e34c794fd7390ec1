//! Positions set as puzzles, and the judging of their answers.

use crate::game::{History, Move};
use crate::record::{Games, Problem, Reading, Record};
use crate::search::{Line, Score, ScoreKind};

/// An answer that an estimate puts closer than this to the best is as good, in hundredths of a disc.
const AS_GOOD: i32 = 100;

#[derive(Debug)]
pub(crate) struct Quiz {
    puzzles: Vec<Record>,
    index: usize,
    /// The move that has been given for the current puzzle.
    pub(super) answer: Option<Move>,
    pub(super) verdict: Option<String>,
    right: usize,
    judged: usize,
}

impl Quiz {
    /// Sets the last position of each game. There must be one, and each must have a move to find.
    pub(crate) fn read(games: Games) -> Result<Self, Problem> {
        let puzzles = games.filter_map(|reading| match reading {
            Reading::Game(place, record) if record.history().position().legal_squares().is_empty() => {
                Some(Err(place.problem("the side to move has no move to find")))
            }
            Reading::Game(_, record) => Some(Ok(record)),
            Reading::Warning(_) => None,
            Reading::Error(problem) | Reading::Broken(problem) => Some(Err(problem)),
        });
        Ok(Self {
            puzzles: puzzles.collect::<Result<_, _>>()?,
            index: 0,
            answer: None,
            verdict: None,
            right: 0,
            judged: 0,
        })
    }

    pub(super) fn start(&self) -> History {
        History::from_position(*self.puzzles[self.index].history().position())
    }

    /// Goes on to the next puzzle, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        let has_next = self.index + 1 < self.puzzles.len();
        if has_next {
            (self.index, self.answer, self.verdict) = (self.index + 1, None, None);
        }
        has_next
    }

    /// Takes an answer, and judges it at once if the file scores that move.
    pub(super) fn give(&mut self, answer: Move) {
        self.answer = Some(answer);
        let answers = self.puzzles[self.index].answers().iter();
        let scores: Vec<_> =
            answers.map(|&(listed, discs)| (listed, Score::whole(discs, ScoreKind::Proof))).collect();
        self.judge(&scores);
    }

    /// Judges the answer by a search of every move, unless it has been judged.
    pub(super) fn judge_by(&mut self, lines: &[Line]) {
        self.judge(&lines.iter().map(|line| (line.first_move(), line.score)).collect::<Vec<_>>());
    }

    fn judge(&mut self, scores: &[(Move, Score)]) {
        let given =
            scores.iter().find(|scored| Some(scored.0) == self.answer).filter(|_| self.verdict.is_none());
        let Some((&(answer, score), &(best, top))) =
            given.zip(scores.iter().rev().max_by_key(|scored| scored.1))
        else {
            return;
        };
        let is_right = top.hundredths() - score.hundredths() < AS_GOOD;
        let doubt = if top.kind() == ScoreKind::Proof { "" } else { ", by the engine's estimate" };
        self.verdict = Some(match is_right {
            true => format!("Right: {answer} is worth {score}{doubt}."),
            false => format!("No: {answer} is worth {score}, and {best} is worth {top}{doubt}."),
        });
        (self.right, self.judged) = (self.right + usize::from(is_right), self.judged + 1);
    }

    pub(super) fn title(&self) -> String {
        format!("Puzzle {} of {}", self.index + 1, self.puzzles.len())
    }

    pub(super) fn tally(&self) -> String {
        format!("{} of {} right.", self.right, self.judged)
    }
}
