//! The engines that one worker keeps from game to game.

use std::sync::Arc;

use othello_core::{Engine, EngineSpec};
use othello_host::{Host, Result};

use super::referee::Seat;

struct Cached {
    spec: Arc<EngineSpec>,
    engine: Box<dyn Engine>,
}

pub struct EngineCache<'a> {
    host: &'a Host,
    /// The most memory that the engines' hash tables may take together.
    memory_mib: usize,
    /// The least recently used comes first.
    engines: Vec<Cached>,
}

impl<'a> EngineCache<'a> {
    pub fn new(host: &'a Host, memory_mib: usize) -> Self {
        Self { host, memory_mib, engines: Vec::new() }
    }

    /// Starts the engine of `spec`, unless it is running.
    pub fn start(&mut self, spec: &Arc<EngineSpec>) -> Result<()> {
        if let Some(place) = self.engines.iter().position(|it| Arc::ptr_eq(&it.spec, spec)) {
            self.engines[place..].rotate_left(1);
            return Ok(());
        }
        // Names are unique in a run, so this is an earlier setting of an engine that is being tuned.
        self.engines.retain(|it| it.spec.name != spec.name);
        while self.engines.len() > 1 && self.used_mib() + spec.hash_mib > self.memory_mib {
            self.engines.remove(0);
        }
        let engine = self.host.engine(spec)?;
        self.engines.push(Cached { spec: Arc::clone(spec), engine });
        Ok(())
    }

    /// The two engines that were started last, in that order.
    pub fn seats(&mut self) -> Option<[Seat<'_>; 2]> {
        let engines = self.engines.last_chunk_mut()?;
        Some(engines.each_mut().map(|it| Seat { spec: &it.spec, engine: &mut *it.engine }))
    }

    /// Ends an engine that has failed, so that its next game has a fresh one.
    pub fn discard(&mut self, spec: &Arc<EngineSpec>) {
        self.engines.retain(|it| !Arc::ptr_eq(&it.spec, spec));
    }

    fn used_mib(&self) -> usize {
        self.engines.iter().map(|it| it.spec.hash_mib).sum()
    }
}
