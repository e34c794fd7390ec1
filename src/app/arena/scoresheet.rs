//! The moves of a game from the usual start, and where they led.
//!
//! Unlike a `History` it keeps no earlier positions, which cost a sixth of a quick match's work.

use arrayvec::ArrayVec;

use crate::game::{Game, History, IllegalMove, Move, Position, Side, Square};

/// Sixty squares, each of which could follow a pass.
const MOST_PLIES: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    position: Position,
    moves: ArrayVec<Move, MOST_PLIES>,
}

impl Scoresheet {
    pub(super) fn new(game: Game) -> Self {
        Self { position: Position::start(game), moves: ArrayVec::new() }
    }

    /// The game of these moves, among which forced passes may be left out.
    pub(super) fn replay(game: Game, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut sheet = Self::new(game);
        for &next in moves {
            if next != Move::Pass && sheet.position.must_pass() {
                sheet.play(Move::Pass)?;
            }
            sheet.play(next)?;
        }
        Ok(sheet)
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// Every turn so far, passes included.
    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every turn so far, and who took it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Side, Move)> {
        [Side::X, Side::O].into_iter().cycle().zip(self.moves.iter().copied())
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.moves.iter().filter_map(|played| played.square())
    }

    /// The squares as one word, such as `f5d6c3`.
    pub(super) fn move_list(&self) -> String {
        self.squares()
            .flat_map(|square| [b'a' + square.column(), b'1' + square.row()])
            .map(char::from)
            .collect()
    }

    pub(super) fn to_history(&self) -> History {
        let mut history = History::new(self.position.game());
        history.play_all(&self.moves).expect("each move was checked when it was played");
        history
    }

    #[inline(always)]
    pub(super) fn play(&mut self, attempted: Move) -> Result<(), IllegalMove> {
        // `play` alone would do, but its call costs a quick match a fifth of its time.
        let is_legal =
            attempted.square().is_some_and(|square| self.position.legal_squares().contains(square));
        self.position =
            if is_legal { self.position.after(attempted) } else { self.position.play(attempted)? };
        self.moves.push(attempted);
        Ok(())
    }
}
