//! Each strategy against its definition.

use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::game::reference::played_position;
use crate::game::{History, Move, Position, Side, Square};
use crate::search::{Limits, ScoreKind};
use crate::support::{Cancel, Rng};

fn player(strategy: Strategy) -> Player {
    let mut player = Player::new(7);
    player.set_strategy(strategy);
    player
}

fn choose(player: &mut Player, position: &Position, limits: &Limits) -> Square {
    player.choose(position, limits, &Cancel::new(), &mut |_| {}).unwrap().square().unwrap()
}

/// The strategy picks each of `expected` about equally often, and nothing else.
fn assert_picks_evenly(strategy: Strategy, limits: Limits, position: &Position, expected: Vec<Square>) {
    const EACH: usize = 120;
    let mut player = player(strategy);
    let mut counts = BTreeMap::new();
    for _ in 0..EACH * expected.len() {
        *counts.entry(choose(&mut player, position, &limits)).or_insert(0_usize) += 1;
    }
    assert_eq!(counts.keys().copied().collect::<Vec<_>>(), expected, "{strategy} in {}", position.cells());
    // Five standard deviations.
    assert!(counts.values().all(|count| count.abs_diff(EACH) < 55), "{strategy}: {counts:?}");
}

fn best_by(position: &Position, value: impl Fn(Square) -> i32) -> Vec<Square> {
    let best = position.legal_squares().map(&value).max().unwrap();
    position.legal_squares().filter(|&square| value(square) == best).collect()
}

fn othello_positions() -> impl Iterator<Item = Position> {
    (1..=60)
        .step_by(2)
        .map(|empties| played_position(&mut Rng::new(empties as u64), empties))
        .filter(|position| !position.must_pass())
}

/// Every tic-tac-toe position with its value: a win counts 1 more than the squares it leaves empty.
fn tictactoe_values() -> HashMap<Position, i32> {
    fn visit(position: Position, values: &mut HashMap<Position, i32>) -> i32 {
        if let Some(&value) = values.get(&position) {
            return value;
        }
        let value = match position.final_score(position.turn()) {
            Some(result) => result * (1 + position.empty_squares().len() as i32),
            None => position.legal_moves().map(|next| -visit(position.after(next), values)).max().unwrap(),
        };
        *values.entry(position).or_insert(value)
    }
    let mut values = HashMap::new();
    visit(Position::start(Game::TicTacToe), &mut values);
    values
}

#[test]
fn random_picks_any_legal_square() {
    for position in othello_positions().chain([Position::start(Game::TicTacToe)]) {
        assert_picks_evenly(
            Strategy::Random,
            Limits::default(),
            &position,
            position.legal_squares().collect(),
        );
    }
}

#[test]
fn rules_wins_else_blocks_else_plays_at_random() {
    for (cells, turn, expected) in [
        ("XX-OO----", Side::X, "c1"),
        ("OO-XX----", Side::X, "c2"),
        ("XX-XOO-O-", Side::X, "c1"),
        ("XX-XO---O", Side::O, "c1"),
        ("X---O---X", Side::O, "b1 c1 a2 c2 a3 b3"),
    ] {
        let position = Position::from_cells(Game::TicTacToe, cells, turn).unwrap();
        let expected =
            Move::parse_list(Game::TicTacToe, expected).unwrap().into_iter().filter_map(Move::square);
        assert_picks_evenly(Strategy::Rules, Limits::default(), &position, expected.collect());
    }
}

#[test]
fn greedy_and_one_ply_of_lookahead_take_the_most_discs() {
    for position in othello_positions() {
        let most = best_by(&position, |square| position.board().flips(square.index()).count_ones() as i32);
        assert_picks_evenly(Strategy::Greedy, Limits::default(), &position, most.clone());
        assert_picks_evenly(Strategy::Lookahead, Limits::depth(1), &position, most);
    }
}

#[test]
fn quadrant_goes_clockwise_from_the_top_left() {
    for position in othello_positions() {
        let first = best_by(&position, |square| {
            -[[0, 1], [3, 2]][usize::from(square.row() / 4)][usize::from(square.column() / 4)]
        });
        assert_picks_evenly(Strategy::Quadrant, Limits::default(), &position, first);
    }
}

