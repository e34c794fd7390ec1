//! The moves of a game, and where they led.
//!
//! Unlike a `History` it keeps no earlier positions, which cost a sixth of a quick match's work.

use arrayvec::ArrayVec;

use crate::game::{Game, History, IllegalMove, Move, Position, Side, Square};

/// Every square could follow a pass.
const MOST_PLIES: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    start: Position,
    position: Position,
    moves: ArrayVec<Move, MOST_PLIES>,
}

impl Scoresheet {
    pub(crate) fn new(game: Game) -> Self {
        let start = Position::start(game);
        Self { start, position: start, moves: ArrayVec::new() }
    }

    /// The game of these moves, among which forced passes may be left out.
    pub(crate) fn replay(game: Game, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut sheet = Self::new(game);
        for &next in moves {
            if next != Move::Pass && sheet.position.must_pass() {
                sheet.play(Move::Pass)?;
            }
            sheet.play(next)?;
        }
        Ok(sheet)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The board that it began from, unless that is the usual start.
    pub(crate) fn set_up(&self) -> Option<&Position> {
        (self.start != Position::start(self.start.game())).then_some(&self.start)
    }

    /// Every turn so far, passes included.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every turn so far, and who took it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Side, Move)> {
        [self.start.turn(), !self.start.turn()].into_iter().cycle().zip(self.moves.iter().copied())
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> {
        self.moves.iter().filter_map(|played| played.square())
    }

    /// The squares as one word, such as `f5d6c3`.
    pub(crate) fn move_list(&self) -> String {
        self.squares()
            .flat_map(|square| [b'a' + square.column(), b'1' + square.row()])
            .map(char::from)
            .collect()
    }

    pub(crate) fn to_history(&self) -> History {
        let mut history = History::from_position(self.start);
        history.play_all(&self.moves).expect("each move was checked when it was played");
        history
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, attempted: Move) -> Result<(), IllegalMove> {
        // `play` alone would do, but its call costs a quick match a fifth of its time.
        let is_legal =
            attempted.square().is_some_and(|square| self.position.legal_squares().contains(square));
        self.position =
            if is_legal { self.position.after(attempted) } else { self.position.play(attempted)? };
        self.moves.push(attempted);
        Ok(())
    }
}

impl From<&History> for Scoresheet {
    fn from(game: &History) -> Self {
        let moves = game.plies().iter().map(|ply| ply.played).collect();
        Self { start: *game.start(), position: *game.position(), moves }
    }
}
