//! The lines that the native protocol prints.

use crate::game::{Game, Position, Side, SquareSet};
use crate::player::settings::{Kind, Setting};
use crate::player::{Player, Strategy};
use crate::search::{Line, Report, Score, ScoreKind};
use crate::support::text::joined;

/// The reply to one command: its data lines, and the closing line last.
pub(super) type Answer = Vec<String>;

pub(super) fn ok(data: impl IntoIterator<Item = String>) -> Answer {
    data.into_iter().chain(["ok".to_owned()]).collect()
}

/// An `info` line for each ranked move.
pub(super) fn info(report: &Report) -> String {
    let Report { lines, depth, nodes, elapsed, is_from_book } = report;
    let (time, source) = (elapsed.as_millis(), if *is_from_book { " source book" } else { "" });
    let info = |(index, Line { score, moves }): (usize, &Line)| {
        let rank = if lines.len() > 1 { format!(" rank {}", index + 1) } else { String::new() };
        let (value, confidence, pv) = (value(*score), confidence(*score), joined(moves, " "));
        format!("info depth {depth} {value} nodes {nodes} time {time}{confidence}{rank}{source} pv {pv}")
    };
    joined(lines.iter().enumerate().map(info), "\n")
}

pub(super) fn hint(line: &Line, depth: u8) -> String {
    let (value, confidence, pv) = (value(line.score), confidence(line.score), joined(&line.moves, " "));
    format!("hint {} {value} depth {depth}{confidence} pv {pv}", line.first_move())
}

pub(super) fn book(line: &Line) -> String {
    format!("book {} score {}", line.first_move(), line.score)
}

pub(super) fn solution(line: &Line) -> String {
    format!("ok move {} {}", line.first_move(), value(line.score))
}

pub(super) fn value(score: Score) -> String {
    format!("score {score} kind {}", score.kind())
}

pub(super) fn confidence(score: Score) -> String {
    match score.kind() {
        ScoreKind::Likely { confidence } => format!(" confidence {confidence}"),
        _ => String::new(),
    }
}

/// The `result` line, once the game is over.
pub(super) fn result(position: &Position) -> Option<String> {
    Some(format!("result {} {} {}", position.outcome()?, position.count(Side::X), position.count(Side::O)))
}

pub(super) fn legal(position: &Position) -> String {
    position.legal_moves().fold("ok".to_owned(), |line, legal| format!("{line} {legal}"))
}

pub(super) fn status(position: &Position) -> String {
    let (game, cells, turn) = (position.game(), position.cells(), position.turn());
    let result = position.outcome().map_or("none".to_owned(), |outcome| outcome.to_string());
    let [x, o] = [Side::X, Side::O].map(|side| position.count(side));
    format!("ok game {game} cells {cells} turn {turn} result {result} x {x} o {o}")
}

/// The data lines of `inspect`.
pub(super) fn features(position: &Position) -> impl Iterator<Item = String> {
    let line = |name: String, squares: SquareSet| format!("{name} {squares}").trim_end().to_owned();
    let stable = [Side::X, Side::O].map(|side| line(format!("stable {side}"), position.stable_discs(side)));
    let frontier = [Side::X, Side::O].map(|side| line(format!("frontier {side}"), position.frontier(side)));
    let regions = position.regions().map(|region| format!("region {region}"));
    let flips =
        position.legal_moves().map(move |legal| line(format!("flips {legal}"), position.flips(legal)));
    let winning = Some(position.winning_line()).filter(|&squares| !squares.is_empty());
    stable
        .into_iter()
        .chain(frontier)
        .chain(regions)
        .chain(flips)
        .chain(winning.map(|squares| format!("winning {squares}")))
}

pub(super) fn option(setting: &Setting, player: &Player, game: Game) -> String {
    let domain = match &setting.kind {
        Kind::Number { range, .. } => format!(" min {} max {}", range.start(), range.end()),
        Kind::Strategy => {
            format!(" choices {}", joined(Strategy::ALL.iter().filter(|strategy| strategy.plays(game)), " "))
        }
        Kind::Switch { .. } => " choices on off".to_owned(),
        Kind::File { .. } | Kind::Book => String::new(),
    };
    format!("option {setting} value {}{domain}", setting.value(player))
}
