//! Whether an engine moves within a `movetime`, and before its clock runs out.

use std::sync::Mutex;

use super::complaint::{Stop, Topic};
use super::{Check, Findings, Tally, games};
use crate::app::players::engine::Exchange;
use crate::app::players::{Contestant, Ending, Failure, SpecLimits, Timekeeper};
use crate::game::Game;
use crate::protocol::Dialect;
use crate::support::{Cancel, lock};

/// A busy machine can make any engine late once.
const ATTEMPTS: usize = 3;

pub(super) fn test(
    check: &Check,
    game: Game,
    exchange: &Exchange,
    findings: &mut Findings,
) -> Result<(), Stop> {
    // GTP and NBoard count whole seconds.
    let milliseconds = Some(if matches!(check.dialect, Dialect::Gtp | Dialect::NBoard) { 1000 } else { 400 });
    let per_move = SpecLimits { movetime: milliseconds, ..SpecLimits::default() };
    let per_game = SpecLimits { time: milliseconds, ..SpecLimits::default() };
    let (middle, mut tally) = (games::middle(game), Tally::new());
    for limits in [per_move, per_game].into_iter().skip(usize::from(check.dialect == Dialect::NBoard)) {
        let mut spec = check.spec.clone();
        spec.limits = limits;
        let (player, caveat) = (check.player(spec)?, Mutex::new(None));
        let warn = Box::new(|text: &str| *lock(&caveat) = Some(text.to_owned()));
        let mut contestant = Contestant::new(&player, game, check.tolerances, None, &Cancel::new(), warn);
        let engine = contestant.outside().expect("only an outside engine is checked");
        engine.exchange = Some(exchange.clone());
        lock(exchange).clear();
        let obstacle = match engine.process() {
            Ok(_) => lock(&caveat).take(),
            Err(Failure::Unfit(cause)) => Some(cause),
            Err(failure) => return Err(failure.into()),
        };
        if let Some(obstacle) = obstacle {
            findings.skip(format!("clock: {obstacle}"));
            continue;
        }
        let margins = [check.tolerances.margin(), check.tolerances.timeout()];
        let [clock, patient] = margins.map(|margin| Timekeeper::new(player.spec.at_start(), margin));
        for attempt in 1..=ATTEMPTS {
            match contestant.answer(&middle, 1, clock) {
                Ok(_) | Err(Failure::Fault(Ending::Resignation, _)) => break,
                Err(Failure::Fault(Ending::Time, _)) if attempt < ATTEMPTS => {
                    // A first search may load weights or make tables, so the next try is a second search.
                    lock(exchange).clear();
                    let _ = contestant.answer(&middle, 1, patient);
                }
                Err(failure) => return Err(failure.into()),
            }
        }
        *tally.entry(Topic::Clock).or_default() += 1;
    }
    findings.passed.push((None, tally));
    Ok(())
}
