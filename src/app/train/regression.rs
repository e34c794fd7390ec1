//! Least squares for a handful of terms.

/// The normal equations of a fit with `N` terms, built up one observation at a time.
pub(super) struct Regression<const N: usize> {
    products: [[f64; N]; N],
    targets: [f64; N],
}

impl<const N: usize> Regression<N> {
    pub(super) fn new() -> Self {
        // A slight ridge keeps the equations solvable when two terms move together.
        let products =
            std::array::from_fn(|row| std::array::from_fn(|column| if row == column { 1e-3 } else { 0.0 }));
        Self { products, targets: [0.0; N] }
    }

    pub(super) fn observe(&mut self, terms: [f64; N], target: f64, weight: f64) {
        for row in 0..N {
            self.targets[row] += weight * terms[row] * target;
            for column in 0..N {
                self.products[row][column] += weight * terms[row] * terms[column];
            }
        }
    }

    /// The fitted function. The matrix is positive definite, so elimination needs no pivoting.
    pub(super) fn solve(mut self) -> impl Fn([f64; N]) -> f64 {
        for pivot in 0..N {
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = self.products[row][pivot] / self.products[pivot][pivot];
                self.products[row] = std::array::from_fn(|column| {
                    self.products[row][column] - factor * self.products[pivot][column]
                });
                self.targets[row] -= factor * self.targets[pivot];
            }
        }
        move |terms| (0..N).map(|term| terms[term] * self.targets[term] / self.products[term][term]).sum()
    }
}

#[test]
fn a_line_is_recovered_from_its_points() {
    let mut regression = Regression::new();
    (0..100).map(f64::from).for_each(|x| regression.observe([1.0, x], 3.0 - 2.0 * x, 1.0));
    assert!((regression.solve()([1.0, 200.0]) + 397.0).abs() < 0.01);
}
