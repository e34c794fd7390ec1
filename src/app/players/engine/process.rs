//! An engine's process as lines in and out, with a bound on every wait and on all memory.
//!
//! Each of its three pipes has a thread, so that no full or silent pipe can block the referee.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use super::group::ProcessTree;
#[cfg(windows)]
use crate::app::os::windows::ProcessTree;
use crate::app::players::ending::{Ending, Failure};
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::overrun;
use crate::support::text::{Lines, NumberedLine, TextError};
use crate::support::{Cancel, lock};

const MOST_LINE_BYTES: usize = 64 << 10;
/// The most output for one step. A talkative search writes about a thousandth of either.
const MOST_STEP_BYTES: usize = 16 << 20;
const MOST_STEP_LINES: usize = 100_000;
/// How many lines may wait to be read before the engine's writes block.
const QUEUED_LINES: usize = 256;
/// How often a wait looks for cancellation and for the engine's exit.
const POLL: Duration = Duration::from_millis(50);
/// How long a process gets to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// The bounds on one step of a protocol.
struct Step {
    started: Instant,
    time: Duration,
    if_late: Ending,
    bytes: usize,
    lines: usize,
}

impl Step {
    fn new(time: Duration, if_late: Ending) -> Self {
        Self { started: Instant::now(), time, if_late, bytes: 0, lines: 0 }
    }

    fn late(&self) -> Failure {
        match self.if_late {
            Ending::Time => overrun(self.time),
            ending => {
                let advice = "the engine must flush its output after each line, or needs a longer --timeout";
                Failure::Fault(ending, format!("no answer within {} ms; {advice}", self.time.as_millis()))
            }
        }
    }

    fn count(&mut self, line: &str) -> Result<(), Failure> {
        self.bytes += line.len();
        self.lines += 1;
        if self.bytes > MOST_STEP_BYTES || self.lines > MOST_STEP_LINES {
            let detail = format!("{} lines and {} bytes without an answer", self.lines, self.bytes);
            return Err(Failure::Fault(Ending::Flood, detail));
        }
        Ok(())
    }
}

/// A line of an exchange with an engine.
#[derive(Clone, Debug)]
pub(crate) enum Line {
    Sent(String),
    Received(String),
}

/// The lines of an exchange, which outlast the process that they are from.
pub(crate) type Exchange = Arc<Mutex<Vec<Line>>>;

pub(crate) struct Process {
    tree: ProcessTree,
    id: u32,
    /// Dropping this closes the engine's input.
    input: Option<Sender<String>>,
    output: Receiver<Result<NumberedLine, TextError>>,
    /// Yields the last line of standard error, once that has closed.
    last_error_line: Receiver<String>,
    step: Step,
    pub(super) cancel: Cancel,
    exchange: Option<Exchange>,
}

impl Process {
    pub(crate) fn start(
        spec: &PlayerSpec,
        cancel: Cancel,
        exchange: Option<Exchange>,
    ) -> Result<Self, Failure> {
        Self::spawn(spec, cancel, exchange).map_err(|cause| {
            let place = spec.directory.as_ref().map(|directory| format!(" in {}", directory.display()));
            Failure::Unfit(format!("cannot start {}{}: {cause}", spec.command[0], place.unwrap_or_default()))
        })
    }

    fn spawn(spec: &PlayerSpec, cancel: Cancel, exchange: Option<Exchange>) -> io::Result<Self> {
        let mut command = Command::new(locate(&spec.command[0], spec.directory.as_deref())?);
        command.args(&spec.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = &spec.directory {
            command.current_dir(directory);
        }
        let mut tree = ProcessTree::spawn(command)?;
        let child = tree.root();
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let (input, to_write) = mpsc::channel();
        let (read, output) = mpsc::sync_channel(QUEUED_LINES);
        let (said, last_error_line) = mpsc::channel();
        let (id, step) = (child.id(), Step::new(Duration::ZERO, Ending::Stall));
        let process = Self { tree, id, input: Some(input), output, last_error_line, step, cancel, exchange };
        thread::Builder::new().spawn(move || write_lines(stdin, &to_write))?;
        thread::Builder::new()
            .spawn(move || Lines::of_pipe(stdout, MOST_LINE_BYTES).try_for_each(|line| read.send(line)))?;
        thread::Builder::new().spawn(move || said.send(last_line(stderr, id)))?;
        Ok(process)
    }

    /// The processor time of the engine and of what it has started, where that can be read.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        self.tree.cpu_time()
    }

