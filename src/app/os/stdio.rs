//! The link over standard input and output.
//!
//! One thread reads ahead into the queue, so that a `stop` is seen during a search, and another
//! waits for standard output to close. Both end with the process.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::inputs::Inputs;
use super::wait_for_hangup;
use crate::player::Strategy;
use crate::protocol::driver::{Client, Event, Input, Queue};
use crate::protocol::{Dialect, Link};
use crate::support::{Cancel, lock};

// How far the reader runs ahead of the command in progress.
const READ_AHEAD_BYTES: usize = 4 << 20;
const READ_AHEAD_LINES: usize = 1 << 20;

/// Sees every event of an exchange before the client does.
pub(crate) type Observer = Box<dyn FnMut(Event) -> io::Result<()> + Send>;

/// The only writer of standard output.
#[derive(Default)]
struct Output {
    observer: Option<Observer>,
    /// The first failure to write, either to the client or to the observer.
    error: Option<io::Error>,
}

impl Output {
    /// Passes an event on, and says whether the client is still there.
    fn emit(&mut self, event: Event) -> bool {
        if let Some(Err(error)) = self.observer.as_mut().map(|observe| observe(event)) {
            // A full disk is no reason to forfeit a game, so the error waits for the end.
            self.observer = None;
            self.error.get_or_insert(error);
        }
        event.log();
        if let Event::Said(text) = event {
            let mut stdout = io::stdout().lock();
            if let Err(cause) = stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush())
            {
                self.error
                    .get_or_insert(io::Error::new(cause.kind(), format!("cannot write a reply: {cause}")));
                return false;
            }
        }
        true
    }
}

/// Whoever needs both locks takes `queue` first.
struct Shared {
    queue: Mutex<Queue>,
    output: Mutex<Output>,
    has_news: Condvar,
    has_room: Condvar,
}

fn wait<'a>(signal: &Condvar, queue: MutexGuard<'a, Queue>) -> MutexGuard<'a, Queue> {
    signal.wait(queue).unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn emitter(&self) -> impl FnMut(Event) {
        |event| _ = lock(&self.output).emit(event)
    }

    fn abandon(&self) {
        lock(&self.queue).abandon();
        self.has_news.notify_one();
    }

    fn read_ahead(&self) {
        let mut inputs = Inputs::new(io::stdin());
        loop {
            // GTP's specification drops a carriage return inside a line.
            let input = inputs.read(|line| lock(&self.queue).dialect_of(line) == Some(Dialect::Gtp));
            let has_ended = input == Input::End;
            let mut queue = lock(&self.queue);
            queue.push(input, &mut self.emitter());
            self.has_news.notify_one();
            if has_ended {
                return;
            }
            while !queue.is_within(READ_AHEAD_BYTES, READ_AHEAD_LINES) {
                queue = wait(&self.has_room, queue);
            }
        }
    }

    /// A search may print nothing for hours, so a failed write would come too late.
    fn abandon_when_output_closes(&self) {
        if wait_for_hangup() {
            self.abandon();
        }
    }
}

/// The client at the other end of standard input and output.
pub(crate) struct Stdio(Arc<Shared>);

impl Stdio {
    pub(crate) fn open(queue: Queue, observer: Option<Observer>) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            queue: Mutex::new(queue),
            output: Mutex::new(Output { observer, error: None }),
            has_news: Condvar::new(),
            has_room: Condvar::new(),
        });
        for duty in [Shared::read_ahead, Shared::abandon_when_output_closes] {
            let shared = Arc::clone(&shared);
            thread::Builder::new().spawn(move || duty(&shared))?;
        }
        Ok(Self(shared))
    }

    /// Fails if anything could not be written.
    pub(crate) fn close(self) -> io::Result<()> {
        std::mem::take(&mut *lock(&self.0.output)).error.map_or(Ok(()), Err)
    }
}

impl Client for Stdio {
    fn receive(&mut self) -> Input {
        let mut queue = lock(&self.0.queue);
        loop {
            let next = queue.pop(&mut self.0.emitter());
            // Waking the reader for each line of a full queue would cost more than the commands do.
            if queue.is_within(READ_AHEAD_BYTES / 2, READ_AHEAD_LINES / 2) {
                self.0.has_room.notify_one();
            }
            match next {
                Some(input) => return input,
                None => queue = wait(&self.0.has_news, queue),
            }
        }
    }
}

impl Link for Stdio {
    fn send(&mut self, text: &str) {
        let delivered = lock(&self.0.output).emit(Event::Said(text));
        if !delivered {
            self.0.abandon();
        }
    }

    fn begin_job(&mut self, open_ended: bool) -> Cancel {
        let cancel = lock(&self.0.queue).begin_job(open_ended, &mut self.0.emitter());
        self.0.has_room.notify_one();
        cancel
    }

    fn end_job(&mut self) -> bool {
        let mut queue = lock(&self.0.queue);
        while queue.awaits_interruption() {
            queue = wait(&self.0.has_news, queue);
        }
        queue.end_job()
    }

    fn settle(&mut self, _: Strategy, repeatable: bool) -> Option<String> {
        self.0.emitter()(Event::Searched { repeatable });
        None
    }
}