#[test]
fn lookahead_is_minimax_to_three_squares_on_the_disc_difference() {
    fn value(position: &Position, depth: u8) -> i32 {
        let deeper = |next| -value(&position.after(next), depth - u8::from(next != Move::Pass));
        let lead = position.count(position.turn()) as i32 - position.count(!position.turn()) as i32;
        if depth == 0 { lead } else { position.legal_moves().map(deeper).max().unwrap_or(lead) }
    }
    for position in othello_positions() {
        let best = best_by(&position, |square| -value(&position.after(Move::Place(square)), 2));
        assert_picks_evenly(Strategy::Lookahead, Limits::default(), &position, best);
    }
}

#[test]
fn expert_is_perfect_and_quickest_in_every_open_tictactoe_position() {
    let values = tictactoe_values();
    let open: Vec<_> = values.iter().filter(|(position, _)| !position.is_over()).collect();
    assert_eq!(open.len(), 4520);
    let mut expert = player(Strategy::Expert);
    for (position, &value) in open {
        let square = choose(&mut expert, position, &Limits::default());
        assert_eq!(-values[&position.after(Move::Place(square))], value, "{}", position.cells());
        let proof = expert.solve(position, &Limits::default(), &Cancel::new(), &mut |_| {}).unwrap();
        assert_eq!(proof.best().score.to_string(), format!("{:+}", value.signum()));
    }
}

#[test]
fn from_level_3_the_opening_is_a_named_one_unless_the_book_is_off() {
    let named = |level, book: BookSource| {
        let mut expert = player(Strategy::Expert);
        expert.set_level(level).and_then(|()| expert.set_book(book)).unwrap();
        let mut play = |position: Position, _| {
            position.after(Move::Place(choose(&mut expert, &position, &Limits::default())))
        };
        let ends = (0..30).map(|_| (0..5).fold(Position::start(Game::Othello), &mut play));
        ends.filter(|end| crate::book::named_lines_through(end.board()) > 0).count()
    };
    assert!(named(3, BookSource::BuiltIn) >= 24 && named(9, BookSource::BuiltIn) >= 24);
    assert!(named(2, BookSource::BuiltIn) < 15 && named(3, BookSource::Off) < 15);
}

#[test]
fn a_low_level_errs_but_never_by_more_than_its_blur() {
    let mut expert = player(Strategy::Expert);
    expert.set_level(7).unwrap();
    expert.set_book(BookSource::Off).unwrap();
    let mut errors = 0;
    // Nearer the end a hint proves the scores, and so sees more than the level does.
    for position in othello_positions().filter(|position| position.empty_squares().len() > 18) {
        expert.forget();
        let lines = expert
            .rank(&position, usize::MAX, &Limits::default(), &Cancel::new(), &mut |_| {})
            .unwrap()
            .lines;
        expert.forget();
        let chosen = Move::Place(choose(&mut expert, &position, &Limits::default()));
        let loss = lines[0].score.hundredths()
            - lines.iter().find(|line| line.first_move() == chosen).unwrap().score.hundredths();
        assert!(loss <= level::Level::numbered(7).blur as i32);
        errors += usize::from(loss > 0);
    }
    assert!(errors > 0);
}

#[test]
fn the_simple_strategies_keep_their_seeded_choices() {
    let opening = |strategy, game| {
        let (mut player, mut position, mut moves) = (player(strategy), Position::start(game), String::new());
        while !position.is_over() && moves.len() < 24 {
            let square = choose(&mut player, &position, &Limits::default());
            moves += &square.to_string();
            position = position.after(Move::Place(square));
        }
        moves
    };
    let othello = [Strategy::Random, Strategy::Greedy, Strategy::Quadrant, Strategy::Lookahead];
    assert_eq!(
        othello.map(|strategy| opening(strategy, Game::Othello)),
        [
            "d3c3f5f4g3c6c5c4b7c2c1b3",
            "d3c3f5f4f3g4b2e6f6c4b4a4",
            "d3c3c4e3d2c2b4d1c1b1e1b2",
            "d3c5e6f5g6d2b5h7g5g4h5d7"
        ]
    );
    assert_eq!(opening(Strategy::Rules, Game::TicTacToe), "a1c1b3b2a3a2c3");
}

