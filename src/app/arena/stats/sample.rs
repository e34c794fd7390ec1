//! Means and their 95% intervals, for values that come in rounds.
//!
//! Two games on one opening are not independent, so the variance is taken over whole rounds.

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// A value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// The estimate on another scale, which must keep the order.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { value: scale(self.value), low: scale(self.low), high: scale(self.high) }
    }
}

/// Sums over rounds of each round's size and total. They are whole, so no order rounds differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    rounds: i64,
    size: i64,
    total: i64,
    size_squared: i64,
    size_by_total: i64,
    total_squared: i64,
}

impl Sample {
    pub(crate) fn add(&mut self, round: impl Iterator<Item = i64>) {
        let (size, total) = round.fold((0, 0), |(size, total), value| (size + 1, total + value));
        let (size_squared, size_by_total, total_squared) = (size * size, size * total, total * total);
        self.merge(Self { rounds: size.min(1), size, total, size_squared, size_by_total, total_squared });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.rounds += other.rounds;
        self.size += other.size;
        self.total += other.total;
        self.size_squared += other.size_squared;
        self.size_by_total += other.size_by_total;
        self.total_squared += other.total_squared;
    }

    /// The sample with each value replaced by `whole` less that value.
    pub(crate) fn subtracted_from(self, whole: i64) -> Self {
        Self {
            total: whole * self.size - self.total,
            size_by_total: whole * self.size_squared - self.size_by_total,
            total_squared: self.total_squared + whole * (whole * self.size_squared - 2 * self.size_by_total),
            ..self
        }
    }

    /// The sum over rounds of the squared distance from `mean`, in units of a round of mean size.
    fn spread_about(&self, mean: f64) -> f64 {
        let squares = self.total_squared as f64 - 2.0 * mean * self.size_by_total as f64
            + mean * mean * self.size_squared as f64;
        squares.max(0.0) * (self.rounds as f64 / self.size as f64).powi(2)
    }

    /// The mean, with Student's interval. One round leaves that unbounded.
    pub(crate) fn mean(&self) -> Option<Estimate> {
        let (rounds, value) = (self.rounds as f64, self.total as f64 / self.size as f64);
        let reach = match self.rounds {
            0 => return None,
            1 => f64::INFINITY,
            _ => student(rounds - 1.0) * (self.spread_about(value) / (rounds * (rounds - 1.0))).sqrt(),
        };
        Some(Estimate { value, low: value - reach, high: value + reach })
    }

    /// The share of the points, for a sample of half points.
    ///
    /// The interval is Wilson's, on as many won-or-lost trials as would give the rounds' variance.
    /// That variance includes Agresti and Coull's imagined wins and losses, so it is never zero.
    pub(crate) fn score(&self) -> Option<Estimate> {
        if self.rounds == 0 {
            return None;
        }
        let (rounds, value) = (self.rounds as f64, self.total as f64 / (2 * self.size) as f64);
        let imagined = Z * Z / 2.0;
        let centre = (rounds * value + imagined) / (rounds + 2.0 * imagined);
        let spread =
            self.spread_about(2.0 * centre) / 4.0 + imagined * (centre.powi(2) + (1.0 - centre).powi(2));
        let variance = spread / (rounds + 2.0 * imagined);
        let trials = rounds * centre * (1.0 - centre) / variance;

        let pull = Z * Z / trials;
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt();
        let bound = |reach: f64| (value + pull / 2.0 + reach) / (1.0 + pull);
        let low = if self.total == 0 { 0.0 } else { bound(-reach) };
        let high = if self.total == 2 * self.size { 1.0 } else { bound(reach) };
        Some(Estimate { value, low, high })
    }
}

/// Student's quantile for 2.5% on each side: exact values, then Fisher's expansion in 1/`freedom`.
fn student(freedom: f64) -> f64 {
    const FIRST: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let expansion = || {
        let terms = [(Z.powi(3) + Z) / 4.0, (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0];
        Z + terms[0] / freedom + terms[1] / freedom.powi(2)
    };
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Rng;

    fn sample(rounds: &[(&[i64], usize)]) -> Sample {
        let mut sample = Sample::default();
        for &(round, times) in rounds {
            (0..times).for_each(|_| sample.add(round.iter().copied()));
        }
        sample
    }

    fn assert_near(estimate: Option<Estimate>, expected: [f64; 3]) {
        let Estimate { value, low, high } = estimate.unwrap();
        let is_near =
            [value, low, high].iter().zip(expected).all(|(got, wanted)| (got - wanted).abs() < 1e-3);
        assert!(is_near, "{estimate:?} is not {expected:?}");
    }

    #[test]
    fn wins_and_losses_alone_give_wilsons_interval() {
        assert_near(sample(&[(&[2], 81), (&[0], 182)]).score(), [0.308, 0.2553, 0.3662]);
        assert_near(sample(&[(&[2], 10)]).score(), [1.0, 0.7225, 1.0]);
        assert_near(sample(&[(&[0, 0], 10)]).score(), [0.0, 0.0, 0.2775]);
    }

    #[test]
    fn pairs_that_cancel_narrow_the_interval_but_never_close_it() {
        let width = |sample: Sample| sample.score().map(|score| score.high - score.low).unwrap();
        let paired = width(sample(&[(&[2, 0], 50)]));
        assert!(paired > 0.05 && paired < width(sample(&[(&[2], 50), (&[0], 50)])) / 2.0, "{paired}");
    }

    #[test]
    fn the_interval_covers_the_true_score_95_times_in_100() {
        let mut rng = Rng::new(1);
        let pairs = [[0, 0], [2, 0], [2, 0], [2, 0], [1, 2], [2, 2], [2, 2], [1, 1]];
        let truth = 19.0 / 32.0;
        let covers = |_: &u32| {
            let mut sample = Sample::default();
            (0..200).for_each(|_| sample.add(pairs[rng.below(pairs.len())].into_iter()));
            sample.score().is_some_and(|score| (score.low..score.high).contains(&truth))
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3740..3870).contains(&covered), "{covered} of 4000");
    }

    #[test]
    fn a_mean_has_students_interval() {
        assert_near(sample(&[(&[1], 1), (&[2], 1), (&[6], 1)]).mean(), [3.0, -3.573, 9.573]);
        assert!((student(10.0) - 2.228).abs() < 0.005);
        assert_eq!(sample(&[(&[], 3)]).mean(), None);
    }

    #[test]
    fn subtracting_gives_the_opponents_sample() {
        let ours = sample(&[(&[2, 1], 3), (&[0], 2)]);
        assert_eq!(ours.subtracted_from(2), sample(&[(&[0, 1], 3), (&[2], 2)]));
    }
}
