//! The test for each kind of reason.
//!
//! The thresholds were chosen on the blunders in games between levels 4 to 7, so that each test holds
//! at least four times as often against a blunder as against the best move.

use super::Cause;
use super::course::{Comparison, Course};
use crate::game::othello::CORNERS;
use crate::game::{Game, Position, Side, SquareSet};

/// A fact that shows only after more plies than this is too far off to blame on the move.
const FORESIGHT: usize = 12;
/// With more empty squares than this, regions have not yet formed.
const PARITY_EMPTIES: usize = 17;
/// With this many or fewer, nearly every disc is on the frontier or about to leave it.
const FRONTIER_EMPTIES: usize = 16;

/// Only with this many moves or fewer is a side said to run short.
const FEW_MOVES: usize = 4;

/// A test that has held.
pub(super) struct Finding {
    pub(super) squares: SquareSet,
    /// A rough worth in discs, which only orders the reasons.
    pub(super) weight: usize,
    pub(super) text: String,
}

impl Comparison {
    pub(super) fn check(&self, cause: Cause) -> Option<Finding> {
        let (mover, opponent) = (self.mover, !self.mover);
        match cause {
            Cause::WipeOut => self.wipe_out(),
            Cause::Corner => self.corner(),
            Cause::Parity => self.parity(),
            Cause::Access => self.access(),
            Cause::Mobility => self.mobility(mover, 5),
            Cause::Freedom => self.mobility(opponent, 8),
            Cause::Frontier => self.frontier(),
            Cause::Stable => self.stability(opponent),
            Cause::MissedStable => self.stability(mover),
        }
    }

    /// The mover's name, the opponent's, and the better move.
    fn names(&self) -> (&str, &str, String) {
        let name = |side| Game::Othello.side_name(side);
        (name(self.mover), name(!self.mover), self.better.moves[0].to_string())
    }

    /// The value for the line that is better for `side`, and then the other.
    /// So a gain for the opponent and a loss for the mover can be tested alike.
    fn kinder_first<T>(&self, side: Side, [played, better]: [T; 2]) -> [T; 2] {
        if side == self.mover { [better, played] } else { [played, better] }
    }

    fn wipe_out(&self) -> Option<Finding> {
        let is_wiped_out = |course: &Course| course.end().count(self.mover) == 0;
        let last = self.played.moves.last()?.square()?;
        let ((mover, opponent, _), plies) = (self.names(), self.played.moves.len());
        (is_wiped_out(&self.played) && !is_wiped_out(&self.better)).then(|| Finding {
            squares: [last].into_iter().collect(),
            weight: 64,
            text: format!(
                "It allows a wipe-out: {opponent}'s {last} takes {mover}'s last disc {}.",
                when(plies - 1)
            ),
        })
    }

    /// The opponent soon takes a corner or is free to, never is in the better line, and gives none in return.
    /// A good move often sacrifices a corner, so it must also earn the opponent stable discs.
    fn corner(&self) -> Option<Finding> {
        let opened = |course: &Course, plies| {
            let playable = course.turns(!self.mover, plies).map(|(_, position)| position.legal_squares().0);
            playable.fold(0, |all, moves| all | moves) & CORNERS & !course.end().squares_of(self.mover).0
        };
        let soon = self.horizon.min(FORESIGHT);
        let squares = SquareSet(opened(&self.played, soon) & !opened(&self.better, usize::MAX));
        let [given, given_anyway] =
            [&self.played, &self.better].map(|line| opened(line, self.horizon).count_ones());
        let [own, own_otherwise] =
            self.at(self.horizon).map(|at| (at.squares_of(self.mover).0 & CORNERS).count_ones());
        let is_open = |(_, position): &(usize, &Position)| !(position.legal_squares() & squares).is_empty();
        let (plies, _) = self.played.turns(!self.mover, soon).find(is_open)?;
        let ((_, opponent, best), (corners, [one, it])) =
            (self.names(), pick(squares, ("corner", ["it", "it"]), ("corners", ["one", "them"])));
        let stable = |at: &Position, side| at.stable_discs(side).len() as i32;
        let [lead, lead_otherwise] = self
            .at(self.stability_plies().max(plies + 1))
            .map(|at| stable(at, !self.mover) - stable(at, self.mover));
        (given > given_anyway && own <= own_otherwise && lead > lead_otherwise).then(|| Finding {
            squares,
            weight: 8 * squares.len() + FORESIGHT - plies,
            text: format!(
                "It gives up the {corners} {}: {opponent} can take {one} {}, and does not get {it} in the line after {best}.",
                listed(squares),
                when(plies)
            ),
        })
    }

