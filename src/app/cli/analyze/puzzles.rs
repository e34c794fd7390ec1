//! The OBF file of the worst moments, which `--puzzles` asks for.

use std::collections::HashSet;
use std::io::Write;
use std::path::{self, Path};

use anyhow::Context;

use crate::app::cli::batch::cannot_write;
use crate::app::cli::exit::{tell, usage};
use crate::app::os::Guard;
use crate::app::reports::analysis::Analyzed;
use crate::game::{Position, Side};
use crate::support::OutputFile;

const MOST_FOR_A_GAME: usize = 3;

pub(super) struct PuzzleFile<'a> {
    path: &'a Path,
    file: OutputFile,
    saved: HashSet<Position>,
}

impl<'a> PuzzleFile<'a> {
    /// `output` is the file that the analysis itself goes to.
    pub(super) fn create(path: &'a Path, guard: &Guard, output: Option<&Path>) -> anyhow::Result<Self> {
        guard.check(path)?;
        if output.is_some_and(|output| path::absolute(output).ok() == path::absolute(path).ok()) {
            return Err(usage("--puzzles and --output name the same file"));
        }
        Ok(Self {
            path,
            file: OutputFile::create(path).with_context(|| cannot_write(path))?,
            saved: HashSet::new(),
        })
    }

    pub(super) fn add(&mut self, game: &Analyzed, sides: &[Side]) -> anyhow::Result<()> {
        for review in game.analysis.costliest(sides, MOST_FOR_A_GAME) {
            if self.saved.insert(review.position.canonical().0) {
                let (place, number, played, loss) =
                    (game.shared_place(), review.number.unwrap_or_default(), review.played, review.loss());
                writeln!(
                    self.file,
                    "% {place}, move {number}: {played} lost {loss}\n{}",
                    review.as_problem()
                )
                .with_context(|| cannot_write(self.path))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        if self.saved.is_empty() {
            tell(format_args!("no move was a mistake, so {} was not written", self.path.display()));
            return Ok(());
        }
        self.file.finish().with_context(|| cannot_write(self.path))
    }
}
