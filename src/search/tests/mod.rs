//! Seeded comparisons of the search with plain minimax, and of the kernels with each other.
//!
//! `BANMEN_SOAK=N` makes the comparisons of proofs N times as long.

mod faults;
mod wipe_outs;

use std::time::Duration;

use super::eval::Weights;
use super::kernel::{Cpu, Kernel, Portable};
use super::score::{DISC, INFINITY};
use super::*;
use crate::game::othello::{Board, squares};
use crate::game::reference::{played_position, scattered_board};
use crate::game::{Game, Move, Position, Side, Symmetry};
use crate::search::{Budget, Report, ScoreKind};
use crate::support::Rng;

const PROVE: Goal = Goal::Solve(Selectivity::EXACT);

fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("BANMEN_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

/// Alpha-beta with no table and no pruning but its own. It calls `leaf` at depth 0.
fn minimax(board: Board, depth: u32, mut alpha: i32, beta: i32, leaf: &impl Fn(Board) -> i32) -> i32 {
    if board.moves() == 0 {
        let is_over = board.passed().moves() == 0;
        return if is_over {
            board.final_score() * DISC
        } else {
            -minimax(board.passed(), depth, -beta, -alpha, leaf)
        };
    } else if depth == 0 {
        return leaf(board);
    }
    let mut children: Vec<Board> =
        squares(board.moves()).map(|square| board.played(square, board.flips(square))).collect();
    if depth > 5 {
        children.sort_by_cached_key(|child| child.moves().count_ones());
    }
    for child in children {
        alpha = alpha.max(-minimax(child, depth - 1, -beta, -alpha, leaf));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn true_score(position: &Position) -> i32 {
    minimax(position.board(), position.board().empty_count(), -INFINITY, INFINITY, &|_| unreachable!())
}

fn othello(board: Board) -> Position {
    Position::new(Game::Othello, board, Side::X)
}

fn searcher(table_bytes: u64) -> Searcher {
    Searcher::new(Weights::built_in(), table_bytes)
}

fn search(searcher: &mut Searcher, position: &Position, request: Request) -> Report {
    searcher.search(position, &request, &Budget::unlimited(), &mut |_| {})
}

fn search_nodes(searcher: &mut Searcher, position: &Position, request: Request, nodes: u64) -> Report {
    searcher.search(position, &request, &Budget::nodes(nodes), &mut |_| {})
}

fn end_of(position: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(*position, |position, &next| position.play(next).unwrap())
}

/// The score is right, and the line is legal and reaches it.
fn assert_proves(report: &Report, position: &Position, expected: i32) {
    let best = report.best();
    assert_eq!(
        (best.score.hundredths(), best.score.kind()),
        (expected, ScoreKind::Proof),
        "{}",
        position.cells()
    );
    assert_eq!(
        end_of(position, &best.moves).final_score(position.turn()),
        Some(expected / DISC),
        "{}",
        position.cells()
    );
}

#[test]
fn small_endgames_match_minimax_even_on_boards_that_no_game_reaches() {
    let mut searcher = searcher(1 << 16);
    for round in rounds(1500) {
        let rng = &mut Rng::new(round);
        let position = if round % 2 == 0 {
            played_position(rng, 1 + round as usize / 2 % 10)
        } else {
            othello(scattered_board(rng))
        };
        if !position.is_over() && position.empty_squares().len() <= 11 {
            assert_proves(
                &search(&mut searcher, &position, Request::best(PROVE)),
                &position,
                true_score(&position),
            );
        }
    }
}

#[test]
fn proofs_hold_for_every_symmetry_thread_count_and_state_of_the_table() {
    let mut searchers = [searcher(256), searcher(1 << 20)];
    for round in rounds(5) {
        let rng = &mut Rng::new(round);
        let empties = 13 + round as usize % 5;
        let position = played_position(rng, empties);
        let expected = true_score(&position);
        for (number, symmetry) in Symmetry::all(Game::Othello).into_iter().enumerate() {
            let position = othello(symmetry.board(position.board()));
            let searcher = &mut searchers[rng.below(2)];
            let request = |goal| Request {
                threads: [1, 2, 8, 3, 64, 16, 2][(number + round as usize) % 7],
                ..Request::best(goal)
            };
            match rng.below(4) {
                0 => searcher.forget(),
                1 => drop(search(searcher, &position, request(Goal::Solve(Selectivity::BOLD)))),
                2 => drop(search(searcher, &position, request(Goal::Depth(empties as u32 - 1)))),
                _ => {
                    let stopped =
                        search_nodes(searcher, &position, request(PROVE), rng.below(100_000) as u64);
                    let score = stopped.best().score;
                    assert!(
                        score.kind() != ScoreKind::Proof || score.hundredths() == expected,
                        "{}",
                        position.cells()
                    );
                }
            }
            assert_proves(&search(searcher, &position, request(PROVE)), &position, expected);
        }
    }
}

/// Each line has the cells, the side to move and the score, from the engine's own games.
/// Edax 4.6 gives the same scores.
const ENDGAMES: &str = include_str!("../../../tests/data/endgames.txt");

#[test]
fn large_proofs_give_the_known_scores_on_every_kernel_and_on_two_threads() {
    for line in ENDGAMES.lines() {
        let [cells, turn, score] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let position = Position::from_cells(Game::Othello, cells, turn.parse().unwrap()).unwrap();
        assert!((18..=22).contains(&position.empty_squares().len()));
        for (cpu, threads) in Cpu::available().into_iter().flat_map(|cpu| [(cpu, 1), (cpu, 2)]) {
            let searcher = &mut searcher(16 << 20);
            searcher.cpu = cpu;
            let report = search(searcher, &position, Request { threads, ..Request::best(PROVE) });
            assert_proves(&report, &position, score.parse::<i32>().unwrap() * DISC);
        }
    }
}

#[test]
fn every_ranked_move_gets_its_true_score_and_outcomes_get_the_sign() {
    let mut searcher = searcher(1 << 16);
    for round in rounds(30) {
        let position = played_position(&mut Rng::new(round), 8 + round as usize % 6);
        let value = |first| -true_score(&position.after(first));
        let mut expected: Vec<i32> = position.legal_moves().map(value).collect();
        expected.sort_by_key(|score| -score);

        let outcome =
            search(&mut searcher, &position, Request { outcome_only: true, ..Request::best(PROVE) });
        assert_eq!(outcome.best().score.hundredths(), expected[0].signum() * DISC);
        assert_eq!(value(outcome.best().first_move()).signum(), expected[0].signum());

        expected.truncate(3);
        let lines = search(&mut searcher, &position, Request { lines: 3, ..Request::best(PROVE) }).lines;
        assert_eq!(lines.iter().map(|line| line.score.hundredths()).collect::<Vec<_>>(), expected);
        assert_eq!(lines.iter().map(|line| value(line.first_move())).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn moves_and_positions_that_are_searched_side_by_side_get_their_true_scores() {
    let mut searcher = searcher(1 << 16);
    for round in rounds(4) {
        let threads = [2, 5, 16, 64][round as usize % 4];
        let position = played_position(&mut Rng::new(round), 15);
        let children: Vec<_> = position.legal_moves().map(|next| position.after(next)).collect();
        let expected: Vec<i32> = children.iter().map(true_score).collect();

        let searches = children.iter().map(|&child| (child, Request::best(PROVE))).collect();
        let reports = searcher.search_each(searches, threads, &Budget::unlimited()).unwrap();
        for ((report, child), &score) in reports.iter().zip(&children).zip(&expected) {
            assert_proves(report, child, score);
        }

        searcher.forget();
        let mut ranked: Vec<i32> = expected.iter().map(|score| -score).collect();
        ranked.sort_by_key(|score| -score);
        for lines in [2, usize::MAX] {
            let found =
                search(&mut searcher, &position, Request { lines, threads, ..Request::best(PROVE) }).lines;
            assert!(found.iter().map(|line| line.score.hundredths()).eq(ranked.iter().copied().take(lines)));
            for line in found {
                assert_eq!(-true_score(&position.after(line.first_move())), line.score.hundredths());
            }
        }
    }
}

#[cfg(feature = "simulate")]
#[test]
fn simulated_threads_repeat_exactly_and_share_the_work() {
    let position = played_position(&mut Rng::new(1), 40);
    let usage = |threads| {
        let request = Request { lines: usize::MAX, threads, ..Request::best(Goal::Depth(14)) };
        lockstep::simulate(|| drop(search(&mut searcher(4 << 20), &position, request)))
    };
    let (alone, together) = (usage(1), usage(8));
    assert_eq!((alone.elapsed, together), (alone.work, usage(8)));
    assert!(3 * together.elapsed < alone.elapsed, "{alone:?} {together:?}");
}

#[test]
fn an_unpruned_midgame_search_matches_minimax_over_the_evaluation() {
    let weights = Weights::built_in();
    let leaf = |board| weights.evaluate_board(board);
    let mut searcher = searcher(1 << 16);
    for round in 0..40 {
        let (position, depth) =
            (played_position(&mut Rng::new(round), 10 + round as usize), 1 + round as u32 % 5);
        searcher.forget();
        let report = search(&mut searcher, &position, Request::best(Goal::FullWidth(depth)));
        assert_eq!(
            report.best().score.hundredths(),
            weights.stretch.apply(minimax(position.board(), depth, -INFINITY, INFINITY, &leaf))
        );
    }
}

#[test]
fn threads_do_not_change_an_unpruned_midgame_score() {
    for round in rounds(6) {
        let position = played_position(&mut Rng::new(round), 15);
        let [alone, together] = [1, 4].map(|threads| {
            let request = Request { threads, ..Request::best(Goal::FullWidth(13)) };
            search(&mut searcher(1 << 20), &position, request).best().score
        });
        assert_eq!((together, together.kind()), (alone, ScoreKind::Estimate), "{}", position.cells());
    }
}

#[test]
fn ranked_midgame_moves_have_full_lines() {
    for round in 0..10 {
        let position = played_position(&mut Rng::new(round), 30 + round as usize);
        let report =
            search(&mut searcher(1 << 16), &position, Request { lines: 3, ..Request::best(Goal::Depth(7)) });
        assert!(report.lines.is_sorted_by_key(|line| -line.score.hundredths()));
        for line in report.lines {
            let end = end_of(&position, &line.moves);
            assert!(
                end.is_over() || position.empty_squares().len() - end.empty_squares().len() == 7,
                "{line:?}"
            );
        }
    }
}

#[test]
fn a_selective_solve_has_a_line_to_the_end() {
    let mut searcher = searcher(1 << 20);
    for round in 0..40 {
        let position = played_position(&mut Rng::new(round), 16 + round as usize % 3);
        let report = search(&mut searcher, &position, Request::best(Goal::Solve(Selectivity::BOLD)));
        assert!(end_of(&position, &report.best().moves).is_over(), "{}", position.cells());
    }
}

#[test]
fn an_unfinished_pass_changes_the_move_only_if_no_score_is_wanted() {
    let mut changes = 0;
    for round in 0..60 {
        let position = played_position(&mut Rng::new(round), 40);
        let [scored, hasty] = [false, true].map(|move_only| {
            let request = Request { move_only, ..Request::best(Goal::Anytime) };
            search_nodes(&mut searcher(1 << 16), &position, request, 2000 + 100 * round)
        });
        let end = end_of(&position, &scored.best().moves);
        assert!(end.is_over() || 40 - end.empty_squares().len() == usize::from(scored.depth), "{scored:?}");
        changes += usize::from(scored.best().first_move() != hasty.best().first_move());
    }
    assert!(changes > 0);
}

#[test]
fn every_kernel_visits_the_same_nodes_and_forgetting_restores_a_fresh_start() {
    let mut used = searcher(1 << 16);
    for round in 0..12 {
        let position = played_position(&mut Rng::new(round), [14, 18, 30, 45][round as usize % 4]);
        let kernels = Cpu::available();
        let mut fresh = searcher(1 << 16);
        fresh.cpu = kernels[round as usize / 4 % kernels.len()];
        used.forget();
        let [fresh, used] = [&mut fresh, &mut used]
            .map(|searcher| search_nodes(searcher, &position, Request::best(Goal::Anytime), 40_000));
        assert_eq!((fresh.nodes, fresh.lines), (used.nodes, used.lines));
    }
}

#[test]
fn a_search_with_no_budget_gives_a_legal_move_and_claims_no_proof() {
    for threads in [1, 4] {
        let position = played_position(&mut Rng::new(1), 24);
        let report =
            search_nodes(&mut searcher(1 << 16), &position, Request { threads, ..Request::best(PROVE) }, 1);
        assert!(position.play(report.best().first_move()).is_ok());
        assert_eq!((report.depth, report.best().score.kind()), (1, ScoreKind::Estimate));
    }
}

#[test]
fn moves_that_mirror_each_other_score_the_same() {
    let start = Position::start(Game::Othello);
    let lines =
        search(&mut searcher(1 << 16), &start, Request { lines: 9, ..Request::best(Goal::Depth(5)) }).lines;
    assert_eq!(lines.len(), 4);
    for line in &lines {
        assert_eq!((line.score, end_of(&start, &line.moves).empty_squares().len()), (lines[0].score, 55));
    }
}
