//! A book in memory, which takes new searches and backs their values up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use othello_core::{Error, Move, Position, Result};

use super::key::Next;
use super::lookup::Node;
use super::{Entry, Key, Leaf, Lookup, Scale, Table, Value};

/// Negamax follows no line further than this, so that no file can overflow the stack.
pub(super) const LONGEST_LINE: usize = 500;

/// Entries of its own, over those of a base that it never changes.
pub struct Tree {
    scale: Scale,
    pub(super) base: Option<Arc<Table>>,
    pub(super) own: BTreeMap<Key, Entry>,
    /// The entries that have changed since the values were last backed up.
    changed: Vec<Key>,
    /// The entries whose leaves were outdated then.
    outdated: Vec<Key>,
}

/// A search for the best move that leaves the book.
#[derive(Clone, Debug)]
pub struct Job {
    pub key: Key,
    pub position: Position,
    /// The moves to choose among. If there are none, the position needs no search.
    pub rivals: Vec<Move>,
    /// The depth of the search that this one takes the place of, unless that was a solve.
    pub earlier_depth: u32,
}

impl Lookup for Tree {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        match (self.own.get(key), &self.base) {
            (None, Some(base)) => base.get(key),
            (own, _) => Ok(own.copied()),
        }
    }
}

impl Tree {
    pub fn new(scale: Scale, base: Option<Arc<Table>>) -> Self {
        Self { scale, base, own: BTreeMap::new(), changed: Vec::new(), outdated: Vec::new() }
    }

    /// How many entries of its own it has.
    pub fn count(&self) -> u64 {
        self.own.len() as u64
    }

    /// Its own entries, as they were last [backed up](Self::back_up).
    pub fn table(&self) -> Table {
        Table::of(self.scale, self.own.iter(), self.base.as_deref())
    }

    /// Takes in the entries of `table`. Where two leaves differ, one that is still the best move out
    /// of the book is kept, and then the deeper one.
    pub fn merge(&mut self, table: &Table) -> Result<()> {
        if table.scale() != self.scale {
            let [theirs, ours] = [table.scale(), self.scale].map(Scale::unit_name);
            return Err(Error::new(format!(
                "its scores are in {theirs}, and cannot be joined by scores in {ours}"
            )));
        }
        let mut contested = Vec::new();
        for entry in table.entries() {
            let (key, entry) = entry?;
            let known = self.get(&key)?;
            self.own.insert(key, known.unwrap_or(entry));
            contested.extend(known.filter(|it| it.leaf != entry.leaf).map(|it| (key, [entry, it])));
        }
        for (key, rivals) in contested {
            let mut rank = |entry: Entry| -> Result<_> {
                self.own.insert(key, entry);
                let search = entry.leaf.map(|leaf| (leaf.value.depth, Reverse(leaf.rivals)));
                Ok((Node::of(self, key)?.is_settled(), search))
            };
            if rank(rivals[0])? > rank(rivals[1])? {
                self.own.insert(key, rivals[0]);
            }
        }
        Ok(())
    }

    /// The search that the position of `key` needs, once the `planned` positions are in the book too.
    pub fn job(&self, key: Key, planned: &HashSet<Key>) -> Result<Job> {
        let node = Node::of(self, key)?;
        let is_planned = |next: Next| next.key().is_some_and(|key| planned.contains(&key));
        // An entry needs some value of its own, in case the planned ones never come.
        let waits = node.outside().any(|it| !is_planned(it.next));
        let rivals = node.outside().filter(|it| !(waits && is_planned(it.next))).map(|it| it.mv);
        let earlier = node.entry.and_then(|entry| entry.leaf).map(|leaf| leaf.value.depth);
        Ok(Job {
            key,
            position: key.position(self.scale.game)?,
            rivals: rivals.collect(),
            earlier_depth: earlier.filter(|&it| it < Value::SOLVED).unwrap_or(0).into(),
        })
    }

    /// Stores the best of the job's rivals, if it had any.
    pub fn record(&mut self, job: &Job, best: Option<(Move, Value)>) {
        let rivals = job.rivals.len().try_into().unwrap_or(u8::MAX);
        let leaf = best.map(|(mv, value)| Leaf { mv, value, rivals });
        self.own
            .insert(job.key, Entry { value: best.map_or_else(Value::default, |it| it.1), leaf });
        self.changed.push(job.key);
    }

    /// Gives each entry of its own the value of its best move, by negamax through transpositions.
    pub fn back_up(&mut self) -> Result<()> {
        let changed = std::mem::take(&mut self.changed);
        self.adopt_ancestors(&changed)?;
        self.outdated.clear();
        let mut is_done = HashMap::with_capacity(self.own.len());
        let keys: Vec<Key> = self.own.keys().copied().collect();
        keys.into_iter().try_for_each(|key| self.negamax(key, 0, &mut is_done))
    }

    /// The entries that needed a new leaf when the values were last backed up.
    pub fn outdated(&self) -> &[Key] {
        &self.outdated
    }

    fn negamax(&mut self, key: Key, ply: usize, is_done: &mut HashMap<Key, bool>) -> Result<()> {
        let entry =
            self.own.get(&key).filter(|_| ply < LONGEST_LINE && !is_done.contains_key(&key));
        let Some(&(mut entry)) = entry else { return Ok(()) };
        is_done.insert(key, false);
        let moves = Next::all(&key.position(self.scale.game)?);
        for next in moves.iter().filter_map(|(_, next)| next.key()) {
            self.negamax(next, ply + 1, is_done)?;
        }
        let node = Node::with(self, key, moves)?;
        let values = node.branches.iter().filter_map(|it| {
            // A line that comes back to itself is a draw.
            let repeats = it.next.key().is_some_and(|next| is_done.get(&next) == Some(&false));
            it.value.map(|value| if repeats { Value { score: 0, ..value } } else { value })
        });
        let is_open = node.outside().count() > 0;
        // Another program's book may give a value and not the move that has it.
        let given = (is_open && entry.leaf.is_none()).then_some(entry.value);
        entry.value = values.chain(given).max().unwrap_or(entry.value);
        entry.leaf.take_if(|_| !is_open);
        if entry.leaf.is_some() && !node.is_settled() {
            self.outdated.push(key);
        }
        self.own.insert(key, entry);
        is_done.insert(key, true);
        Ok(())
    }
}