    /// Starts a step, which the engine loses as `if_late` unless it answers within `time`.
    pub(crate) fn allow(&mut self, time: Duration, if_late: Ending) {
        self.step = Step::new(time, if_late);
    }

    /// Queues a line. If the engine has gone, the next [`Process::receive`] says so.
    pub(crate) fn send(&self, line: &str) {
        log::debug!("engine {} > {line}", self.id);
        self.record(Line::Sent, line);
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// Ends the engine's input, as a client does when it has no more to say.
    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    fn record(&self, kind: fn(String) -> Line, text: &str) {
        self.exchange.iter().for_each(|exchange| lock(exchange).push(kind(text.into())));
    }

    pub(crate) fn receive(&mut self) -> Result<String, Failure> {
        self.receive_indented().map(|line| line.trim_start().into())
    }

    /// The next line, with any spaces that it starts with.
    pub(crate) fn receive_indented(&mut self) -> Result<String, Failure> {
        // A child of the engine may hold its output open after the engine itself has died.
        let mut has_exited = false;
        loop {
            if self.cancel.is_cancelled() {
                return Err(Failure::Cancelled);
            }
            let left =
                self.step.time.checked_sub(self.step.started.elapsed()).ok_or_else(|| self.step.late())?;
            match self.output.recv_timeout(left.min(if has_exited { GRACE } else { POLL })) {
                Ok(Ok(NumberedLine { text, .. })) => {
                    let line = text.trim_end().to_owned();
                    self.record(Line::Received, &line);
                    log::debug!("engine {} < {line}", self.id);
                    return self.step.count(&line).map(|()| line);
                }
                Ok(Err(TextError::TooLong { .. })) => {
                    return Err(Failure::Fault(
                        Ending::Flood,
                        format!("a line of over {MOST_LINE_BYTES} bytes"),
                    ));
                }
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.wait(Duration::ZERO).is_some()
                }
                _ => return Err(self.crash()),
            }
        }
    }

    /// Skips lines until `pick` takes one.
    pub(crate) fn receive_until<T>(&mut self, mut pick: impl FnMut(&str) -> Option<T>) -> Result<T, Failure> {
        loop {
            if let Some(picked) = pick(&self.receive()?) {
                return Ok(picked);
            }
        }
    }

    fn crash(&mut self) -> Failure {
        let last_error_line = self.last_error_line.recv_timeout(GRACE).unwrap_or_default();
        let mut detail = self.wait(GRACE).map_or("closed its output".into(), |status| status.to_string());
        if !last_error_line.is_empty() {
            detail += &format!(" after {:?}", excerpt(&last_error_line));
        }
        Failure::Fault(Ending::Crash, detail)
    }

    fn wait(&mut self, most: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.tree.root().try_wait() {
                Ok(None) if started.elapsed() < most => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Ends the process without asking it first.
    pub(super) fn kill(mut self) {
        let _ = self.tree.root().kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.exchange = None;
        // All four protocols spell it so.
        self.send("quit");
        self.close_input();
        if self.wait(GRACE).is_none() {
            let _ = self.tree.root().kill();
            let _ = self.tree.root().wait();
        }
    }
}

/// As much of an engine's text as fits in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).collect()
}

/// A program's path is relative to its working directory, which `Command` does not promise.
fn locate(program: &str, directory: Option<&Path>) -> io::Result<PathBuf> {
    match directory {
        Some(directory) if program.contains(std::path::is_separator) => {
            std::path::absolute(directory.join(program))
        }
        _ => Ok(program.into()),
    }
}

fn write_lines(mut pipe: impl Write, lines: &Receiver<String>) -> io::Result<()> {
    lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes()))
}

fn last_line(pipe: impl Read + Send, id: u32) -> String {
    let lines =
        Lines::of_pipe(pipe, MOST_LINE_BYTES).take_while(|line| !matches!(line, Err(TextError::Io(_))));
    let lines = lines.flatten().map(|line| line.text).filter(|line| !line.trim().is_empty());
    lines.inspect(|line| log::debug!("engine {id} ! {line}")).last().unwrap_or_default()
}
