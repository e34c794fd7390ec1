//! What was played from one position in many games, under any symmetry and any order of moves.

use std::cmp::Reverse;

use crate::game::{Move, Outcome, Position, Side, Symmetry, equivalent_moves};
use crate::record::Record;

/// How some games ended. Those with no known result count only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    pub(crate) x_wins: u64,
    pub(crate) draws: u64,
    pub(crate) o_wins: u64,
}

impl Tally {
    fn add(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        self.x_wins += u64::from(outcome == Some(Outcome::Win(Side::X)));
        self.draws += u64::from(outcome == Some(Outcome::Draw));
        self.o_wins += u64::from(outcome == Some(Outcome::Win(Side::O)));
    }

    /// The share of the points that `side` took, in percent, if any result is known.
    pub(crate) fn percent(self, side: Side) -> Option<f64> {
        let (wins, known) =
            ([self.x_wins, self.o_wins][side as usize], self.x_wins + self.draws + self.o_wins);
        (known > 0).then(|| (100 * wins + 50 * self.draws) as f64 / known as f64)
    }
}

/// A move, together with any that mirror it on a symmetric board.
struct Branch {
    /// Each of those moves, and how often it was played as that.
    names: Vec<(Move, u64)>,
    tally: Tally,
}

pub(crate) struct Explorer {
    position: Position,
    /// The games that reached the position.
    pub(crate) total: Tally,
    branches: Vec<Branch>,
}

impl Explorer {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, total: Tally::default(), branches: Vec::new() }
    }

    pub(crate) fn add(&mut self, record: &Record) {
        let (history, wanted) = (record.history(), self.position);
        let turns = history
            .plies()
            .iter()
            .map(|ply| (ply.before, Some(ply.played)))
            .chain([(*history.position(), None)]);
        let stage = |position: &Position| (position.game(), position.empty_squares().len(), position.turn());
        let reached =
            turns.filter(|(position, _)| stage(position) == stage(&wanted)).find_map(|(position, played)| {
                let fits = |symmetry: &Symmetry| symmetry.board(position.board()) == wanted.board();
                Symmetry::all(wanted.game())
                    .into_iter()
                    .find(fits)
                    .map(|symmetry| played.map(|played| symmetry.apply(played)))
            });
        let Some(played) = reached else { return };
        self.total.add(record.outcome());
        if let Some(played) = played {
            let branch = self.branch(played);
            branch.tally.add(record.outcome());
            branch.names.iter_mut().for_each(|(name, count)| *count += u64::from(*name == played));
        }
    }

    fn branch(&mut self, played: Move) -> &mut Branch {
        let known =
            self.branches.iter().position(|branch| branch.names.iter().any(|&(name, _)| name == played));
        let index = known.unwrap_or_else(|| {
            let names =
                if played == Move::Pass { vec![played] } else { equivalent_moves(&self.position, played) };
            self.branches.push(Branch {
                names: names.into_iter().map(|name| (name, 0)).collect(),
                tally: Tally::default(),
            });
            self.branches.len() - 1
        });
        &mut self.branches[index]
    }

    /// The moves that were played, most played first. Those that mirror each other go by the commonest name.
    pub(crate) fn moves(&self) -> Vec<(Move, Tally)> {
        let named =
            |branch: &Branch| Some((branch.names.iter().min_by_key(|name| Reverse(name.1))?.0, branch.tally));
        let mut moves: Vec<_> = self.branches.iter().filter_map(named).collect();
        moves.sort_by_key(|&(played, tally)| (Reverse(tally.games), played.square()));
        moves
    }
}
