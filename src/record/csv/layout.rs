//! Which columns of a table hold its games. The header and the rules decide, over many rows.

use std::ops::Range;

use super::rows::Row;
use crate::game::{Game, Position, Side};
use crate::record::date::{Date, ORDERS, Order};
use crate::record::fields::{self, Field, plain};
use crate::record::model::{Record, Tag};
use crate::record::plain::fold;
use crate::record::problem::Fault;
use crate::record::{free, numbers, tokens};

/// A name that is one of these, or failing that contains one, marks the moves.
const MOVE_WORDS: [&str; 9] =
    ["moves", "move", "played", "transcript", "sequence", "record", "coups", "kifu", "棋譜"];
/// A name that contains one of these has moves, but not those of the game.
const ASIDE_WORDS: [&str; 5] = ["opening", "best", "engine", "hint", "suggest"];
const GAME_WORDS: [&str; 4] = ["game", "match", "session", "id"];
const PLY_NAMES: [&str; 9] = ["ply", "move", "moveno", "movenum", "movenumber", "turn", "no", "n", "step"];
const DATE: Field = Field::Tag(Tag::Date);

#[derive(Clone, Debug)]
pub(super) struct Layout {
    game: Game,
    /// In lower case, with only their letters and digits.
    pub(super) names: Vec<String>,
    /// The columns that hold a fact about the game.
    fields: Vec<(Field, usize)>,
    /// The one order of day and month that fits every date seen.
    date_order: Option<Order>,
    /// One column, or several such as `move1`, `move2`.
    moves: Range<usize>,
    /// For a table with a row for each move, the columns that name its game and count its moves.
    by_move: Option<(Option<usize>, Option<usize>)>,
}

