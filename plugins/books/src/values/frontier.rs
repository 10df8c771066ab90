//! Where a book should be searched next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use othello_core::Result;

use super::lookup::Node;
use super::tree::LONGEST_LINE;
use super::{Key, Lookup, Tree};

/// A batch has at least so many searches, and one for each so many positions that cost less.
const LEAST_BATCH: usize = 4;
const POSITIONS_FOR_A_SEARCH: usize = 32;

impl Tree {
    /// The next batch of drop-out expansion below `root` (Thomas Lincke, "Strategies for the Automatic
    /// Construction of Opening Books"), cheapest first. A line costs what both sides lose along it,
    /// and `move_cost` for each move. Only the leaves of positions that `may_extend` are taken.
    ///
    /// The keys are new positions, and any on the way that lack a leaf.
    pub fn drop_out(
        &self,
        root: Key,
        move_cost: u32,
        may_extend: impl Fn(&Key) -> bool,
    ) -> Result<Vec<Key>> {
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, root))]), HashSet::new());
        let mut batch = Vec::new();
        while batch.len() < LEAST_BATCH.max(seen.len() / POSITIONS_FOR_A_SEARCH)
            && let Some(Reverse((cost, key))) = queue.pop()
        {
            if !seen.insert(key) {
                continue;
            }
            let Some(entry) = self.get(&key)? else {
                batch.push(key);
                continue;
            };
            let (node, is_ours) = (Node::of(self, key)?, may_extend(&key));
            batch.extend((is_ours && !node.is_settled()).then_some(key));
            for (branch, value) in node.ranked().into_iter().filter(|it| is_ours || it.0.is_link) {
                let loss = (i64::from(entry.value.score) - i64::from(value.score)).max(0);
                let cost = cost + loss + i64::from(move_cost);
                queue.extend(branch.next.key().map(|next| Reverse((cost, next))));
            }
        }
        Ok(batch)
    }

    /// The positions that each move of `key` leads to, whether they are in the book or not.
    pub fn children(&self, key: Key) -> Result<Vec<Key>> {
        Ok(Node::of(self, key)?.branches.iter().filter_map(|it| it.next.key()).collect())
    }

    /// The position whose search gives `key` its value, if that search was less than `depth` deep.
    pub fn shallow_source(&self, mut key: Key, depth: u32) -> Result<Option<Key>> {
        for _ in 0..LONGEST_LINE {
            let node = Node::of(self, key)?;
            match node.ranked().first() {
                Some((_, value)) if u32::from(value.depth) >= depth => break,
                Some((best, _)) if best.is_link && node.knows_best() => match best.next.key() {
                    Some(next) => key = next,
                    None => break,
                },
                _ => return Ok(Some(key)),
            }
        }
        Ok(None)
    }

    /// Every position at or below `root` whose leaf is missing, or less than `depth` deep.
    pub fn shallow_below(&self, root: Key, depth: u32) -> Result<Vec<Key>> {
        let (mut stack, mut seen, mut shallow) = (vec![root], HashSet::from([root]), Vec::new());
        while let Some(key) = stack.pop() {
            let node = Node::of(self, key)?;
            let is_deep =
                node.outside().any(|it| it.value.is_some_and(|it| depth <= it.depth.into()));
            shallow.extend((!is_deep && node.outside().count() > 0).then_some(key));
            let links = node.branches.iter().filter(|it| it.is_link).filter_map(|it| it.next.key());
            stack.extend(links.filter(|&next| seen.insert(next)));
        }
        Ok(shallow)
    }
}
