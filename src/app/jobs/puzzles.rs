//! Finds puzzles on several threads, in an order that does not depend on how many there are.

use std::collections::HashSet;
use std::iter;
use std::process::ExitCode;

use indicatif::ProgressFinish;

use super::{job_rng, map_in_order, shuffle};
use crate::analysis::Puzzle;
use crate::app::batch::Batch;
use crate::app::os::{fresh_seed, progress_bar, tell};
use crate::game::Game;
use crate::player::Player;
use crate::support::{Cancel, Rng};

pub(crate) struct PuzzleJob {
    /// Each gets a thread.
    pub(crate) players: Vec<Player>,
    pub(crate) empties: usize,
    pub(crate) count: usize,
    pub(crate) seed: Option<u64>,
}

impl PuzzleJob {
    /// From the engine's own games.
    pub(crate) fn make(self, batch: Batch) -> anyhow::Result<ExitCode> {
        let (seed, empties) = (self.seed.unwrap_or_else(fresh_seed), self.empties);
        self.run(batch, 0.., |player, index, cancel| {
            Puzzle::make(player, empties, &mut job_rng(seed, index), cancel)
        })
    }

    pub(crate) fn take_from_games(self, mut batch: Batch) -> anyhow::Result<ExitCode> {
        batch.limit_warnings();
        let games = iter::from_fn(|| batch.next_game()).filter(|(_, record)| record.game() == Game::Othello);
        let candidates = games.filter_map(|(_, record)| {
            let mut positions = record.history().positions().copied();
            positions.find(|position| position.empty_squares().len() == self.empties && !position.must_pass())
        });
        let mut positions: Vec<_> = candidates.collect();
        self.seed.into_iter().for_each(|seed| shuffle(&mut positions, &mut Rng::new(seed)));
        self.run(batch, positions.into_iter(), Puzzle::at)
    }

    fn run<T>(
        self,
        mut batch: Batch,
        candidates: impl Iterator<Item = T> + Send,
        judge: impl Fn(&mut Player, T, &Cancel) -> Option<Puzzle> + Sync,
    ) -> anyhow::Result<ExitCode> {
        let progress = progress_bar(self.count as u64, "{wide_bar} {pos}/{len} puzzles")
            .with_finish(ProgressFinish::AndClear);
        let (enough, mut seen) = (Cancel::new(), HashSet::new());
        let deliver = |found: Option<Puzzle>| {
            let is_new =
                |puzzle: &Puzzle| !enough.is_cancelled() && seen.insert(puzzle.position.canonical().0);
            let Some(Puzzle { position, answers }) = found.filter(is_new) else { return Ok(()) };
            if seen.len() == self.count {
                enough.cancel();
            }
            progress.inc(1);
            progress.suspend(|| batch.write(&(position.to_obf(&answers) + "\n")).and_then(|()| batch.flush()))
        };
        let candidates = candidates.take_while(|_| !enough.is_cancelled());
        map_in_order(
            candidates,
            self.players,
            |player, candidate| judge(player, candidate, &enough),
            deliver,
        )?;
        progress.finish_and_clear();
        let status = batch.finish()?;
        if seen.len() < self.count {
            tell(format_args!("the games hold only {} of the {} puzzles", seen.len(), self.count));
            return Ok(ExitCode::FAILURE);
        }
        Ok(status)
    }
}
