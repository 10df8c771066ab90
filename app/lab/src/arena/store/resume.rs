//! What may change when a run is resumed.
//!
//! A walkover, in which an engine did not start, counts as unplayed. So an engine that has had only
//! walkovers may be changed, and once it starts, they are removed from the journal and played.

use std::collections::HashSet;
use std::path::Path;

use othello_formats::json::Played;
use othello_host::{Context as _, Result, bail, spec};

use super::journal;
use super::manifest::Manifest;

/// What a tournament's journal says of its entries.
#[derive(Default)]
pub struct Participation {
    /// The names of those that have played a game other than a walkover.
    have_played: HashSet<String>,
    /// Whether it holds a walkover that is to be played again.
    pub has_void: bool,
}

impl Participation {
    pub fn read(folder: &Path, is_void: impl Fn(&Played) -> bool) -> Result<Self> {
        let mut this = Self::default();
        journal::read(folder, |game| {
            this.has_void |= is_void(&game);
            if !game.is_walkover() {
                this.have_played.extend([game.black, game.white]);
            }
            Ok(())
        })?;
        Ok(this)
    }

    /// Fails unless the `stored` run can go on as the `wanted` one.
    pub fn ensure_resumable(&self, mut stored: Manifest, wanted: &Manifest) -> Result<()> {
        let entries = if stored.kind.is_tournament() { &mut stored.engines[..] } else { &mut [] };
        for entry in entries {
            let engine = spec::label(&entry.settings.name);
            match wanted.engines.iter().find(|it| it.settings.name == entry.settings.name) {
                None => bail!("{engine} is missing, and a tournament can only gain engines"),
                Some(new) if !self.have_played.contains(&entry.settings.name) => {
                    entry.clone_from(new)
                }
                Some(new) => entry.ensure_same(new).with_context(|| {
                    format!(
                        "{engine} has played, so put it back and add a changed one under a new name"
                    )
                })?,
            }
        }
        stored.grown_to(wanted).ensure_same(wanted)
    }
}
