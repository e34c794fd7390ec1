//! Makes a failing case smaller for as long as it still fails.

use std::time::{Duration, Instant};

use crate::game::othello::Board;
use crate::game::{Game, History, Position, SquareSet};

/// Each try can cost a whole timeout, or a start of the engine.
const PATIENCE: Duration = Duration::from_secs(10);

/// The last case for which `fails` is true is the smallest. `games` are from the usual start, shortest first.
pub(super) fn shrink(
    case: &History,
    games: &[History],
    takes_boards: bool,
    fails: &mut dyn FnMut(&History) -> bool,
) {
    let started = Instant::now();
    let mut fails = |case: &History| started.elapsed() < PATIENCE && fails(case);
    let shorter = games.iter().take_while(|game| !takes_boards && game.plies().len() < case.plies().len());
    let mut case = shorter.into_iter().find(|game| fails(game)).unwrap_or(case).clone();
    fails(&case);
    while let Some(smaller) = smaller_cases(&case, takes_boards).into_iter().find(&mut fails) {
        case = smaller;
    }
}

/// Each has fewer plies, or as many and fewer discs.
fn smaller_cases(case: &History, takes_boards: bool) -> Vec<History> {
    let (start, plies) = (*case.start(), case.plies());
    let replay = |start: Position, kept: &dyn Fn(usize) -> bool| {
        let mut smaller = History::from_position(start);
        let moves = plies.iter().enumerate().filter(|&(at, _)| kept(at)).map(|(_, ply)| ply.played);
        smaller.play_all(&moves.collect::<Vec<_>>()).ok()?;
        Some(smaller).filter(|smaller| smaller.plies().len() <= plies.len())
    };
    let cut_short = (0..plies.len()).map(|length| replay(start, &|at| at < length));
    let without_a_pair = (1..plies.len()).map(|gap| replay(start, &|at| at != gap - 1 && at != gap));
    let is_shorter = |smaller: &History| smaller.plies().len() < plies.len();
    let mut smaller: Vec<History> = cut_short.chain(without_a_pair).flatten().filter(is_shorter).collect();
    if takes_boards {
        let later_starts =
            case.positions().copied().collect::<Vec<_>>().into_iter().enumerate().skip(1).rev();
        smaller.extend(later_starts.filter_map(|(first, start)| replay(start, &|at| at >= first)));
    }
    if takes_boards && start.game() == Game::Othello {
        let Board { mover, opponent } = start.board();
        let without = |bit: u64| {
            Position::new(
                Game::Othello,
                Board { mover: mover & !bit, opponent: opponent & !bit },
                start.turn(),
            )
        };
        smaller.extend(SquareSet(mover | opponent).filter_map(|disc| replay(without(disc.bit()), &|_| true)));
    }
    smaller
}
