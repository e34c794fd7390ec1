//! The game being played, the node that the board shows, and who plays each side.

use super::clocks::Clocks;
use super::quiz::Quiz;
use crate::game::{
    Defeat, Forfeit, Game, GameTree, History, IllegalMove, Move, NodeId, Position, Side, Square, Tag,
};
use crate::player::Strategy;
use crate::player::balanced;
use crate::record::Record;
use crate::support::{Clock, Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Strategy),
}

/// How the first game starts.
pub(crate) enum Start {
    Game(Game),
    /// This Othello game and each new one start from a balanced opening.
    Balanced(Rng),
    Loaded(Box<Record>),
    Quiz(Quiz),
}

/// Where the board stands in a tree.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    shown: NodeId,
    /// How many plies of the main line came from a file. Undo steps back through them, and keeps them in it.
    loaded: usize,
}

/// What redo brings back.
#[derive(Debug)]
enum SetAside {
    /// The end that the main line had.
    Line(NodeId, Cursor),
    Game(Box<GameTree>, Cursor),
}

/// A forced pass is played at once, so the side to move always has a square until the game ends.
#[derive(Debug)]
pub(crate) struct GameState {
    pub(super) tree: GameTree,
    cursor: Cursor,
    /// For `x` and for `o`.
    pub(super) seats: [Seat; 2],
    pub(super) level: u64,
    pub(super) clocks: Option<Clocks>,
    pub(super) quiz: Option<Quiz>,
    openings: Option<Rng>,
    /// What undo and new games have put aside, latest last.
    set_aside: Vec<SetAside>,
}

impl GameState {
    pub(crate) fn new(start: Start, seats: [Seat; 2], level: u64, clock: Option<Clock>) -> Self {
        let (mut quiz, mut openings, is_loaded) = (None, None, matches!(start, Start::Loaded(_)));
        let tree = match start {
            Start::Game(game) => History::new(game).into(),
            Start::Balanced(rng) => balanced::game(openings.insert(rng)),
            Start::Loaded(record) => record.into_tree(),
            Start::Quiz(puzzles) => quiz.insert(puzzles).start().into(),
        };
        let (cursor, clocks) = (Cursor { shown: tree.end(), loaded: 0 }, clock.map(Clocks::new));
        let mut state = Self { tree, cursor, seats, level, clocks, quiz, openings, set_aside: Vec::new() };
        // The rules refuse a pass that is not forced.
        let _ = state.advance(Move::Pass);
        state.cursor.loaded = if is_loaded { state.tree.main_line().plies().len() } else { 0 };
        state
    }

    /// The node on the board.
    pub(super) fn shown(&self) -> NodeId {
        self.cursor.shown
    }

    /// The line on the board.
    pub(super) fn history(&self) -> History {
        self.tree.history(self.shown())
    }

    pub(super) fn position(&self) -> &Position {
        self.tree.position(self.shown())
    }

    pub(crate) fn game(&self) -> Game {
        self.position().game()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.shown() == self.tree.end()
    }

    /// Whether a move now adds to the main line. Anywhere else it starts or carries on a variation.
    pub(super) fn is_live(&self) -> bool {
        self.is_at_end() && self.tree.defeat().is_none()
    }

    /// Whether the board shows the end of a game that was resigned or lost on time.
    pub(super) fn is_forfeited(&self) -> bool {
        self.is_at_end() && !self.is_live()
    }

    pub(super) fn is_in_variation(&self) -> bool {
        !self.tree.leads_to(self.shown(), self.tree.end())
    }

    /// The last node that the board's line shares with the main line.
    pub(super) fn fork(&self) -> NodeId {
        self.tree
            .ancestors(self.shown())
            .find(|&node| self.tree.leads_to(node, self.tree.end()))
            .unwrap_or(NodeId::ROOT)
    }

    pub(super) fn seat(&self, side: Side) -> Seat {
        match self.seats[side as usize] {
            Seat::Computer(strategy) if !strategy.plays(self.game()) => Seat::Computer(Strategy::Expert),
            seat => seat,
        }
    }

    pub(super) fn has_person(&self) -> bool {
        self.seats.contains(&Seat::Person)
    }

    /// The node of the last square played on the board's line.
    pub(super) fn last_placed(&self) -> Option<NodeId> {
        self.tree.ancestors(self.shown()).find(|&node| matches!(self.tree.played(node), Some(Move::Place(_))))
    }

    pub(super) fn last_square(&self) -> Option<Square> {
        self.tree.played(self.last_placed()?)?.square()
    }

