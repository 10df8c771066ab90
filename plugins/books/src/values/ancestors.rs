//! The entries of a base whose values a new search can change.

use std::collections::{HashMap, HashSet};

use othello_core::{Position, Result};

use super::key::Next;
use super::tree::LONGEST_LINE;
use super::{Key, Lookup, Tree};

struct Walk<'a> {
    targets: HashSet<&'a Key>,
    /// The occupied squares of every image of every target, in a game where no square is ever left.
    occupied: Option<Vec<u64>>,
    /// Whether each position that was visited leads to a target.
    leads: HashMap<Key, bool>,
}

impl Tree {
    /// Copies from the base each position from which a line of the book leads to one of the `targets`.
    pub(super) fn adopt_ancestors(&mut self, targets: &[Key]) -> Result<()> {
        if self.base.is_none() || targets.is_empty() {
            return Ok(());
        }
        let start = self.scale().game.start();
        let only_places = start.moves().iter().all(|&mv| start.path(mv).len() == 1);
        let mut occupied = Vec::new();
        for target in targets {
            let position = target.position(start.game())?;
            let squares = |it: &Position| it.setup().pieces[0] | it.setup().pieces[1];
            occupied.extend(position.symmetries().iter().chain([&position]).map(squares));
        }
        let occupied = (only_places && start.moves_left().is_some()).then_some(occupied);
        let mut walk = Walk { targets: targets.iter().collect(), occupied, leads: HashMap::new() };
        self.adopt(Key::of(&start), 0, &mut walk).map(drop)
    }

    fn adopt(&mut self, key: Key, ply: usize, walk: &mut Walk<'_>) -> Result<bool> {
        if let Some(&leads) = walk.leads.get(&key) {
            return Ok(leads);
        }
        walk.leads.insert(key, false);
        let fits = |all: &Vec<u64>| all.iter().any(|it| (key.mover | key.opponent) & !it == 0);
        if ply == LONGEST_LINE || !walk.occupied.as_ref().is_none_or(fits) {
            return Ok(false);
        }
        let Some(entry) = self.get(&key)? else { return Ok(false) };
        let mut leads = walk.targets.contains(&key);
        for (_, next) in Next::all(&key.position(self.scale().game)?) {
            leads |= next.key().map_or(Ok(false), |next| self.adopt(next, ply + 1, walk))?;
        }
        if leads {
            self.own.insert(key, entry);
            walk.leads.insert(key, true);
        }
        Ok(leads)
    }
}
