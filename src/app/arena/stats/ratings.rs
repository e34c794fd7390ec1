//! Elo ratings for a whole field, fitted to every result at once.

/// The likeliest Bradley-Terry ratings, with a mean of zero, by Zermelo's iteration.
///
/// `points[a][b]` is what `a` scored against `b`. One imagined draw between every two players keeps
/// the ratings finite when somebody wins every game.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    const MOST_SWEEPS: usize = 10_000;
    let players = 0..points.len();
    let mut strengths = vec![1.0; points.len()];
    for _ in 0..MOST_SWEEPS {
        let mut change: f64 = 0.0;
        for a in players.clone() {
            // Newman's form of the update, which needs far fewer sweeps in a lopsided field.
            let (mut gained, mut lost) = (0.0, 0.0);
            for b in players.clone().filter(|&b| b != a) {
                gained += (points[a][b] + 0.5) * strengths[b] / (strengths[a] + strengths[b]);
                lost += (points[b][a] + 0.5) / (strengths[a] + strengths[b]);
            }
            change = change.max((gained / lost / strengths[a] - 1.0_f64).abs());
            strengths[a] = gained / lost;
        }
        if change < 1e-10 {
            break;
        }
    }
    let mean = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / points.len() as f64;
    strengths.iter().map(|strength| 400.0 * (strength.log10() - mean)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::logistic::expected_score;
    use super::*;

    #[test]
    fn results_that_follow_the_model_give_back_its_ratings() {
        let truth = [300.0, -50.0, -250.0];
        let points = truth.map(|a| truth.map(|b| 1e6 * expected_score(a - b)).to_vec());
        for (fitted, true_rating) in ratings(&points).into_iter().zip(truth) {
            assert!((fitted - true_rating).abs() < 0.01, "{fitted}");
        }
    }

    #[test]
    fn a_clean_sweep_is_rated_finitely() {
        let fitted = ratings(&[vec![0.0, 10.0, 10.0], vec![0.0, 0.0, 10.0], vec![0.0; 3]]);
        assert!(fitted[0].is_finite() && fitted[0] > 300.0 && fitted[1].abs() < 1e-3, "{fitted:?}");
    }
}
