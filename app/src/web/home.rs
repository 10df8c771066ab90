//! What every tab works with: the games on offer, the store and the archives.

use std::sync::Arc;
use std::time::Duration;

use othello_host::{Result, ensure, machine};
use othello_play::explorer::Archives;
use othello_play::review::{DEEPEST, Patience};
use othello_play::store::Store;
use othello_play::study::Kit;
use othello_play::work::{Crew, Thinker};

use super::catalog::{Catalog, Offer};

pub struct Home {
    pub catalog: Catalog,
    /// Whether only the owner can reach the server. Anyone else sees nothing of the owner's.
    pub is_private: bool,
    /// The owner's, or none.
    pub archives: Archives,
    store: Store,
}

impl Home {
    pub fn new(catalog: Catalog, is_private: bool, store: Store, archives: Archives) -> Self {
        Self { catalog, is_private, archives, store }
    }

    /// The store of the browser that holds `secret`. One that gives none gets a store of its own.
    pub fn store(&self, secret: Option<&str>) -> Result<Store> {
        const LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;
        if self.is_private {
            return Ok(self.store.clone());
        }
        ensure!(
            secret.is_none_or(|it| LENGTHS.contains(&it.len())),
            "this browser's key is faulty"
        );
        let fresh = format!("{:x}{:x}", machine::fresh_seed(), machine::fresh_seed());
        Ok(self.store.of_visitor(secret.unwrap_or(&fresh)))
    }

    pub fn kit(&self, offer: &Offer, crew: &Crew, store: &Arc<Store>) -> Kit {
        // Visitors share the searches, so none may keep one for long.
        let (minutes, deepest) = if self.is_private { (15, DEEPEST) } else { (1, 1) };
        let review = Duration::from_secs(60 * minutes);
        let is_explored = othello_formats::database::Database::holds(offer.host.game());
        Kit {
            host: offer.host.clone(),
            crew: crew.clone(),
            analyst: Thinker::new(crew, &offer.host, &offer.analyst),
            compared: Vec::new(),
            book: offer.book.clone(),
            ignores_values: false,
            archives: if is_explored { self.archives.clone() } else { Archives::default() },
            store: Arc::clone(store),
            patience: Some(Patience { search: offer.most_time, review, deepest }),
        }
    }
}
