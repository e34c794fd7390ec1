//! Works backwards through a game.
//!
//! The move played is worth what the position after it was found to be worth, so only its rivals
//! need a search. What is learnt near the end thus reaches the earlier moves, and the losses add
//! up to the difference between the first value and the last.

use std::mem;

use super::rankings::{Rankings, rank};
use super::review::{Analysis, Review, for_x, no_surer_than};
use crate::game::{History, Move, Ply, Position, Side, equivalent_moves};
use crate::player::Player;
use crate::search::{Limits, Line, Score, ScoreKind};
use crate::support::Cancel;

/// The score of a wipe-out, which no move can better.
const WIDEST_WIN: i32 = 64;

/// Finds the value and the loss of every move, with each search under `limits`.
/// It gives nothing if it is cancelled.
///
/// ```
/// use banmen::{Cancel, Game, History, Limits, Mark, Move, Player, analyze};
///
/// let mut game = History::new(Game::TicTacToe);
/// game.play_all(&Move::parse_list(Game::TicTacToe, "b2 b1")?)?;
/// let analysis = analyze(&mut Player::new(0), &game, &Limits::default(), &Cancel::new()).unwrap();
/// assert_eq!(analysis.reviews[1].mark(), Some(Mark::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(player: &mut Player, history: &History, limits: &Limits, cancel: &Cancel) -> Option<Analysis> {
    analyze_with(player, history, &|_| *limits, cancel, &mut |_| {})
}

/// Like [`analyze`], with `limits` for each position. It gives each ply to `on_review` as soon as it is known.
pub(crate) fn analyze_with(
    player: &mut Player,
    history: &History,
    limits: &dyn Fn(&Position) -> Limits,
    cancel: &Cancel,
    on_review: &mut dyn FnMut(&Review),
) -> Option<Analysis> {
    let batch_size = player.batch_size(history.start(), &limits(history.start()));
    Rankings::default().analyze(
        history,
        batch_size,
        |queries| rank(player, queries, limits, cancel),
        on_review,
    )
}

/// Gives the best lines of a position, as many as are asked for, or nothing if it is cancelled.
type Ranker<'a> = &'a mut dyn FnMut(&Position, usize) -> Option<Vec<Line>>;

/// Reviews every ply, last first, with the searches of `rank`.
pub(super) fn analyze_by(
    rank: Ranker,
    history: &History,
    on_review: &mut dyn FnMut(&Review),
) -> Option<Analysis> {
    let end = history.position();
    // The play expected from the position that the review has got back to.
    let (last_value, mut expected) = match end.final_score(Side::X) {
        Some(discs) => (Score::whole(discs, ScoreKind::Proof), Vec::new()),
        None => rank(end, 1)?.into_iter().next().map(|line| (for_x(end.turn(), line.score), line.moves))?,
    };
    let mut reviews: Vec<Review> = Vec::with_capacity(history.plies().len());
    for (index, ply) in history.plies().iter().enumerate().rev() {
        let after = reviews.last().map_or(last_value, |later| later.before);
        let mover = ply.before.turn();
        let (line, value) = best(rank, ply, for_x(mover, after))?;
        let squares_played = history.start().empty_squares().len() - ply.before.empty_squares().len();
        expected.insert(0, ply.played);
        let refutation = if line.is_empty() { Vec::new() } else { mem::replace(&mut expected, line.clone()) };
        let review = Review {
            ply: index,
            number: ply.played.square().map(|_| squares_played + 1),
            position: ply.before,
            played: ply.played,
            best: line.first().copied().unwrap_or(ply.played),
            line,
            refutation,
            before: for_x(mover, value),
            after,
        };
        on_review(&review);
        reviews.push(review);
    }
    reviews.reverse();
    Some(Analysis { reviews, last_value })
}

