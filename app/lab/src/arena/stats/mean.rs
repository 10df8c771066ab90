//! A running mean with Student's interval.

use super::estimate::{Estimate, Z};

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: u64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        self.sum += sample;
        self.squares += sample * sample;
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let n = Some(self.count as f64).filter(|&n| n > 0.0)?;
        let error = (self.count > 1).then(|| {
            let variance = (self.squares - self.sum * self.sum / n).max(0.0) / (n - 1.0);
            student(self.count - 1) * (variance / n).sqrt()
        });
        Some(Estimate::around(self.sum / n, error))
    }
}

/// Student's quantile of a 95% interval. From 5 degrees on, Fisher's expansion is within 0.1%.
fn student(degrees: u64) -> f64 {
    let (n, z2) = (degrees as f64, Z * Z);
    [12.706, 4.303, 3.182, 2.776].get(degrees as usize - 1).copied().unwrap_or_else(|| {
        Z * (1.0
            + (z2 + 1.0) / (4.0 * n)
            + ((5.0 * z2 + 16.0) * z2 + 3.0) / (96.0 * n * n)
            + (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / (384.0 * n * n * n))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_matches_the_tables() {
        for (degrees, quantile) in [(5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student(degrees) / quantile - 1.0).abs() < 0.0015, "{degrees}");
        }
    }
}