    /// The last move in more regions passes to the opponent than from it.
    fn parity(&self) -> Option<Finding> {
        let start = self.played.at(0);
        if self.horizon != usize::MAX || start.empty_squares().len() > PARITY_EMPTIES {
            return None;
        }
        let last_mover = |course: &Course, region: SquareSet| {
            let ply =
                course.moves.iter().rposition(|next| next.square().is_some_and(|at| region.contains(at)))?;
            (course.end().empty_squares() & region).is_empty().then(|| course.at(ply).turn())
        };
        let passing_to = |side: Side| {
            let regions = start.regions().filter(|region| (2..=8).contains(&region.len()));
            let sides = move |region| [&self.played, &self.better].map(|course| last_mover(course, region));
            regions.filter(move |&region| sides(region) == [Some(side), Some(!side)])
        };
        let lost: Vec<SquareSet> = passing_to(!self.mover).collect();
        let net = lost.len().checked_sub(passing_to(self.mover).count()).filter(|&net| net > 0)?;
        let (mover, opponent, best) = self.names();
        Some(Finding {
            squares: lost.iter().copied().flatten().collect(),
            weight: 6 + 6 * net,
            text: format!(
                "It loses parity: {opponent} gets the last move in {}, where {mover} has it in the line after {best}.",
                listed(lost.iter().map(|region| format!("the region {region}")))
            ),
        })
    }

    /// A move of the better line is missed when it is wanted: the square is empty and open to the opponent
    /// alone, the mover is short of others, and the opponent gets it in the end.
    fn access(&self) -> Option<Finding> {
        let later_turns = || self.played.turns(self.mover, usize::MAX).skip(1);
        let ever_legal = later_turns().fold(0, |all, (_, position)| all | position.legal_squares().0);
        let missed = |(ply, position): (usize, &Position)| {
            let wanted =
                self.better.moves.get(ply).filter(|_| ply < self.horizon.min(FORESIGHT))?.square()?;
            let is_shut_out = position.board().passed().moves() & !ever_legal & wanted.bit() != 0;
            let is_short = position.legal_squares().len() + 2 <= self.better.at(ply).legal_squares().len();
            (is_shut_out && is_short && self.played.end().owner(wanted) == Some(!self.mover))
                .then_some(wanted)
        };
        let squares: SquareSet = later_turns().filter_map(missed).collect();
        let ((mover, opponent, best), it) = (self.names(), pick(squares, "it", "them"));
        (!squares.is_empty()).then(|| Finding {
            squares,
            weight: 6 + 2 * squares.len(),
            text: format!(
                "It loses access to {}: {mover} plays {it} in the line after {best}, but now never can, and {opponent} gets {it}.",
                listed(squares)
            ),
        })
    }

