//! Varies the expert's play, within an allowance of discs that it may give away in a game.

use crate::game::{Game, Position};
use crate::search::score::DISC;
use crate::search::{Line, ScoreKind};
use crate::support::Rng;

/// How many moves a search ranks, for there to be a choice.
const CHOICES: usize = 3;
/// With fewer hundredths of a disc left, a choice is too rare to repay that ranking.
const LEAST_WORTH_RANKING: i32 = DISC / 4;
/// From here on a disc may decide the game, which has had its chances to vary.
const ENDGAME_EMPTIES: usize = 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Variety {
    pub(super) discs: u64,
    /// For each side, the empty squares at each of its choices, and the hundredths that it cost.
    given_away: [Vec<(usize, i32)>; 2],
}

impl Variety {
    pub(super) fn forget(&mut self) {
        self.given_away.iter_mut().for_each(Vec::clear);
    }

    /// The hundredths of a disc that the mover may still give away. Moves taken back cost nothing.
    fn left(&self, position: &Position) -> i32 {
        let choices = self.given_away[position.turn() as usize].iter();
        let earlier = choices.filter(|&&(empties, _)| empties > position.empty_squares().len());
        (self.discs as i32 * DISC - earlier.map(|&(_, loss)| loss).sum::<i32>()).max(0)
    }

    /// How many lines a search should give [`Variety::pick`].
    pub(super) fn lines_wanted(&self, position: &Position) -> usize {
        match position.game() {
            _ if self.left(position) < LEAST_WORTH_RANKING => 1,
            Game::TicTacToe => usize::MAX,
            _ if position.empty_squares().len() <= ENDGAME_EMPTIES => 1,
            _ => CHOICES,
        }
    }

    /// One of the ranked `lines` that the mover can afford. The nearer to best, the likelier.
    pub(super) fn pick<'a>(&mut self, position: &Position, lines: &'a [Line], rng: &mut Rng) -> &'a Line {
        let (best, left) = (lines[0].score, self.left(position));
        let loss = |line: &Line| best.hundredths() - line.score.hundredths();
        let is_affordable = |line: &&Line| match best.kind() {
            ScoreKind::Estimate => loss(line) <= left && line.score.kind() == ScoreKind::Estimate,
            // A known result is kept, and the first of its wins is the quickest.
            _ => loss(line) == 0 && best.hundredths() == 0,
        };
        let weight = |line: &Line| (left - loss(line)).pow(2) as usize + 1;
        let choices: Vec<&Line> = lines.iter().take_while(is_affordable).collect();
        let mut picked = &lines[0];
        if self.discs > 0 && choices.len() > 1 {
            let (draw, mut reach) = (rng.below(choices.iter().copied().map(weight).sum()), 0);
            let holds_draw = |line: &&Line| {
                reach += weight(line);
                reach > draw
            };
            picked = choices.into_iter().find(holds_draw).expect("the draw is below the sum");
        }
        let (ledger, empties) =
            (&mut self.given_away[position.turn() as usize], position.empty_squares().len());
        ledger.retain(|&(then, _)| then > empties);
        ledger.push((empties, loss(picked)));
        picked
    }
}
