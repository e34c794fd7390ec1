//! Reads an SGF game with its variations, and keeps every property.

use super::{CLOCKS, MARKS, TAGS, can_keep};
use crate::game::{Annotation, Game, Header, Move, NodeId, Outcome, Position, Side, Square};
use crate::record::annotation::{decimal, is_tag_name, read_clock, read_defeat, read_time};
use crate::record::brackets::{GameText, Item, Property};
use crate::record::claim::{Claim, Stated};
use crate::record::model::Record;
use crate::record::problem::{Fault, quote};
use crate::record::tokens;
use crate::support::Clock;
use crate::support::text::printable_lines;

/// Which row the letter `a` names in a point such as `ef`.
#[derive(Clone, Copy)]
enum Rows {
    FromFirst,
    /// GoGui draws row 1 at the bottom, and letters the rows from the top.
    FromLast,
}

pub(in crate::record) fn record(source: &GameText) -> Result<Record, Fault> {
    let game = game(source)?;
    if source.get("GM").is_some() {
        return replay(game, Rows::FromFirst, source);
    }
    // GoGui names no game. From Othello's usual start, no first move is legal both ways up.
    let is_gogui = source.get("AP").is_some_and(|program| program.to_lowercase().starts_with("gogui"));
    let (likely, other) = if is_gogui || game == Game::TicTacToe {
        (Rows::FromLast, Rows::FromFirst)
    } else {
        (Rows::FromFirst, Rows::FromLast)
    };
    replay(game, likely, source).or_else(|fault| replay(game, other, source).map_err(|_| fault))
}

fn replay(game: Game, rows: Rows, source: &GameText) -> Result<Record, Fault> {
    let mut replay = Replay { record: Record::starting_at(start(game, rows, source)?), rows, is_main: true };
    // There is no node in what is left of a variation after a bad move.
    let (mut at, mut forks) = (Some(NodeId::ROOT), Vec::new());
    for items in source.items.chunk_by(|_, next| matches!(next, Item::Property(_))) {
        match items[0] {
            Item::Open => forks.push(at),
            Item::Close => (at, replay.is_main) = (forks.pop().flatten(), false),
            _ => {}
        }
        if let Some(before) = at {
            at = replay.node(before, items)?;
        }
    }
    let mut record = replay.record;
    record.set_claim(source.get("RE").and_then(|text| claim(&text, source.number("KM").unwrap_or_default())));
    Ok(record)
}

struct Replay {
    record: Record,
    rows: Rows,
    /// No `)` has come yet.
    is_main: bool,
}

impl Replay {
    /// Reads one node that follows `at`. One with no move adds to what is said of `at`.
    fn node(&mut self, mut at: NodeId, items: &[Item]) -> Result<Option<NodeId>, Fault> {
        let properties = items.iter().filter_map(|item| match item {
            Item::Property(property) => Some(property),
            _ => None,
        });
        // Properties come in any order, so a comment may stand before its move.
        for property in properties.clone() {
            let Some(after) = self.play(at, property)? else { return Ok(None) };
            at = after;
        }
        for property in properties.filter(|property| can_keep(&property.key)) {
            let (key, text) = (&*property.key, tokens::unescape(property.value));
            if !(self.is_main && self.add_tag(key, &text)) {
                let text = if matches!(self.rows, Rows::FromLast) { self.upright(key, text) } else { text };
                let waiting = self.record.tree().position(at).turn();
                annotate(self.record.tree_mut().annotation_mut(at), !waiting, key, &text);
            }
        }
        Ok(Some(at))
    }

    /// The node that `property` leads to from `at`.
    fn play(&mut self, at: NodeId, property: &Property) -> Result<Option<NodeId>, Fault> {
        let (record, side) = (&mut self.record, mover(property));
        let is_set_up = self.is_main && at == NodeId::ROOT;
        if side.is_none() && (placed_cell(property).is_none() || is_set_up) {
            return Ok(Some(at));
        }
        let word = property.plain();
        let changes_board = || format!("{} changes the board during the game", property.key);
        match (side.map(|_| read_move(record.game(), self.rows, &word)), self.is_main) {
            (Some(Some(next)), true) => return record.play(side, next).map(|()| Some(record.tree().end())),
            (Some(Some(next)), false) => return record.vary(at, side, next),
            (Some(None), true) => return Err(record.not_a_move(&word)),
            (Some(None), false) => record.cut_variation(at, format_args!("{} is not a move", quote(&word))),
            (None, true) => return Err(record.fault(changes_board())),
            (None, false) => record.cut_variation(at, changes_board()),
        }
        Ok(None)
    }

