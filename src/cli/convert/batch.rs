//! A run over games, as `convert` and `analyze` make one: where the games come from, where the
//! results go, and what the exit status will be.

use std::fmt::Display;
use std::io::{self, BufWriter, Cursor, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{ValueHint, value_parser};
use indicatif::ProgressBar;

use crate::cli::exit::tell;
use crate::cli::player_flags::game_parser;
use crate::game::Game;
use crate::output::{Guard, OutputFile};
use crate::record::{self, Games, Place, Problem, Reading, Record};

#[derive(Clone, clap::Args)]
pub(in crate::cli) struct BatchFlags {
    /// Files of games, or one game itself, such as f5d6c3; `-` or nothing reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,
    /// Write to this file in place of standard output; it appears only when it is complete
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(in crate::cli) output: Option<PathBuf>,
    /// Take only the game with this number from each file
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// The game that a bare move list belongs to; the other formats name their own
    #[arg(long, default_value = "othello", ignore_case = true, value_parser = game_parser())]
    game: Game,
}

enum Input {
    File(PathBuf),
    Standard,
    Pasted(String),
}

impl BatchFlags {
    fn inputs(&self) -> Vec<Input> {
        let words: Vec<_> = self.inputs.iter().map(|word| word.to_string_lossy()).collect();
        let joined = words.join(" ");
        if self.inputs.is_empty() {
            vec![Input::Standard]
        } else if !self.inputs.iter().any(|path| path.exists()) && record::is_game_text(&joined, self.game) {
            vec![Input::Pasted(joined)]
        } else {
            let input = |path: &PathBuf| match path.to_str() {
                Some("-") => Input::Standard,
                _ => Input::File(path.clone()),
            };
            self.inputs.iter().map(input).collect()
        }
    }
}

impl Input {
    fn open(self, game: Game) -> Result<Games<'static>, Problem> {
        match self {
            Self::File(path) => Games::open(&path, game),
            Self::Pasted(text) => Games::new(Cursor::new(text), "command line", game),
            Self::Standard => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    let _ = writeln!(io::stderr(), "Paste the games, then press {end} on an empty line.");
                }
                Games::new(io::stdin(), "standard input", game)
            }
        }
    }
}

enum Output {
    File(OutputFile, PathBuf),
    Standard(BufWriter<StdoutLock<'static>>),
}

pub(in crate::cli) struct Batch {
    flags: BatchFlags,
    inputs: std::vec::IntoIter<Input>,
    readings: Box<dyn Iterator<Item = Reading>>,
    output: Output,
    /// It is hidden while a message is printed.
    pub(in crate::cli) progress: ProgressBar,
    has_failed: bool,
    has_written: bool,
    /// Some input was never seen, so the output is not all that was asked for.
    is_incomplete: bool,
}

impl Batch {
    /// `others` are the files that the command reads besides the games.
    pub(in crate::cli) fn open<'a>(
        flags: &BatchFlags,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let files =
            flags.inputs.iter().filter(|&path| path != "-").flat_map(|path| record::files_read_for(path));
        let guard = Guard::new(files.chain(others.into_iter().map(PathBuf::from)))?;
        let output = match flags.output.as_deref().filter(|&path| path != "-") {
            Some(path) => {
                guard.check(path)?;
                Output::File(OutputFile::create(path).with_context(|| cannot_write(path))?, path.into())
            }
            None => Output::Standard(BufWriter::new(io::stdout().lock())),
        };
        Ok(Self {
            flags: flags.clone(),
            inputs: flags.inputs().into_iter(),
            readings: Box::new(std::iter::empty()),
            output,
            progress: ProgressBar::hidden(),
            has_failed: false,
            has_written: false,
            is_incomplete: false,
        })
    }

    /// The next good game. Whatever is met on the way is reported.
    pub(in crate::cli) fn next_game(&mut self) -> Option<(Place, Record)> {
        loop {
            match self.readings.next() {
                Some(Reading::Game(place, record)) => return Some((place, record)),
                Some(Reading::Warning(warning)) => self.tell(format_args!("warning: {warning}")),
                Some(Reading::Error(problem)) => self.fail(&problem),
                Some(Reading::Broken(problem)) => {
                    self.is_incomplete = true;
                    self.fail(&problem);
                }
                None => {
                    self.readings = match (self.inputs.next()?.open(self.flags.game), self.flags.number) {
                        (Ok(games), None) => Box::new(games),
                        (Ok(games), Some(number)) => Box::new(games.only(number as usize).into_iter()),
                        (Err(problem), _) => Box::new([Reading::Broken(problem)].into_iter()),
                    }
                }
            }
        }
    }

    pub(in crate::cli) fn fail(&mut self, problem: &Problem) {
        self.has_failed = true;
        self.tell(problem);
    }

    fn tell(&mut self, message: impl Display) {
        // A terminal should show the message after the games that came before it.
        let _ = self.flush();
        self.progress.suspend(|| tell(message));
    }

    pub(in crate::cli) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.has_written = true;
        match &mut self.output {
            Output::File(file, path) => file.write_all(text.as_bytes()).with_context(|| cannot_write(path)),
            Output::Standard(stream) => stream.write_all(text.as_bytes()).context("cannot write the output"),
        }
    }

    /// Lets a reader of standard output see what has been written.
    pub(in crate::cli) fn flush(&mut self) -> anyhow::Result<()> {
        match &mut self.output {
            Output::File(..) => Ok(()),
            Output::Standard(stream) => stream.flush().context("cannot write the output"),
        }
    }

    pub(in crate::cli) fn finish(mut self) -> anyhow::Result<ExitCode> {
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

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", Place::of_file(path))
}
