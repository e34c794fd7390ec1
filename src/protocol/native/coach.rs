//! The commands that teach: `explain`, `puzzle`, `grade`, `levels` and `openings`.

use super::reply::{Answer, ok};
use crate::analysis::{self, Grade, LOSSES, Puzzle, Review};
use crate::book::named_openings;
use crate::game::{Game, Move, Side};
use crate::player::{Player, Strategy};
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::search::Limits;
use crate::support::Rng;
use crate::support::text::joined;

/// A lower level's lines are too short to compare.
const LEAST_LEVEL_TO_EXPLAIN: u64 = 10;

/// Runs `job` at `level`, and then puts back the player's own, which is an opponent's strength.
pub(super) fn at_level<T>(
    level: u64,
    context: &mut Context,
    job: impl FnOnce(&mut Context) -> T,
) -> Result<T, Fault> {
    let own_level = context.session.player().level();
    context.session.player_mut().set_level(level)?;
    let result = job(context);
    context.session.player_mut().set_level(own_level)?;
    Ok(result)
}

pub(super) fn explain(played: Move, limits: &Limits, context: &mut Context) -> Result<Answer, Fault> {
    let position = context.position();
    position.play(played)?;
    let level = context.session.player().level().max(LEAST_LEVEL_TO_EXPLAIN);
    let report = at_level(level, context, |context| {
        context.analyse(limits, &mut |_| String::new(), |session, cancel, progress| {
            session.rank(usize::MAX, limits, cancel, progress)
        })
    })??;
    let unscored =
        || Code::Stopped.fault(format_args!("the search ended before it had a score for {played}"));
    let review = Review::among(position, played, &report.lines).ok_or_else(unscored)?;
    let closing =
        format!("ok move {played} best {} loss {} kind {}", review.best, review.loss(), review.kind());
    Ok(explanation(&review).chain([closing]).collect())
}

/// The reasons against a move, and the two lines that they compare. The best move has none of these.
pub(super) fn explanation(review: &Review) -> impl Iterator<Item = String> {
    let reasons = review.reasons().into_iter().map(|reason| {
        format!("reason {} squares {} text {}", reason.cause.code(), joined(reason.squares, ","), reason.text)
    });
    let lines = [("refutation", &review.refutation), ("better", &review.line)].into_iter();
    let lines = lines.filter(|(_, moves)| !moves.is_empty());
    reasons.chain(lines.map(|(word, moves)| format!("{word} {}", joined(moves, " "))))
}

pub(super) fn puzzle(empties: usize, seed: Option<u64>, context: &mut Context) -> Result<Answer, Fault> {
    let mut stream = context.session.player_mut().random_stream().clone();
    let seed = seed.unwrap_or_else(|| stream.next_u64());
    let (found, is_stopped) = context.interruptibly(false, |session, cancel, _| {
        Puzzle::make(session.player_mut(), empties, &mut Rng::new(seed), cancel)
    });
    context.settle(Strategy::Expert, &Limits::default(), is_stopped);
    let Puzzle { position, answers } = found.ok_or_else(|| Code::Stopped.fault("puzzle was stopped"))?;
    *context.session.player_mut().random_stream() = stream;
    let answers = answers.iter().map(|(answer, discs)| format!("answer {answer} score {discs:+}"));
    Ok(answers.chain([format!("ok cells {} turn {}", position.cells(), position.turn())]).collect())
}

/// Grades each side's moves up to the current node.
pub(super) fn grade(context: &mut Context) -> Result<Answer, Fault> {
    if context.game() != Game::Othello {
        return Err(Code::Unsupported.fault("only Othello's levels have been measured"));
    }
    // The levels were measured by a judge with the usual settings, and with nothing in its table.
    let mut judge = Player::new(0);
    judge.set_level(Grade::JUDGE)?;
    judge.set_hash_mb(Grade::JUDGE_HASH_MB)?;
    let (analysis, _) = context.interruptibly(false, |session, cancel, _| {
        analysis::analyze(&mut judge, session.history(), &Limits::default(), cancel)
    });
    let analysis = analysis.ok_or_else(|| Code::Stopped.fault("grade was stopped"))?;
    let line = |side| {
        let Grade { loss, level } = Grade::of(&analysis, side, context.session.tree().header.given_plies)?;
        Some(format!("grade {side} loss {loss:.1} level {level}"))
    };
    Ok(ok([Side::X, Side::O].into_iter().filter_map(line)))
}

pub(super) fn levels() -> Answer {
    ok(LOSSES.iter().map(|(name, loss)| format!("level {name} loss {loss:.1}")))
}

pub(super) fn openings() -> Answer {
    ok(named_openings().map(|(moves, name)| format!("opening {moves} {name}")))
}
