//! The opponents of a rating, and the strength that results against them point to. It plays no game.

use crate::app::arena::stats::{Estimate, expected_score};
use crate::game::Wdl;

/// The Elo of each simple strategy above level 1, from 4,000 games against it on the balanced openings.
const SIMPLE: [(&str, f64); 4] =
    [("quadrant", -305.0), ("random", -304.0), ("greedy", -170.0), ("lookahead", 0.0)];
const TOP_LEVEL: u8 = 20;
/// Levels up to this one differ by their errors, and later ones only by depth.
const FIRST_FLAWLESS_LEVEL: f64 = 10.0;
/// The mean Elo from one level to the next, below and above that, from the table in `docs/expert.md`.
/// They need not be exact, since most games are against the two levels on either side of the player.
const STEPS: [f64; 2] = [270.0, 70.0];
/// The strengths that a player may have, in Elo above level 1: from losing to `random` to beating level 20.
const STRENGTHS: std::ops::Range<i32> = -800..3400;

fn elo_of(level: f64) -> f64 {
    (level.min(FIRST_FLAWLESS_LEVEL) - 1.0) * STEPS[0] + (level - FIRST_FLAWLESS_LEVEL).max(0.0) * STEPS[1]
}

fn level_of(elo: f64) -> f64 {
    let beyond = elo - elo_of(FIRST_FLAWLESS_LEVEL);
    (FIRST_FLAWLESS_LEVEL + beyond / STEPS[usize::from(beyond > 0.0)]).clamp(0.0, TOP_LEVEL.into())
}

/// An opponent, and the player's results against it.
#[derive(Clone, Debug)]
pub(in crate::app::arena) struct Rung {
    pub(in crate::app::arena) spec: String,
    pub(in crate::app::arena) played: Wdl,
    /// The games that are no repeats.
    pub(in crate::app::arena) counted: Wdl,
    pub(in crate::app::arena) distinct_games: Option<u64>,
    elo: f64,
}

/// The simple strategies and then the levels, weakest first.
#[derive(Clone, Debug)]
pub(in crate::app::arena) struct Ladder(Vec<Rung>);

impl Ladder {
    /// The games against each opponent while the player's strength is still wide open.
    const FIRST_GAMES: u64 = 4;

    pub(super) fn new() -> Self {
        let simple = SIMPLE.map(|(name, elo)| (name.to_owned(), elo));
        let levels = (1..=TOP_LEVEL).map(|level| (format!("expert,level={level}"), elo_of(level.into())));
        let rung = |(spec, elo)| Rung {
            spec,
            elo,
            played: Wdl::default(),
            counted: Wdl::default(),
            distinct_games: None,
        };
        Self(simple.into_iter().chain(levels).map(rung).collect())
    }

    /// The opponents that the player has met.
    pub(in crate::app::arena) fn met(&self) -> impl Iterator<Item = &Rung> {
        self.0.iter().filter(|rung| rung.played.games() > 0)
    }

    pub(in crate::app::arena) fn games(&self) -> u64 {
        self.met().map(|rung| rung.played.games()).sum()
    }

    /// The next opponent, and an even number of games to play against it.
    ///
    /// Each simple strategy comes first. Then the two opponents on either side of the estimate share the games,
    /// the nearer taking more. The matches grow as the estimate settles.
    pub(super) fn next_match(&mut self) -> (&mut Rung, u64) {
        if let Some(unmet) = self.0[..SIMPLE.len()].iter().position(|rung| rung.played.games() == 0) {
            return (&mut self.0[unmet], Self::FIRST_GAMES);
        }
        let (strength, games) = (self.strength().value, (self.games() / 8 * 2).max(Self::FIRST_GAMES));
        let above = self.0.partition_point(|rung| rung.elo < strength);
        let neighbours = self.0.iter_mut().take(above + 1).skip(above.saturating_sub(1));
        let excess = |rung: &Rung| (rung.played.games() + 1) as f64 * (rung.elo - strength).abs();
        (neighbours.min_by(|a, b| excess(a).total_cmp(&excess(b))).expect("the ladder has rungs"), games)
    }

    /// The median and the central 95% of the likelihood of each strength, under the logistic model.
    fn strength(&self) -> Estimate {
        let log_likelihood = |strength: i32| -> f64 {
            let points = |wdl: Wdl, lead: f64| wdl.points() * expected_score(lead).ln();
            let leads = self.met().map(|rung| (rung.counted, f64::from(strength) - rung.elo));
            leads.map(|(wdl, lead)| points(wdl, lead) + points(wdl.reversed(), -lead)).sum()
        };
        let logs: Vec<f64> = STRENGTHS.map(log_likelihood).collect();
        let (peak, mut total) = (logs.iter().copied().fold(f64::MIN, f64::max), 0.0);
        let accumulate = |log: &f64| {
            total += (log - peak).exp();
            total
        };
        let totals: Vec<f64> = logs.iter().map(accumulate).collect();
        let quantile = |share: f64| {
            f64::from(STRENGTHS.start) + totals.partition_point(|&below| below < share * total) as f64
        };
        Estimate { value: quantile(0.5), low: quantile(0.025), high: quantile(0.975) }
    }

    /// The level that the player is worth, to a tenth. It is 0 only if the player is surely below level 1.
    pub(in crate::app::arena) fn level(&self) -> Estimate {
        let Estimate { value, low, high } = self.strength().map(|elo| (10.0 * level_of(elo)).round() / 10.0);
        let value = if high >= 1.0 { value.max(1.0) } else { value };
        Estimate { value, low, high }.map(|level| if level < 1.0 { 0.0 } else { level })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Rng;

    /// The ladder after 300 games or so by a player that follows the model.
    fn climbed(strength: f64, rng: &mut Rng) -> Ladder {
        let mut ladder = Ladder::new();
        while ladder.games() < 300 {
            let (rung, games) = ladder.next_match();
            let chance = expected_score(strength - rung.elo);
            let wins =
                (0..games).filter(|_| (rng.below(1 << 20) as f64) < chance * f64::from(1 << 20)).count();
            rung.played.wins += wins as u64;
            rung.played.losses += games - wins as u64;
            rung.counted = rung.played;
        }
        ladder
    }

    #[test]
    fn each_level_is_found_and_most_games_are_played_near_it() {
        let (mut rng, mut covered) = (Rng::new(1), 0);
        for level in (1..=TOP_LEVEL).map(f64::from) {
            let ladder = climbed(elo_of(level), &mut rng);
            let Estimate { value, low, high } = ladder.level();
            assert!((value - level).abs() <= 1.0, "level {level} is rated {value}");
            covered += usize::from((low..=high).contains(&level));
            let near = ladder.met().filter(|rung| (rung.elo - elo_of(level)).abs() <= STEPS[0]);
            assert!(near.map(|rung| rung.played.games()).sum::<u64>() > ladder.games() * 3 / 4, "{ladder:?}");
        }
        assert!(covered >= 18, "{covered} of 20 intervals hold their level");
    }

    #[test]
    fn a_player_off_either_end_gets_that_end() {
        for (strength, end) in [(-5000.0, 0.0), (-200.0, 0.0), (9000.0, 20.0)] {
            assert_eq!(
                climbed(strength, &mut Rng::new(1)).level(),
                Estimate { value: end, low: end, high: end }
            );
        }
    }
}
