//! A thread that helps with one search after another, and sleeps between them.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::worker::OwnTables;

type Job = Box<dyn FnOnce(&mut OwnTables) + Send>;

/// Dropping it ends the thread.
#[derive(Debug)]
pub(super) struct Helper {
    // Fields are dropped in order, so the channel closes before the thread is waited for.
    jobs: Sender<Job>,
    _thread: JoinOnDrop,
}

#[derive(Debug)]
struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl Helper {
    pub(super) fn spawn() -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let mut tables = OwnTables::new()?;
        let thread =
            thread::Builder::new().spawn(move || queue.iter().for_each(|job| job(&mut tables[0])))?;
        Ok(Self { jobs, _thread: JoinOnDrop(Some(thread)) })
    }

    /// Has `job` done after any earlier one, and does not wait for it. It must not panic.
    pub(super) fn start(&self, job: impl FnOnce(&mut OwnTables) + Send + 'static) {
        self.jobs.send(Box::new(job)).expect("the thread outlives its channel");
    }
}
