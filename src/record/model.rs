//! One game as the formats share it: its tree, and what else its file says.

use std::fmt::Display;
use std::time::Duration;

use super::claim::Claim;
use super::date::Date;
use super::problem::{Fault, quote};
use super::tokens;
pub use crate::game::Tag;
use crate::game::{Defeat, Game, GameTree, History, Move, NodeId, Outcome, Position, Side};
use crate::support::Clock;

/// XOT's openings are eight moves long.
const XOT_PLIES: usize = 8;

/// A shorter game may be legal from the mirrored start by chance.
const FEWEST_MIRRORED: usize = 5;
const MIRRORED: &str = "the moves are legal only from the mirrored start, so rows 1 to 8 are read as 8 to 1";

/// A game as it was read from a file, or is to be written to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    tree: GameTree,
    /// The plies that are passes which the file leaves out.
    implied_passes: Vec<usize>,
    /// The result that the file states, which may be wrong.
    pub(super) claim: Option<Claim>,
    /// The exact scores that the file gives to moves of the position, in discs.
    pub(super) answers: Vec<(Move, i32)>,
    /// A choice that the reader made, which the user should hear of.
    pub(super) remark: Option<&'static str>,
    /// What is wrong with the first variation that had to be cut short.
    bad_variation: Option<Fault>,
    /// The file numbers its rows from the other end.
    is_mirrored: bool,
}

impl From<GameTree> for Record {
    fn from(tree: GameTree) -> Self {
        let (implied_passes, answers, is_mirrored) = Default::default();
        Self { tree, implied_passes, claim: None, answers, remark: None, bad_variation: None, is_mirrored }
    }
}

impl From<History> for Record {
    fn from(history: History) -> Self {
        GameTree::from(history).into()
    }
}

impl Record {
    pub(super) fn starting_at(position: Position) -> Self {
        GameTree::new(position).into()
    }

    /// The game that `play` makes from `start`. Othello's usual start is tried in its mirror image too.
    pub(super) fn replay(start: Position, play: impl Fn(Self) -> Result<Self, Fault>) -> Result<Self, Fault> {
        play(Self::starting_at(start)).or_else(|fault| {
            let mirrored = (start == Position::start(Game::Othello))
                .then(|| play(Self { is_mirrored: true, ..Self::starting_at(start) }));
            let is_long = |record: &Self| record.history().squares_played() >= FEWEST_MIRRORED;
            mirrored.and_then(Result::ok).filter(is_long).ok_or(fault)
        })
    }

    /// The move that the file means by `written`.
    pub(super) fn meant(&self, written: Move) -> Move {
        if self.is_mirrored { tokens::mirrored(written) } else { written }
    }

    /// The moves of the main line.
    pub fn history(&self) -> &History {
        self.tree.main_line()
    }

    /// The moves of the main line, and nothing else.
    pub fn into_history(self) -> History {
        self.history().clone()
    }

    /// The whole game, with its variations and comments.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The whole game, to annotate it.
    pub fn tree_mut(&mut self) -> &mut GameTree {
        &mut self.tree
    }

    /// The whole game, without what only its file said.
    pub fn into_tree(self) -> GameTree {
        self.tree
    }

    /// Which game it is.
    pub fn game(&self) -> Game {
        self.history().position().game()
    }

    pub(crate) fn has_usual_start(&self) -> bool {
        *self.history().start() == Position::start(self.game())
    }

    /// The text of a tag, if the record has it.
    pub fn tag(&self, wanted: Tag) -> Option<&str> {
        self.tree.header.tag(wanted)
    }

    /// Gives `tag` its text, unless it has one already or the text only says that it is unknown.
    pub fn add_tag(&mut self, tag: Tag, text: &str) {
        if self.tag(tag).is_none() {
            self.tree.header.set_tag(tag, text);
        }
    }

