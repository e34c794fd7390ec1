//! What was played from one position in many games.

use std::cmp::Reverse;

use crate::game::othello::Board;
use crate::game::{Move, Outcome, Position, Side, Symmetry, Wdl, equivalent_moves};
use crate::record::Record;

/// The games that reached a position, and how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visits {
    /// All of them.
    pub games: u64,
    /// Those whose result is known, as `x` sees them.
    pub for_x: Wdl,
}

impl Visits {
    fn add(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        self.for_x += outcome.map(|outcome| Wdl::of(outcome, Side::X)).unwrap_or_default();
    }
}

/// A move, together with any that mirror it on a symmetric board.
#[derive(Debug)]
struct Branch {
    /// Each of those moves, and how often it was played as that.
    names: Vec<(Move, u64)>,
    visits: Visits,
}

/// Counts the moves that games made from one position, under any symmetry and any order of moves.
#[derive(Debug)]
pub struct Explorer {
    position: Position,
    /// Each image of its board, and the symmetry that leads from there back to it.
    images: [(Board, Symmetry); 8],
    total: Visits,
    branches: Vec<Branch>,
}

impl Explorer {
    /// An explorer of `position` that has seen no game.
    pub fn new(position: Position) -> Self {
        let images = Symmetry::all(position.game())
            .map(|symmetry| (symmetry.inverse().board(position.board()), symmetry));
        Self { position, images, total: Visits::default(), branches: Vec::new() }
    }

    /// The position asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The games that reached it.
    pub fn total(&self) -> Visits {
        self.total
    }

    /// Counts a game, if its main line reaches the position.
    pub fn add(&mut self, record: &Record) {
        let history = record.history();
        let turns = history.plies().iter().map(|ply| (&ply.before, Some(ply.played)));
        let _ = turns
            .chain([(history.position(), None)])
            .any(|(at, next)| self.visit(at, next, record.outcome()));
    }

    /// Counts a game that went on with `next` from `reached`, if that is the position.
    pub(super) fn visit(&mut self, reached: &Position, next: Option<Move>, outcome: Option<Outcome>) -> bool {
        let is_alike = (reached.game(), reached.turn()) == (self.position.game(), self.position.turn());
        let Some(&(_, symmetry)) = self.images.iter().find(|image| is_alike && image.0 == reached.board())
        else {
            return false;
        };
        self.total.add(outcome);
        if let Some(played) = next.map(|next| symmetry.apply(next)) {
            let branch = self.branch(played);
            branch.visits.add(outcome);
            branch.names.iter_mut().for_each(|(name, count)| *count += u64::from(*name == played));
        }
        true
    }

    fn branch(&mut self, played: Move) -> &mut Branch {
        let known =
            self.branches.iter().position(|branch| branch.names.iter().any(|&(name, _)| name == played));
        let index = known.unwrap_or_else(|| {
            let names =
                if played == Move::Pass { vec![played] } else { equivalent_moves(&self.position, played) };
            self.branches.push(Branch {
                names: names.into_iter().map(|name| (name, 0)).collect(),
                visits: Visits::default(),
            });
            self.branches.len() - 1
        });
        &mut self.branches[index]
    }

    /// The moves that were played, most played first. Those that mirror each other go by the commonest name.
    pub fn moves(&self) -> Vec<(Move, Visits)> {
        let named = |branch: &Branch| {
            Some((branch.names.iter().min_by_key(|name| Reverse(name.1))?.0, branch.visits))
        };
        let mut moves: Vec<_> = self.branches.iter().filter_map(named).collect();
        moves.sort_by_key(|&(played, visits)| (Reverse(visits.games), played.square()));
        moves
    }
}
