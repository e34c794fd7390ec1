//! A board drawn row by row: a diagram of discs, or a game with each move's number on its square.

use super::model::Record;
use super::plain::fold;
use super::problem::Fault;
use super::{board, numbers};
use crate::game::{Game, Move, Position, Side, Square};
use crate::support::text::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Empty,
    Disc(Side),
    Number(u8),
}

struct Row {
    label: Option<u8>,
    cells: Vec<Cell>,
    /// What the text beside the row says of the side to move.
    turn: Option<Side>,
}

pub(super) struct Grid {
    game: Game,
    cells: Vec<Cell>,
    pub(super) turn: Option<Side>,
}

fn cell(game: Game, word: &str) -> Option<Cell> {
    // The last move is in brackets in `board`, and a bare pair of them is a white disc in WZebra.
    let marked = word.strip_prefix(['(', '[']).and_then(|word| word.strip_suffix([')', ']']));
    Some(match marked.filter(|mark| !mark.is_empty()).unwrap_or(word) {
        "X" | "x" | "*" | "B" | "b" | "#" | "##" | "BB" | "XX" | "●" => Cell::Disc(Side::X),
        "O" | "o" | "W" | "w" | "()" | "WW" | "OO" | "○" => Cell::Disc(Side::O),
        "" | "-" | "." | "_" | "+" | "--" | ".." | "·" | "・" => Cell::Empty,
        number if game == Game::Othello && number.len() <= 2 => {
            Cell::Number(number.parse().ok().filter(|&n| n > 0)?)
        }
        _ => return None,
    })
}

impl Row {
    fn read(game: Game, line: &str) -> Option<Self> {
        let size = usize::from(game.size());
        let is_ruled = line.matches('|').count() > size;
        let mut words: Vec<&str> = match is_ruled {
            true => line
                .split('|')
                .map(str::trim)
                .skip_while(|word| word.is_empty() && !line.trim_start().starts_with('|'))
                .collect(),
            false => line
                .split(|c: char| c.is_whitespace() || c == '|')
                .filter(|word| !word.is_empty())
                .take(4 * size)
                .collect(),
        };
        if is_ruled && words[0].is_empty() {
            words.remove(0);
        }
        let is_compact = |word: &&str| word.chars().count() == size;
        // Eight numbers alone are all cells, but with a ninth the first is the row's.
        let has_label = words.len() > size + usize::from(is_ruled) || words.get(1).is_some_and(is_compact);
        let label = words
            .first()?
            .trim_end_matches([':', '.'])
            .parse()
            .ok()
            .filter(|label| has_label && (1..=game.size()).contains(label));
        let words = &words[usize::from(label.is_some())..];
        let (cells, beside): (Option<Vec<Cell>>, _) = match words.first().filter(|word| is_compact(word)) {
            Some(word) if cell(game, word).is_none() => {
                let disc = |c: char| {
                    cell(game, c.encode_utf8(&mut [0; 4])).filter(|cell| !matches!(cell, Cell::Number(_)))
                };
                (word.chars().map(disc).collect(), &words[1..])
            }
            _ => (words.get(..size)?.iter().map(|word| cell(game, word)).collect(), &words[size..]),
        };
        let is_more_cells = beside.len() >= size
            && beside.iter().take(size).all(|word| cell(game, word).is_some())
            || beside.first().is_some_and(is_compact) && beside.len() + 1 >= size && label.is_none();
        Some(Self {
            label,
            cells: cells.filter(|_| !is_more_cells && !matches!(numbers::find(line), Some(Ok(_))))?,
            turn: board::side_to_move(&beside.join(" ")).filter(|_| beside.len() > 1),
        })
    }
}

/// Whether a folded line could be a row of a grid.
pub(super) fn is_row(game: Game, line: &str) -> bool {
    Row::read(game, line).is_some()
}

/// Whether a folded line is a grid's column letters, or a rule between its rows.
pub(super) fn is_frame(line: &str) -> bool {
    let marks =
        || line.chars().filter(|c| !c.is_whitespace() && !"|+".contains(*c)).map(|c| c.to_ascii_lowercase());
    let is_rule = line.contains(['+', '|']) && line.contains("--") && marks().all(|c| c == '-' || c == ':');
    is_rule || marks().eq("abcdefgh".chars()) || marks().eq("abc".chars())
}

