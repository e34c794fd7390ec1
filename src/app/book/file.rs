//! Opens, describes and converts a book.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use crate::app::os::tell;
use crate::app::reports::{Cell, ResultTable};
use crate::book::Book;
use crate::game::{Game, Position};
use crate::support::text::joined;

/// The depth of a book's searches, if it has made none yet.
pub(super) const USUAL_DEPTH: u8 = 22;

/// The book as a file for Edax, with a warning of anything left out.
pub(crate) fn to_edax(book: &Book, level: Option<u8>) -> Vec<u8> {
    let (bytes, left_out) = book.to_edax(level.or(book.usual_depth()).unwrap_or(USUAL_DEPTH));
    if left_out > 0 {
        let left_out = positions(left_out);
        tell(format_args!(
            "warning: left out {left_out} whose best move is not known, which Edax cannot hold"
        ));
    }
    bytes
}

pub(super) fn positions(count: usize) -> String {
    format!("{} position{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

pub(crate) fn describe(book: &Book) -> String {
    let mut lines = vec![format!("format: {}", book.format.name()), format!("positions: {}", book.len())];
    lines.extend(book.usual_depth().map(|depth| format!("usual depth: {depth}")));
    if let Some(report) = book.consult(&Position::start(Game::Othello)) {
        lines.push(format!("best line: {} ({})", joined(&report.best().moves, " "), report.best().score));
    }
    let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
    book.plies().for_each(|plies| *counts.entry(plies).or_default() += 1);
    let rows = counts.into_iter().map(|(plies, count)| [Cell::figure(plies), Cell::figure(count)]);
    format!("{}\n\n{}", lines.join("\n"), ResultTable::new("plies", ["moves", "positions"], rows))
}
