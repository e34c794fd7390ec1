//! SGF: `GM[2]` for Othello. Tic-tac-toe has no number, so it goes as Gomoku, `GM[4]`, of size 3.

use std::fmt::Write;

use super::claim::{Claim, Forfeit, Stated};
use super::date::Date;
use super::model::{Record, Tag, VARIATIONS_DROPPED};
use super::problem::{Fault, quote};
use super::tokens;
use super::tree::{MainLine, Property, decimal};
use crate::game::{Game, Move, Outcome, Position, Side, Square};

const TAGS: [(Tag, &str); 9] = [
    (Tag::Name, "GN"),
    (Tag::Event, "EV"),
    (Tag::Round, "RO"),
    (Tag::Site, "PC"),
    (Tag::Date, "DT"),
    (Tag::Black, "PB"),
    (Tag::White, "PW"),
    (Tag::BlackRating, "BR"),
    (Tag::WhiteRating, "WR"),
];

/// Which row the letter `a` names in a point such as `ef`.
#[derive(Clone, Copy)]
enum Rows {
    FromFirst,
    /// GoGui draws row 1 at the bottom, and letters the rows from the top.
    FromLast,
}

pub(super) fn record(line: &MainLine) -> Result<Record, Fault> {
    let game = game(line)?;
    if line.get("GM").is_some() {
        return replay(game, Rows::FromFirst, line);
    }
    // GoGui names no game. From Othello's usual start, no first move is legal both ways up.
    let is_gogui = line.get("AP").is_some_and(|program| program.to_lowercase().starts_with("gogui"));
    let (likely, other) = if is_gogui || game == Game::TicTacToe {
        (Rows::FromLast, Rows::FromFirst)
    } else {
        (Rows::FromFirst, Rows::FromLast)
    };
    replay(game, likely, line).or_else(|fault| replay(game, other, line).map_err(|_| fault))
}

fn replay(game: Game, rows: Rows, line: &MainLine) -> Result<Record, Fault> {
    let mut record = Record::starting_at(start(game, rows, line)?);
    for property in &line.properties {
        if let Some(side) = mover(property) {
            let word = property.plain();
            let next = read_move(game, rows, &word).ok_or_else(|| record.not_a_move(&word))?;
            record.play(Some(side), next)?;
        } else if placed_cell(property).is_some() && !record.history().plies().is_empty() {
            return Err(record.fault(format_args!("{} changes the board during the game", property.key)));
        } else if let Some(&(tag, _)) = TAGS.iter().find(|(_, key)| *key == property.key) {
            record.add_tag(tag, &tokens::unescape(property.value));
        }
    }
    record.claim = line.get("RE").and_then(|text| claim(&text, line.number("KM").unwrap_or_default()));
    record.remark = line.has_variations.then_some(VARIATIONS_DROPPED);
    Ok(record)
}

fn game(line: &MainLine) -> Result<Game, Fault> {
    let (number, size) = (line.get("GM"), line.get("SZ"));
    match (number.as_deref(), size.as_deref()) {
        (Some("2") | None, Some("8" | "8:8") | None) => Ok(Game::Othello),
        (Some("4") | None, Some("3" | "3:3")) => Ok(Game::TicTacToe),
        (Some("2") | None, Some(size)) => {
            Err(Fault::new(format_args!("the board's size is {}, not 8", quote(size))))
        }
        (Some(other), _) => {
            Err(Fault::new(format_args!("GM {} is not Othello, which is GM[2]", quote(other))))
        }
    }
}

fn mover(property: &Property) -> Option<Side> {
    match &*property.key {
        "B" => Some(Side::X),
        "W" => Some(Side::O),
        _ => None,
    }
}

fn placed_cell(property: &Property) -> Option<char> {
    match &*property.key {
        "AB" => Some('X'),
        "AW" => Some('O'),
        "AE" => Some('-'),
        _ => None,
    }
}

/// The usual start, changed by whatever is set up before the first move.
fn start(game: Game, rows: Rows, line: &MainLine) -> Result<Position, Fault> {
    let usual = Position::start(game);
    let mut cells: Vec<char> = usual.cells().chars().collect();
    let mut turn = None;
    for property in line.properties.iter().take_while(|property| mover(property).is_none()) {
        let text = property.plain();
        if property.key == "PL" {
            turn = text.chars().next().and_then(tokens::side);
        } else if let Some(cell) = placed_cell(property).filter(|_| !text.is_empty()) {
            // `aa:cc` is a rectangle.
            let (from, to) = text.split_once(':').unwrap_or((&text, &text));
            let corner =
                |word| read_move(game, rows, word)?.square().filter(|&at| game.squares().contains(at));
            let Some((from, to)) = corner(from).zip(corner(to)) else {
                return Err(Fault::new(format_args!("{}: {} is not a square", property.key, quote(&text))));
            };
            let spans = |ends: [u8; 2], at| (ends[0].min(ends[1])..=ends[0].max(ends[1])).contains(&at);
            for (slot, at) in cells.iter_mut().zip(game.squares()) {
                if spans([from, to].map(Square::column), at.column())
                    && spans([from, to].map(Square::row), at.row())
                {
                    *slot = cell;
                }
            }
        }
    }
    let cells: String = cells.into_iter().collect();
    let first_mover = line.properties.iter().find_map(mover).filter(|_| cells != usual.cells());
    Position::from_cells(game, &cells, turn.or(first_mover).unwrap_or(Side::X)).map_err(Fault::new)
}

