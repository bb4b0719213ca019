//! Ridge regression, by the normal equations and a Cholesky factorisation.

pub struct LeastSquares {
    /// The lower triangle of XᵀWX, and XᵀWy.
    products: Vec<Vec<f64>>,
    targets: Vec<f64>,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl LeastSquares {
    /// Each coefficient's square is added to the error, times its penalty.
    pub fn new(penalties: &[f64]) -> Self {
        let row = |(at, &penalty)| [vec![0.0; at], vec![penalty]].concat();
        Self {
            products: penalties.iter().enumerate().map(row).collect(),
            targets: vec![0.0; penalties.len()],
        }
    }

    pub fn add(&mut self, terms: &[f64], target: f64, weight: f64) {
        for ((row, sum), term) in self.products.iter_mut().zip(&mut self.targets).zip(terms) {
            row.iter_mut()
                .zip(terms)
                .for_each(|(product, other)| *product += weight * term * other);
            *sum += weight * term * target;
        }
    }

    pub fn solve(self) -> Vec<f64> {
        let Self { products: mut lower, targets: mut solution } = self;
        for row in 0..lower.len() {
            for column in 0..=row {
                let rest = lower[row][column] - dot(&lower[row][..column], &lower[column]);
                lower[row][column] =
                    if column == row { rest.sqrt() } else { rest / lower[column][column] };
            }
            solution[row] = (solution[row] - dot(&lower[row][..row], &solution)) / lower[row][row];
        }
        for row in (0..lower.len()).rev() {
            solution[row] /= lower[row][row];
            (0..row).for_each(|column| solution[column] -= lower[row][column] * solution[row]);
        }
        solution
    }
}
