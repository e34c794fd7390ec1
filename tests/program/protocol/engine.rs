//! Starts the engine and talks to it. Nothing here waits for ever, or depends on being quick.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only an engine that hangs takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn banmen(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banmen"));
    command.args(flags).env_remove("RUST_LOG");
    command
}

pub fn output(command: Command, input: impl AsRef<[u8]>) -> Output {
    assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).timeout(PATIENCE).output().unwrap()
}

/// The output for `input`, without its progress lines, from an engine that has to exit cleanly.
pub fn replies(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let output = output(banmen(flags), input);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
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
}

impl Live {
    pub fn start(flags: &[&str]) -> Self {
        let mut child = banmen(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, input, lines }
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
