//! A run over games, as `convert` and `analyze` make one: where the games come from, where the
//! results go, and what the exit status will be.

mod input;
mod selection;

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use indicatif::ProgressBar;
pub(crate) use input::Input;
pub(crate) use selection::Selection;

use crate::app::os::{Guard, OutputFile, cannot_write, tell};
use crate::game::Game;
use crate::record::svg::{Diagram, sheet};
use crate::record::{Format, Games, Hints, Place, Problem, Reading, Record};

type Readings = Box<dyn Iterator<Item = Reading> + Send>;

enum Output {
    File(OutputFile, PathBuf),
    Standard(BufWriter<Stdout>),
}

pub(crate) struct Batch {
    game: Game,
    /// A program at the other end of a pipe may wait for each answer before it sends the next game.
    is_awaited: bool,
    readings: Readings,
    pub(crate) selection: Arc<Selection>,
    output: Output,
    /// For the command's other outputs.
    pub(crate) guard: Guard,
    /// It is hidden while a message is printed.
    pub(crate) progress: ProgressBar,
    /// How many more warnings are worth telling, if there is a limit.
    warnings_left: Option<u32>,
    has_failed: bool,
    has_written: bool,
    /// Some input was never seen, so the output is not all that was asked for.
    is_incomplete: bool,
}

impl Batch {
    /// `number` is the one game to take from each input. `others` are the files that the command reads besides the games.
    pub(crate) fn new<'a>(
        inputs: &[PathBuf],
        number: Option<u32>,
        hints: Hints,
        output: Option<&Path>,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let guard = Guard::new(Input::files(inputs).chain(others.into_iter().map(PathBuf::from)))?;
        let output = match output.filter(|&path| path != "-") {
            Some(path) => {
                guard.check(path)?;
                Output::File(OutputFile::create(path).with_context(|| cannot_write(path))?, path.into())
            }
            None => Output::Standard(BufWriter::new(io::stdout())),
        };
        Ok(Self {
            is_awaited: hints.format.is_some()
                && (inputs.is_empty() || !inputs.iter().all(|path| path.is_file())),
            game: hints.game,
            readings: Box::new(Input::all(inputs, hints.game).into_iter().flat_map(
                move |input| -> Readings {
                    match (input.open(hints.clone()), number) {
                        (Ok(games), None) => Box::new(games),
                        (Ok(games), Some(number)) => only(games, number as usize),
                        (Err(problem), _) => Box::new([Reading::Broken(problem)].into_iter()),
                    }
                },
            )),
            selection: Arc::default(),
            output,
            guard,
            progress: ProgressBar::hidden(),
            warnings_left: None,
            has_failed: false,
            has_written: false,
            is_incomplete: false,
        })
    }

    /// Leaves out the games that `selection` does not admit.
    pub(crate) fn select(mut self, selection: Selection) -> Self {
        let selection = Arc::new(selection);
        self.selection = Arc::clone(&selection);
        let is_wanted = move |reading: &Reading| !matches!(reading, Reading::Game(_, record) if !selection.admits(record));
        self.readings = Box::new(self.take_readings().filter(is_wanted));
        self
    }

    /// Writes one sheet with a diagram of these `moves` of every good game.
    pub(crate) fn draw(mut self, moves: &RangeInclusive<usize>) -> anyhow::Result<ExitCode> {
        let mut diagrams = Vec::new();
        while let Some((place, record)) = self.next_game() {
            match Diagram::new(&record, moves.clone()) {
                Ok(diagram) => diagrams.push(diagram),
                Err(fault) => self.fail(&place.problem(fault)),
            }
        }
        if !diagrams.is_empty() {
            self.write(&sheet(&diagrams))?;
        }
        self.finish()
    }

    /// Writes every good game in `format`, and warns the first time that it leaves out each kind of thing.
    pub(crate) fn convert(mut self, format: Format) -> anyhow::Result<ExitCode> {
        // Whoever asks for a move list knows that it has no names.
        let mut known = vec!["tags"];
        while let Some((place, record)) = self.next_game() {
            let omissions = format.omissions(&record);
            if omissions.iter().any(|kind| !known.contains(kind)) {
                format.warn_of(&omissions).into_iter().for_each(|warning| self.warn(&place.problem(warning)));
                known.extend(omissions);
            }
            match format.write(&record) {
                Ok(text) => self.write(&text)?,
                Err(fault) => self.fail(&place.problem(fault)),
            }
        }
        self.finish()
    }

    /// The next good game. Whatever is met on the way is reported.
    pub(crate) fn next_game(&mut self) -> Option<(Place, Record)> {
        loop {
            let reading = self.readings.next()?;
            if let Some(game) = self.accept(reading) {
                return Some(game);
            }
        }
    }

    /// All that is left to read, for other threads. Whatever is not a game must come back to [`Self::accept`].
    pub(crate) fn take_readings(&mut self) -> Readings {
        std::mem::replace(&mut self.readings, Box::new(std::iter::empty()))
    }

    /// Gives a game, or reports a problem.
    pub(crate) fn accept(&mut self, reading: Reading) -> Option<(Place, Record)> {
        self.is_incomplete |= matches!(reading, Reading::Broken(_));
        match reading {
            Reading::Game(place, record) => return Some((place, record)),
            Reading::Warning(warning) => self.warn(&warning),
            Reading::Error(problem) | Reading::Broken(problem) => self.fail(&problem),
        }
        None
    }

    /// For a command that sums up many games, where one game's warning matters little.
    pub(crate) fn limit_warnings(&mut self) {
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

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    pub(crate) fn fail(&mut self, problem: &Problem) {
        self.has_failed = true;
        self.tell(problem);
    }

    fn tell(&mut self, message: impl Display) {
        // A terminal should show the message after the games that came before it.
        let _ = self.flush();
        self.progress.suspend(|| tell(message));
    }

    pub(crate) fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.has_written = true;
        match &mut self.output {
            Output::File(file, path) => file.write_all(text.as_bytes()).with_context(|| cannot_write(path)),
            Output::Standard(stream) => stream.write_all(text.as_bytes()).context("cannot write the output"),
        }?;
        if self.is_awaited { self.flush() } else { Ok(()) }
    }

    /// Lets a reader of standard output see what has been written.
    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        match &mut self.output {
            Output::File(..) => Ok(()),
            Output::Standard(stream) => stream.flush().context("cannot write the output"),
        }
    }

    pub(crate) fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.flush()?;
        self.selection.check()?;
        if self.selection.is_empty() {
            self.tell("warning: the filters left out every game");
        }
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

/// The readings of the game with this number, and of no other.
fn only(games: Games, number: usize) -> Readings {
    match games.find_game(number) {
        Ok((place, record, warnings)) => Box::new(
            [Reading::Game(place, record)].into_iter().chain(warnings.into_iter().map(Reading::Warning)),
        ),
        Err(problem) => Box::new([Reading::Error(problem)].into_iter()),
    }
}
