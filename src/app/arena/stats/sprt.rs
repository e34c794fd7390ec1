//! The generalised sequential probability ratio test between two Elo leads.
//!
//! Each hypothesis gets the likeliest distribution of round scores that has its mean. Unlike the
//! normal approximation, this stays sound when the first rounds all end alike.

use serde::{Deserialize, Serialize};

use super::logistic::expected_score;

/// A test of H0, that A leads by `elo0`, against H1, that it leads by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub(crate) beta: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// Fails unless the test makes sense for a match of this many players.
    pub(crate) fn check(self, players: usize) -> Result<Self, &'static str> {
        if players != 2 {
            Err("an SPRT compares exactly two players")
        } else if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            Err("an SPRT needs ELO0 below ELO1, both from -1000 to 1000")
        } else if ![self.alpha, self.beta].iter().all(|chance| (1e-9..0.5).contains(chance)) {
            Err("an SPRT needs alpha and beta above 0 and below 0.5")
        } else {
            // Nine decimals come back from a log's JSON exactly, and seventeen may not.
            let [elo0, elo1, alpha, beta] =
                [self.elo0, self.elo1, self.alpha, self.beta].map(|value| (value * 1e9).round() / 1e9);
            Ok(Self { elo0, elo1, alpha, beta })
        }
    }

    /// Wald's lower and upper bounds on the log-likelihood ratio.
    pub(crate) fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio. `rounds` counts the rounds at evenly spaced scores from 0 to 1.
    pub(crate) fn llr(self, rounds: &[u64]) -> f64 {
        misfit(rounds, expected_score(self.elo0)) - misfit(rounds, expected_score(self.elo1))
    }

    pub(crate) fn verdict(self, rounds: &[u64]) -> Option<Verdict> {
        let (llr, [lower, upper]) = (self.llr(rounds), self.bounds());
        (llr <= lower).then_some(Verdict::H0).or((llr >= upper).then_some(Verdict::H1))
    }
}

/// The log-likelihood lost by forcing the mean to be `mean`: Owen's empirical likelihood.
///
/// It is the peak of a concave function of one multiplier, found by bisection on its slope.
fn misfit(rounds: &[u64], mean: f64) -> f64 {
    let step = 1.0 / (rounds.len() - 1) as f64;
    let seen = rounds.iter().enumerate().filter(|&(_, &count)| count > 0);
    let terms = seen.map(|(index, &count)| (count as f64, index as f64 * step - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let middle = f64::midpoint(low, high);
        let slope: f64 = terms.clone().map(|(count, excess)| count * excess / (1.0 + middle * excess)).sum();
        *(if slope > 0.0 { &mut low } else { &mut high }) = middle;
    }
    terms.fold(0.0, |sum, (count, excess)| sum + count * (f64::midpoint(low, high) * excess).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Rng;

    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.05 };

    #[test]
    fn wins_and_losses_alone_give_walds_ratio() {
        let p = expected_score(50.0);
        let wald = 60.0 * (p / 0.5).ln() + 40.0 * ((1.0 - p) / 0.5).ln();
        assert!((TEST.llr(&[40, 0, 60]) - wald).abs() < 1e-6);
        assert!((TEST.bounds()[1] - 19_f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn rounds_that_all_end_alike_decide_in_due_time() {
        assert_eq!(TEST.llr(&[0; 5]), 0.0);
        assert_eq!(TEST.verdict(&[0, 0, 0, 0, 5]), None);
        assert_eq!(TEST.verdict(&[0, 0, 0, 0, 30]), Some(Verdict::H1));
        assert_eq!(TEST.verdict(&[0, 0, 5, 0, 0]), None);
        assert_eq!(TEST.verdict(&[0, 0, 30, 0, 0]), Some(Verdict::H0));
    }

    #[test]
    fn equal_players_pass_about_alpha_of_the_time() {
        let mut rng = Rng::new(1);
        let passes = |_: &u32| {
            let mut rounds = [0; 5];
            loop {
                rounds[[0, 1, 2, 2, 2, 2, 3, 4][rng.below(8)]] += 1;
                if let Some(verdict) = TEST.verdict(&rounds) {
                    return verdict == Verdict::H1;
                }
            }
        };
        let passed = (0..400).filter(passes).count();
        assert!((6..=34).contains(&passed), "{passed} of 400");
    }
}
