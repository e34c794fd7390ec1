//! `banmen book grow`.

use std::convert::Infallible;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, bail};
use clap::{ValueHint, value_parser};

use super::progress::Progress;
use super::{open, output_parser, source_parser};
use crate::app::cli::batch::cannot_write;
use crate::app::cli::exit::{tell, usage};
use crate::app::cli::input::{Input, ReadingFlags};
use crate::app::cli::player_flags::{PlayerFlags, Searching};
use crate::app::jobs::map_in_order;
use crate::app::os::Guard;
use crate::book::{Answer, Book, BookFormat, Question};
use crate::game::{Game, History, Position};
use crate::player::{BookSource, Player};
use crate::record::{Place, Reading};
use crate::support::OutputFile;

pub(super) const USUAL_DEPTH: u8 = 22;
/// The most positions between two saves, and between two looks at where to grow.
const LARGEST_ROUND: usize = 512;

/// Build or extend a book, on all cores
///
/// It adds the positions of the games that it is given, and then the lines nearest to best that follow
/// from their ends, or from the usual start. It saves as it goes: run it again, and it carries on.
#[derive(clap::Args)]
pub(super) struct Flags {
    /// Files of games or lines, or one line itself, such as f5d6c3; `-` reads standard input
    #[arg(value_name = "GAMES", value_hint = ValueHint::FilePath)]
    games: Vec<PathBuf>,
    /// The book to write, or to carry on with if it is there
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = output_parser())]
    output: PathBuf,
    /// The book that a new output starts from: `default` for the built-in one, `off` for none, or a file
    #[arg(long, default_value = "off", value_hint = ValueHint::FilePath, value_parser = source_parser())]
    book: BookSource,
    /// Grow until the output has this many positions more than --book [default: add just the games]
    #[arg(long, value_name = "N", required_unless_present = "games")]
    positions: Option<u32>,
    /// The depth of each search [default: the book's usual depth, or 22 for a new one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
    depth: Option<u8>,
    /// Take only the first N moves of each game
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u8).range(..=60))]
    plies: u8,
    /// How many searches to run at once [default: as many as fill the cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    jobs: Option<u64>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

impl Flags {
    /// The games, cut to their first moves. With none named, that is a game of no moves.
    fn lines(&self) -> anyhow::Result<Vec<History>> {
        if self.reading.game != Game::Othello {
            return Err(usage("only Othello has a book"));
        } else if self.games.is_empty() {
            return Ok(vec![History::new(Game::Othello)]);
        }
        let mut lines = Vec::new();
        for input in Input::all(&self.games, self.reading.game) {
            for reading in input.open(self.reading.hints())? {
                match reading {
                    Reading::Game(place, record) if record.game() != Game::Othello => {
                        bail!(place.problem("only Othello has a book"))
                    }
                    Reading::Game(_, record) => {
                        let mut line = record.into_history();
                        let _ = line.undo(line.squares_played().saturating_sub(self.plies.into()));
                        lines.push(line);
                    }
                    Reading::Warning(warning) => tell(format_args!("warning: {warning}")),
                    Reading::Error(problem) | Reading::Broken(problem) => bail!(problem),
                }
            }
        }
        Ok(lines)
    }

    /// The book to grow, and the size at which it is done.
    fn start(&self) -> anyhow::Result<(Book, usize)> {
        let mut book = open(&self.book)?;
        let size = book.len().saturating_add(self.positions.unwrap_or(0) as usize);
        if self.output.exists() {
            book = open(&BookSource::File(self.output.clone()))?;
            if book.format != BookFormat::Banmen {
                let (file, owner) = (Place::of_file(&self.output), book.format.name());
                return Err(usage(format!(
                    "{file} is {owner}'s book; give it as --book, with another output"
                )));
            }
        }
        let mut book = Arc::unwrap_or_clone(book);
        book.adopt();
        Ok((book, size))
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let others = flags.search.files().chain(flags.book.file()).map(PathBuf::from);
    Guard::new(Input::files(&flags.games).chain(others))?.check(&flags.output)?;
    OutputFile::create(&flags.output).with_context(|| cannot_write(&flags.output))?;
    let (lines, (mut book, size)) = (flags.lines()?, flags.start()?);
    let mut players = flags.search.players(flags.jobs)?;

    let depth = flags.depth.or(book.usual_depth()).unwrap_or(USUAL_DEPTH);
    let given = book.missing(lines.iter().flat_map(History::positions));
    let mut progress = Progress::new(book.len(), size.max(book.len() + given.len()));
    let mut add = |book: &mut Book, positions: &[Position]| {
        book.add(positions, depth, |questions| {
            answer_all(questions, &mut players, |share| progress.search(positions.len(), share))
        });
        progress.reach(book.len());
        OutputFile::save(&flags.output, book.to_bytes()).with_context(|| cannot_write(&flags.output))
    };
    // Even with nothing to add, the output is written.
    for positions in given.chunks(LARGEST_ROUND).chain(given.is_empty().then_some(&[][..])) {
        add(&mut book, positions)?;
    }
    let ends: Vec<Position> = lines.iter().map(|line| *line.position()).collect();
    while book.len() < size {
        // A round depends on the book alone, so that neither the cores nor a kill change the result.
        let positions =
            book.frontier(&ends, (book.len() / 16).clamp(8, LARGEST_ROUND).min(size - book.len()));
        if positions.is_empty() {
            break;
        }
        add(&mut book, &positions)?;
    }
    progress.finish(&flags.output, flags.positions.is_some());
    Ok(ExitCode::SUCCESS)
}

/// `report` hears what share of the questions has been answered.
fn answer_all(questions: Vec<Question>, players: &mut [Player], report: impl Fn(f64) + Sync) -> Vec<Answer> {
    let (mut answers, count) = (Vec::new(), questions.len());
    let keep = |answer| {
        answers.push(answer);
        report(answers.len() as f64 / count as f64);
        Ok::<(), Infallible>(())
    };
    let Ok(()) = map_in_order(
        questions.into_iter(),
        players.iter_mut().collect(),
        |player, question| player.answer(question),
        keep,
    );
    answers
}
