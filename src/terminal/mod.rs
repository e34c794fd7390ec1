//! A board in the terminal.
//!
//! Keys, signals and the engine's answers each come from a thread of their own into one queue, so
//! the screen never waits for a search. [`app::App`] holds all the state and touches no terminal.

mod app;
mod engine;
mod input;
mod menu;
mod save;
mod screen;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event;

use self::app::App;
use self::engine::{Answer, Engine};
use self::screen::Screen;
pub(crate) use self::table::{Seat, Table};
pub(crate) use self::view::Theme;
use crate::strategy::Player;

enum Event {
    Input(event::Event),
    /// The answer to the task with this serial number.
    Answer(u64, Answer),
    #[cfg(unix)]
    Signal(i32),
    Failed(io::Error),
}

/// How a sitting ended.
pub(crate) struct Farewell {
    pub(crate) table: Table,
    /// The signal that ended it, if one did.
    pub(crate) signal: Option<i32>,
}

/// Shows `table` until the user leaves. The terminal is as it was afterwards, whatever happens.
pub(crate) fn play(table: Table, player: Player, theme: Theme) -> io::Result<Farewell> {
    /// A terminal can go away without a signal, and then no input ever says so.
    const HANG_UP_CHECK: Duration = Duration::from_secs(1);
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    screen::forward_signals(sender.clone())?;
    let mut screen = Screen::enter()?;
    let mut engine = Engine::start(player, sender.clone());
    thread::spawn(
        move || while sender.send(event::read().map_or_else(Event::Failed, Event::Input)).is_ok() {},
    );
    let (mut app, mut signal) = (App::new(table), None);
    while !app.has_quit && signal.is_none() && io::stdin().is_terminal() {
        engine.pursue(app.task());
        if std::mem::take(&mut app.wants_move_now) {
            engine.hurry();
        }
        let targets = screen.draw(&app, theme)?;
        match events.recv_timeout(HANG_UP_CHECK) {
            #[cfg(unix)]
            Ok(Event::Input(input)) if input::is_suspend(&input) => screen = screen.suspend()?,
            #[cfg(unix)]
            Ok(Event::Signal(signal_hook::consts::SIGTSTP)) => screen = screen.suspend()?,
            #[cfg(unix)]
            Ok(Event::Signal(number)) => signal = Some(number),
            Ok(Event::Input(input)) => input::handle(&mut app, input, &targets),
            Ok(Event::Answer(serial, answer)) if engine.is_current(serial) => app.receive(answer),
            Ok(Event::Failed(cause)) => return Err(cause),
            Ok(Event::Answer(..)) | Err(_) => {}
        }
    }
    Ok(Farewell { table: app.table, signal })
}
