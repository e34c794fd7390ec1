//! Writes PGN with every pass in its place, so that each numbered pair is Black's turn and White's.

use std::fmt::Write;

use super::{CLOCKS, TAGS, comment};
use crate::game::{Forfeit, Game, GameTree, NodeId, Outcome, Side};
use crate::record::annotation::write_clock;
use crate::record::date::Date;
use crate::record::fen;
use crate::record::model::{Record, Tag};

const LINE_WIDTH: usize = 79;

/// The tags, a blank line and the moves, ending in a newline.
pub(in crate::record) fn write(record: &Record) -> String {
    let (tree, result) = (record.tree(), result(record));
    let text = tags(record, &result) + "\n";
    let mut moves = Movetext { tree, line_start: text.len(), text, word: String::new(), needs_number: true };
    moves.annotate(NodeId::ROOT);
    let first_ply = usize::from(record.history().start().turn() == Side::O);
    moves.continue_from(NodeId::ROOT, first_ply);
    moves.add(&result);
    moves.text + "\n"
}

/// Plies are counted here so that Black's are even.
struct Movetext<'a> {
    tree: &'a GameTree,
    text: String,
    line_start: usize,
    /// The move being written, kept for its memory.
    word: String,
    /// Something has come between Black's move and White's.
    needs_number: bool,
}

impl Movetext<'_> {
    fn add(&mut self, word: &str) {
        if self.text.len() == self.line_start || self.text.ends_with('(') {
            // Nothing stands between the start of a line or a variation and its first word.
        } else if self.text.len() - self.line_start + word.len() >= LINE_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    fn add_move(&mut self, node: NodeId, ply: usize) {
        let Some(played) = self.tree.played(node) else { return };
        let mut word = std::mem::take(&mut self.word);
        word.clear();
        let _ = match ply % 2 {
            0 => write!(word, "{}. {played}", ply / 2 + 1),
            _ if self.needs_number => write!(word, "{}... {played}", ply / 2 + 1),
            _ => write!(word, "{played}"),
        };
        self.add(&word);
        (self.word, self.needs_number) = (word, false);
    }

    fn annotate(&mut self, node: NodeId) {
        let said = self.tree.annotation(node);
        if said.is_empty() {
            return;
        }
        said.nags.iter().for_each(|nag| self.add(&format!("${nag}")));
        if let Some(comment) = comment::write(said, node == self.tree.end()) {
            self.add(&comment);
            self.needs_number = true;
        }
    }

    fn variation(&mut self, moves: impl FnOnce(&mut Self)) {
        self.add("(");
        self.needs_number = true;
        moves(self);
        self.text.push(')');
        self.needs_number = true;
    }

    /// Writes all that follows `node`, starting with the ply `ply`.
    fn continue_from(&mut self, node: NodeId, ply: usize) {
        if node != self.tree.end() {
            self.branches(node, ply);
        } else if self.tree.children(node).next().is_some() {
            self.tried_after_end(ply);
        }
    }

    /// A variation is always in place of a move, so what was tried after the last one repeats that.
    fn tried_after_end(&mut self, ply: usize) {
        let end = self.tree.end();
        self.variation(|moves| {
            moves.add_move(end, ply.saturating_sub(1));
            moves.branches(end, ply);
        });
    }

    /// It recurses once for each ply of a line, and no line has 128.
    fn branches(&mut self, node: NodeId, ply: usize) {
        let mut children = self.tree.children(node);
        let Some(first) = children.next() else { return };
        self.add_move(first, ply);
        self.annotate(first);
        for other in children {
            self.variation(|moves| {
                moves.add_move(other, ply);
                moves.annotate(other);
                moves.branches(other, ply + 1);
            });
        }
        self.continue_from(first, ply + 1);
    }
}

fn tags(record: &Record, result: &str) -> String {
    let (mut text, header) = (String::new(), &record.tree().header);
    let mut add = |name: &str, value: &str| {
        let _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    };
    let (required, optional) = TAGS.split_at(6);
    for &(tag, name) in required {
        match (tag, record.tag(tag)) {
            (Tag::Date, Some(date)) => add(name, &Date::read(date).map_or(date.to_owned(), Date::for_pgn)),
            (Tag::Date, None) => add(name, "????.??.??"),
            (_, value) => add(name, value.unwrap_or("?")),
        }
    }
    add("Result", result);
    optional
        .iter()
        .filter_map(|&(tag, name)| Some((name, record.tag(tag)?)))
        .for_each(|(name, value)| add(name, value));
    match CLOCKS.map(|(side, name)| (name, header.clock(side))) {
        [(_, Some(clock)), (_, other)] if other == Some(clock) => add("TimeControl", &write_clock(clock)),
        own => own
            .iter()
            .for_each(|(name, clock)| clock.iter().for_each(|&clock| add(name, &write_clock(clock)))),
    }
    if header.given_plies > 0 {
        add("GivenPlies", &header.given_plies.to_string());
    }
    if let Some(defeat) = record.tree().defeat() {
        add("Termination", if defeat.by == Forfeit::Time { "time forfeit" } else { "resignation" });
    }
    if record.game() != Game::Othello {
        add("Variant", record.game().name());
    }
    if !record.has_usual_start() {
        add("SetUp", "1");
        add("FEN", &fen::write(record.history().start()));
    }
    // A tag that was kept from another file must not contradict one of these.
    let is_own = |name: &str| {
        let has_clock = CLOCKS.iter().any(|&(side, _)| header.clock(side).is_some());
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        ["Result", "FEN", "SetUp"].into_iter().chain(TAGS.map(|(_, name)| name)).any(is)
            || is("TimeControl") && has_clock
            || is("Termination") && record.tree().defeat().is_some()
    };
    record.other_tags_and_time().filter(|(name, _)| !is_own(name)).for_each(|(name, value)| add(name, value));
    text
}

/// Othello's result is the discs on the board, Black's first.
fn result(record: &Record) -> String {
    let end = record.history().position();
    match record.tree().outcome() {
        Some(_) if end.is_over() && end.game() == Game::Othello => {
            format!("{}-{}", end.count(Side::X), end.count(Side::O))
        }
        Some(Outcome::Win(Side::X)) => "1-0".into(),
        Some(Outcome::Win(Side::O)) => "0-1".into(),
        Some(Outcome::Draw) => "1/2-1/2".into(),
        None => "*".into(),
    }
}
