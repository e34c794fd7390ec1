//! The ladder of levels. A level is a depth and never a time, so its games replay exactly.

use crate::game::{Game, Position};
use crate::search::kernel::Portable;
use crate::search::wipe_out::{EXHAUSTIVE_DEPTH, Mover, WipeOutSearch};
use crate::search::{Goal, Line, Selectivity};
use crate::support::Rng;

/// How `expert` plays when it is given no limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    /// The squares that it looks ahead in the midgame.
    depth: u32,
    /// The empty squares from which it makes a selective solve.
    likely: u32,
    /// The empty squares from which it proves the result.
    proof: u32,
    /// The most by which it misjudges an Othello move, in hundredths of a disc.
    pub(super) blur: usize,
    /// What it wrongly thinks each disc on the board is worth, as beginners do, in the same units.
    greed: i32,
    /// The squares within which it sees that a move lets the opponent take all its discs.
    foresight: u32,
    /// The squares at the start of a game for which it knows the usual openings, though it makes errors.
    theory: usize,
}

const fn level(depth: u32, likely: u32, proof: u32, blur: usize) -> Level {
    Level { depth, likely, proof, blur, greed: 0, foresight: EXHAUSTIVE_DEPTH, theory: 0 }
}

/// Up to these empty squares, proving the score of every move takes some tens of milliseconds.
const CHEAP_PROOF_EMPTIES: u32 = 18;
/// Up to these, proving them costs only a few times what a selective solve does.
const NEAR_PROOF_EMPTIES: u32 = 20;

const LADDER: [Level; 20] = [
    Level { greed: 2200, foresight: 0, ..level(1, 0, 0, 1600) },
    Level { greed: 900, foresight: 1, ..level(1, 0, 0, 1600) },
    Level { greed: 400, foresight: 3, theory: 6, ..level(1, 0, 0, 1200) },
    Level { greed: 150, theory: 6, ..level(1, 0, 0, 1000) },
    Level { greed: 60, theory: 8, ..level(2, 0, 4, 1100) },
    Level { greed: 30, theory: 8, ..level(3, 0, 6, 900) },
    Level { theory: 10, ..level(3, 0, 8, 400) },
    Level { theory: 10, ..level(4, 0, 10, 200) },
    Level { theory: 12, ..level(6, 0, 14, 80) },
    level(10, 0, 17, 0),
    level(11, 18, 17, 0),
    level(12, 19, 17, 0),
    level(13, 20, 17, 0),
    level(14, 21, 18, 0),
    level(16, 22, 18, 0),
    level(18, 23, 19, 0),
    level(20, 24, 20, 0),
    level(22, 26, 21, 0),
    level(24, 28, 22, 0),
    level(28, 32, 24, 0),
];

impl Level {
    /// The level with a `number` from 1 to 20.
    pub(super) fn numbered(number: u8) -> Self {
        LADDER[usize::from(number) - 1]
    }

    /// The squares that the level with this `number` looks ahead in tic-tac-toe.
    pub(super) fn tictactoe_depth(number: u8) -> u8 {
        if number < 10 { number.div_ceil(2) } else { 9 }
    }

    pub(super) fn goal(self, empties: u32) -> Goal {
        if empties <= self.proof {
            Goal::Solve(Selectivity::EXACT)
        } else if empties <= self.likely {
            Goal::Solve(Selectivity::MIDGAME)
        } else {
            Goal::Depth(self.depth)
        }
    }

    /// This level as it gives hints, whose scores people rely on: it proves them wherever that is cheap.
    pub(super) fn for_hints(self) -> Self {
        Self { proof: self.proof.max(self.likely.clamp(CHEAP_PROOF_EMPTIES, NEAR_PROOF_EMPTIES)), ..self }
    }

    pub(super) fn makes_errors(self) -> bool {
        self.blur > 0
    }

    pub(super) fn knows_theory(self, position: &Position) -> bool {
        position.empty_squares().len() + self.theory > Position::start(Game::Othello).empty_squares().len()
    }

    /// The line that looks best through the level's greed and blur. A move that is only a little
    /// worse than the best is often chosen, and a far worse one never is by chance alone.
    pub(super) fn misjudge<'a>(self, position: &Position, lines: &'a [Line], rng: &mut Rng) -> &'a Line {
        // In tic-tac-toe a low level errs by not seeing far, so the blur only breaks ties.
        let blur = if position.game() == Game::Othello { self.blur } else { 99 };
        let mut appeal = |line: &Line| {
            let discs = position.after(line.first_move()).count(position.turn()) as i32;
            line.score.hundredths() + self.greed * discs + rng.below(blur + 1) as i32
        };
        let mut moves: Vec<_> = lines.iter().map(|line| (appeal(line), line)).collect();
        moves.sort_by_key(|&(appeal, _)| appeal);
        let safest =
            moves.iter().rfind(|&&(_, line)| !self.foresees_wipe_out(&position.after(line.first_move())));
        safest.or(moves.last()).expect("a report has a line").1
    }

    fn foresees_wipe_out(self, after: &Position) -> bool {
        after.game() == Game::Othello
            && WipeOutSearch::new(Portable).line(after.board(), Mover::Attacker, self.foresight).is_some()
    }
}
