//! One game and the player that thinks about it. It does no input or output.

use crate::game::{Game, History, IllegalMove, Move, Position};
use crate::player::{Player, SearchError};
use crate::search::{Limits, Progress, Report};
use crate::support::Cancel;

/// A game in progress and the engine's player.
///
/// Searches never change the game: play the move that one returns with [`Session::play`].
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
    history: History,
    /// The game before it was first taken back, until a move is played.
    undone: Option<History>,
    player: Player,
}

impl Session {
    /// A game at its usual start.
    pub fn new(game: Game, player: Player) -> Self {
        Self { history: History::new(game), undone: None, player }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The moves that led to the current position.
    pub fn history(&self) -> &History {
        &self.history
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
        // To most GUIs, another game is just another history.
        if !history.positions().any(|position| position == self.position()) {
            self.player.stop_pondering();
        }
        (self.history, self.undone) = (history, None);
        self.rest_if_over();
    }

    /// Plays all of `moves`, or none if one is refused. Forced passes may be left out.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        self.history.play_all(moves)?;
        self.undone = None;
        self.rest_if_over();
        Ok(())
    }

    fn rest_if_over(&mut self) {
        if self.position().is_over() {
            self.player.stop_pondering();
        }
    }

    /// Takes back the last `squares` squares played, with the passes after them.
    /// If fewer were played it changes nothing and returns `false`.
    #[must_use]
    pub fn undo(&mut self, squares: usize) -> bool {
        self.player.stop_pondering();
        self.undone.get_or_insert_with(|| self.history.clone());
        self.history.undo(squares)
    }

    /// How many squares [`Session::redo`] can play again.
    pub fn squares_undone(&self) -> usize {
        self.undone.as_ref().map_or(0, |whole| whole.squares_played() - self.history.squares_played())
    }

    /// Plays again `squares` of the squares that [`Session::undo`] took back, with the passes after them.
    /// If fewer were taken back, or a move has been played since, it changes nothing and returns `false`.
    #[must_use]
    pub fn redo(&mut self, squares: usize) -> bool {
        let Some(left) = self.squares_undone().checked_sub(squares) else { return false };
        self.history = self.undone.clone().unwrap_or_else(|| self.history.clone());
        self.history.undo(left)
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