    /// Takes a property that is about the whole game, and says whether this is one.
    fn add_tag(&mut self, key: &str, text: &str) -> bool {
        let tag = TAGS.iter().find(|(_, known)| *known == key);
        tag.map(|&(tag, _)| self.record.add_tag(tag, text)).is_some()
            || add_to_header(&mut self.record.tree_mut().header, key, text).is_some()
    }

    /// Turns the point of one of GoGui's marks the way up in which it will be written.
    fn upright(&self, key: &str, text: String) -> String {
        let turn = |point: &str| {
            let at = read_move(self.record.game(), self.rows, point)?.square()?;
            Some([at.column(), at.row()].map(|index| char::from(b'a' + index)).iter().collect::<String>())
        };
        match (key, text.split_at_checked(2)) {
            ("CR" | "LB" | "MA" | "SL" | "SQ" | "TR", Some((point, rest))) => {
                turn(point).unwrap_or(point.into()) + rest
            }
            _ => text,
        }
    }
}

fn add_to_header(header: &mut Header, key: &str, text: &str) -> Option<()> {
    let mut set_both =
        |clock| [Side::X, Side::O].into_iter().for_each(|side| header.set_clock(side, Some(clock)));
    match key {
        "RE" => {}
        "TM" => set_both(read_clock(text)?),
        "OT" => {
            let increment = read_time(text.to_lowercase().strip_suffix("fischer")?)?;
            for side in [Side::X, Side::O] {
                let main = header.clock(side)?.remaining;
                header.set_clock(side, Some(Clock::new(main, increment)));
            }
        }
        "GIVEN" => header.given_plies = text.parse().ok()?,
        "TAG" => text
            .split_once(':')
            .filter(|(name, _)| is_tag_name(name))
            .map(|(name, text)| header.add_other_tag(name, text))?,
        _ => {
            let side = if CLOCKS.iter().position(|own| *own == key)? == 0 { Side::X } else { Side::O };
            header.set_clock(side, Some(read_clock(text)?));
        }
    }
    Some(())
}

/// A property that cannot be understood is kept as it is.
fn annotate(said: &mut Annotation, mover: Side, key: &str, text: &str) {
    let understood = match (key, mover) {
        ("C", _) => return said.add_comment(text),
        ("V", _) => decimal(text).map(|discs| said.value = Some(discs)),
        ("BL", Side::X) | ("WL", Side::O) => read_time(text).map(|time| said.time_left = Some(time)),
        ("EMT", _) => read_time(text).map(|time| said.time = Some(time)),
        ("NAG", _) => text.parse().ok().map(|nag| said.nags.push(nag)),
        ("FORFEIT", _) => read_defeat(text).map(|defeat| said.defeat = Some(defeat)),
        _ => MARKS.iter().find(|mark| (mark.1, mark.2) == (key, text)).map(|mark| said.nags.push(mark.0)),
    };
    if understood.is_none() {
        said.properties.push((key.to_owned(), printable_lines(text)));
    }
}

fn game(source: &GameText) -> Result<Game, Fault> {
    let (number, size) = (source.get("GM"), source.get("SZ"));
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
fn start(game: Game, rows: Rows, source: &GameText) -> Result<Position, Fault> {
    let usual = Position::start(game);
    let mut cells: Vec<char> = usual.cells().chars().collect();
    let mut turn = None;
    for property in source.properties().take_while(|property| mover(property).is_none()) {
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
    let first_mover = source.properties().find_map(mover).filter(|_| cells != usual.cells());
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
    let stated = match (decimal(margin), read_defeat(text)) {
        (Some(margin), _) => Stated::Margin { lead: if winner == Side::X { margin } else { -margin }, komi },
        (None, Some(defeat)) => Stated::Forfeit { winner, by: defeat.by },
        (None, None) => Stated::Outcome(Outcome::Win(winner)),
    };
    Some(Claim::new(stated, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Record, Fault> {
        record(&GameText::parse(text)?)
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
