//! Finds the search's constants by SPSA: two players with every constant nudged opposite ways play a
//! pair of games, and all the constants move towards the winner's.

use std::sync::Arc;

use rayon::prelude::*;

use super::progress_bar;
use crate::app::jobs::job_rng;
use crate::game::{Move, Position};
use crate::player::balanced;
use crate::search::eval::Weights;
use crate::search::{Budget, Goal, Request, Searcher, Selectivity, Tuning};

const TABLE_BYTES: u64 = 4 << 20;
/// The pairs that are played between moves of the constants, whatever the number of cores.
const BATCH: u64 = 32;
/// From here both sides would play perfectly, so a solve ends the game.
const SOLVED_EMPTIES: usize = 14;
/// Discs say more than wins do, but a rout says no more than a win by this many.
const MOST_DISCS: i32 = 12;
/// The steps that a constant moves for each disc of a pair, at first. It falls to a fifth of this.
const RATE: f64 = 1.2e-3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) seed: u64,
    pub(crate) pairs: u64,
    /// The nodes for each move, on average.
    pub(crate) nodes: u64,
}

/// The constants, tuned for `weights` from the built-in ones.
pub(crate) fn run(weights: Weights, settings: Settings) -> Tuning {
    let weights = Arc::new(weights);
    let mut offsets = vec![0.0; Tuning::BUILT_IN.clone().constants().len()];
    let bar = progress_bar(settings.pairs, "pairs");
    for first in (0..settings.pairs).step_by(BATCH as usize) {
        let new_players = || [(); 2].map(|()| Searcher::new(Arc::clone(&weights), TABLE_BYTES));
        let try_once = |players: &mut [Searcher; 2], pair| {
            let rng = &mut job_rng(settings.seed, pair);
            let nudges: Vec<f64> = offsets.iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect();
            for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
                player.tuning =
                    moved(offsets.iter().zip(&nudges).map(|(offset, nudge)| offset + sign * nudge));
            }
            // A fixed budget would reward constants whose passes happen to just fit it.
            let nodes = settings.nodes / 2 + rng.below(settings.nodes as usize) as u64;
            let start = *balanced::pick(rng).position();
            let discs = play(players, 0, start, nodes) - play(players, 1, start, nodes);
            bar.inc(1);
            (nudges, discs)
        };
        let pairs = first..settings.pairs.min(first + BATCH);
        let results: Vec<_> = pairs.into_par_iter().map_init(new_players, try_once).collect();
        let rate = RATE * (1.0 - 0.8 * first as f64 / settings.pairs as f64);
        for (nudges, discs) in results {
            for (offset, nudge) in offsets.iter_mut().zip(nudges) {
                *offset += rate * nudge * f64::from(discs);
            }
        }
    }
    bar.finish_and_clear();
    moved(offsets)
}

/// The built-in constants, each moved by its number of steps. None goes below zero.
fn moved(offsets: impl IntoIterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::BUILT_IN;
    for ((_, step, value), offset) in tuning.constants().into_iter().zip(offsets) {
        *value = (*value + (offset * f64::from(step)).round() as i32).max(0);
    }
    tuning
}

/// The result in discs for the player that moves `first`.
fn play(players: &mut [Searcher; 2], first: usize, start: Position, nodes: u64) -> i32 {
    players.iter_mut().for_each(Searcher::forget);
    let mut position = start;
    while !position.is_over() {
        let player = &mut players[first ^ usize::from(position.turn() != start.turn())];
        let moves: Vec<Move> = if position.empty_squares().len() <= SOLVED_EMPTIES {
            let request = Request::best(Goal::Solve(Selectivity::EXACT));
            player.search(&position, &request, &Budget::unlimited(), &mut |_| {}).best().moves.clone()
        } else {
            let request = Request { move_only: true, ..Request::best(Goal::Anytime) };
            vec![player.search(&position, &request, &Budget::nodes(nodes), &mut |_| {}).best().first_move()]
        };
        position = moves.into_iter().fold(position, |position, next| position.after(next));
    }
    position.final_score(start.turn()).expect("the game is over").clamp(-MOST_DISCS, MOST_DISCS)
}
