//! The items of a text, of which a board or a program's printout may take several lines.

use std::collections::VecDeque;

use super::item::{Item, field, position_and_rest};
use crate::game::{Game, Side};
use crate::record::fields::Field;
use crate::record::grid::{self, Grid};
use crate::record::plain::{fold, is_blank};
use crate::record::problem::Fault;
use crate::record::{board, tokens};
use crate::support::text::{Lines, NumberedLine, TextError};

/// What starts a printout whose lines have squares and are no games, and what starts each later line.
type Printout = (&'static str, fn(char) -> bool);

/// A message of the GGS server, and WZebra's analysis.
const PRINTOUTS: [Printout; 2] = [("/os:", |c| c == '|'), ("History:", |c| c.is_ascii_digit())];

/// How far below a diagram its side to move may be.
const CAPTION_LINES: usize = 3;

/// How far below a player's name the game may be.
const FIELD_LINES: usize = 16;

/// The player and the text of a line such as `Black: C4`, which is a move or a name.
fn turn<'a>(item: &Item, line: &'a str) -> Option<(Field, &'a str)> {
    field(line).filter(|_| matches!(item, Item::Moves(written) if written.moves.len() == 1))
}

/// An item, and the number of the line on which it starts.
pub(super) type Numbered = (usize, Item);

pub(super) struct Items<'a> {
    lines: Lines<'a>,
    game: Game,
    put_back: VecDeque<Numbered>,
    printout: Option<fn(char) -> bool>,
    /// What a note since the last board has said of the side to move.
    turn_above: Option<Side>,
    /// Whether the last moves were on a line such as `Black: f5`. There is no answer before the first.
    is_in_turns: Option<bool>,
}

impl<'a> Items<'a> {
    pub(super) fn new(lines: Lines<'a>, game: Game) -> Self {
        Self { lines, game, put_back: VecDeque::new(), printout: None, turn_above: None, is_in_turns: None }
    }

    pub(super) fn put_back(&mut self, item: Numbered) {
        self.put_back.push_front(item);
    }

    pub(super) fn next(&mut self) -> std::io::Result<Option<Numbered>> {
        if let Some(item) = self.put_back.pop_front() {
            return Ok(Some(item));
        }
        match self.lines.next_line() {
            Ok(line) => line.map(|line| Ok((line.number, self.item(&fold(&line.text))?))).transpose(),
            Err(error @ TextError::TooLong { line }) => Ok(Some((line, Item::TooLong(Fault::new(error))))),
            Err(TextError::Io(cause)) => Err(cause),
        }
    }

    fn item(&mut self, text: &str) -> std::io::Result<Item> {
        if let Some(grid) = Grid::read(self.game, text, &mut self.lines)? {
            let grid = match grid {
                Ok(grid) => grid,
                Err(fault) => return Ok(Item::Whole(Err(fault))),
            };
            let turn = match grid.turn.or(self.turn_above.take()) {
                None if !grid.is_numbered() => self.caption(CAPTION_LINES)?,
                known => known,
            };
            return Ok(if grid.is_numbered() {
                Item::Grid(grid.game(turn))
            } else {
                Item::Diagram(grid.cells(), turn)
            });
        }
        let text = text.trim();
        let opened =
            PRINTOUTS.iter().find(|(opening, _)| text.starts_with(opening) && tokens::longest_run(text) < 2);
        self.printout = opened
            .map(|printout| printout.1)
            .or(self.printout.filter(|&starts| text.is_empty() || text.starts_with(starts)));
        if self.printout.is_some() || grid::is_frame(text) {
            return Ok(Item::Comment);
        }
        Ok(match Item::read(self.game, text) {
            Item::Cells(cells) => Item::Whole(match self.caption(1)?.or(self.turn_above.take()) {
                Some(turn) => position_and_rest(self.game, &cells, turn, ""),
                None => Err(board::no_side()),
            }),
            Item::Note(note) => {
                self.turn_above = board::side_to_move(&note).or(self.turn_above);
                Item::Note(note)
            }
            item => match turn(&item, text) {
                Some((player, name)) if self.is_name()? => Item::Field(player, name.into()),
                turn => {
                    self.is_in_turns =
                        matches!(item, Item::Moves(_)).then_some(turn.is_some()).or(self.is_in_turns);
                    item
                }
            },
        })
    }

    /// Whether the `Black: C4` just read names a player. It does beside a game in another form, and
    /// is a move among more of its kind.
    fn is_name(&mut self) -> std::io::Result<bool> {
        let (mut passed, mut turns) = (Vec::new(), 0);
        let mut answer = self.is_in_turns.filter(|&is_in_turns| is_in_turns).map(|_| false);
        while answer.is_none() && passed.len() < FIELD_LINES {
            let Some(line) = self.lines.next_piece()? else { break };
            let text = fold(&line.text);
            let item = Item::read(self.game, &text);
            if turn(&item, &text).is_some() {
                turns += 1;
                answer = (turns == 2).then_some(false);
            } else if matches!(item, Item::Moves(_) | Item::Whole(_)) {
                answer = Some(true);
            }
            passed.push(line);
        }
        passed.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(answer.unwrap_or(self.is_in_turns.is_some()))
    }

    /// The side to move, if one of the next `count` lines that are not blank gives it.
    fn caption(&mut self, count: usize) -> std::io::Result<Option<Side>> {
        let mut passed: Vec<NumberedLine> = Vec::new();
        let (mut turn, mut left) = (None, count);
        while left > 0 && passed.len() < 8 && turn.is_none() {
            let Some(line) = self.lines.next_piece()? else { break };
            let text = fold(&line.text);
            turn = board::side_to_move(&text).filter(|_| board::find(self.game, &text).is_none());
            if grid::is_row(self.game, &text) {
                (turn, left) = (None, 0);
            } else if !is_blank(&text) && !grid::is_frame(&text) {
                left -= 1;
            }
            passed.extend(turn.is_none().then_some(line));
        }
        passed.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(turn)
    }
}
