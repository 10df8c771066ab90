//! Simultaneous perturbation stochastic approximation, with Spall's gain sequences.

use othello_core::random;
use serde::{Deserialize, Serialize};

/// A number to tune.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub key: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far to either side the last step probes. Earlier ones probe further.
    pub step: f64,
    pub is_whole: bool,
}

impl Parameter {
    /// The nearest value that the option takes.
    pub fn settle(&self, value: f64) -> f64 {
        let value = value.clamp(self.min, self.max);
        // Adding zero turns -0 into 0.
        0.0 + if self.is_whole { value.round() } else { value }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tuning {
    pub parameters: Vec<Parameter>,
    /// The games of each step.
    pub batch: u64,
    /// The share of its probe by which a parameter moves for each net win, in the last step.
    pub rate: f64,
}

impl Tuning {
    /// Whether its steps can be made, which a damaged file need not allow.
    pub fn is_sound(&self) -> bool {
        let is_sound = |it: &Parameter| it.min < it.max && it.step > 0.0;
        self.batch > 0 && self.parameters.iter().all(is_sound)
    }
}

pub struct Spsa {
    pub tuning: Tuning,
    pub values: Vec<f64>,
    /// The steps that have been made.
    pub step: u64,
    steps: u64,
    seed: u64,
}

impl Spsa {
    const PROBE_DECAY: f64 = 0.101;
    const GAIN_DECAY: f64 = 0.602;

    pub fn new(tuning: Tuning, steps: u64, seed: u64) -> Self {
        let values = tuning.parameters.iter().map(|parameter| parameter.start).collect();
        Self { tuning, values, step: 0, steps: steps.max(1), seed }
    }

    /// The values of the two engines of this step: each is nudged up for one and down for the other.
    pub fn probes(&self) -> [Vec<f64>; 2] {
        [1.0, -1.0].map(|side| {
            let all = self.tuning.parameters.iter().zip(&self.values).enumerate();
            let reach = side * self.probe_scale();
            all.map(|(index, (it, value))| it.settle(value + reach * self.sign(index) * it.step))
                .collect()
        })
    }

    /// Ends the step, in which the first engine won `lead` more games than it lost.
    pub fn advance(&mut self, lead: i64) {
        let (now, last) = ((self.step + 1) as f64, self.steps as f64);
        let stability = last / 10.0;
        let gain =
            self.tuning.rate * ((stability + last) / (stability + now)).powf(Self::GAIN_DECAY);
        let pull = gain * lead as f64 / self.probe_scale();
        for (index, it) in self.tuning.parameters.iter().enumerate() {
            let moved = self.values[index] + pull * self.sign(index) * it.step;
            self.values[index] = moved.clamp(it.min, it.max);
        }
        self.step += 1;
    }

    fn probe_scale(&self) -> f64 {
        (self.steps as f64 / (self.step + 1) as f64).powf(Self::PROBE_DECAY)
    }

    fn sign(&self, parameter: usize) -> f64 {
        let bits = random::derive(random::derive(self.seed, self.step), parameter as u64);
        if bits & 1 == 0 { 1.0 } else { -1.0 }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn noisy_games_lead_to_the_peak_or_to_the_nearest_bound() {
        let parameter = |start, is_whole| Parameter {
            key: String::new(),
            start,
            min: 0.0,
            max: 100.0,
            step: 5.0,
            is_whole,
        };
        let parameters = vec![parameter(10.0, false), parameter(90.0, true), parameter(80.0, true)];
        let mut spsa = Spsa::new(Tuning { parameters, batch: 8, rate: 0.01 }, 2500, 1);
        let elo = |values: Vec<f64>| -> f64 {
            values
                .iter()
                .zip([40.0, 65.0, 120.0])
                .map(|(it, best)| -0.2 * (it - best).powi(2))
                .sum()
        };
        let mut random = random::generator(1);
        for _ in 0..2500 {
            let [first, second] = spsa.probes().map(elo);
            let chance = 1.0 / (1.0 + 10_f64.powf((second - first) / 400.0));
            spsa.advance((0..8).map(|_| if random.random_bool(chance) { 1 } else { -1 }).sum());
        }
        for (value, best) in spsa.values.iter().zip([40.0, 65.0, 100.0]) {
            assert!((value - best).abs() < 5.0, "{:?}", spsa.values);
        }
    }
}
