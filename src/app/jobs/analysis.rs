//! Analyses games on several threads, under a progress bar.

use std::collections::VecDeque;
use std::io::Write;
use std::iter;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};

use super::map_in_order;
use crate::analysis::{Analysis, Query, Rankings, Review, analyze_with, rank};
use crate::app::batch::Batch;
use crate::app::os::{OutputFile, cannot_write, progress_bar, tell};
use crate::app::reports::analysis::{AnalysisReport, Analyzed, Puzzles};
use crate::game::{History, Side};
use crate::player::Player;
use crate::record::Reading;
use crate::search::Limits;
use crate::support::Cancel;

/// How many games a progress bar reads ahead. It bounds the memory, yet the bar nearly always knows its total.
const READ_AHEAD: usize = 10_000;

pub(crate) struct AnalysisJob<'a> {
    /// Each gets a thread.
    pub(crate) players: Vec<Player>,
    pub(crate) limits: Limits,
    pub(crate) report: AnalysisReport<'a>,
    /// The file to save the worst moments in.
    pub(crate) puzzles: Option<&'a Path>,
}

impl AnalysisJob<'_> {
    pub(crate) fn run(self, mut batch: Batch) -> anyhow::Result<ExitCode> {
        let Self { players, limits, mut report, puzzles } = self;
        let mut puzzles = puzzles.map(|path| PuzzleFile::create(path, &batch)).transpose()?;
        let progress =
            progress_bar(0, "{wide_bar} {pos}/{len} moves, {eta} left").with_finish(ProgressFinish::AndClear);
        batch.progress = progress.clone();

        let (is_one_game, readings) = peek(batch.take_readings());
        let (readings, cancel) = (counted(readings, &progress), Cancel::new());
        let is_shared = is_one_game && players[0].threads() == 1;
        let teams =
            if is_shared { vec![players] } else { players.into_iter().map(|one| vec![one]).collect() };
        let work = |team: &mut Vec<Player>, reading| {
            let Reading::Game(place, record) = reading else { return Some(Err(reading)) };
            let analyze = if is_shared { analyze_together } else { analyze_alone };
            let mut analysis = analyze(team, record.history(), limits, &cancel, &mut |_| progress.inc(1))?;
            analysis.waive(record.given_plies());
            Some(Ok(Analyzed { place, record, analysis }))
        };
        let mut deliver = |done: Done| {
            let Ok(game) = done.map_err(|reading| batch.accept(reading)) else { return Ok(()) };
            let sides = batch.selection.sides(&game.record);
            puzzles.iter_mut().try_for_each(|puzzles| puzzles.add(&game, &sides))?;
            let text = report.add(&game, &sides).map_err(|fault| game.place.problem(fault))?;
            progress.suspend(|| batch.write(&text).and_then(|()| batch.flush()))
        };
        // Nobody waits for the other games once one cannot be written.
        let deliver = |done: Option<Done>| done.map_or(Ok(()), &mut deliver).inspect_err(|_| cancel.cancel());
        map_in_order(readings, teams, work, deliver)?;
        progress.finish_and_clear();

        report.finish().iter().try_for_each(|end| batch.write(end))?;
        report.warning().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let status = batch.finish()?;
        puzzles.map(PuzzleFile::finish).transpose()?;
        Ok(status)
    }
}

/// An analysed game, or a reading that was no game.
type Done = Result<Analyzed, Reading>;

/// Whether there is just one game, and the same readings again.
fn peek(readings: impl Iterator<Item = Reading>) -> (bool, impl Iterator<Item = Reading>) {
    let (mut readings, mut seen, mut games) = (readings.fuse(), Vec::new(), 0);
    while games < 2
        && seen.len() < READ_AHEAD
        && let Some(reading) = readings.next()
    {
        games += usize::from(matches!(reading, Reading::Game(..)));
        seen.push(reading);
    }
    (games == 1 && seen.len() < READ_AHEAD, seen.into_iter().chain(readings))
}

/// The first of `team` analyses the whole game, so that each search can build on the last.
fn analyze_alone(
    team: &mut [Player],
    game: &History,
    limits: Limits,
    cancel: &Cancel,
    on_review: &mut dyn FnMut(&Review),
) -> Option<Analysis> {
    // So that the results don't depend on how the games are shared out.
    team[0].forget();
    analyze_with(&mut team[0], game, &|_| limits, cancel, on_review)
}

/// The searches are dealt out to `team`. Each starts from an empty table, so it does not matter who gets which.
fn analyze_together(
    team: &mut [Player],
    game: &History,
    limits: Limits,
    cancel: &Cancel,
    on_review: &mut dyn FnMut(&Review),
) -> Option<Analysis> {
    const SEARCHES_EACH: usize = 8;
    let batch_size = SEARCHES_EACH * team.len();
    let search_one = |player: &mut &mut Player, query: &Query| {
        player.forget();
        rank(player, &[*query], &|_| limits, cancel)
    };
    let search = |queries: &[Query]| {
        let mut reports = Vec::new();
        let keep = |found: Option<_>| found.map(|found| reports.extend(found)).ok_or(());
        map_in_order(queries.iter(), team.iter_mut().collect(), search_one, keep).ok().map(|()| reports)
    };
    Rankings::default().analyze(game, batch_size, search, on_review)
}

/// Keeps the length of `progress` at the plies read so far. The bar first shows after a long read, so
/// it stays out of the way of someone who is pasting a game.
fn counted(readings: impl Iterator<Item = Reading>, progress: &ProgressBar) -> impl Iterator<Item = Reading> {
    let room = if progress.is_hidden() { 1 } else { READ_AHEAD };
    let (mut readings, mut ahead, mut plies) = (readings.fuse(), VecDeque::new(), 0);
    iter::from_fn(move || {
        for reading in readings.by_ref().take(room - ahead.len()) {
            if let Reading::Game(_, record) = &reading {
                plies += record.history().plies().len() as u64;
            }
            ahead.push_back(reading);
        }
        progress.set_length(plies);
        ahead.pop_front()
    })
}

struct PuzzleFile<'a> {
    path: &'a Path,
    file: OutputFile,
    puzzles: Puzzles,
}

impl<'a> PuzzleFile<'a> {
    fn create(path: &'a Path, batch: &Batch) -> anyhow::Result<Self> {
        batch.guard.check(path)?;
        let file = OutputFile::create(path).with_context(|| cannot_write(path))?;
        Ok(Self { path, file, puzzles: Puzzles::default() })
    }

    fn add(&mut self, game: &Analyzed, sides: &[Side]) -> anyhow::Result<()> {
        self.file.write_all(self.puzzles.add(game, sides).as_bytes()).with_context(|| cannot_write(self.path))
    }

    fn finish(self) -> anyhow::Result<()> {
        if self.puzzles.is_empty() {
            tell(format_args!("no move was a mistake, so {} was not written", self.path.display()));
            return Ok(());
        }
        self.file.finish().with_context(|| cannot_write(self.path))
    }
}
