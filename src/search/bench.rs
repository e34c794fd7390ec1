//! A fixed piece of work. Its node count is the same on every CPU, and changes only with the search.

use std::time::Duration;

use super::eval::Weights;
use super::kernel::Cpu;
use super::plan::{Goal, Request};
use super::searcher::Searcher;
use super::selectivity::Selectivity;
use crate::game::{Game, History, Move};
use crate::search::Budget;
use crate::support::Cancel;

/// The engine plays itself from each of these, and solves the end.
const OPENINGS: [&str; 3] = ["f5d6c3d3c4f4", "f5f6e6f4g5e7", "f5f4e3f6d3e2"];
const DEPTH: u32 = 10;
const SOLVED_EMPTIES: usize = 20;
const TABLE_BYTES: u64 = 16 << 20;

/// The nodes searched, and the time that took.
pub(crate) fn run(cpu: Cpu, cancel: &Cancel) -> (u64, Duration) {
    let mut searcher = Searcher::new(Weights::built_in(), TABLE_BYTES);
    searcher.cpu = cpu;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for opening in OPENINGS {
        let mut game = History::new(Game::Othello);
        game.play_all(&Move::parse_list(Game::Othello, opening).expect("it is a list")).expect("it is legal");
        let mut position = *game.position();
        while !position.is_over() && !cancel.is_cancelled() {
            let is_small = position.empty_squares().len() <= SOLVED_EMPTIES;
            let goal = if is_small { Goal::Solve(Selectivity::EXACT) } else { Goal::Depth(DEPTH) };
            let report =
                searcher.search(&position, &Request::best(goal), &Budget::until(cancel), &mut |_| {});
            (nodes, elapsed) = (nodes + report.nodes, elapsed + report.elapsed);
            position = position.after(report.best().first_move());
        }
    }
    (nodes, elapsed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_kernel_gives_the_count_that_every_system_must() {
        let (nodes, _) = run(Cpu::detect(), &Cancel::default());
        assert_eq!(nodes.to_string(), include_str!("../../tests/data/bench-nodes.txt").trim());
    }
}
