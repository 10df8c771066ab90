//! The course of a run, for charts, in bounded memory.

const CAPACITY: usize = 200;

/// Evenly spaced samples of a series, and its latest value.
#[derive(Clone, Debug)]
pub struct History<T> {
    samples: Vec<T>,
    latest: Option<T>,
    stride: u64,
    seen: u64,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { samples: Vec::new(), latest: None, stride: 1, seen: 0 }
    }
}

impl<T> History<T> {
    pub fn add(&mut self, value: T) {
        self.seen += 1;
        self.latest = Some(value);
        if self.seen.is_multiple_of(self.stride) {
            self.samples.extend(self.latest.take());
        }
        if self.samples.len() == CAPACITY {
            self.samples = self.samples.drain(..).skip(1).step_by(2).collect();
            self.stride *= 2;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.samples.iter().chain(&self.latest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_series_is_thinned_evenly_and_keeps_its_end() {
        let mut history = History::default();
        (1..=1001).for_each(|value| history.add(value));
        assert!(history.iter().copied().eq((8..=1000).step_by(8).chain([1001])));
    }
}
