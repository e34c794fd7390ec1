//! The link to a host that shares the engine's only thread, as a browser's Worker does.
//!
//! Nothing can read ahead beside a search, so the search itself stops now and then to listen.

use std::fmt::{Debug, Display};
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Client, Event, Input, Queue, Server};
use crate::book::Book;
use crate::game::{Game, find_named};
use crate::player::settings::{LEVEL, Setting};
use crate::player::{Player, Strategy};
use crate::protocol::{Dialect, Engine, Link, Session};
use crate::search::eval::Weights;
use crate::support::{Cancel, Instant, Listener, lock};

/// How long a job runs before the host gets a turn. Shorter slices slow a search measurably.
const SLICE: Duration = Duration::from_millis(15);
/// Some jobs poll at every node, which costs less than a look at a browser's clock.
const POLLS_PER_LOOK: u32 = 16;

/// Whatever carries lines to and from the engine. It is for `web/engine`, and may change in any release.
pub trait Host: Debug + Send + Sync + RefUnwindSafe + 'static {
    /// Gives the client one line.
    fn send(&self, line: &str);

    /// Lets the host run, and gives the client's next line if it has come.
    fn try_receive(&self) -> Option<String>;

    /// Waits for the client's next line.
    fn receive(&self) -> String;
}

/// Runs commands until `quit`. `flags` are those of the program, without their dashes.
pub fn serve(host: impl Host, flags: &[(&str, &str)]) -> Result<(), String> {
    let server = Server { engine: engine(flags)?, strict: false };
    // Otherwise the first search would unpack these, and hear no `stop` meanwhile.
    let _ = (Weights::built_in(), Book::built_in());
    let (queue, listened) = (Mutex::new(server.queue()), Mutex::new(Instant::now()));
    let mut link = Arc::new(Hosted { host, queue, listened, polls: AtomicU32::new(0) });
    server.serve(&mut link).map_err(message)
}

fn engine(flags: &[(&str, &str)]) -> Result<Engine, String> {
    let (mut player, mut game, mut dialect) = (Player::new(0), None, None);
    for &(name, value) in flags {
        match name {
            "game" => game = Some(find_named("game", Game::ALL, value).map_err(message)?),
            "protocol" => dialect = Some(find_named("dialect", Dialect::ALL, value).map_err(message)?),
            _ => {
                let setting = Setting::named(name).ok_or_else(|| format!("{name:?} is not a flag"))?;
                let refusal = || format!("{value:?} is not {}", setting.expected());
                setting.parse(value.as_ref()).ok_or_else(refusal)?.apply(&mut player).map_err(message)?;
            }
        }
    }
    player.strategy().check(game.unwrap_or_default()).map_err(message)?;
    let mut engine = Engine::new(Session::new(game.unwrap_or_default(), player));
    engine.flags.game_is_chosen = game.is_some();
    engine.flags.level_is_chosen = flags.iter().any(|(name, _)| Setting::named(name) == Some(&LEVEL));
    dialect.into_iter().for_each(|dialect| engine.set_dialect(dialect));
    Ok(engine)
}

fn message(error: impl Display) -> String {
    error.to_string()
}

/// The locks are never contended. They are there because a [`Cancel`] may be shared between threads.
#[derive(Debug)]
struct Hosted<H> {
    host: H,
    queue: Mutex<Queue>,
    listened: Mutex<Instant>,
    polls: AtomicU32,
}

impl<H: Host> Hosted<H> {
    fn emit(&self, event: Event) {
        event.log();
        if let Event::Said(text) = event {
            text.split('\n').for_each(|line| self.host.send(line));
        }
    }

    fn push(&self, line: &str) {
        lock(&self.queue).push(Input::line(line), &mut |event| self.emit(event));
    }

    fn catch_up(&self) {
        while let Some(line) = self.host.try_receive() {
            self.push(&line);
        }
        *lock(&self.listened) = Instant::now();
    }
}

impl<H: Host> Listener for Hosted<H> {
    fn listen(&self) {
        let polls = self.polls.fetch_add(1, Ordering::Relaxed);
        if polls.is_multiple_of(POLLS_PER_LOOK) && lock(&self.listened).elapsed() >= SLICE {
            self.catch_up();
        }
    }
}

impl<H: Host> Client for Arc<Hosted<H>> {
    fn receive(&mut self) -> Input {
        loop {
            let next = lock(&self.queue).pop(&mut |event| self.emit(event));
            match next {
                Some(input) => return input,
                None => self.push(&self.host.receive()),
            }
        }
    }
}

impl<H: Host> Link for Arc<Hosted<H>> {
    fn send(&mut self, text: &str) {
        self.emit(Event::Said(text));
    }

    fn begin_job(&mut self, open_ended: bool) -> Cancel {
        self.catch_up();
        let cancel = lock(&self.queue).begin_job(open_ended, &mut |event| self.emit(event));
        cancel.with_listener(self.clone())
    }

    fn end_job(&mut self) -> bool {
        while lock(&self.queue).awaits_interruption() {
            self.push(&self.host.receive());
        }
        lock(&self.queue).end_job()
    }

    fn settle(&mut self, _: Strategy, repeatable: bool) -> Option<String> {
        self.emit(Event::Searched { repeatable });
        None
    }
}