    /// Over its next five turns, `side`'s number of moves changes by `least_total` against the mover.
    fn mobility(&self, side: Side, least_total: i32) -> Option<Finding> {
        let moves = |ply| self.kinder_first(side, self.at(ply)).map(Position::legal_squares);
        let gap = |ply| moves(ply)[0].len() as i32 - moves(ply)[1].len() as i32;
        let turns = self.played.turns(side, self.horizon.min(10)).map(|(ply, _)| ply);
        let turns: Vec<usize> = turns.filter(|&ply| self.at(ply).iter().all(|at| !at.is_over())).collect();
        let widest = turns.iter().copied().rev().max_by_key(|&ply| gap(ply))?;
        let total: i32 = turns.into_iter().map(gap).sum();
        let ([more, fewer], (mover, opponent, best)) = (moves(widest), self.names());
        let [now, otherwise] = self.at(widest).map(|position| position.legal_squares().len());
        let (what, who) = match side == self.mover {
            true if now <= FEW_MOVES => (format!("It runs {mover} short of moves"), mover),
            true => (format!("It leaves {mover} fewer moves"), mover),
            false => (format!("It gives {opponent} more moves"), opponent),
        };
        (gap(widest) >= 2 && total >= least_total).then(|| Finding {
            squares: SquareSet(more.0 & !fewer.0),
            weight: (total + 5 - least_total) as usize,
            text: format!(
                "{what}: {} {who} has {now}, against {otherwise} in the line after {best}.",
                when(widest)
            ),
        })
    }

    /// The move itself leaves the mover with more of the frontier, and that lasts for six plies.
    fn frontier(&self) -> Option<Finding> {
        let excess = |ply, side| {
            let [now, otherwise] = self.at(ply).map(|position| position.frontier(side).len() as i32);
            now - otherwise
        };
        let burden = |ply| excess(ply, self.mover) - excess(ply, !self.mover);
        let holds = |ply| ply <= self.horizon && excess(ply, self.mover) > 0 && burden(ply) >= 2;
        let ([now, otherwise], (mover, _, best)) =
            (self.at(1).map(|at| at.frontier(self.mover)), self.names());
        (self.played.at(0).empty_squares().len() > FRONTIER_EMPTIES && holds(1) && holds(6)).then(|| {
            Finding {
                squares: SquareSet(now.0 & !otherwise.0),
                weight: (2 * burden(1) + burden(6)) as usize,
                text: format!(
                    "It builds a wall: {mover} has {} discs on the frontier, against {} after {best}.",
                    now.len(),
                    otherwise.len()
                ),
            }
        })
    }

    /// When stable discs are counted. At the very end all are stable, which would only repeat the score.
    fn stability_plies(&self) -> usize {
        self.horizon.min(FORESIGHT).min(self.played.at(0).empty_squares().len().saturating_sub(3))
    }

    /// `side`'s stable discs change by six against the mover, and so does its lead in them.
    fn stability(&self, side: Side) -> Option<Finding> {
        const LEAST: i32 = 6;
        let plies = self.stability_plies();
        let stable =
            |owner| self.kinder_first(side, self.at(plies)).map(|position| position.stable_discs(owner));
        let gap = |owner| stable(owner)[0].len() as i32 - stable(owner)[1].len() as i32;
        let (least, [more, fewer]) = (gap(side).min(gap(side) - gap(!side)), stable(side));
        let [now, otherwise] = self.at(plies).map(|position| position.stable_discs(side).len());
        let (mover, opponent, best) = self.names();
        let (what, who) = if side == self.mover { ("misses", mover) } else { ("gives away", opponent) };
        (least >= LEAST && self.at(plies).iter().all(|position| !position.is_over())).then(|| Finding {
            squares: SquareSet(more.0 & !fewer.0),
            weight: least as usize * 2 / 3,
            text: format!(
                "It {what} stable discs: {} {who} has {now}, against {otherwise} in the line after {best}.",
                when(plies)
            ),
        })
    }
}

/// The moment after `plies` plies of a line, of which the first is the move itself.
fn when(plies: usize) -> String {
    match plies {
        0 | 1 => "at once".to_owned(),
        2 => "after the reply".to_owned(),
        _ => format!("{} plies later", plies - 1),
    }
}

fn pick<T>(squares: SquareSet, singular: T, plural: T) -> T {
    if squares.len() == 1 { singular } else { plural }
}

/// `a1`, `a1 and h1`, or `a1, h1 and a8`.
fn listed(items: impl Iterator<Item: ToString>) -> String {
    match items.map(|item| item.to_string()).collect::<Vec<_>>().split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        other => other.map(|(only, _)| only.clone()).unwrap_or_default(),
    }
}
