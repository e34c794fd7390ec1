//! The board: round discs on felt for Othello in colour, and letters in a grid otherwise.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::canvas::{Canvas, Target};
use super::theme::{self, Theme};
use crate::app::terminal::app::{App, Typed};
use crate::game::{Game, Move, Side, Square};
use crate::search::{Score, ScoreKind};

pub(super) const HEIGHT: u16 = 18;
const LABEL_WIDTH: u16 = 3;

pub(super) fn width(theme: Theme) -> u16 {
    if theme == Theme::Colour { 47 } else { 54 }
}

/// What one square shows.
struct Cell {
    owner: Option<Side>,
    is_legal: bool,
    is_last: bool,
    has_cursor: bool,
    /// The hint's score, and whether no other is better.
    hint: Option<(String, bool)>,
}

impl Cell {
    fn new(app: &App, square: Square) -> Self {
        let position = app.state.position();
        let lines = app.hint.as_ref().map_or(&[][..], |hint| &hint.lines);
        let line = lines.iter().find(|line| line.first_move() == Move::Place(square));
        Self {
            owner: position.owner(square),
            is_legal: position.legal_squares().contains(square)
                && (app.is_paused || !app.is_computers_turn()),
            is_last: app.state.last_square() == Some(square),
            has_cursor: app.cursor == Some(square),
            hint: line
                .map(|line| (short(line.score), line.score.hundredths() == lines[0].score.hundredths())),
        }
    }
}

/// A score in four characters at most.
fn short(score: Score) -> String {
    let decimals = usize::from(score.kind() == ScoreKind::Estimate && score.hundredths().abs() < 995);
    format!("{:+.decimals$}", score.discs())
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let game = app.state.game();
    let is_felt = game == Game::Othello && canvas.theme == Theme::Colour;
    // A ruled square's size includes its top line and its left one.
    let (width, height, rule) = match game {
        Game::Othello if is_felt => (5, 2, 0),
        Game::Othello => (6, 2, 1),
        Game::TicTacToe => (12, 4, 1),
    };
    let (left, top) = (area.x + LABEL_WIDTH, area.y + 1);
    if !is_felt {
        draw_grid(canvas, left, top, (width, height), game.size().into());
    }
    for (key, square) in game.squares().enumerate() {
        let (x, y) = (left + u16::from(square.column()) * width, top + u16::from(square.row()) * height);
        let inside = Rect::new(x + rule, y + rule, width - rule, height - rule);
        canvas.targets.0.push((inside, Target::Square(square)));
        draw_labels(canvas, area, inside, square, app.typed);
        let cell = Cell::new(app, square);
        match game {
            Game::Othello if is_felt => draw_on_felt(canvas, inside, square, &cell),
            Game::Othello => draw_letter(canvas, inside, &cell),
            Game::TicTacToe => draw_mark(canvas, inside, key, &cell),
        }
    }
}

fn draw_labels(canvas: &mut Canvas, board: Rect, inside: Rect, square: Square, typed: Typed) {
    let letter = char::from(b'a' + square.column());
    if square.row() == 0 {
        let label = Span::raw(letter.to_string());
        let label = if typed == Typed::Column(letter) { label.reversed() } else { label };
        canvas.put(inside.x + inside.width / 2, board.y, label);
    }
    if square.column() == 0 {
        canvas.put(board.x + 1, inside.y + (inside.height - 1) / 2, (square.row() + 1).to_string());
    }
}

fn draw_grid(canvas: &mut Canvas, left: u16, top: u16, (width, height): (u16, u16), size: u16) {
    for y in 0..=size * height {
        let [first, fill, joint, last] = match y {
            0 => ["┌", "─", "┬", "┐"],
            _ if y == size * height => ["└", "─", "┴", "┘"],
            _ if y % height == 0 => ["├", "─", "┼", "┤"],
            _ => ["│", " ", "│", "│"],
        };
        let middle = vec![fill.repeat(usize::from(width) - 1); size.into()].join(joint);
        canvas.put(left, top + y, format!("{first}{middle}{last}").dim());
    }
}

fn draw_on_felt(canvas: &mut Canvas, inside: Rect, square: Square, cell: &Cell) {
    let felt = match cell {
        Cell { has_cursor: true, .. } => theme::CURSOR,
        Cell { is_last: true, .. } => theme::LAST_MOVE,
        _ => theme::FELT[usize::from((square.column() + square.row()) % 2)],
    };
    canvas.buffer.set_style(inside, Style::new().bg(felt));
    let Rect { x, y, .. } = inside;
    // Block elements grow only upwards, so a lower half is drawn as felt on the disc's colour.
    if let Some(disc) = cell.owner.map(theme::disc) {
        canvas.put(x, y, "▗▆▇▆▖".fg(disc));
        canvas.put(x, y + 1, vec!["▝".fg(disc), "▂▁▂".fg(felt).bg(disc), "▘".fg(disc)]);
    } else if let Some((score, is_best)) = &cell.hint {
        let (ink, paper) = if *is_best { (Side::X, theme::BEST) } else { (Side::O, theme::HINT) };
        canvas.put(x, y, format!("{score:^5}").bold().fg(theme::disc(ink)).bg(paper));
    } else if cell.is_legal {
        canvas.put(x + 2, y, "▂".fg(theme::LEGAL));
        canvas.put(x + 2, y + 1, "▆".fg(felt).bg(theme::LEGAL));
    }
}

fn letter(side: Side) -> String {
    side.to_string().to_uppercase()
}

/// `text` with what marks its square when there is no colour.
fn marked(text: String, cell: &Cell) -> String {
    match cell {
        Cell { hint: Some((score, is_best)), .. } => format!("{score}{}", if *is_best { "*" } else { "" }),
        Cell { has_cursor: true, .. } => format!("[{text}]"),
        Cell { is_last: true, .. } => format!("({text})"),
        _ => text,
    }
}

fn draw_letter(canvas: &mut Canvas, inside: Rect, cell: &Cell) {
    let text = cell.owner.map_or(if cell.is_legal { "·" } else { " " }.into(), letter);
    let label = Span::raw(format!("{:^5}", marked(text, cell)));
    let label = if cell.owner == Some(Side::X) { label.bold() } else { label };
    canvas.put(inside.x, inside.y, if cell.has_cursor { label.reversed() } else { label });
}

fn draw_mark(canvas: &mut Canvas, inside: Rect, key: usize, cell: &Cell) {
    let width = usize::from(inside.width);
    let (rows, style) = match cell.owner {
        Some(side) => {
            let [top, bottom] = if side == Side::X {
                ["╲   ╱", "╱   ╲"]
            } else {
                ["╭───╮", "╰───╯"]
            };
            let middle = marked(letter(side), cell);
            let middle = if side == Side::X { middle } else { format!("│{middle:^3}│") };
            ([top.into(), middle, bottom.into()], canvas.theme.mark(side))
        }
        None if cell.hint.is_some() => {
            ([String::new(), key.to_string(), marked(String::new(), cell)], canvas.theme.accent().bold())
        }
        None => ([String::new(), marked(key.to_string(), cell), String::new()], Style::new().dim()),
    };
    for (y, row) in (inside.y..).zip(rows) {
        let style = if cell.has_cursor { style.reversed() } else { style };
        canvas.put(inside.x, y, Span::styled(format!("{row:^width$}"), style));
    }
}
