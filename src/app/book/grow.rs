//! Grows a book in rounds, on all cores, and saves it after each.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::file::USUAL_DEPTH;
use super::progress::Progress;
use crate::app::batch::Input;
use crate::app::jobs::map_in_order;
use crate::app::os::{cannot_write, tell};
use crate::book::growth::{Answer, Question};
use crate::book::{Book, BookFormat};
use crate::game::{Game, History, Position};
use crate::player::{BookSource, Player};
use crate::record::{Hints, Place, Reading};
use crate::search::Limits;
use crate::support::{Cancel, FileLock};

/// The most positions between two saves, and between two looks at where to grow.
const LARGEST_ROUND: usize = 512;

/// An output that holds a book, but none that this growth can carry on with.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unsuitable {
    #[error("{0} is {owner}'s book; give it as --book, with another output", owner = .1.name())]
    Foreign(Place, BookFormat),
    #[error("{0} did not start from --book {1}; leave out --book to extend it, or choose another output")]
    OtherStart(Place, BookSource),
}

/// The `games`, cut to their first `plies`. With none named, that is a game of no moves.
pub(crate) fn opening_lines(games: &[PathBuf], hints: &Hints, plies: u8) -> anyhow::Result<Vec<History>> {
    if games.is_empty() {
        return Ok(vec![History::new(Game::Othello)]);
    }
    let mut lines = Vec::new();
    for input in Input::all(games, Game::Othello) {
        for reading in input.open(hints.clone())? {
            match reading {
                Reading::Game(place, record) => {
                    ensure!(record.game() == Game::Othello, place.problem("only Othello has a book"));
                    let mut line = record.into_history();
                    let _ = line.undo(line.squares_played().saturating_sub(plies.into()));
                    lines.push(line);
                }
                Reading::Warning(warning) => tell(format_args!("warning: {warning}")),
                Reading::Error(problem) | Reading::Broken(problem) => bail!(problem),
            }
        }
    }
    Ok(lines)
}

/// A book that is growing into its output.
pub(crate) struct Growth<'a> {
    source: &'a BookSource,
    /// The book that `source` names.
    base: Arc<Book>,
    output: &'a Path,
    book: Book,
    /// That of the output as it was last read or saved, if it was there.
    checksum: Option<u32>,
    depth: u8,
    players: Vec<Player>,
}

impl<'a> Growth<'a> {
    /// Carries on with `output` if it is there, and otherwise starts from `source`.
    pub(crate) fn start(
        source: &'a BookSource,
        output: &'a Path,
        depth: Option<u8>,
        players: Vec<Player>,
    ) -> anyhow::Result<Self> {
        let (base, checksum) = (source.open()?, checksum(output));
        let book =
            if output.exists() { reopen(output, source, &base)? } else { Book::clone(&base).adopted() };
        let depth = depth.or(book.usual_depth()).unwrap_or(USUAL_DEPTH);
        Ok(Self { source, base, output, book, checksum, depth, players })
    }

    /// Adds the `lines`, and grows from their ends until the book has `more` positions than its source.
    pub(crate) fn run(mut self, lines: &[History], more: Option<u32>) -> anyhow::Result<()> {
        let size = self.base.len().saturating_add(more.unwrap_or(0) as usize);
        let given = self.book.missing(lines.iter().flat_map(History::positions));
        let mut progress = Progress::new(self.book.len(), size.max(self.book.len() + given.len()));
        // Even with nothing to add, the output is written.
        for positions in given.chunks(LARGEST_ROUND).chain(given.is_empty().then_some(&[][..])) {
            self.add(positions, &mut progress)?;
        }
        let ends: Vec<Position> = lines.iter().map(|line| *line.position()).collect();
        while self.book.len() < size {
            // A round depends on the book alone, so that neither the cores nor a kill change the result.
            let count = (self.book.len() / 16).clamp(8, LARGEST_ROUND).min(size - self.book.len());
            let positions = self.book.frontier(&ends, count);
            if positions.is_empty() {
                break;
            }
            self.add(&positions, &mut progress)?;
        }
        progress.finish(self.output, more.is_some());
        Ok(())
    }

    /// One round. It searches without the lock, so that an engine that learns is not kept waiting.
    fn add(&mut self, positions: &[Position], progress: &mut Progress) -> anyhow::Result<()> {
        let mut known = HashMap::new();
        let mut ask = |questions| {
            answer_all(questions, &mut known, &mut self.players, |share| {
                progress.search(positions.len(), share)
            })
        };
        self.book.add(positions, self.depth, &mut ask);
        let lock = FileLock::wait_for(self.output).with_context(|| cannot_write(self.output))?;
        if checksum(self.output).is_some_and(|now| Some(now) != self.checksum) {
            // Another process has saved meanwhile. Nearly all of the answers hold for its book too.
            self.book = reopen(self.output, self.source, &self.base)?;
            self.book.add(positions, self.depth, ask);
        }
        let bytes = self.book.to_bytes();
        lock.replace(&bytes[..]).with_context(|| cannot_write(self.output))?;
        self.checksum = Some(crc32fast::hash(&bytes));
        progress.reach(self.book.len());
        Ok(())
    }
}

fn checksum(path: &Path) -> Option<u32> {
    path.is_file().then(|| fs::read(path).ok())?.map(|bytes| crc32fast::hash(&bytes))
}

fn reopen(output: &Path, source: &BookSource, base: &Book) -> anyhow::Result<Book> {
    let book = Arc::unwrap_or_clone(BookSource::File(output.into()).open()?);
    ensure!(book.format == BookFormat::Banmen, Unsuitable::Foreign(Place::of_file(output), book.format));
    ensure!(book.includes(base), Unsuitable::OtherStart(Place::of_file(output), source.clone()));
    Ok(book)
}

/// Searches for the answers that are not yet `known`. `progress` hears what share of them is done.
fn answer_all(
    questions: Vec<Question>,
    known: &mut HashMap<Question, Answer>,
    players: &mut [Player],
    progress: impl Fn(f64) + Sync,
) -> Vec<Answer> {
    let open: Vec<Question> =
        questions.iter().filter(|question| !known.contains_key(question)).copied().collect();
    let count = known.len() + open.len();
    let keep = |(question, answer)| {
        known.insert(question, answer);
        progress(known.len() as f64 / count as f64);
        Ok::<(), Infallible>(())
    };
    let search = |player: &mut &mut Player, question| (question, answer(player, question));
    let Ok(()) = map_in_order(open.into_iter(), players.iter_mut().collect(), search, keep);
    questions.iter().map(|question| known[question].clone()).collect()
}

/// Earlier searches have no say, so any player finds the same leaf.
fn answer(player: &mut Player, question: Question) -> Answer {
    player.forget();
    question.answer(|position, request| {
        let report = player.search(position, request, &Limits::default(), &Cancel::new(), &mut |_| {});
        report.expect("a position that lacks a leaf has a move")
    })
}
