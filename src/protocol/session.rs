//! One game and the player that thinks about it. It does no input or output.

use crate::game::{Annotation, Defeat, Game, GameTree, Header, History, IllegalMove, Move, NodeId, Position};
use crate::player::{Player, SearchError};
use crate::search::{Limits, Progress, Report};
use crate::support::Cancel;

/// A game in progress and the engine's player.
///
/// The game is a [`GameTree`], and the session stands at one of its nodes. Searches never change the game: play the move that one returns with [`Session::play`].
///
/// ```
/// use banmen::{Cancel, Game, Limits, Move, Outcome, Player, Session};
///
/// let mut session = Session::new(Game::TicTacToe, Player::new(7));
/// session.play(&Move::parse_list(Game::TicTacToe, "b2 a1")?)?;
/// while !session.position().is_over() {
///     let best = session.choose(&Limits::default(), &Cancel::new(), &mut |_progress| {})?;
///     session.play(&[best])?;
/// }
/// assert_eq!(session.position().outcome(), Some(Outcome::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Session {
    tree: GameTree,
    current: NodeId,
    /// The moves from the start to `current`.
    history: History,
    /// How far redo goes.
    redo_end: NodeId,
    player: Player,
}

impl Session {
    /// A game at its usual start.
    pub fn new(game: Game, player: Player) -> Self {
        let (history, root) = (History::new(game), NodeId::ROOT);
        Self { tree: history.clone().into(), current: root, history, redo_end: root, player }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The moves that led to the current position.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The whole game, with its variations.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The node of the current position.
    pub fn current(&self) -> NodeId {
        self.current
    }

    /// The game's tags and time control, to change them.
    pub fn header_mut(&mut self) -> &mut Header {
        &mut self.tree.header
    }

    /// What is said of the current node, to change it.
    pub fn annotation_mut(&mut self) -> &mut Annotation {
        self.tree.annotation_mut(self.current)
    }

    /// The engine's strategy and settings.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The engine's strategy and settings, to change them.
    pub fn player_mut(&mut self) -> &mut Player {
        &mut self.player
    }

    /// Starts a game and forgets earlier searches. The settings and the random stream carry on.
    pub fn new_game(&mut self, game: Game) {
        self.set_history(History::new(game));
        self.player.forget();
    }

    /// Replaces the game, and keeps what earlier searches learned.
    pub fn set_history(&mut self, history: History) {
        self.set_tree(history.into());
    }

    /// Replaces the game, and goes to the end of its main line. It keeps what earlier searches learned.
    pub fn set_tree(&mut self, tree: GameTree) {
        // To most GUIs, another game is just another history.
        if !tree.main_line().positions().any(|position| position == self.position()) {
            self.player.stop_pondering();
        }
        self.tree = tree;
        self.arrive(self.tree.end());
    }

    /// Plays all of `moves`, or none if one is refused. Forced passes may be left out.
    /// Their line becomes the main line, and the old one stays as a variation.
    ///
    /// A program may walk any number of lines with this and [`Session::undo`]. So once the tree has
    /// [`GameTree::MAX_NODES`], it loses the variations that hold no annotation, and its nodes get new names.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let mut last = self.tree.play(self.current, moves)?;
        if self.tree.node_count() > GameTree::MAX_NODES {
            last = self.tree.drop_bare_variations(last);
        }
        self.arrive(last);
        Ok(())
    }

    /// Like [`Session::play`], but as a variation, which leaves the main line as it is.
    /// In a game that has no moves yet, they become the main line.
    pub fn try_moves(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        if self.tree.node_count() == 1 && self.tree.defeat().is_none() {
            return self.play(moves);
        }
        self.tree.add(self.current, moves).map(|last| self.arrive(last))
    }

    /// Makes `node` the current one. [`Session::redo`] then goes on along its line.
    pub fn go_to(&mut self, node: NodeId) {
        self.step_to(node);
        self.redo_end = self.tree.line_end(node);
    }

    /// Makes the current line, as far as its last move, the main line.
    pub fn promote(&mut self) {
        self.tree.promote(self.current);
    }

    /// Deletes the current move and all below it, and goes to the node before.
    /// At the start of the game it changes nothing and returns `false`.
    #[must_use]
    pub fn prune(&mut self) -> bool {
        self.tree.prune(self.current).map(|parent| self.go_to(parent)).is_some()
    }

    /// Ends the game at the current node, by a resignation or a loss on time.
    pub fn forfeit(&mut self, defeat: Defeat) {
        self.player.stop_pondering();
        self.annotation_mut().defeat = Some(defeat);
        self.tree.set_end(self.current);
    }

    /// Stands at `node` with nothing to redo, as after a move.
    fn arrive(&mut self, node: NodeId) {
        (self.current, self.redo_end, self.history) = (node, node, self.tree.history(node));
        if self.position().is_over() {
            self.player.stop_pondering();
        }
    }

    fn step_to(&mut self, node: NodeId) {
        self.player.stop_pondering();
        (self.current, self.history) = (node, self.tree.history(node));
    }

    /// Takes back the last `squares` squares played, with the passes after them. The tree keeps them.
    /// If fewer were played it changes nothing and returns `false`.
    #[must_use]
    pub fn undo(&mut self, squares: usize) -> bool {
        self.tree.back(self.current, squares).map(|node| self.step_to(node)).is_some()
    }

    /// How many squares [`Session::redo`] can play again.
    pub fn squares_undone(&self) -> usize {
        self.position().empty_squares().len() - self.tree.position(self.redo_end).empty_squares().len()
    }

    /// Plays again `squares` of the squares that [`Session::undo`] took back, with the passes after them.
    /// If fewer were taken back, or a move has been played since, it changes nothing and returns `false`.
    #[must_use]
    pub fn redo(&mut self, squares: usize) -> bool {
        let node =
            self.squares_undone().checked_sub(squares).and_then(|left| self.tree.back(self.redo_end, left));
        node.map(|node| self.step_to(node)).is_some()
    }

    /// The move that the player's strategy would make. See [`Player::choose`].
    pub fn choose(
        &mut self,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Move, SearchError> {
        self.player.choose(self.history.position(), limits, cancel, progress)
    }

    /// The best `count` moves with their scores. See [`Player::rank`].
    pub fn rank(
        &mut self,
        count: usize,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.player.rank(self.history.position(), count, limits, cancel, progress)
    }

    /// The best `count` of `moves`. See [`Player::rank_among`].
    pub fn rank_among(
        &mut self,
        moves: &[Move],
        count: usize,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.player.rank_among(self.history.position(), moves, count, limits, cancel, progress)
    }

    /// The final score under perfect play. See [`Player::solve`].
    pub fn solve(
        &mut self,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.player.solve(self.history.position(), limits, cancel, progress)
    }

    /// Who wins under perfect play. See [`Player::solve_outcome`].
    pub fn solve_outcome(
        &mut self,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.player.solve_outcome(self.history.position(), limits, cancel, progress)
    }
}
