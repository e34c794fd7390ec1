//! A position of either game: valid by construction, and copied rather than undone.

use std::fmt;
use std::str::FromStr;

use super::othello::Board;
use super::{Game, Move, Side, Square, SquareSet, tictactoe};

/// The discs or marks on the board, and whose turn it is.
///
/// As text it is [its cells](Position::cells), a space and the side to move.
///
/// ```
/// let position: banmen::Position = "XX-OO---- x".parse()?;
/// assert_eq!(position.game(), banmen::Game::TicTacToe);
/// assert_eq!(position.to_string(), "XX-OO---- x");
/// # Ok::<(), banmen::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    game: Game,
    turn: Side,
    board: Board,
    /// Kept because every ply asks for it several times.
    legal: SquareSet,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => side.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// Why a set of cells is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There are too many cells or too few.
    #[error("{game} needs {expected} cells, not {found}", expected = game.squares().len())]
    Length {
        /// The game that the cells were read for.
        game: Game,
        /// How many there were.
        found: usize,
    },
    /// A cell is not `X`, `O` or `-`.
    #[error("{0:?} is not a cell; use X, O or -")]
    Cell(char),
    /// No tic-tac-toe game has these numbers of marks with this side to move.
    #[error("{turn} cannot be to move with {x} X and {o} O; x starts and the sides alternate")]
    MarkCounts {
        /// The marks of `x`.
        x: usize,
        /// The marks of `o`.
        o: usize,
        /// The side said to be to move.
        turn: Side,
    },
    /// Both sides have three in a row.
    #[error("both sides have three in a row; a game ends at the first")]
    TwoWinners,
    /// A mark was made after this side had won.
    #[error("{0} has three in a row, so the other side cannot have moved last")]
    PlayedAfterWin(Side),
    /// The cells are not followed by the side to move, and nothing else.
    #[error("a position is its cells and then the side to move, x or o")]
    Turn,
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    GameOver,
    /// The board has no such square.
    OffBoard,
    /// The square is not empty.
    Occupied,
    /// A disc there would flip nothing.
    NoFlips,
    /// The player has a square, and so may not pass.
    PassNotForced,
}

/// A move that the rules refuse. It prints the cause and the moves that would have been accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move that was tried.
    pub attempted: Move,
    /// What is wrong with it.
    pub refusal: Refusal,
    /// Where it was tried.
    pub position: Position,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { attempted, refusal, position } = self;
        let cause = match refusal {
            Refusal::GameOver => return write!(f, "{attempted} comes after the end of the game"),
            Refusal::OffBoard => "is off the board",
            Refusal::Occupied => "is occupied",
            Refusal::NoFlips => "flips nothing",
            Refusal::PassNotForced => "is not forced",
        };
        write!(f, "{attempted} {cause}; {} ", position.turn)?;
        if position.legal.is_empty() {
            f.write_str("must pass")
        } else {
            write!(f, "can play {}", position.legal)
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.cells(), self.turn))
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// The number of cells tells the game.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (cells, turn) = text.trim().split_once(char::is_whitespace).ok_or(PositionError::Turn)?;
        let game = Game::ALL.iter().find(|game| game.squares().len() == cells.chars().count());
        let turn = turn.trim_start().parse().map_err(|_| PositionError::Turn)?;
        Self::from_cells(game.copied().unwrap_or_default(), cells, turn)
    }
}

impl Position {
    /// The usual start of `game`.
    pub fn start(game: Game) -> Self {
        let board = match game {
            Game::Othello => Board::START,
            Game::TicTacToe => Board::default(),
        };
        Self::new(game, board, Side::X)
    }

    /// Reads the board row by row from one word of `X`, `O` and `-`, in either case.
    pub fn from_cells(game: Game, cells: &str, turn: Side) -> Result<Self, PositionError> {
        let found = cells.chars().count();
        if found != game.squares().len() {
            return Err(PositionError::Length { game, found });
        }
        let mut board = Board::default();
        for (cell, square) in cells.chars().zip(game.squares()) {
            match cell {
                'X' | 'x' => board.mover |= square.bit(),
                'O' | 'o' => board.opponent |= square.bit(),
                '-' => {}
                _ => return Err(PositionError::Cell(cell)),
            }
        }
        let position = Self::new(game, if turn == Side::X { board } else { board.passed() }, turn);
        if game == Game::TicTacToe {
            position.check_tictactoe()?;
        }
        Ok(position)
    }

    #[inline(always)]
    pub(crate) fn new(game: Game, board: Board, turn: Side) -> Self {
        let legal = match game {
            Game::Othello => board.moves(),
            Game::TicTacToe if tictactoe::has_three(board.opponent) => 0,
            Game::TicTacToe => board.empties() & tictactoe::BOARD,
        };
        Self { game, turn, board, legal: SquareSet(legal) }
    }

    fn check_tictactoe(&self) -> Result<(), PositionError> {
        let (x, o, turn) = (self.count(Side::X), self.count(Side::O), self.turn);
        let [mover_won, opponent_won] = [self.board.mover, self.board.opponent].map(tictactoe::has_three);
        if mover_won && opponent_won {
            Err(PositionError::TwoWinners)
        } else if x != o + usize::from(turn == Side::O) {
            Err(PositionError::MarkCounts { x, o, turn })
        } else if mover_won {
            Err(PositionError::PlayedAfterWin(turn))
        } else {
            Ok(())
        }
    }

