//! Starts the engine and talks to it. Nothing here waits for ever, or depends on being quick.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::scratch::Scratch;

/// Only an engine that hangs takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The output for `input`, without its progress lines, from an engine that has to exit cleanly.
pub fn replies(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let (text, errors) = Scratch::new().pipe(&shell_words::join(flags), input, 0);
    assert_eq!(errors, "");
    text.lines().filter(|line| !line.starts_with("info depth")).map(String::from).collect()
}

/// The first word of each line.
pub fn kinds(lines: &[String]) -> Vec<&str> {
    lines.iter().map(|line| line.split(' ').next().unwrap()).collect()
}

pub fn exit_status(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    panic!("the engine did not exit");
}

/// An engine whose input stays open.
pub struct Live {
    pub child: Child,
    pub input: ChildStdin,
    lines: Receiver<String>,
    pub scratch: Scratch,
}

impl Live {
    pub fn start(flags: &[&str]) -> Self {
        let scratch = Scratch::new();
        let mut child = scratch
            .command(&shell_words::join(flags))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, input, lines, scratch }
    }

    pub fn send(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The next line that starts with `start`. Only progress may come before it.
    pub fn expect(&self, start: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).unwrap();
            if line.starts_with(start) {
                return line;
            }
            let is_progress =
                ["info depth", "search", "nodestats", "status"].iter().any(|kind| line.starts_with(kind));
            assert!(is_progress || line.is_empty(), "expected {start:?}, not {line:?}");
        }
    }

    /// The most memory that the engine has held, in megabytes.
    #[cfg(target_os = "linux")]
    pub fn peak_mb(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
