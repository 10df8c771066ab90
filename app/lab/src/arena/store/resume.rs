//! What may change when a run goes on.
//!
//! A walkover is a game that is yet to be played. So an entry that has had nothing else may be
//! mended, and once it starts, its walkovers leave the journal.

use std::collections::HashSet;
use std::path::Path;

use othello_formats::json::Played;
use othello_host::{Context as _, Result, bail, spec};

use super::journal::Reader;
use super::manifest::Manifest;

/// What a tournament's journal says of its entries.
#[derive(Default)]
pub struct Attendance {
    /// The names of those that have sat at a board.
    seated: HashSet<String>,
    /// Whether it holds a game that no longer stands.
    pub has_void: bool,
}

impl Attendance {
    pub fn read(folder: &Path, is_void: impl Fn(&Played) -> bool) -> Result<Self> {
        let (mut reader, mut this) = (Reader::open(folder)?, Self::default());
        while reader.read(|game| {
            this.has_void |= is_void(&game);
            if !game.is_walkover() {
                this.seated.extend([game.black, game.white]);
            }
            Ok(())
        })? {}
        Ok(this)
    }

    /// Fails unless the `stored` run can go on as the `wanted` one.
    pub fn ensure_resumable(&self, mut stored: Manifest, wanted: &Manifest) -> Result<()> {
        let entries = if stored.kind.is_tournament() { &mut stored.engines[..] } else { &mut [] };
        for entry in entries {
            let engine = spec::label(&entry.settings.name);
            match wanted.engines.iter().find(|it| it.settings.name == entry.settings.name) {
                None => bail!("{engine} is missing, and a tournament can only gain engines"),
                Some(new) if !self.seated.contains(&entry.settings.name) => entry.clone_from(new),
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
