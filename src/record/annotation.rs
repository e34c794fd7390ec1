//! The spellings of times, clocks and forfeits that the tagged formats share.

use std::time::Duration;

use super::tokens;
use crate::game::{Defeat, Forfeit, Side};
use crate::support::Clock;

/// A finite number, with a full stop or with the comma that some locales write.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().ok().or_else(|| text.replace(',', ".").parse().ok()).filter(|n: &f64| n.is_finite())
}

/// `59.5`, `15:00` or `1:01:40`, to the millisecond.
pub(super) fn read_time(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + decimal(part)?))?;
    (0.0..1e12).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// Rounded to the millisecond.
pub(super) fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

/// `300` or `300+2`, in seconds. A bare zero means that there was no clock.
pub(super) fn read_clock(text: &str) -> Option<Clock> {
    match text.split_once('+') {
        Some((main, increment)) => Some(Clock::new(read_time(main)?, read_time(increment)?)),
        None => read_time(text).filter(|main| !main.is_zero()).map(|main| Clock::new(main, Duration::ZERO)),
    }
}

pub(super) fn write_clock(clock: Clock) -> String {
    match [clock.remaining, clock.increment].map(seconds) {
        [main, 0.0] if main > 0.0 => main.to_string(),
        [main, increment] => format!("{main}+{increment}"),
    }
}

/// `B+R` or `W+Time`, which name the winner.
pub(super) fn read_defeat(text: &str) -> Option<Defeat> {
    let (winner, cause) = text.trim().split_once('+')?;
    let by = match cause.chars().next()?.to_ascii_lowercase() {
        'r' | 'f' => Forfeit::Resignation,
        't' => Forfeit::Time,
        _ => return None,
    };
    Some(Defeat { loser: !tokens::side(winner.chars().next()?)?, by })
}

pub(super) fn write_defeat(Defeat { loser, by }: Defeat) -> String {
    format!("{}+{}", colour(!loser), if by == Forfeit::Time { 'T' } else { 'R' })
}

pub(super) fn colour(side: Side) -> char {
    if side == Side::X { 'B' } else { 'W' }
}

/// Whether `name` can stand as the name of a tag in every format.
pub(super) fn is_tag_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