    /// The board row by row as one word of `X`, `O` and `-`.
    pub fn cells(&self) -> String {
        let cell = |square| match self.owner(square) {
            Some(Side::X) => 'X',
            Some(Side::O) => 'O',
            None => '-',
        };
        self.game.squares().map(cell).collect()
    }

    /// The game being played.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The squares that `side` holds.
    pub fn squares_of(&self, side: Side) -> SquareSet {
        SquareSet(if side == self.turn { self.board.mover } else { self.board.opponent })
    }

    /// How many discs or marks `side` has on the board.
    pub fn count(&self, side: Side) -> usize {
        self.squares_of(side).len()
    }

    /// The side that holds `square`, unless it is empty.
    pub fn owner(&self, square: Square) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.squares_of(side).contains(square))
    }

    /// The squares that nobody holds.
    pub fn empty_squares(&self) -> SquareSet {
        SquareSet(self.board.empties()) & self.game.squares()
    }

    /// The squares that the mover may play: none at a forced pass or after the end.
    pub fn legal_squares(&self) -> SquareSet {
        self.legal
    }

    /// The legal squares in board order, or a pass when that is forced, or nothing after the end.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.legal.map(Move::Place).chain(self.must_pass().then_some(Move::Pass))
    }

    /// Whether the mover has no square although the game goes on.
    #[inline]
    pub fn must_pass(&self) -> bool {
        self.legal.is_empty() && self.game == Game::Othello && self.board.passed().moves() != 0
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal.is_empty() && !self.must_pass()
    }

    /// Who won, once the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.final_score(Side::X).map(|score| match score {
            1.. => Outcome::Win(Side::X),
            0 => Outcome::Draw,
            _ => Outcome::Win(Side::O),
        })
    }

    /// The score of `side` once the game has ended: its lead in discs with the empty squares going
    /// to the winner, or 1, 0 or -1 in tic-tac-toe.
    pub fn final_score(&self, side: Side) -> Option<i32> {
        self.is_over().then(|| {
            let for_mover = match self.game {
                Game::Othello => self.board.final_score(),
                Game::TicTacToe => -i32::from(tictactoe::has_three(self.board.opponent)),
            };
            if side == self.turn { for_mover } else { -for_mover }
        })
    }

    /// The empty squares on which a tic-tac-toe mark would give `side` three in a row.
    pub(crate) fn completing_squares(&self, side: Side) -> SquareSet {
        let marks = self.squares_of(side).0;
        self.empty_squares().filter(|square| tictactoe::has_three(marks | square.bit())).collect()
    }

    /// The position after `attempted`, if the rules allow it.
    #[inline]
    pub fn play(&self, attempted: Move) -> Result<Self, IllegalMove> {
        let refusal = match attempted {
            Move::Place(square) if self.legal.contains(square) => return Ok(self.after(attempted)),
            Move::Pass if self.must_pass() => return Ok(self.after(attempted)),
            _ if self.is_over() => Refusal::GameOver,
            Move::Pass => Refusal::PassNotForced,
            Move::Place(square) if !self.game.squares().contains(square) => Refusal::OffBoard,
            Move::Place(square) if self.owner(square).is_some() => Refusal::Occupied,
            Move::Place(_) => Refusal::NoFlips,
        };
        Err(IllegalMove { attempted, refusal, position: *self })
    }

    /// The position after a move that the caller knows to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, legal: Move) -> Self {
        let board = match (legal, self.game) {
            (Move::Pass, _) => self.board.passed(),
            (Move::Place(square), Game::Othello) => {
                self.board.played(square.index(), self.board.flips(square.index()))
            }
            (Move::Place(square), Game::TicTacToe) => self.board.played(square.index(), 0),
        };
        Self::new(self.game, board, !self.turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_tictactoe_positions_are_refused() {
        let read = |cells, turn| Position::from_cells(Game::TicTacToe, cells, turn).unwrap_err();
        assert_eq!(read("XXXOOO---", Side::X), PositionError::TwoWinners);
        assert_eq!(read("XXXOO-O--", Side::X), PositionError::PlayedAfterWin(Side::X));
        assert_eq!(read("XX-------", Side::O), PositionError::MarkCounts { x: 2, o: 0, turn: Side::O });
        assert_eq!(read("X--------", Side::X), PositionError::MarkCounts { x: 1, o: 0, turn: Side::X });
        assert_eq!(read("----é----", Side::X), PositionError::Cell('é'));
        assert_eq!(read("---", Side::X).to_string(), "tictactoe needs 9 cells, not 3");
    }

    #[test]
    fn a_position_reads_back_from_its_text() {
        for empties in 1..=60 {
            let position = crate::game::reference::played_position(&mut crate::support::Rng::new(1), empties);
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        for text in ["---------", "--------- z", "--------- x x"] {
            assert_eq!(text.parse::<Position>(), Err(PositionError::Turn));
        }
    }

    #[test]
    fn a_refusal_names_the_cause_and_the_legal_moves() {
        let refusal = |game, word| {
            Position::start(game).play(Move::parse(game, word).unwrap()).unwrap_err().to_string()
        };
        assert_eq!(refusal(Game::Othello, "a1"), "a1 flips nothing; x can play d3 c4 f5 e6");
        assert_eq!(refusal(Game::Othello, "d4"), "d4 is occupied; x can play d3 c4 f5 e6");
        assert_eq!(refusal(Game::Othello, "pass"), "pass is not forced; x can play d3 c4 f5 e6");
        assert!(refusal(Game::TicTacToe, "d1").starts_with("d1 is off the board"));
    }
}