/// `e6` as Edax writes it, or `ef` as in Go, where an empty value and `tt` are passes.
fn read_move(game: Game, rows: Rows, word: &str) -> Option<Move> {
    tokens::whole_move(game, word).or_else(|| match *word.to_ascii_lowercase().as_bytes() {
        [] | [b't', b't'] => Some(Move::Pass),
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
            let row = match rows {
                Rows::FromFirst => row - b'a',
                Rows::FromLast => (game.size() - 1).checked_sub(row - b'a')?,
            };
            Square::new(column - b'a', row).map(Move::Place)
        }
        _ => None,
    })
}

fn claim(text: &str, komi: f64) -> Option<Claim> {
    let lower = text.to_lowercase();
    let Some((colour, margin)) = lower.split_once('+') else {
        let is_draw = matches!(lower.as_str(), "0" | "draw" | "jigo");
        return is_draw.then(|| Claim::new(Stated::Outcome(Outcome::Draw), text));
    };
    let winner = colour.chars().next().and_then(tokens::side)?;
    let stated = match (decimal(margin), margin.chars().next()) {
        (Some(margin), _) => Stated::Margin { lead: if winner == Side::X { margin } else { -margin }, komi },
        (None, Some('r' | 'f')) => Stated::Forfeit { winner, by: Forfeit::Resignation },
        (None, Some('t')) => Stated::Forfeit { winner, by: Forfeit::Time },
        (None, _) => Stated::Outcome(Outcome::Win(winner)),
    };
    Some(Claim::new(stated, text))
}

fn colour(side: Side) -> char {
    if side == Side::X { 'B' } else { 'W' }
}

/// The game on one line. Othello's squares and passes are as Edax has them, and tic-tac-toe's as in Gomoku.
pub(super) fn write(record: &Record) -> String {
    let (game, start) = (record.game(), record.history().start());
    let (number, version) = (if game == Game::Othello { 2 } else { 4 }, env!("CARGO_PKG_VERSION"));
    let mut text = format!("(;FF[4]GM[{number}]CA[UTF-8]AP[banmen:{version}]SZ[{}]", game.size());
    for (tag, key) in TAGS {
        let Some(value) = record.tag(tag) else { continue };
        let date = Date::read(value).filter(|_| tag == Tag::Date).map(Date::for_sgf);
        let value =
            date.as_deref().unwrap_or(value).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        let _ = write!(text, "{key}[{value}]");
    }
    let _ = write!(text, "RE[{}]", result(record));
    let write_square = |text: &mut String, at: Square| {
        let row = if game == Game::Othello { b'1' } else { b'a' } + at.row();
        text.extend([b'[', b'a' + at.column(), row, b']'].map(char::from));
    };
    let usually_taken = |at: &Square| Position::start(game).owner(*at).is_some();
    let emptied = start.empty_squares().filter(usually_taken).collect();
    for (key, squares) in
        [("AB", start.squares_of(Side::X)), ("AW", start.squares_of(Side::O)), ("AE", emptied)]
    {
        text.push_str(if squares.is_empty() { "" } else { key });
        squares.for_each(|at| write_square(&mut text, at));
    }
    let _ = write!(text, "PL[{}]", colour(start.turn()));
    for ply in record.history().plies() {
        text.extend([';', colour(ply.before.turn())]);
        match ply.played {
            Move::Place(at) => write_square(&mut text, at),
            Move::Pass => text.push_str("[PA]"),
        }
    }
    text + ")"
}

fn result(record: &Record) -> String {
    match (record.history().position().final_score(Side::X), record.forfeit()) {
        (Some(0), _) => "0".into(),
        (Some(lead), _) => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        (None, Some((winner, by))) => {
            format!("{}+{}", colour(winner), if by == Forfeit::Time { 'T' } else { 'R' })
        }
        (None, None) => "Void".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Record, Fault> {
        record(&MainLine::parse(text)?)
    }

    fn moves(text: &str) -> String {
        read(text).unwrap().history().plies().iter().map(|ply| ply.played.to_string()).collect()
    }

    #[test]
    fn gogui_letters_the_rows_from_the_last() {
        for program in ["AP[GoGui:1.6.0]", "AP[gogui-twogtp:1.6.0]", ""] {
            assert_eq!(moves(&format!("(;FF[4]{program}SZ[8]KM[6.5];B[fd];W[dc];B[cf])")), "f5d6c3");
            assert_eq!(moves(&format!("(;FF[4]{program}SZ[8];B[fe];W[df];B[cc])")), "f5d6c3");
            let won = format!("(;FF[4]{program}SZ[3];B[ac];W[ab];B[bc];W[bb];B[cc];W[];B[])");
            assert_eq!(moves(&won), "a1a2b1b2c1");
        }
        assert_eq!(moves("(;GM[4]SZ[3];B[ac])"), "a3");
        assert!(read("(;GM[2]SZ[8];B[fd])").is_err());
    }

    #[test]
    fn gogui_sets_up_a_board_and_is_faulted_the_same_way_up() {
        let record = read("(;AP[GoGui]SZ[3]AB[ab:ac]AW[ca]PL[W])").unwrap();
        assert_eq!(record.history().start().cells(), "X--X----O");
        let fault = read("(;AP[GoGui]SZ[8];B[fd];W[ah])").unwrap_err().to_string();
        assert!(fault.starts_with("move 2: a1 flips nothing"), "{fault}");
    }
}
