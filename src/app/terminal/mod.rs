//! A board in the terminal.
//!
//! Keys, signals and the engine's answers each come from a thread of their own into one queue, so
//! the screen never waits for a search. [`app::App`] holds all the state and touches no terminal.

mod app;
mod clocks;
mod commands;
mod input;
mod menu;
mod message;
mod quiz;
mod save;
mod screen;
mod search_thread;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::event;

use self::app::App;
use self::message::Message;
pub(crate) use self::quiz::Quiz;
pub(crate) use self::save::Destinations;
use self::screen::Screen;
use self::search_thread::SearchThread;
pub(crate) use self::state::{GameState, Seat, Start};
pub(crate) use self::view::Theme;
use crate::player::Player;

/// How the board was left.
pub(crate) struct Exit {
    pub(crate) state: GameState,
    /// The signal that ended it, if one did.
    pub(crate) signal: Option<i32>,
}

/// Shows the game until the user leaves. The terminal is as it was afterwards, whatever happens.
pub(crate) fn play(
    state: GameState,
    player: Player,
    hinter: Player,
    theme: Theme,
    destinations: Destinations,
) -> io::Result<Exit> {
    /// A terminal can go away without a signal, and then no input ever says so.
    const HANG_UP_CHECK: Duration = Duration::from_secs(1);
    /// How often a running clock is redrawn.
    const TICK: Duration = Duration::from_millis(100);
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    screen::forward_signals(sender.clone())?;
    let mut screen = Screen::enter()?;
    let mut searches = SearchThread::start(player, hinter, sender.clone());
    thread::spawn(
        move || while sender.send(event::read().map_or_else(Message::Failed, Message::Input)).is_ok() {},
    );
    #[cfg_attr(windows, expect(unused_mut))]
    let (mut app, mut signal) = (App::new(state, destinations), None);
    while !app.has_quit && signal.is_none() && io::stdin().is_terminal() {
        let began = Instant::now();
        searches.pursue(app.task(), app.running_clock());
        if std::mem::take(&mut app.wants_move_now) {
            searches.hurry();
        }
        let targets = screen.draw(&app, theme)?;
        let message = messages.recv_timeout(if app.running_clock().is_some() { TICK } else { HANG_UP_CHECK });
        app.pass_time(began.elapsed());
        match message {
            #[cfg(unix)]
            Ok(Message::Input(input)) if input::is_suspend(&input) => screen = screen.suspend()?,
            #[cfg(unix)]
            Ok(Message::Signal(signal_hook::consts::SIGTSTP)) => screen = screen.suspend()?,
            #[cfg(unix)]
            Ok(Message::Signal(number)) => signal = Some(number),
            Ok(Message::Input(input)) => input::handle(&mut app, input, &targets),
            Ok(Message::Answer(serial, answer)) if searches.is_current(serial) => app.receive(answer),
            Ok(Message::Failed(cause)) => return Err(cause),
            Ok(Message::Answer(..)) | Err(_) => {}
        }
    }
    Ok(Exit { state: app.state, signal })
}
