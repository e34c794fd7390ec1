//! Runs the program in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const BANMEN: &str = env!("CARGO_BIN_EXE_banmen");

/// A file or folder of the repository.
pub fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A folder to run commands in. A command line is split as a shell would, and `$BANMEN` in it
/// stands for the binary.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let binary = shell_words::quote(BANMEN).replace(',', ",,");
        let words =
            shell_words::split(line).unwrap().into_iter().map(|word| word.replace("$BANMEN", &binary));
        let mut command = Command::new(BANMEN);
        command.args(words).current_dir(self.0.path()).env_remove("RUST_LOG");
        command
    }

    /// The standard output and standard error of a command that must exit with `status`.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        self.pipe(line, "", status)
    }

    /// As [`Scratch::run`], with `input` on standard input.
    #[track_caller]
    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>, status: i32) -> (String, String) {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        let Output { status: exit, stdout, stderr } = command.write_stdin(input.as_ref()).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(exit.code(), Some(status), "{line}\n{stdout}{stderr}");
        (stdout, stderr)
    }

    /// What a command prints with `--json`.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }

    /// The command must print nothing but a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, status: i32, cause: &str) {
        let (stdout, stderr) = self.run(line, status);
        assert!(stdout.is_empty() && stderr.contains(cause), "{line}\n{stdout}{stderr}");
    }
}

pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Sends the signal of Ctrl-C.
#[cfg(unix)]
pub fn interrupt(child: &std::process::Child) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), nix::sys::signal::SIGINT).unwrap();
}
