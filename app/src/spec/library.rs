//! `library=PATH`: an engine whose plugins come from a library of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use othello_core::{EngineSpec, Origin};

use super::choices;
use super::layer::Pair;
use crate::config::Setting;
use crate::context::Context;
use crate::output::path_text;

pub const LIBRARY: &str = "library";

/// The error of an engine that would play the same without its library.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnusedLibrary(String);

/// `context` with the plugins that an engine would get from `library=text`.
pub fn with_library(context: &Context, text: &str) -> Result<Context> {
    Given::last(context, &[Pair::Typed(LIBRARY, text)])?.load(context)
}

/// The last `library` of some pairs. It decides what the others mean, so it is read first.
pub(super) struct Given<'a> {
    /// None if it is empty, which takes back that of a lower layer.
    pub path: Option<PathBuf>,
    pub setting: Option<&'a Setting>,
}

impl<'a> Given<'a> {
    pub fn last(context: &Context, pairs: &[Pair<'a>]) -> Result<Self> {
        let (path, setting) = match pairs.iter().rfind(|pair| pair.key() == LIBRARY) {
            Some(&Pair::Typed(key, text)) if !text.trim().is_empty() => {
                let folder = context.spec_file.folder_of(key, text)?.unwrap_or(Path::new(""));
                (Some(folder.join(text.trim())), None)
            }
            Some(&Pair::Stored(setting)) if !setting.text()?.is_empty() => {
                (Some(setting.path()?), Some(setting))
            }
            _ => (None, None),
        };
        Ok(Self { path, setting })
    }

    /// `context` with the library's plugins.
    pub fn load(&self, context: &Context) -> Result<Context> {
        let Some(path) = &self.path else { return Ok(context.clone()) };
        self.placed(context.with_library(path))
    }

    /// A test of two builds must not pass off the same engine as both.
    pub fn ensure_used(&self, context: &Context, spec: &EngineSpec) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let origin = Origin::Library(path.clone());
        let mut used = choices(spec).flat_map(|(kind, it)| context.registry.find(kind, &it.name));
        if used.any(|plugin| plugin.origin == origin) {
            return Ok(());
        }
        let held = context.registry.plugins().iter().filter(|plugin| plugin.origin == origin);
        let held = held.map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let message = format!("it uses no plugin of {}, which holds {held}", path_text(path));
        self.placed(Err(UnusedLibrary(message).into()))
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        match self.setting {
            Some(setting) => result.with_context(|| setting.place()),
            None => result,
        }
    }
}
