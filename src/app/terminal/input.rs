//! What each key and click means.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::app::{App, Mode, Typed};
use super::commands::{Action, BROWSING, COMMANDS};
use super::view::{Target, Targets};
use super::words::example_move;
use crate::game::Move;
use crate::record::plain::fold;

fn control_key(event: &Event) -> Option<char> {
    let key = event.as_key_press_event().filter(|key| key.modifiers == KeyModifiers::CONTROL)?;
    key.code.as_char()
}

#[cfg(unix)]
pub(super) fn is_suspend(event: &Event) -> bool {
    control_key(event) == Some('z')
}

pub(super) fn handle(app: &mut App, event: Event, targets: &Targets) {
    match (control_key(&event), event) {
        (Some('c' | 'd'), _) => app.act(Action::Quit),
        // A line feed, which is how Enter arrives when it was typed before the board opened.
        (Some('j'), _) => press(app, KeyCode::Enter),
        (Some('h'), _) => press(app, KeyCode::Backspace),
        (None, Event::Key(KeyEvent { code, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. })) => {
            press(app, code)
        }
        (_, Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            targets.at(mouse.column, mouse.row).into_iter().for_each(|target| click(app, target));
        }
        (_, Event::Paste(text)) => match &mut app.mode {
            Mode::Board => app.play_list(&fold(&text)),
            Mode::Save(prompt) => prompt.add(&text),
            Mode::Menu(_) => {}
        },
        _ => {}
    }
}

fn click(app: &mut App, target: Target) {
    match (target, &mut app.mode) {
        (Target::Key(code), _) => press(app, code),
        (Target::Square(square), Mode::Board) => {
            app.cursor = None;
            app.act(Action::Play(square));
        }
        (Target::Setting(row, by), Mode::Menu(menu)) => {
            menu.row = row;
            menu.change(by);
        }
        _ => {}
    }
}

fn press(app: &mut App, code: KeyCode) {
    match (&mut app.mode, code) {
        (Mode::Board, _) => press_at_board(app, code),
        (_, KeyCode::Enter) => app.confirm(),
        (_, KeyCode::Esc) | (Mode::Menu(_), KeyCode::Char('q')) => {
            (app.mode, app.notice) = (Mode::Board, None)
        }
        (Mode::Menu(menu), KeyCode::Up | KeyCode::BackTab) => menu.select(-1),
        (Mode::Menu(menu), KeyCode::Down | KeyCode::Tab) => menu.select(1),
        (Mode::Menu(menu), KeyCode::Left) => menu.change(-1),
        (Mode::Menu(menu), KeyCode::Right | KeyCode::Char(' ')) => menu.change(1),
        (Mode::Save(prompt), KeyCode::Char(c)) => prompt.add(&c.to_string()),
        (Mode::Save(prompt), KeyCode::Backspace) => prompt.erase(),
        _ => {}
    }
}

fn press_at_board(app: &mut App, code: KeyCode) {
    let typed = std::mem::replace(&mut app.typed, Typed::Nothing);
    match code {
        KeyCode::Left => app.move_cursor(-1, 0),
        KeyCode::Right => app.move_cursor(1, 0),
        KeyCode::Up => app.move_cursor(0, -1),
        KeyCode::Down => app.move_cursor(0, 1),
        KeyCode::Home => app.act(Action::ToStart),
        KeyCode::End => app.act(Action::ToEnd),
        KeyCode::PageUp => app.act(Action::Back),
        KeyCode::PageDown => app.act(Action::Forward),
        KeyCode::Enter | KeyCode::Char(' ') => match (typed, app.cursor) {
            (Typed::Move | Typed::Jump(None), _) => {}
            (Typed::Jump(Some(moves)), _) => app.jump(moves),
            (Typed::Column(letter), _) => type_move(app, &letter.to_string()),
            (Typed::Nothing, Some(square)) => app.act(Action::Play(square)),
            (Typed::Nothing, None) => app.move_cursor(0, 0),
        },
        KeyCode::Esc => (app.notice, app.cursor) = (None, None),
        KeyCode::Char(c) => {
            fold(&c.to_string()).chars().for_each(|c| type_key(app, typed, c.to_ascii_lowercase()))
        }
        _ => {}
    }
}

fn type_key(app: &mut App, typed: Typed, key: char) {
    match (key, typed) {
        ('a'..='h', _) => (app.typed, app.notice) = (Typed::Column(key), None),
        ('0'..='9', Typed::Jump(moves)) => {
            app.typed = Typed::Jump(Some((moves.unwrap_or(0) * 10 + key as usize - '0' as usize) % 100));
        }
        ('0'..='9', Typed::Column(letter)) => type_move(app, &format!("{letter}{key}")),
        ('0'..='9', _) => type_move(app, &key.to_string()),
        _ => match COMMANDS.iter().chain(&BROWSING).find(|command| command.0 == key) {
            Some(&(_, _, action)) => app.act(action),
            None => app.refuse(format!("The key {key:?} does nothing. The commands are on the bottom line.")),
        },
    }
}

fn type_move(app: &mut App, word: &str) {
    match Move::parse(app.state.game(), word).ok().and_then(Move::square) {
        Some(square) => app.act(Action::Play(square)),
        None => app.refuse(format!("{word} is not a square. Type {}.", example_move(app.state.game()))),
    }
    app.typed = Typed::Move;
}
