use super::*;
use crate::analysis::{Mark, Review, analyze};
use crate::game::{History, Side};
use crate::player::Player;
use crate::search::Limits;
use crate::support::Cancel;

fn moves(list: &str) -> Vec<Move> {
    Move::parse_list(Game::Othello, list).unwrap()
}

fn replay(start: Position, line: &[Move]) -> Vec<Position> {
    let later = line.iter().scan(start, |position, &next| {
        *position = position.play(next).unwrap();
        Some(*position)
    });
    later.collect()
}

fn blunders() -> Vec<Review> {
    let (mut judge, limits, cancel) = (Player::new(0), Limits::default(), Cancel::new());
    let reviews = (0..64).flat_map(|seed| {
        let (mut player, mut game) = (Player::new(seed), History::new(Game::Othello));
        player.set_level(5).unwrap();
        while let Ok(next) = player.choose(game.position(), &limits, &cancel, &mut |_| {}) {
            game.play(next).unwrap();
        }
        analyze(&mut judge, &game, &Limits::depth(10), &cancel).unwrap().reviews
    });
    reviews.filter(|review| review.mark() == Some(Mark::Blunder)).collect()
}

/// Whether the reason is true of each of its squares, by a reading of the two lines that shares no code with its test.
fn is_true(review: &Review, reason: &Reason) -> bool {
    let (mover, opponent) = (review.side(), !review.side());
    let [played, better] = [&review.refutation, &review.line].map(|line| replay(review.position, line));
    let can_play = |line: &[Position], side: Side, square| {
        line.iter().any(|position| position.turn() == side && position.legal_squares().contains(square))
    };
    let differs = |more: &[Position], fewer: &[Position], set: &dyn Fn(&Position) -> SquareSet| {
        let is_named =
            |more, fewer: SquareSet| SquareSet::from_iter(Iterator::filter(more, |&at| !fewer.contains(at)));
        let mut pairs = more.iter().zip(fewer).map(|(more, fewer)| (set(more), set(fewer)));
        pairs.any(|(more, fewer)| more.len() > fewer.len() && is_named(more, fewer) == reason.squares)
    };
    let legal = |side| move |at: &Position| if at.turn() == side { at.legal_squares() } else { SquareSet(0) };
    let last_mover = |line: &[Move], region: SquareSet| {
        line.iter().rposition(|next| next.square().is_some_and(|at| region.contains(at))).map(|ply| ply % 2)
    };
    let mut squares = reason.squares;
    match reason.cause {
        Cause::WipeOut => played.last().unwrap().count(mover) == 0,
        Cause::Corner => squares.all(|corner| {
            can_play(&played, opponent, corner) && better.last().unwrap().owner(corner) != Some(opponent)
        }),
        Cause::Parity => {
            review.position.regions().filter(|&region| !(region & squares).is_empty()).all(|region| {
                (last_mover(&review.refutation, region), last_mover(&review.line, region))
                    == (Some(1), Some(0))
            })
        }
        Cause::Access => {
            squares.all(|square| !can_play(&played, mover, square) && can_play(&better, mover, square))
        }
        Cause::Mobility => differs(&better, &played, &legal(mover)),
        Cause::Freedom => differs(&played, &better, &legal(opponent)),
        Cause::Frontier => differs(&played[..1], &better, &|position| position.frontier(mover)),
        Cause::Stable => differs(&played, &better, &|position| position.stable_discs(opponent)),
        Cause::MissedStable => differs(&better, &played, &|position| position.stable_discs(mover)),
    }
}

#[test]
fn every_reason_against_a_blunder_is_true_of_its_lines_and_most_blunders_have_one() {
    let (blunders, mut causes) = (blunders(), Vec::new());
    for review in &blunders {
        for reason in review.reasons() {
            assert!(!reason.squares.is_empty() && is_true(review, &reason), "{reason:?} in {review:?}");
            let numbers: Vec<bool> = reason.text.split(' ').map(|word| word.parse::<u8>().is_ok()).collect();
            assert!(!numbers.windows(2).any(|pair| pair == [true, true]), "{}", reason.text);
            causes.push(reason.cause);
        }
    }
    assert!(Cause::ALL[1..].iter().all(|cause| causes.contains(cause)), "{causes:?}");
    let explained = blunders.iter().filter(|review| !review.reasons().is_empty()).count();
    assert!(explained * 10 >= blunders.len() * 7, "{explained} of {}", blunders.len());
}

#[test]
fn a_wipe_out_comes_first() {
    let position = *replay(Position::start(Game::Othello), &moves("d3c3b3d2e1d6d7")).last().unwrap();
    let Reason { cause, squares, text } =
        Reason::against(&position, &moves("e3f4"), &moves("c7e6")).remove(0);
    assert_eq!((cause, squares.to_string()), (Cause::WipeOut, "f4".into()));
    assert_eq!(text, "It allows a wipe-out: Black's f4 takes White's last disc at once.");
}

#[test]
fn an_empty_or_illegal_line_gives_no_reason() {
    let start = Position::start(Game::Othello);
    for (played, better) in [("", "f5"), ("f5", ""), ("a1", "f5"), ("f5a1", "f5")] {
        assert_eq!(Reason::against(&start, &moves(played), &moves(better)), []);
    }
}