/// Whether a cell names the moves or a fact about the game.
pub(super) fn is_heading(cell: &str) -> bool {
    Field::named(cell).is_some() || MOVE_WORDS.contains(&&*plain(cell))
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

impl Layout {
    /// The layout that makes games of `rows`, if any does. `wanted` names the column of moves.
    pub(super) fn choose(
        game: Game,
        names: &[String],
        rows: &[Row],
        wanted: Option<&str>,
    ) -> Result<Option<Self>, Fault> {
        let at = |column| Self::at(game, names, rows, column);
        if let Some(wanted) = wanted {
            return Ok(names.iter().position(|name| *name == plain(wanted)).map(at));
        }
        let is_regular =
            names.len() > 1 && 2 * rows.iter().filter(|row| row.len() == names.len()).count() > rows.len();
        let has_moves = |layout: &Self| rows.iter().any(|row| layout.has_moves(row));
        let mut candidates: Vec<Self> = (0..names.len()).map(at).filter(has_moves).collect();
        candidates.retain(|layout| {
            let is_plain_table = is_regular && layout.by_move.is_none_or(|(key, ply)| key.or(ply).is_some());
            layout.merit() > 0 || layout.name().contains("opening") || is_plain_table
        });
        let games: Vec<_> = candidates.iter().map(|layout| layout.games(rows)).collect();
        let squares = |one: usize| {
            games[one].iter().flatten().map(|game| game.history().squares_played()).sum::<usize>()
        };
        // A column of openings, or a second copy, adds nothing to the games that it starts.
        let starts = |one: usize, other: usize| {
            let pairs = games[one]
                .iter()
                .zip(&games[other])
                .filter_map(|(one, other)| one.as_ref().zip(other.as_ref()));
            let is_within = pairs
                .into_iter()
                .all(|(one, other)| other.history().plies().starts_with(one.history().plies()));
            let is_named = candidates[one].merit() == 2 && candidates[other].merit() < 2;
            is_within && !is_named && (squares(one), other) < (squares(other), one)
        };
        let all = 0..candidates.len();
        let legal =
            all.clone().filter(|&one| squares(one) > 0 && !all.clone().any(|other| starts(one, other)));
        let mut left: Vec<&Self> = legal.map(|one| &candidates[one]).collect();
        // With no legal game the column that the header names still reports each row's fault.
        let named = candidates.iter().max_by_key(|layout| layout.merit());
        left.extend(named.filter(|named| {
            named.merit() == 2
                && squares(candidates.iter().position(|one| one.moves == named.moves).unwrap_or(0)) == 0
                || left.is_empty() && named.merit() > 0
        }));
        let best = left.iter().map(|layout| layout.merit()).max();
        left.retain(|layout| Some(layout.merit()) == best);
        match left[..] {
            [one, other, ..] => Err(Fault::new(format_args!(
                "either the column {:?} or {:?} could hold the games; name one with --column",
                one.name(),
                other.name()
            ))),
            _ => Ok(left.first().copied().cloned()),
        }
    }

    fn at(game: Game, names: &[String], rows: &[Row], column: usize) -> Self {
        let stem = |name: &String| name.trim_matches(char::is_numeric).to_owned();
        let is_numbered = names[column].contains(char::is_numeric);
        let more =
            names[column + 1..].iter().take_while(|name| is_numbered && stem(name) == stem(&names[column]));
        let moves = column..column + 1 + more.count();
        let squares: Vec<_> =
            rows.iter().map(|row| tokens::whole_move(game, &fold(cell(row, column)))).collect();
        let is_one_each = rows.iter().zip(&squares).all(|(row, next)| {
            row.len() <= names.len() && (next.is_some() || tokens::longest_run(cell(row, column)) < 2)
        });
        let goes_on = squares.iter().flatten().any(|&next| Position::start(game).play(next).is_err());
        let is_key = |&other: &usize| {
            GAME_WORDS.iter().any(|word| names[other].contains(word))
                && rows.len() > 1
                && cell(&rows[0], other) == cell(&rows[1], other)
        };
        let key = GAME_WORDS
            .iter()
            .find_map(|word| (0..names.len()).filter(is_key).find(|&other| names[other].contains(word)));
        let is_ply = |&other: &usize| {
            other != column
                && PLY_NAMES.contains(&&*names[other])
                && rows.iter().all(|row| cell(row, other).parse::<u32>().is_ok())
        };
        let ply = (0..names.len()).find(is_ply);
        let is_by_move =
            is_one_each && moves.len() == 1 && (goes_on || game == Game::TicTacToe && key.or(ply).is_some());
        let fields: Vec<_> =
            (0..names.len()).filter_map(|at| Some((Field::named(&names[at])?, at))).collect();
        let date_order =
            fields.iter().find(|field| field.0 == DATE).and_then(|&(_, at)| date_order(rows, at));
        let by_move = is_by_move.then_some((key, ply));
        Self { game, names: names.to_vec(), fields, date_order, moves, by_move }
    }

    fn name(&self) -> &str {
        &self.names[self.moves.start]
    }

    /// How plainly the header says that the column holds the games.
    fn merit(&self) -> u8 {
        let contains = MOVE_WORDS.iter().any(|word| self.name().contains(word))
            && !ASIDE_WORDS.iter().any(|word| self.name().contains(word));
        u8::from(contains) + u8::from(MOVE_WORDS.contains(&self.name()))
    }

    pub(super) fn has_moves(&self, row: &[String]) -> bool {
        let text = fold(cell(row, self.moves.start));
        match self.game {
            Game::Othello => tokens::longest_run(&text) > 0 || matches!(numbers::find(&text), Some(Ok(_))),
            Game::TicTacToe => {
                free::read_cell(self.game, &text).is_some() && (self.merit() > 0 || text.len() > 2)
            }
        }
    }

    /// Whether `row` is more of the game that `last` is in.
    pub(super) fn continues(&self, last: &[String], row: &[String]) -> bool {
        let number = |row, column| cell(row, column).parse::<u32>().ok();
        self.by_move.is_some_and(|(key, ply)| {
            key.is_none_or(|key| cell(last, key) == cell(row, key))
                && ply.is_none_or(|ply| number(last, ply) <= number(row, ply))
        })
    }

    pub(super) fn is_by_move(&self) -> bool {
        self.by_move.is_some()
    }

    fn games(&self, rows: &[Row]) -> Vec<Option<Record>> {
        rows.chunk_by(|last, row| self.continues(last, row)).map(|rows| self.record(rows).ok()).collect()
    }

    /// The game in `rows`, of which there is one unless each is a move.
    pub(super) fn record(&self, rows: &[Row]) -> Result<Record, Fault> {
        let mut record = match self.by_move {
            Some(_) => Record::replay(Position::start(self.game), |record| self.play_rows(rows, record))?,
            None => self.play_row(&rows[0])?,
        };
        let cells = self.fields.iter().map(|&(field, column)| (field, cell(&rows[0], column)));
        let date = cells.clone().find(|&(field, text)| field == DATE && Date::doubt(text).is_some());
        if let Some(date) =
            date.zip(self.date_order).and_then(|((_, text), order)| Date::in_order(text, order))
        {
            record.add_tag(Tag::Date, &date.for_sgf());
        }
        fields::add(&mut record, cells);
        Ok(record)
    }

    fn play_row(&self, row: &[String]) -> Result<Record, Fault> {
        let filled = row.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        // Empty cells past the end are harmless, unless a comma such as that of `Lee, Ann` has pushed them there.
        let spaced = row[..filled].iter().filter(|cell| cell.starts_with(' ')).count();
        let is_pushed = row.len() == self.names.len() + spaced && spaced + 1 < filled;
        let filled = if is_pushed { row.len() } else { filled };
        let (columns, is_last) = (self.names.len(), self.moves.end == self.names.len());
        // Unquoted commas between the moves spill them over the end of the row. One in a name shifts them.
        let first = || free::read_cell(self.game, &fold(cell(row, self.moves.start)));
        if filled > columns && !(is_last && matches!(first(), Some(Ok(_)))) {
            return Err(Fault::new(format_args!(
                "the row has {filled} fields, but the header has {columns}"
            )));
        }
        let end = if is_last { row.len() } else { self.moves.end.min(row.len()) };
        let text = row.get(self.moves.start..end).unwrap_or_default().join(" ");
        let read = free::read_cell(self.game, &fold(&text));
        read.unwrap_or_else(|| match text.trim() {
            "" => Err(Fault::new("the row has no moves")),
            word => Err(Record::starting_at(Position::start(self.game)).not_a_move(word)),
        })
    }

    fn play_rows(&self, rows: &[Row], mut record: Record) -> Result<Record, Fault> {
        let player =
            self.names.iter().position(|name| ["player", "playerid", "playername"].contains(&&**name));
        for row in rows {
            let word = fold(cell(row, self.moves.start));
            let position = record.history().position();
            if matches!(&*word, "" | "-") && position.legal_squares().is_empty() {
                continue;
            }
            record
                .play(None, tokens::whole_move(self.game, &word).ok_or_else(|| record.not_a_move(&word))?)?;
            if let Some((column, ply)) = player.zip(record.history().plies().last().copied()) {
                record.add_tag(
                    if ply.before.turn() == Side::X { Tag::Black } else { Tag::White },
                    cell(row, column),
                );
            }
        }
        Ok(record)
    }
}

fn date_order(rows: &[Row], column: usize) -> Option<Order> {
    let dates = || rows.iter().map(|row| cell(row, column));
    let is_date = |text: &&str| ORDERS.iter().any(|&order| Date::in_order(text, order).is_some());
    let fits = |&order: &Order| dates().filter(is_date).all(|text| Date::in_order(text, order).is_some());
    let mut orders = ORDERS.into_iter().filter(fits);
    orders.next().filter(|_| orders.next().is_none())
}