/// The line of a better move if there is one, and the best value, given that of the move played.
/// Both values are for the mover.
fn best(rank: Ranker, ply: &Ply, played_value: Score) -> Option<(Vec<Move>, Score)> {
    let played = equivalent_moves(&ply.before, ply.played);
    let has_no_rival = ply.before.legal_squares().len() == played.len();
    if has_no_rival || played_value == Score::whole(WIDEST_WIN, ScoreKind::Proof) {
        return Some((Vec::new(), played_value));
    }
    let mut lines = rank(&ply.before, 1)?;
    let was_overrated = lines[0].score.hundredths() > played_value.hundredths();
    if played.contains(&lines[0].first_move()) && was_overrated {
        lines = rank(&ply.before, played.len() + 1)?;
    }
    let kind = lines.iter().map(|line| line.score.kind()).fold(played_value.kind(), ScoreKind::min);
    let rival = lines.iter().find(|line| !played.contains(&line.first_move()));
    let (line, value) = match rival.filter(|rival| rival.score.hundredths() > played_value.hundredths()) {
        Some(rival) => (rival.moves.clone(), rival.score),
        None => (Vec::new(), played_value),
    };
    Some((line, no_surer_than(kind, value)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::support::Rng;

    fn random_game(game: Game, seed: u64) -> History {
        let (mut history, mut rng) = (History::new(game), Rng::new(seed));
        while !history.position().is_over() {
            let moves: Vec<Move> = history.position().legal_moves().collect();
            history.play(moves[rng.below(moves.len())]).unwrap();
        }
        history
    }

    /// The value for `x`, by looking at every line to its end.
    fn minimax(position: &Position) -> i32 {
        let values = position.legal_moves().map(|next| minimax(&position.play(next).unwrap()));
        let best = if position.turn() == Side::X { values.max() } else { values.min() };
        best.or(position.final_score(Side::X)).unwrap()
    }

    #[test]
    fn proofs_agree_with_plain_minimax() {
        let mut player = Player::new(0);
        for (game, seed) in (0..12).flat_map(|seed| [(Game::Othello, seed), (Game::TicTacToe, seed)]) {
            let whole = random_game(game, seed);
            let ending = whole.plies().iter().skip_while(|ply| ply.before.empty_squares().len() > 8);
            let ending: Vec<Ply> = ending.copied().collect();
            let mut history = History::from_position(ending[0].before);
            // Every other game is left unfinished.
            ending[..ending.len() - seed as usize % 2]
                .iter()
                .for_each(|ply| history.play(ply.played).unwrap());
            let analysis =
                analyze_with(&mut player, &history, &|_| Limits::default(), &Cancel::new(), &mut |_| {});
            for review in analysis.unwrap().reviews {
                let value_after = |next| minimax(&review.position.play(next).unwrap());
                let proof = |discs| Score::whole(discs, ScoreKind::Proof);
                assert_eq!(review.before, proof(minimax(&review.position)));
                assert_eq!(review.before, proof(value_after(review.best)));
                let end =
                    review.line.iter().fold(review.position, |position, &next| position.play(next).unwrap());
                assert!(
                    review.line.is_empty() || end.final_score(Side::X) == Some(minimax(&review.position))
                );
                let refuted =
                    review.refutation.iter().fold(review.position, |at, &next| at.play(next).unwrap());
                assert!(
                    review.line.is_empty()
                        || refuted.final_score(Side::X) == Some(value_after(review.played))
                );
                assert_eq!(review.after, proof(value_after(review.played)));
            }
        }
    }

    #[test]
    fn threads_review_an_ending_side_by_side_with_the_same_proofs_in_the_same_order() {
        let whole = random_game(Game::Othello, 1);
        let ending = &whole.plies()[whole.plies().len() - 16..];
        let mut history = History::from_position(ending[0].before);
        ending.iter().for_each(|ply| history.play(ply.played).unwrap());
        let [alone, together] = [1, 3].map(|threads| {
            let (mut player, mut values) = (Player::new(0), Vec::new());
            player.set_threads(threads).unwrap();
            let keep = &mut |review: &Review| values.push((review.ply, review.before, review.after));
            analyze_with(&mut player, &history, &|_| Limits::default(), &Cancel::new(), keep).unwrap();
            values
        });
        assert_eq!((alone.len(), together), (16, alone));
    }

    #[test]
    fn only_a_worse_move_loses_and_the_losses_add_up_to_the_result() {
        let mut player = Player::new(0);
        for seed in 0..8 {
            let history = random_game(Game::Othello, seed);
            let mut order = Vec::new();
            let on_review = &mut |review: &Review| order.push(review.ply);
            let analysis =
                analyze_with(&mut player, &history, &|_| Limits::depth(2), &Cancel::new(), on_review)
                    .unwrap();
            assert!(order.into_iter().eq((0..history.plies().len()).rev()));
            for review in &analysis.reviews {
                assert_eq!(review.loss().hundredths().signum(), i32::from(review.best != review.played));
            }
            assert_eq!(analysis.reviews[0].best, analysis.reviews[0].played);
            let [x, o] = [Side::X, Side::O].map(|side| analysis.total_loss(side).hundredths());
            let result = history.position().final_score(Side::X).unwrap();
            assert_eq!(analysis.reviews[0].before.hundredths() - x + o, result * 100);
        }
    }

    #[test]
    fn nothing_searched_after_a_cancel_is_reported() {
        let (cancel, history) = (Cancel::new(), random_game(Game::Othello, 1));
        let mut searched = 0;
        let analysis =
            analyze_with(&mut Player::new(0), &history, &|_| Limits::depth(1), &cancel, &mut |review| {
                if review.position.legal_squares().len() > 1 {
                    searched += 1;
                    cancel.cancel();
                }
            });
        assert!(analysis.is_none());
        assert_eq!(searched, 1);
    }
}
