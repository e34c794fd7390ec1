//! Othello boards that are built to reach the rare cases, for an engine that can be given any board.

use std::collections::HashSet;

use crate::app::jobs::shuffle;
use crate::game::othello::Board;
use crate::game::{Game, History, Move, Position, Side, Square, SquareSet};
use crate::support::Rng;

/// A step in columns and in rows.
pub(super) type Direction = (i8, i8);

pub(super) const DIRECTIONS: [Direction; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Lines that look as if they could be flipped, or flipped further. The mover is `X`.
const DECOYS: [&str; 4] = ["O-X", "XOX", "-OX", "OXOX"];
const CROWDED_BOARDS: usize = 200;

/// The squares from `from` to the edge.
pub(super) fn ray(from: Square, (right, down): Direction) -> impl Iterator<Item = Square> {
    let step = move |at: &Square| {
        Square::new(at.column().checked_add_signed(right)?, at.row().checked_add_signed(down)?)
    };
    std::iter::successors(step(&from), step)
}

/// The squares that a program steps onto if it overlooks the edges, whether its board is one array or has rows.
pub(super) fn wrapped_rays(from: Square, (right, down): Direction) -> [[Square; 8]; 2] {
    let (column, row) = (from.column() as i8, from.row() as i8);
    let flat = |steps: i8| 8 * row + column + (steps * (8 * down + right)) % 64;
    let in_rows = |steps: i8| 8 * (row + steps * down).rem_euclid(8) + (column + steps * right).rem_euclid(8);
    [&flat as &dyn Fn(i8) -> i8, &in_rows].map(|index| {
        std::array::from_fn(|at| Square::from_index(index(at as i8 + 1).rem_euclid(64) as usize))
    })
}

/// Each is a board, with the move that it is about if that is legal.
pub(super) fn all() -> Vec<History> {
    let mut rng = Rng::new(0);
    let mut sketches = Vec::new();
    for square in Game::Othello.squares() {
        let mut star = Board::default();
        for direction in DIRECTIONS {
            sketches.extend(flips(square, direction).map(|board| (board, square)));
            for trap in traps(square, direction) {
                sketches.extend([(trap, square), (made_legal(trap, square), square)]);
            }
            star = flips(square, direction).last().map_or(star, |longest| together(star, longest));
        }
        sketches.push((star, square));
    }
    sketches.extend((0..CROWDED_BOARDS).map(|_| crowded(&mut rng)));
    let mut seen = HashSet::new();
    sketches.retain(|&sketch| seen.insert(sketch));
    // A slow engine is asked to choose on the first few alone.
    shuffle(&mut sketches, &mut rng);
    let case = |((board, square), side)| {
        let mut case = History::from_position(Position::new(Game::Othello, board, side));
        if case.position().legal_squares().contains(square) {
            case.play(Move::Place(square)).expect("the move is legal");
        }
        case
    };
    sketches.into_iter().zip([Side::X, Side::O].into_iter().cycle()).map(case).collect()
}

fn laid(pattern: &str, line: impl IntoIterator<Item = Square> + Clone) -> Board {
    let held = |mark| line.clone().into_iter().zip(pattern.chars()).filter(move |&(_, cell)| cell == mark);
    let [mover, opponent] =
        ['X', 'O'].map(|mark| held(mark).map(|(square, _)| square).collect::<SquareSet>().0);
    Board { mover, opponent }
}

fn together(one: Board, other: Board) -> Board {
    Board { mover: one.mover | other.mover, opponent: one.opponent | other.opponent }
}

/// A flip of every length that fits.
fn flips(square: Square, direction: Direction) -> impl Iterator<Item = Board> {
    let line: Vec<Square> = ray(square, direction).collect();
    (1..line.len()).map(move |length| laid(&("O".repeat(length) + "X"), line.clone()))
}

/// Near an edge, lines that are closed only beyond it. On the long diagonal, the decoys.
fn traps(square: Square, direction: Direction) -> Vec<Board> {
    let line: Vec<Square> = ray(square, direction).collect();
    let mut traps = Vec::new();
    if line.len() <= 2 {
        for wrapped in wrapped_rays(square, direction) {
            let lengths = line.len().max(1)..=line.len() + 1;
            traps.extend(lengths.map(|length| laid(&("O".repeat(length) + "X"), wrapped)));
        }
    } else if line.len() >= 4 && (square.column() == square.row() || square.column() + square.row() == 7) {
        traps.extend(DECOYS.map(|decoy| laid(decoy, line.clone())));
    }
    traps
}

/// With a flip in some other direction, so that a wrong flip can show.
fn made_legal(trap: Board, square: Square) -> Board {
    let shortest = DIRECTIONS.into_iter().filter_map(|direction| flips(square, direction).next());
    let mut clear = shortest.filter(|flip| !flip.empties() & !trap.empties() == 0);
    clear.next().map_or(trap, |flip| together(trap, flip))
}

/// For what no pattern foresees, such as a flipped disc that flips others.
fn crowded(rng: &mut Rng) -> (Board, Square) {
    let (filled, colours) = (rng.next_u64() | rng.next_u64(), rng.next_u64());
    let board = Board { mover: filled & colours, opponent: filled & !colours };
    let legal = SquareSet(board.moves());
    (board, legal.into_iter().nth(rng.below(legal.len())).unwrap_or(Square::from_index(0)))
}
