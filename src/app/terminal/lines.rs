//! The real game, and the line on the board, which may be an earlier part of it or a trial.

use crate::game::{History, IllegalMove, Move, Side};

/// A forced pass is played at once, so the side to move always has a square until the game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    game: History,
    shown: History,
    /// The plies that came from a file. Undo steps back through them, and erases none.
    loaded: usize,
}

impl Lines {
    pub(super) fn new(mut game: History, is_loaded: bool) -> Self {
        pass_if_forced(&mut game);
        Self { shown: game.clone(), loaded: if is_loaded { game.plies().len() } else { 0 }, game }
    }

    pub(crate) fn game(&self) -> &History {
        &self.game
    }

    pub(crate) fn shown(&self) -> &History {
        &self.shown
    }

    /// Whether the board is at the end of the real game, where a move adds to it.
    pub(super) fn is_live(&self) -> bool {
        self.shown == self.game
    }

    pub(crate) fn is_trial(&self) -> bool {
        !self.game.plies().starts_with(self.shown.plies())
    }

    /// How many plies the board's line shares with the real game.
    pub(super) fn shared_plies(&self) -> usize {
        self.game.plies().iter().zip(self.shown.plies()).take_while(|(real, shown)| real == shown).count()
    }

    pub(super) fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        let was_live = self.is_live();
        self.shown.play(next)?;
        pass_if_forced(&mut self.shown);
        if was_live {
            self.game = self.shown.clone();
        }
        Ok(())
    }

    /// Goes back to the last turn of a side that `is_stop`, if there was one.
    pub(super) fn undo(&mut self, is_stop: impl Fn(Side) -> bool) -> bool {
        let last =
            self.shown.plies().iter().rposition(|ply| ply.played != Move::Pass && is_stop(ply.before.turn()));
        let Some(kept) = last else { return false };
        if self.is_live() {
            self.game.truncate(kept.max(self.loaded));
        }
        self.shown.truncate(kept);
        true
    }

    pub(super) fn step_back(&mut self) -> bool {
        self.shown.undo(1)
    }

    /// Shows the real game after this many squares, if it has so many.
    pub(super) fn go_to(&mut self, squares: usize) -> bool {
        let Some(later) = self.game.squares_played().checked_sub(squares) else { return false };
        self.shown = self.game.clone();
        self.shown.undo(later)
    }

    /// Goes back to where a trial left the real game, or from there to the game's end.
    pub(super) fn return_to_game(&mut self) -> bool {
        let was_away = !self.is_live();
        let plies = if self.is_trial() { self.shared_plies() } else { usize::MAX };
        self.shown = self.game.clone();
        self.shown.truncate(plies);
        was_away
    }

    /// Makes the board's line the real game.
    pub(super) fn keep(&mut self) {
        *self = Self::new(self.shown.clone(), false);
    }
}

fn pass_if_forced(history: &mut History) {
    // The rules refuse a pass that is not forced.
    let _ = history.play(Move::Pass);
}
