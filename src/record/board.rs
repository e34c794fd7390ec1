//! A position on one line: its cells row by row, and the side to move.

use super::fen;
use super::problem::{Fault, quote};
use super::tokens::{first_word, is_separator, side_named};
use crate::game::{Game, Position, PositionError, Side};

/// The cells as `X`, `O` and `-`, the side to move unless the line ends before it, and the rest.
type Found<'a> = (String, Option<Side>, &'a str);

/// Boards are in `X` and `O`, or else in `B` and `W`.
fn cell(c: char, is_lettered: bool) -> Option<char> {
    match c {
        'X' | 'x' | '*' => Some('X'),
        'O' | 'o' => Some('O'),
        'B' | 'b' if is_lettered => Some('X'),
        'W' | 'w' if is_lettered => Some('O'),
        '-' | '.' | '_' => Some('-'),
        _ => None,
    }
}

/// What a folded line has of a position, if anything in it is meant as one.
pub(super) fn find(game: Game, line: &str) -> Option<Result<Found<'_>, Fault>> {
    const MOST_LABELS: usize = 8;
    let size = game.squares().len();
    if fen::is_fen(game, line) {
        return Some(fen::read(game, line).map(|position| (position.cells(), Some(position.turn()), "")));
    }
    let cell_like = line.bytes().filter(|&byte| cell(byte.into(), true).is_some()).count();
    let is_cut_board = size > 9 && cell_like >= size / 4 && cell_like + 3 >= line.len();
    if cell_like < size / 2 && !is_cut_board {
        return None;
    }
    let is_board = |text: &&str| {
        let cells = || text.chars().filter(|&c| !" ,;\t/".contains(c)).map_while(|c| cell(c, true));
        // A rule under a title is no board, unless a side to move follows it.
        !text.starts_with(is_separator) && cells().count() > size * 3 / 4 && cells().any(|c| c != '-')
    };
    let later_words =
        line.match_indices(|c| is_separator(c) || c == '=').map(|(at, gap)| &line[at + gap.len()..]);
    // A damaged board must not pass for a note.
    let damaged =
        || (size > 9 && 2 * cell_like > line.len() && line.contains(['X', 'O', 'x', 'o'])).then_some(line);
    [line]
        .into_iter()
        .chain(later_words.take(MOST_LABELS))
        .find(is_board)
        .or_else(damaged)
        .map(|text| read(game, text))
}

/// Reads a position that `text` starts with.
pub(super) fn read(game: Game, text: &str) -> Result<Found<'_>, Fault> {
    let size = game.squares().len();
    let is_lettered = !text.chars().take(size).any(|c| "XxOo*".contains(c));
    let (mut cells, mut rest) = (String::new(), text.chars());
    let board = first_word(text).len();
    let wrong_length = |found| Fault::new(PositionError::Length { game, found });
    while cells.len() < size {
        match rest.next() {
            Some(c) if is_separator(c) && board > game.size().into() && board < size => {
                return Err(wrong_length(board));
            }
            Some(c) if is_separator(c) || c == '/' => {}
            Some(c) => cells.push(
                cell(c, is_lettered)
                    .ok_or_else(|| Fault::new(format_args!("{c:?} is not a cell; use X, O or -")))?,
            ),
            None => return Err(wrong_length(cells.len())),
        }
    }
    let rest = rest.as_str().trim_start_matches(is_separator);
    let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    let is_too_long = board > size + 1 && !text[..board].contains('/')
        || board == size + 1 && side_named(first_word(after)).is_some();
    let is_score =
        size > 9 && word.parse::<i8>().is_ok_and(|score| matches!(score.unsigned_abs(), 0 | 2..=64));
    match side_named(word) {
        Some(turn) if !is_too_long => Ok((cells, Some(turn), after)),
        _ if board > size => Err(wrong_length(board)),
        // Egaroucid's data has X to move, and then its score. Other files write a side as 1 or -1.
        _ if is_score && after.trim().is_empty() => Ok((cells, Some(Side::X), "")),
        _ if word.is_empty() => Ok((cells, None, "")),
        _ => Err(Fault::new(format_args!("{} is not a side to move; use X or O", quote(word)))),
    }
}

/// Reads a position with its side to move, and gives the text after it.
pub(super) fn read_whole(game: Game, text: &str) -> Result<(Position, &str), Fault> {
    let (cells, turn, rest) = read(game, text)?;
    Ok((Position::from_cells(game, &cells, turn.ok_or_else(no_side)?).map_err(Fault::new)?, rest))
}

/// The position of a diagram. With no side to move, the rules must leave only one.
pub(super) fn position(game: Game, cells: &str, turn: Option<Side>) -> Result<Position, Fault> {
    let read = |turn| Position::from_cells(game, cells, turn);
    match (turn, read(Side::X), read(Side::O)) {
        (Some(turn), ..) => read(turn).map_err(Fault::new),
        (_, Ok(x), Ok(o)) if x == Position::start(game) || o.legal_squares().is_empty() => Ok(x),
        (_, Ok(x), Ok(o)) if x.legal_squares().is_empty() => Ok(o),
        (_, Ok(_), Ok(_)) => {
            Err(Fault::new("either side could be to move; add a line such as \"Black to move\""))
        }
        (_, x, o) => x.or(o).map_err(Fault::new),
    }
}

pub(super) fn no_side() -> Fault {
    Fault::new("the side to move is missing; use X or O after the cells")
}

/// The side that a caption says is to move: `White`, `* to move`, `Black's turn` or `Turn: O`.
pub(super) fn side_to_move(text: &str) -> Option<Side> {
    let text = text.to_lowercase().replace("'s ", " ");
    let words: Vec<&str> = text
        .split(|c| is_separator(c) || "|:().".contains(c))
        .filter(|word| !["", "is"].contains(word))
        .collect();
    (0..words.len()).find_map(|at| match words[at..] {
        [side] if at == 0 => side_named(side),
        [side, "to", "move" | "play", ..] | [side, "turn", ..] if side_named(side).is_some() => {
            side_named(side)
        }
        ["to", "move" | "play", side, ..] | ["turn", side, ..] => side_named(side),
        _ => None,
    })
}
