//! A run over games, as `convert` and `analyze` make one: where the games come from, where the
//! results go, and what the exit status will be.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{ValueHint, value_parser};
use indicatif::ProgressBar;

use super::exit::tell;
use super::input::{Input, ReadingFlags};
use crate::app::os::Guard;
use crate::record::{Place, Problem, Reading, Record};
use crate::support::OutputFile;

#[derive(Clone, clap::Args)]
pub(super) struct BatchFlags {
    /// Files of games, or one game itself, such as f5d6c3; `-` or nothing reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,
    /// Write to this file in place of standard output; it appears only when it is complete
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,
    /// Take only the game with this number from each file
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    number: Option<u32>,
    #[command(flatten)]
    reading: ReadingFlags,
}

enum Output {
    File(OutputFile, PathBuf),
    Standard(BufWriter<StdoutLock<'static>>),
}

pub(super) struct Batch {
    flags: BatchFlags,
    inputs: std::vec::IntoIter<Input>,
    readings: Box<dyn Iterator<Item = Reading>>,
    output: Output,
    /// For the command's other outputs.
    pub(super) guard: Guard,
    /// It is hidden while a message is printed.
    pub(super) progress: ProgressBar,
    /// How many more warnings are worth telling, if there is a limit.
    warnings_left: Option<u32>,
    has_failed: bool,
    has_written: bool,
    /// Some input was never seen, so the output is not all that was asked for.
    is_incomplete: bool,
}

impl Batch {
    /// `others` are the files that the command reads besides the games.
    pub(super) fn open<'a>(
        flags: &BatchFlags,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let guard = Guard::new(Input::files(&flags.inputs).chain(others.into_iter().map(PathBuf::from)))?;
        let output = match flags.output.as_deref().filter(|&path| path != "-") {
            Some(path) => {
                guard.check(path)?;
                Output::File(OutputFile::create(path).with_context(|| cannot_write(path))?, path.into())
            }
            None => Output::Standard(BufWriter::new(io::stdout().lock())),
        };
        Ok(Self {
            flags: flags.clone(),
            inputs: Input::all(&flags.inputs, flags.reading.game).into_iter(),
            readings: Box::new(std::iter::empty()),
            output,
            guard,
            progress: ProgressBar::hidden(),
            warnings_left: None,
            has_failed: false,
            has_written: false,
            is_incomplete: false,
        })
    }

    /// The next good game. Whatever is met on the way is reported.
    pub(super) fn next_game(&mut self) -> Option<(Place, Record)> {
        loop {
            match self.readings.next() {
                Some(Reading::Game(place, record)) => return Some((place, record)),
                Some(Reading::Warning(warning)) => self.warn(&warning),
                Some(Reading::Error(problem)) => self.fail(&problem),
                Some(Reading::Broken(problem)) => {
                    self.is_incomplete = true;
                    self.fail(&problem);
                }
                None => {
                    self.readings =
                        match (self.inputs.next()?.open(self.flags.reading.hints()), self.flags.number) {
                            (Ok(games), None) => Box::new(games),
                            (Ok(games), Some(number)) => Box::new(games.only(number as usize).into_iter()),
                            (Err(problem), _) => Box::new([Reading::Broken(problem)].into_iter()),
                        }
                }
            }
        }
    }

    /// For a command that sums up many games, where one game's warning matters little.
    pub(super) fn limit_warnings(&mut self) {
        self.warnings_left = Some(4);
    }

    fn warn(&mut self, warning: &Problem) {
        match self.warnings_left {
            Some(0) => {}
            Some(1) => self.tell("further warnings are left out; `banmen convert` shows them all"),
            _ => self.tell(format_args!("warning: {warning}")),
        }
        self.warnings_left = self.warnings_left.map(|left| left.saturating_sub(1));
    }

    pub(super) fn game(&self) -> crate::game::Game {
        self.flags.reading.game
    }

    pub(super) fn fail(&mut self, problem: &Problem) {
        self.has_failed = true;
        self.tell(problem);
    }

    fn tell(&mut self, message: impl Display) {
        // A terminal should show the message after the games that came before it.
        let _ = self.flush();
        self.progress.suspend(|| tell(message));
    }

    pub(super) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.has_written = true;
        match &mut self.output {
            Output::File(file, path) => file.write_all(text.as_bytes()).with_context(|| cannot_write(path)),
            Output::Standard(stream) => stream.write_all(text.as_bytes()).context("cannot write the output"),
        }
    }

    /// Lets a reader of standard output see what has been written.
    pub(super) fn flush(&mut self) -> anyhow::Result<()> {
        match &mut self.output {
            Output::File(..) => Ok(()),
            Output::Standard(stream) => stream.flush().context("cannot write the output"),
        }
    }

    pub(super) fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.flush()?;
        if let Output::File(file, path) = self.output {
            anyhow::ensure!(
                self.has_written && !self.is_incomplete,
                "{} was not written",
                Place::of_file(&path)
            );
            file.finish().with_context(|| cannot_write(&path))?;
        }
        Ok(if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", Place::of_file(path))
}
