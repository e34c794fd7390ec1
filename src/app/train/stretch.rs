//! Measures by how much a network's searches understate a lead.

use std::sync::Arc;

use rayon::prelude::*;

use super::games::{self, PackedGame};
use super::regression::Regression;
use crate::game::{Game, Position, Side};
use crate::search::eval::{Stretch, Weights};
use crate::search::{Budget, Goal, Request, Searcher, Selectivity};

/// The stretch for `weights` that have none, from the games' positions with `empties` empty squares.
pub(super) fn measure(weights: &Arc<Weights>, games: &[PackedGame], empties: u32) -> Stretch {
    let guess_and_result = |searcher: &mut Searcher, game| {
        let step = games::replay(game).into_iter().find(|step| step.board.empty_count() == empties)?;
        let position = Position::new(Game::Othello, step.board, Side::X);
        searcher.forget();
        Some([Goal::Depth(empties / 2), Goal::Solve(Selectivity::EXACT)].map(|goal| {
            let report = searcher.search(&position, &Request::best(goal), &Budget::unlimited(), &mut |_| {});
            report.best().score.hundredths()
        }))
    };
    let new_searcher = || Searcher::new(Arc::clone(weights), 8 << 20);
    fit(games.par_iter().map_init(new_searcher, guess_and_result).flatten().collect())
}

/// The stretch that brings guesses nearest to their results.
fn fit(scores: Vec<[i32; 2]>) -> Stretch {
    const TRIAL: Stretch = Stretch(1000);
    let mut regression = Regression::new();
    for [guess, result] in scores {
        regression.observe([f64::from(TRIAL.apply(guess) - guess)], f64::from(result - guess), 1.0);
    }
    Stretch(regression.solve()([TRIAL.0.into()]).round() as u16)
}

#[test]
fn a_stretch_is_recovered_from_its_scores() {
    let scores =
        |stretch: Stretch| (-30..30).map(|discs| [100 * discs, stretch.apply(100 * discs)]).collect();
    assert!(fit(scores(Stretch(250))).0.abs_diff(250) <= 1);
    assert_eq!(fit(scores(Stretch(0))), Stretch(0));
}