    /// The name of whoever played `side`.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(if side == Side::X { Tag::Black } else { Tag::White })
    }

    /// How many plies at the start nobody chose: a match's opening, or XOT's.
    pub fn given_plies(&self) -> usize {
        self.tree.header.given_plies.min(self.history().plies().len())
    }

    /// Says that the players were given the first `plies` plies, passes counted.
    pub fn set_given_plies(&mut self, plies: usize) {
        self.tree.header.given_plies = plies;
    }

    /// Notes the given opening if `kind`, a file's word for the kind of game, names XOT.
    pub(super) fn note_xot(&mut self, kind: &str) {
        if kind.to_lowercase().contains("xot") && self.has_usual_start() && self.given_plies() == 0 {
            self.set_given_plies(XOT_PLIES);
        }
    }

    /// The moves that a file of problems lists for the position, each with its exact score in discs.
    pub fn answers(&self) -> &[(Move, i32)] {
        &self.answers
    }

    /// Who won: as the moves show, or else as the file says.
    pub fn outcome(&self) -> Option<Outcome> {
        self.tree.outcome().or_else(|| self.claim.as_ref().map(Claim::outcome))
    }

    /// The year and the month, as far as the date gives them.
    pub(crate) fn year_and_month(&self) -> Option<(i16, Option<i8>)> {
        Date::read(self.tag(Tag::Date)?).map(|date| (date.year, date.month))
    }

    /// The tags that are no [`Tag`], with the time of day that a date in SGF or PGN has no room for.
    pub(super) fn other_tags_and_time(&self) -> impl Iterator<Item = (&str, &str)> {
        let tags = || self.tree.header.other_tags();
        let time = self.tag(Tag::Date).and_then(Date::time_of_day).map(|time| ("Time", time));
        tags().chain(time.filter(|time| tags().all(|tag| tag.0 != time.0)))
    }

    /// The clock that `side` started with.
    pub(crate) fn clock(&self, side: Side) -> Option<Clock> {
        self.tree.header.clock(side)
    }

    pub(crate) fn set_clock(&mut self, side: Side, clock: Clock) {
        self.tree.header.set_clock(side, Some(clock));
    }

    /// How long `history().plies()[ply]` took.
    pub(crate) fn move_time(&self, ply: usize) -> Option<Duration> {
        self.tree.annotation(self.tree.line(self.tree.end())[ply]).time
    }

    /// Plays the next move, which the file gives to `side` if it names one. Passes may be left
    /// out, and those that some programs write after the end are dropped.
    pub(super) fn play(&mut self, side: Option<Side>, next: Move) -> Result<(), Fault> {
        let next = self.meant(next);
        let (position, ply) = (*self.history().position(), self.history().plies().len());
        if next == Move::Pass && position.is_over() {
            return Ok(());
        }
        check_turn(&position, side, next).map_err(|cause| self.fault(cause))?;
        self.tree.extend(next).map_err(|illegal| self.fault(illegal))?;
        self.implied_passes.extend((self.history().plies().len() > ply + 1).then_some(ply));
        Ok(())
    }

    /// Like [`Record::play`], for a move of a variation after `from`. A bad one costs only the rest
    /// of its variation, so it gives no node and earns a warning.
    pub(super) fn vary(
        &mut self,
        from: NodeId,
        side: Option<Side>,
        next: Move,
    ) -> Result<Option<NodeId>, Fault> {
        let (position, next) = (*self.tree.position(from), self.meant(next));
        if next == Move::Pass && position.is_over() {
            return Ok(Some(from));
        }
        let added =
            check_turn(&position, side, next).and_then(|()| self.tree.add(from, &[next]).map_err(Fault::new));
        if self.tree.node_count() > GameTree::MAX_NODES {
            let limit = GameTree::MAX_NODES;
            return Err(Fault::new(format_args!("the variations hold more than the limit of {limit} moves")));
        }
        Ok(added.map_err(|cause| self.cut_variation(from, cause)).ok())
    }

    /// Notes that a variation cannot be read beyond the node `at`.
    pub(super) fn cut_variation(&mut self, at: NodeId, cause: impl Display) {
        if self.bad_variation.is_none() {
            let number = self.tree.history(at).squares_played() + 1;
            self.bad_variation =
                Some(Fault::new(format_args!("a variation is cut at move {number}: {cause}")));
        }
    }

    /// Notes the result that the file states. It comes after the moves, since a forfeit goes on the last.
    pub(super) fn set_claim(&mut self, claim: Option<Claim>) {
        if let Some(claim) = claim.as_ref().filter(|_| !self.history().position().is_over()) {
            match claim.forfeit() {
                Some((winner, by)) => {
                    self.tree.annotation_mut(self.tree.end()).defeat = Some(Defeat { loser: !winner, by });
                }
                // A written result comes from the moves, which cannot give this one back.
                None => self.tree.header.add_other_tag("StatedResult", &claim.text),
            }
        }
        self.claim = claim;
    }

    /// The index in `history().plies()` of each move that stands in the file.
    pub(crate) fn written_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.history().plies().len()).filter(|ply| !self.implied_passes.contains(ply))
    }

    /// A fault in the move that comes next. Passes take no number.
    pub(super) fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(format_args!("move {}: {cause}", self.history().squares_played() + 1))
    }

    pub(super) fn not_a_move(&self, word: &str) -> Fault {
        let last = self.game().squares().last().map(|square| square.to_string()).unwrap_or_default();
        self.fault(format_args!("{} is not a move; use a square from a1 to {last}", quote(word)))
    }

    /// What the user should know about the way that the file was read.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let dispute = self.claim.as_ref().and_then(|claim| claim.dispute(self.history().position()));
        let variation = self.bad_variation.as_ref().map(Fault::to_string);
        let remarks = self.is_mirrored.then_some(MIRRORED).into_iter().chain(self.remark);
        dispute.into_iter().chain(remarks.map(String::from)).chain(variation)
    }
}

/// Refuses a move that a file gives to the side that is not to play it.
fn check_turn(position: &Position, side: Option<Side>, next: Move) -> Result<(), Fault> {
    let mover = if next != Move::Pass && position.must_pass() { !position.turn() } else { position.turn() };
    if side != Some(!mover) || position.is_over() {
        return Ok(());
    }
    let [named, mover] = [!mover, mover].map(|side| position.game().side_name(side));
    Err(Fault::new(format_args!("{next} is given to {named}, but it is {mover}'s turn")))
}
