//! `library=PATH`: an engine whose plugins come from a library of its own.

use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_core::{EngineSpec, Origin};

use super::Scope;
use super::layer::Pair;
use crate::config::{LIBRARY, Setting};
use crate::{Context as _, Error, ErrorKind, Result};

/// `scope` with the plugins that an engine would get from `library=text`.
pub fn with_library(scope: &Scope, text: &str) -> Result<Scope> {
    Given::last(scope, &[Pair::Typed(LIBRARY, text)])?.load(scope)
}

/// The last `library` of some pairs. It decides what the others mean, so it is read first.
pub(super) struct Given<'a> {
    /// None if it is empty, which takes back that of a lower layer.
    pub path: Option<PathBuf>,
    pub setting: Option<&'a Setting>,
}

impl<'a> Given<'a> {
    pub fn last(scope: &Scope, pairs: &[Pair<'a>]) -> Result<Self> {
        let (path, setting) = match pairs.iter().rfind(|pair| pair.key() == LIBRARY) {
            Some(&Pair::Typed(key, text)) if !text.trim().is_empty() => {
                let folder = scope.spec_file.folder_of(key, text)?.unwrap_or(Path::new(""));
                (Some(folder.join(text.trim())), None)
            }
            Some(&Pair::Stored(setting)) if !setting.text()?.is_empty() => {
                (Some(setting.path()?), Some(setting))
            }
            _ => (None, None),
        };
        Ok(Self { path, setting })
    }

    /// `scope` with the library's plugins.
    pub fn load(&self, scope: &Scope) -> Result<Scope> {
        let Some(path) = &self.path else { return Ok(scope.clone()) };
        self.placed(scope.with_library(path))
    }

    /// A test of two builds must not pass off the same engine as both.
    pub fn ensure_used(&self, scope: &Scope, spec: &EngineSpec) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let origin = Origin::Library(path.clone());
        let mut used = spec.choices().flat_map(|(kind, it)| scope.registry.find(kind, &it.name));
        if used.any(|plugin| plugin.origin == origin) {
            return Ok(());
        }
        let held = scope.registry.plugins().iter().filter(|plugin| plugin.origin == origin);
        let held = held.map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let message = format!("it uses no plugin of {}, which holds {held}", path_text(path));
        self.placed(Err(Error::new(ErrorKind::UnusedLibrary, message)))
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        match self.setting {
            Some(setting) => result.with_context(|| setting.place()),
            None => result,
        }
    }
}
