//! The engines that one worker keeps from game to game.

use std::sync::Arc;

use othello_core::{Engine, EngineSpec};
use othello_host::{Host, Result};

use super::referee::Seat;

struct Stall {
    spec: Arc<EngineSpec>,
    engine: Box<dyn Engine>,
}

pub struct Stable<'a> {
    host: &'a Host,
    /// The most that the tables of the kept engines may take.
    memory_mib: usize,
    /// The latest used comes last.
    stalls: Vec<Stall>,
}

impl<'a> Stable<'a> {
    pub fn new(host: &'a Host, memory_mib: usize) -> Self {
        Self { host, memory_mib, stalls: Vec::new() }
    }

    /// Starts the engine of `spec`, unless it is running.
    pub fn start(&mut self, spec: &Arc<EngineSpec>) -> Result<()> {
        if let Some(place) = self.stalls.iter().position(|stall| Arc::ptr_eq(&stall.spec, spec)) {
            self.stalls[place..].rotate_left(1);
            return Ok(());
        }
        // Names are unique in a run, so this is an earlier setting of an engine that is being tuned.
        self.stalls.retain(|stall| stall.spec.name != spec.name);
        while self.stalls.len() > 1 && self.used_mib() + spec.hash_mib > self.memory_mib {
            self.stalls.remove(0);
        }
        let engine = self.host.engine(spec)?;
        self.stalls.push(Stall { spec: Arc::clone(spec), engine });
        Ok(())
    }

    /// The two engines that were started last, in that order.
    pub fn seats(&mut self) -> Option<[Seat<'_>; 2]> {
        let stalls = self.stalls.last_chunk_mut()?;
        Some(stalls.each_mut().map(|stall| Seat { spec: &stall.spec, engine: &mut *stall.engine }))
    }

    /// Ends an engine that has failed, so that its next game has a fresh one.
    pub fn discard(&mut self, spec: &Arc<EngineSpec>) {
        self.stalls.retain(|stall| !Arc::ptr_eq(&stall.spec, spec));
    }

    fn used_mib(&self) -> usize {
        self.stalls.iter().map(|stall| stall.spec.hash_mib).sum()
    }
}
