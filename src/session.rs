//! One game and the player that thinks about it. It does no input or output.

use crate::game::{Game, History, Position};
use crate::strategy::Player;

/// A game in progress and the engine's player.
#[derive(Debug)]
pub struct Session {
    history: History,
    player: Player,
}

impl Session {
    /// A game at its usual start.
    pub fn new(game: Game, player: Player) -> Self {
        Self { history: History::new(game), player }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.history.position()
    }
}
