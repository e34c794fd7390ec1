//! Measures how far deep scores lie from shallow ones, which sets ProbCut's margins for a model.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::regression::Regression;
use super::{check_weights_output, games, progress_bar, replace_file, stretch};
use crate::app::reports::{Cell, ResultTable};
use crate::game::othello::Board;
use crate::game::{Game, Position, Side};
use crate::search::eval::{Spread, Stretch, Weights, is_understated};
use crate::search::probcut::probe_depth;
use crate::search::{Budget, Goal, Request, Searcher, Selectivity};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) positions: usize,
    /// The deepest midgame search.
    pub(crate) depth: u32,
    /// The most empty squares that are solved.
    pub(crate) solve: u32,
    /// Also measure by how much searches understate a lead.
    pub(crate) stretch: bool,
}

/// Near a wipe-out scores cannot move far, and no game is decided there.
const LOPSIDED: i32 = 3000;

/// The empty squares, the shallow depth and the deep one.
type Pair = (u32, u32, u32);

/// Writes `weights` to `out` with spreads measured on positions from the file of games `source`.
pub(crate) fn run(
    weights: Weights,
    source: &Path,
    settings: Settings,
    out: &Path,
) -> anyhow::Result<Weights> {
    check_weights_output(out)?;
    let games = games::read(source)?;
    let pick = |(number, game)| {
        let step = games::replay(game).into_iter().nth(4 + number % 50)?;
        // Where a lead is only partly believed, scores swing far more than in the games that matter.
        let is_typical = |&score: &i32| score.abs() < LOPSIDED && !is_understated(step.board, score);
        step.ply.score().filter(is_typical).map(|_| step.board)
    };
    let boards: Vec<Board> = games.iter().enumerate().filter_map(pick).take(settings.positions).collect();
    let (found, wanted) = (boards.len(), settings.positions);
    anyhow::ensure!(
        found >= wanted,
        "the games give {found} positions, and {wanted} are wanted; play more games or lower --positions"
    );

    // The search compares the network's own scores.
    let weights = Arc::new(Weights { stretch: Stretch(0), ..weights });
    let bar = progress_bar(boards.len() as u64, "positions");
    let new_searcher = || Searcher::new(Arc::clone(&weights), 8 << 20);
    let measure = |searcher: &mut Searcher, &board| {
        bar.inc(1);
        differences(searcher, &weights, board, settings)
    };
    let measured: Vec<_> = boards.par_iter().map_init(new_searcher, measure).collect();
    bar.finish_and_clear();

    let mut squares: BTreeMap<Pair, Vec<f64>> = BTreeMap::new();
    for (pair, difference) in measured.into_iter().flatten() {
        squares.entry(pair).or_default().push(f64::from(difference).powi(2));
    }
    let stretch =
        settings.stretch.then(|| stretch::measure(&weights, &games[..settings.positions], settings.solve));
    let mut weights = Arc::into_inner(weights).expect("the searchers are gone");
    weights.stretch = stretch.unwrap_or_default();
    let spread = fit_spread(&squares, settings);
    for (empties, by_depth) in (0..).zip(weights.spreads.iter_mut()) {
        for depth in 1..=empties {
            let from_probe = spread((empties, probe_depth(depth, empties), depth));
            by_depth[depth as usize] = Spread { from_evaluation: spread((empties, 0, depth)), from_probe };
        }
    }
    replace_file(out, &weights.to_bytes())?;
    Ok(weights)
}

/// The deep score less the shallow one, for every pair of depths, with nothing pruned.
fn differences(
    searcher: &mut Searcher,
    weights: &Weights,
    board: Board,
    settings: Settings,
) -> Vec<(Pair, i32)> {
    let (position, empties) = (Position::new(Game::Othello, board, Side::X), board.empty_count());
    let mut scores = vec![(0, weights.evaluate_board(board))];
    searcher.forget();
    let request = Request::best(Goal::FullWidth(settings.depth.min(empties - 1)));
    searcher.search(&position, &request, &Budget::unlimited(), &mut |report| {
        scores.push((report.depth.into(), report.best().score.hundredths()))
    });
    // A slow pass is reported more than once.
    scores.dedup();
    if empties <= settings.solve {
        let report = searcher.search(
            &position,
            &Request::best(Goal::Solve(Selectivity::EXACT)),
            &Budget::unlimited(),
            &mut |_| {},
        );
        scores.push((empties, report.best().score.hundredths()));
    }
    let pairs = scores.iter().flat_map(|shallow| scores.iter().map(move |deep| (shallow, deep)));
    let useful = pairs.filter(|(shallow, deep)| deep.0 > 0 && 2 * shallow.0 <= deep.0);
    useful.map(|(shallow, deep)| ((empties, shallow.0, deep.0), deep.1 - shallow.1)).collect()
}

/// A smooth function through the logarithms of the measured spreads, one for solves and one not.
fn fit_spread(squares: &BTreeMap<Pair, Vec<f64>>, settings: Settings) -> impl Fn(Pair) -> u16 {
    let midgame_terms = |(empties, shallow, deep): Pair| {
        let (stage, near, far) = (
            f64::from(empties.clamp(8, 56)) / 30.0,
            f64::from(shallow + 1).ln(),
            f64::from(deep - shallow).ln(),
        );
        [1.0, stage, stage.powi(2), stage.powi(3), near, far, stage * near, stage * far]
    };
    // Beyond the largest solves measured, a probe is taken to be no better and no worse than there.
    let solve_terms = move |(empties, shallow, _): Pair| {
        let shallow = f64::from(shallow.min(settings.solve / 2)) / 10.0;
        [
            1.0,
            f64::from(empties.min(settings.solve)).ln(),
            shallow,
            shallow / f64::from(empties.min(settings.solve)),
        ]
    };
    let (mut midgame, mut solve) = (Regression::new(), Regression::new());
    for (&pair @ (empties, _, deep), squares) in squares {
        let count = squares.len() as f64;
        let log_spread = (squares.iter().sum::<f64>() / count).max(1.0).ln() / 2.0;
        if deep < empties {
            midgame.observe(midgame_terms(pair), log_spread, count);
        } else if empties >= 10 {
            solve.observe(solve_terms(pair), log_spread, count);
        }
    }
    let (midgame, solve) = (midgame.solve(), solve.solve());
    move |pair @ (empties, _, deep)| {
        if deep < empties { midgame(midgame_terms(pair)) } else { solve(solve_terms(pair)) }.exp() as u16
    }
}

/// A few of the measured spreads in discs, by which to see that a calibration is sane.
pub(crate) fn sample_of_spreads(weights: &Weights) -> ResultTable {
    let shown = [(50, 8), (40, 8), (30, 1), (30, 2), (30, 8), (30, 16), (20, 8), (20, 20), (14, 14)];
    let discs = |spread: u16| Cell::Number(f64::from(spread) / 100.0, 2);
    let rows = shown.map(|(empties, depth)| {
        let spread = weights.spreads[empties][depth];
        [Cell::figure(empties), Cell::figure(depth), discs(spread.from_evaluation), discs(spread.from_probe)]
    });
    ResultTable::new("spreads", ["empties", "depth", "from evaluation", "from probe"], rows)
}