#[test]
fn a_hint_is_a_proof_at_every_level_once_that_is_cheap() {
    for (level, empties) in [(1, 18), (10, 17), (10, 18), (12, 19)] {
        let mut expert = player(Strategy::Expert);
        expert.set_level(level).unwrap();
        let position = played_position(&mut Rng::new(level), empties);
        let report = expert.rank(&position, 2, &Limits::default(), &Cancel::new(), &mut |_| {}).unwrap();
        assert!(report.lines.iter().all(|line| line.score.kind() == ScoreKind::Proof), "level {level}");
    }
}

#[test]
fn from_level_3_no_error_walks_into_a_short_wipe_out() {
    let mut history = History::new(Game::Othello);
    history.play_all(&Move::parse_list(Game::Othello, "c4e3f5e6f6c5d3c3c2f4f3").unwrap()).unwrap();
    let mut expert = player(Strategy::Expert);
    for level in (3..=16).chain([3, 4, 5, 6, 7].repeat(40)) {
        expert.set_level(level).unwrap();
        assert_ne!(choose(&mut expert, history.position(), &Limits::default()).to_string(), "d6", "{level}");
    }
}

#[test]
fn chosen_moves_get_the_scores_that_they_have_among_all() {
    let mut expert = player(Strategy::Expert);
    let endgame = played_position(&mut Rng::new(2), 12);
    for position in [endgame, Position::start(Game::TicTacToe), Position::start(Game::Othello)] {
        let limits = Limits::depth(if position == Position::start(Game::Othello) { 2 } else { 12 });
        let mut rank = |moves: &[Move]| {
            let report = expert.rank_among(&position, moves, 64, &limits, &Cancel::new(), &mut |_| {})?;
            let scores = report.lines.iter().map(|line| (line.first_move().to_string(), line.score));
            Ok(scores.collect::<BTreeMap<_, _>>())
        };
        let moves: Vec<Move> = position.legal_moves().collect();
        let mut expected = rank(&moves).unwrap();
        expected.remove(&moves[0].to_string());
        assert_eq!(rank(&moves[1..]), Ok(expected));
        assert_eq!(rank(&[]), Err(SearchError::NoMoves));
        assert!(matches!(rank(&[Move::Pass]), Err(SearchError::Illegal(_))));
    }
}

#[test]
fn a_kept_level_plays_under_a_long_clock_as_it_does_with_none() {
    let clock = crate::support::Clock::new(std::time::Duration::from_secs(3600), Default::default());
    for level in [3, 10] {
        let [free, timed] =
            [Limits::default(), Limits::default().with_clock(clock).keep_level()].map(|limits| {
                let mut expert = player(Strategy::Expert);
                expert.set_level(level).unwrap();
                othello_positions()
                    .map(|position| choose(&mut expert, &position, &limits))
                    .collect::<Vec<_>>()
            });
        assert_eq!(free, timed);
    }
}

#[test]
fn the_networks_value_is_what_a_search_of_one_square_finds_after_its_move() {
    let mut expert = player(Strategy::Expert);
    for position in othello_positions().skip(2) {
        let report = expert.rank(&position, 1, &Limits::depth(1), &Cancel::new(), &mut |_| {}).unwrap();
        assert_eq!(expert.evaluate(&position.after(report.best().first_move())), Ok(-report.best().score));
    }
}

#[test]
fn pondering_lasts_only_while_the_same_player_goes_on_with_the_same_game() {
    use crate::{History, Session};
    let game = |moves| {
        let mut history = History::new(Game::Othello);
        history.play_all(&Move::parse_list(Game::Othello, moves).unwrap()).unwrap();
        history
    };
    let ponders_after = |change: &dyn Fn(&mut Session)| {
        let mut session = Session::new(Game::Othello, Player::new(1));
        session.set_history(game("f5d6"));
        session.player_mut().set_ponder(true);
        session.choose(&Limits::depth(2), &Cancel::new(), &mut |_| {}).unwrap();
        change(&mut session);
        session.player().expert.is_pondering()
    };
    assert!(ponders_after(&|session| session.set_history(game("f5d6c3d3"))));
    assert!(!ponders_after(&|session| session.set_history(game("f5f6e6"))));
    assert!(!ponders_after(&|session| session.set_history(History::new(Game::Othello))));
    assert!(!ponders_after(&|session| session.player_mut().set_strategy(Strategy::Random)));
    assert!(!ponders_after(&|session| session.player_mut().set_level(1).unwrap()));
}
