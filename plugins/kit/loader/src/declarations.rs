//! What a library says of itself, as plugins for a registry.

use std::path::Path;
use std::sync::Arc;

use othello_abi::games::{self, Visitor};
use othello_abi::memory::{Growing, label, text};
use othello_abi::raw::*;
use othello_core::{Error, Origin, Playable, Plugin, Result};

use crate::instance::Descriptor;
use crate::kinds::Kind;
use crate::refuse;

/// # Safety
/// `library` is null, or keeps the header's rules as far as they cannot be checked.
pub unsafe fn plugins(library: *const OthelloLibrary, path: &Path) -> Result<Vec<Plugin>> {
    if library.is_null() {
        return refuse("`othello_plugins` returned NULL");
    }
    // SAFETY: the caller's promise.
    unsafe {
        let library = OthelloLibrary::read(library)?;
        match library.abi_version {
            OTHELLO_ABI_VERSION => {}
            0 => return refuse("OthelloLibrary.abi_version is 0: set it to OTHELLO_ABI_VERSION"),
            version => {
                return refuse(format!(
                    "it needs plugin ABI {version}, but this othello knows only ABI \
                     {OTHELLO_ABI_VERSION}: update othello, or rebuild the library"
                ));
            }
        }
        if !library.failure.is_null() {
            return refuse(label(library.failure));
        }
        if library.plugin_count == 0 {
            return refuse("it holds no plugins");
        }
        let all = OthelloPlugin::read_all(library.plugins, library.plugin_count, "`plugins`")?;
        let named = all.into_iter().map(|raw| {
            plugin(raw, path).map_err(|cause| cause.within(format!("plugin `{}`", label(raw.name))))
        });
        named.collect()
    }
}

/// # Safety
/// As [`plugins`].
unsafe fn plugin(raw: OthelloPlugin, path: &Path) -> Result<Plugin> {
    // SAFETY: the promise made to `plugins`.
    unsafe {
        let options = OthelloOption::read_all(raw.options, raw.option_count, "`options`")?;
        let options = options.iter().map(|option| option.spec()).collect::<Result<Vec<_>>>()?;
        let mut plugin = Plugin::new(&text(raw.name)?, &label(raw.about));
        plugin.options.clone_from(&options);
        plugin.origin = Origin::Library(path.to_owned());

        let wanted = text(raw.games)?;
        let mut factories = Factories {
            kind: Kind::of(&raw)?,
            descriptor: Arc::new(Descriptor { name: plugin.name.clone(), raw, options }),
            wanted: wanted.split_whitespace().collect(),
            known: Vec::new(),
            plugin,
        };
        games::each(&mut factories);
        match factories.wanted.iter().find(|game| !factories.known.contains(game)) {
            Some(game) => Err(Error::unknown("game", game, factories.known.clone())),
            None => Ok(factories.plugin),
        }
    }
}

/// Gives a plugin a factory for each game that it wants, or for all.
struct Factories<'a> {
    plugin: Plugin,
    kind: Kind,
    descriptor: Arc<Descriptor>,
    wanted: Vec<&'a str>,
    known: Vec<&'a str>,
}

impl Visitor for Factories<'_> {
    fn visit<B: Playable>(&mut self) {
        self.known.push(B::NAME);
        if self.wanted.is_empty() || self.wanted.contains(&B::NAME) {
            self.plugin = self.kind.equip::<B>(self.plugin.clone(), Arc::clone(&self.descriptor));
        }
    }
}