    pub(super) fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        let (mover, was_live) = (self.position().turn(), self.is_live());
        self.advance(next)?;
        if let Some(clocks) = self.clocks.as_mut().filter(|_| was_live) {
            clocks.note_move(mover, &mut self.tree);
        }
        let _ = self.advance(Move::Pass);
        // The computer may open a new game before anyone has had time to ask for the old one back.
        if self.seat(mover) == Seat::Person && was_live {
            self.set_aside.clear();
        }
        Ok(())
    }

    fn advance(&mut self, next: Move) -> Result<(), IllegalMove> {
        let add = if self.is_live() { GameTree::play } else { GameTree::add };
        self.cursor.shown = add(&mut self.tree, self.cursor.shown, &[next])?;
        Ok(())
    }

    /// Ends the game where its main line stands.
    pub(super) fn forfeit(&mut self, loser: Side, by: Forfeit) {
        self.clocks.iter().for_each(|clocks| clocks.note_control(&mut self.tree));
        self.tree.annotation_mut(self.tree.end()).defeat = Some(Defeat { loser, by });
    }

    /// Shows `node`, or the forced pass after it.
    fn show(&mut self, node: Option<NodeId>) -> bool {
        let Some(node) = node else { return false };
        self.cursor.shown = node;
        if self.position().must_pass() && self.tree.annotation(node).defeat.is_none() {
            let _ = self.advance(Move::Pass);
        }
        true
    }

    pub(super) fn step_back(&mut self) -> bool {
        self.show(self.tree.back(self.shown(), 1))
    }

    pub(super) fn step_forward(&mut self) -> bool {
        let next = self.tree.children(self.shown()).next();
        !self.is_at_end() && self.show(next)
    }

    /// Shows the main line after this many squares, if it has so many.
    pub(super) fn jump(&mut self, squares: usize) -> bool {
        let later = self.tree.main_line().squares_played().checked_sub(squares);
        self.show(later.and_then(|later| self.tree.back(self.tree.end(), later)))
    }

    /// The other moves that the tree has in place of the last square played, from the next one round.
    pub(super) fn variations(&self) -> Vec<NodeId> {
        let Some(parent) = self.last_placed().and_then(|last| self.tree.parent(last)) else {
            return Vec::new();
        };
        let mut moves: Vec<NodeId> = self.tree.children(parent).collect();
        let is_here = |node| self.tree.leads_to(node, self.shown());
        let here = moves.iter().position(|&node| is_here(node)).unwrap_or_default();
        moves.rotate_left(here);
        moves.split_off(1)
    }

    pub(super) fn next_variation(&mut self) -> bool {
        self.show(self.variations().first().copied())
    }

    /// Goes back to where a variation left the main line, or from there to the game's end.
    pub(super) fn return_to_game(&mut self) -> bool {
        let target = if self.is_in_variation() { self.fork() } else { self.tree.end() };
        !self.is_at_end() && self.show(Some(target))
    }

    /// Goes back to a person's last turn, or by one square if nobody is playing. The moves stay as a variation.
    pub(super) fn undo(&mut self) -> bool {
        let stops = |side| !self.has_person() || self.seat(side) == Seat::Person;
        let plies = self
            .history()
            .plies()
            .iter()
            .rposition(|ply| ply.played != Move::Pass && stops(ply.before.turn()));
        let Some(kept) = plies else { return false };
        let line = [vec![NodeId::ROOT], self.tree.line(self.shown())].concat();
        self.set_aside.push(SetAside::Line(self.tree.end(), self.cursor));
        if self.is_at_end() {
            self.tree.set_end(line[kept.max(self.cursor.loaded)]);
        }
        self.cursor.shown = line[kept];
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        match self.set_aside.pop() {
            Some(SetAside::Line(end, cursor)) => {
                self.tree.set_end(end);
                self.cursor = cursor;
            }
            Some(SetAside::Game(tree, cursor)) => (self.tree, self.cursor) = (*tree, cursor),
            None => return false,
        }
        true
    }

    /// Makes the line on the board the main line, unless it is. The old one stays as a variation.
    pub(super) fn keep(&mut self) -> bool {
        let is_other = !self.is_at_end();
        if is_other {
            self.set_aside.push(SetAside::Line(self.tree.end(), self.cursor));
            self.tree.set_end(self.shown());
            self.cursor.loaded = 0;
        }
        is_other
    }

    fn replace_game(&mut self, tree: GameTree) -> SetAside {
        let cursor = std::mem::replace(&mut self.cursor, Cursor { shown: tree.end(), loaded: 0 });
        SetAside::Game(std::mem::replace(&mut self.tree, tree).into(), cursor)
    }

    /// Starts again, and tells whether there was a game to set aside.
    pub(super) fn restart(&mut self, game: Game) -> bool {
        let is_worth_keeping = self.tree != History::new(self.game()).into();
        let rng = self.openings.as_mut().filter(|_| game == Game::Othello);
        let tree = rng.map_or(History::new(game).into(), balanced::game);
        let old = self.replace_game(tree);
        self.set_aside.extend(is_worth_keeping.then_some(old));
        self.clocks.iter_mut().for_each(Clocks::reset);
        self.quiz = None;
        is_worth_keeping
    }

    /// Sets the next puzzle, if there is one.
    pub(super) fn next_puzzle(&mut self) -> bool {
        let next = self.quiz.as_mut().and_then(|quiz| quiz.advance().then(|| quiz.start()));
        let Some(start) = next else { return false };
        self.replace_game(start.into());
        self.set_aside.clear();
        true
    }

    /// The whole game. The computer is named for a side that has no name, once play has gone on from a file.
    pub(super) fn record(&self) -> Record {
        let mut record = Record::from(self.tree.clone());
        let has_been_played = record.history().plies().len() > self.cursor.loaded;
        for (tag, side) in [(Tag::Black, Side::X), (Tag::White, Side::O)] {
            if self.seat(side) != Seat::Person && has_been_played {
                record.add_tag(tag, &format!("banmen {}", self.describe_seat(side)));
            }
        }
        record
    }

    pub(super) fn describe_seat(&self, side: Side) -> String {
        match self.seat(side) {
            Seat::Person => "person".into(),
            Seat::Computer(Strategy::Expert) => format!("expert, level {}", self.level),
            Seat::Computer(strategy) => strategy.to_string(),
        }
    }
}
