//! The last layer of an engine, which a command's flags give.

use othello_core::simd::Level;
use othello_core::{EngineSpec, Limits};

use crate::config::layer_limits;
use crate::machine;

/// What beats an engine's own settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides {
    pub limits: Limits,
    pub threads: Option<usize>,
    pub hash_mib: Option<usize>,
    pub no_book: bool,
    pub simd: Option<Level>,
}

impl Overrides {
    pub fn apply(&self, spec: &mut EngineSpec) {
        spec.limits = layer_limits(spec.limits, self.limits);
        spec.threads = machine::within_cores(self.threads.unwrap_or(spec.threads));
        spec.hash_mib = self.hash_mib.unwrap_or(spec.hash_mib);
        spec.simd = self.simd.or(spec.simd);
        spec.book.take_if(|_| self.no_book);
    }
}