/// The cells of the first board that is drawn in `text`, whether or not they are a position.
#[cfg(feature = "cli")]
pub(crate) fn drawn_cells(game: Game, text: &str) -> Option<String> {
    let mut lines = Lines::of_pipe(text.as_bytes(), text.len());
    loop {
        let first = lines.next_piece().ok()??;
        if let Some(grid) = Grid::read(game, &fold(&first.text), &mut lines).ok()? {
            return grid.ok().map(|grid| grid.cells());
        }
    }
}

impl Grid {
    /// The grid that starts with the folded line `first`. If none does, no later line is used up.
    pub(super) fn read(
        game: Game,
        first: &str,
        lines: &mut Lines,
    ) -> std::io::Result<Option<Result<Self, Fault>>> {
        let size = usize::from(game.size());
        let Some(first) = Row::read(game, first) else { return Ok(None) };
        let (mut rows, mut taken) = (vec![first], Vec::new());
        while rows.len() < size && taken.len() < 2 * size {
            let Some(line) = lines.next_piece()? else { break };
            let text = fold(&line.text).into_owned();
            taken.push(line);
            match Row::read(game, &text) {
                Some(row) => rows.push(row),
                None if is_frame(&text) => {}
                None => break,
            }
        }
        rows.sort_by_key(|row| row.label);
        let is_labelled = rows.iter().map(|row| row.label).eq((1..=game.size()).map(Some));
        let cells: Vec<Cell> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
        let is_bare =
            rows.iter().all(|row| row.label.is_none()) && cells.iter().any(|&cell| cell != Cell::Empty);
        let has_discs = cells.iter().any(|cell| matches!(cell, Cell::Disc(_)));
        if has_discs && rows.len() > size / 2 + 1 && (rows.len() < size || !(is_labelled || is_bare)) {
            let last = taken.pop().filter(|line| !is_row(game, &fold(&line.text)));
            last.into_iter().for_each(|line| lines.put_back(line));
            let cause =
                format!("the board has {} rows that can be read; it needs rows 1 to {size}", rows.len());
            return Ok(Some(Err(Fault::new(cause))));
        } else if rows.len() < size || !(is_labelled || is_bare) {
            taken.into_iter().rev().for_each(|line| lines.put_back(line));
            return Ok(None);
        }
        Ok(Some(Ok(Self { game, cells, turn: rows.iter().find_map(|row| row.turn) })))
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Number(_)))
    }

    /// The discs as `X`, `O` and `-`.
    pub(super) fn cells(&self) -> String {
        let mark = |cell: &Cell| match cell {
            Cell::Disc(Side::X) => 'X',
            Cell::Disc(Side::O) => 'O',
            _ => '-',
        };
        self.cells.iter().map(mark).collect()
    }

    /// The game that the numbers give.
    pub(super) fn game(&self, turn: Option<Side>) -> Result<Record, Fault> {
        let number = |(cell, square): (&Cell, Square)| {
            if let Cell::Number(number) = *cell { Some((number, square)) } else { None }
        };
        let mut moves: Vec<(u8, Square)> =
            self.cells.iter().zip(self.game.squares()).filter_map(number).collect();
        moves.sort_unstable();
        let cells = self.cells();
        let discs = cells.bytes().filter(|&cell| cell != b'-').count();
        let play_from = |start: Position| {
            let mut record = Record::starting_at(start);
            for (expected, &(number, square)) in (if discs > 4 { moves[0].0 } else { 1 }..).zip(&moves) {
                if number != expected {
                    let (wrong, count) = if number < expected {
                        (number, "two squares have")
                    } else {
                        (expected, "no square has")
                    };
                    return Err(Fault::new(format_args!("{count} the number {wrong}")));
                }
                record.play(None, Move::Place(square))?;
            }
            Ok(record)
        };
        if discs > 4 {
            return play_from(board::position(self.game, &cells, turn)?);
        }
        // The four discs in the middle may be as they began, mirrored, as they ended, or left out.
        play_from(Position::start(self.game)).or_else(|fault| {
            let drawn =
                Position::from_cells(self.game, &cells, turn.unwrap_or(Side::X)).map_err(Fault::new)?;
            play_from(drawn).map_err(|_| fault)
        })
    }
}
