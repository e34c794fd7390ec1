//! Forced wipe-outs, against known problems and against an exhaustive search with no short cuts.

use super::*;
use crate::search::wipe_out::{Mover, WipeOutSearch};

/// In a `win` row the listed moves force a wipe-out. In an `avoid` row every other move allows one.
const PROBLEMS: &str = include_str!("../../../tests/data/wipe-outs.tsv");

#[test]
fn a_wipe_out_is_taken_or_avoided_by_every_search_that_reaches_it() {
    for row in PROBLEMS.lines().skip(1) {
        let [kind, plies, cells, turn, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let position = Position::from_cells(Game::Othello, cells, turn.parse().unwrap()).unwrap();
        let (plies, listed) = (plies.parse().unwrap(), Move::parse_list(Game::Othello, moves).unwrap());
        for (depth, threads) in [(plies, 1), (10, 1), (13, 2)] {
            let request = Request { threads, ..Request::best(Goal::Depth(depth)) };
            let report = search(&mut searcher(1 << 16), &position, request);
            assert!(listed.contains(&report.best().first_move()), "{row} at depth {depth}");
            if kind == "win" {
                assert_proves(&report, &position, 64 * DISC);
                let squares = report.best().moves.iter().filter_map(|next| next.square());
                assert!(squares.count() as u32 <= plies, "{row} at depth {depth}");
            }
        }
        let all =
            search(&mut searcher(1 << 16), &position, Request { lines: 64, ..Request::best(Goal::Depth(8)) });
        assert!(all.lines.is_sorted_by_key(|line| -line.score.hundredths()), "{row}");
        for line in all.lines.iter().filter(|line| kind == "avoid" && !listed.contains(&line.first_move())) {
            assert_eq!(line.score.to_string(), "-64", "{row}");
            assert_eq!(end_of(&position, &line.moves).count(position.turn()), 0, "{row}");
        }
    }
}

#[test]
fn a_won_game_is_not_staked_on_the_last_discs() {
    // Here f2 and g7 look like huge wins at first, and lose almost every disc.
    let cells = "-OOOO---O-OOO---OOOOOOO-OOOXXO--OOOOOO--OO---O---O---O----------";
    let position = Position::from_cells(Game::Othello, cells, Side::X).unwrap();
    for depth in 8..=14 {
        let report = search(&mut searcher(1 << 20), &position, Request::best(Goal::Depth(depth)));
        assert!(["c6", "d6"].contains(&&*report.best().first_move().to_string()), "at depth {depth}");
    }
}

#[test]
fn a_search_that_is_cut_short_never_keeps_a_move_that_it_knows_to_lose() {
    let opening = Move::parse_list(Game::Othello, "c4e3f5e6f6c5d3c3c2f4f3").unwrap();
    let position = end_of(&Position::start(Game::Othello), &opening);
    let mut has_seen_it = false;
    for nodes in (1..300).map(|step| step * 100) {
        let request = Request { move_only: true, ..Request::best(Goal::Anytime) };
        let report = search_nodes(&mut searcher(1 << 16), &position, request, nodes);
        let is_lost = report.best().first_move().to_string() == "d6";
        assert!(!(is_lost && has_seen_it), "at {nodes} nodes");
        has_seen_it |= !is_lost && report.depth >= 4;
    }
    assert!(has_seen_it);
}

#[test]
fn a_side_with_only_corners_left_sees_that_the_game_could_end_there() {
    let opening = Move::parse_list(Game::Othello, "e6f4g3c6c4f3e3d3c3f5b7d7f6g6f7b5h5a8c8e8a6g4h3").unwrap();
    let position = end_of(&Position::start(Game::Othello), &opening);
    let report = search(&mut searcher(1 << 16), &position, Request::best(Goal::Depth(10)));
    // It ends at -54, and an estimate keeps a little of the network's hope.
    assert!(report.best().score.hundredths() < -50 * DISC, "{}", report.best().score);
}

fn is_forced(board: Board, attacks: bool, depth: u32) -> bool {
    let mut children = squares(board.moves()).map(|square| board.played(square, board.flips(square)));
    let is_forced_after = |child| is_forced(child, !attacks, depth - 1);
    if board.moves() == 0 && board.passed().moves() == 0 {
        0 == if attacks { board.opponent } else { board.mover }
    } else if depth == 0 {
        false
    } else if board.moves() == 0 {
        is_forced(board.passed(), !attacks, depth)
    } else if attacks {
        children.any(is_forced_after)
    } else {
        children.all(is_forced_after)
    }
}

#[test]
fn the_short_cuts_lose_no_wipe_out_and_invent_none() {
    let mut found = 0;
    for round in rounds(4000) {
        let rng = &mut Rng::new(round);
        let played = played_position(rng, 56 - round as usize % 40).board();
        let (discs, few) =
            (!played.empties(), rng.next_u64() & rng.next_u64() & rng.next_u64() & rng.next_u64());
        let board = Board { mover: discs & !few, opponent: discs & few };
        for (board, mover) in [(board, Mover::Attacker), (board.passed(), Mover::Defender)] {
            let depth = 1 + round as u32 % 6;
            let line = WipeOutSearch::new(Portable).line(board, mover, depth);
            assert_eq!(
                line.is_some(),
                is_forced(board, mover == Mover::Attacker, depth),
                "{board:x?} {depth}"
            );
            found += usize::from(line.is_some_and(|line| line.len() >= 3));
        }
    }
    assert!(found > 40, "{found}");
}
