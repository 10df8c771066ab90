//! What tells one build of an engine from another, wherever its files are kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use othello_core::{Choice, EngineSpec, OptionType, Origin, PluginKind, Role, Value};
use othello_host::files::hash;
use othello_host::{Host, Result, bail, isolation, spec};
use serde::{Deserialize, Serialize};

use super::compare::ensure_same;

/// Stands for the hash of a plugin that a script declared.
const SCRIPT: &str = "script";

/// This program, which holds the built-in plugins and their weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub version: String,
    /// Missing in a run that is not saved.
    pub hash: Option<String>,
}

impl Program {
    pub fn this(is_saved: bool) -> Result<Self> {
        let hash = is_saved.then(|| hash(&isolation::program::code()?)).transpose()?;
        Ok(Self { version: env!("CARGO_PKG_VERSION").to_owned(), hash })
    }
}

/// An engine as the manifest holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    /// Its library, and each option that names a file, is replaced by that file's hash.
    pub settings: EngineSpec,
    /// The hashes of its plugins' libraries and their modules, and of the files that its command names.
    pub files: BTreeMap<String, String>,
}

impl Entrant {
    pub fn of(host: &Host, spec: &EngineSpec, is_saved: bool) -> Result<Self> {
        let (mut settings, mut files) = (spec.clone(), BTreeMap::new());
        if is_saved {
            let host = &host.of_engine(spec)?;
            for (kind, choice) in settings.choices_mut() {
                hash_files(host, kind, choice, &mut files)?;
            }
            if let Some(library) = spec.library.as_ref().and_then(|it| host.libraries().loaded(it))
            {
                settings.library = Some(hash(&library.build.source()?)?.into());
            }
        }
        Ok(Self { settings, files })
    }

    /// An entry of which only the `name` is known, since its library does not load.
    pub fn unloadable(name: &str) -> Self {
        let mut settings = EngineSpec::new("");
        name.clone_into(&mut settings.name);
        Self { settings, files: BTreeMap::new() }
    }

    /// Forgets the files that `stored` lacks. A command may name a file, such as a log, that is
    /// there only once the engine has run.
    pub(super) fn keep_files_of(&mut self, stored: &Self) {
        self.files.retain(|name, _| stored.files.contains_key(name));
    }

    /// Fails if nothing can tell whether this stored engine has changed.
    pub(super) fn ensure_comparable(&self) -> Result<()> {
        if let Some((plugin, _)) = self.files.iter().find(|(_, hash)| *hash == SCRIPT) {
            bail!("{plugin} was declared in a script, and may have changed: load it from a file");
        }
        Ok(())
    }

    /// Fails unless `other` plays as this stored engine does. The error names the first difference.
    pub fn ensure_same(&self, other: &Self) -> Result<()> {
        self.ensure_comparable()?;
        let mut other = other.clone();
        other.keep_files_of(self);
        ensure_same("", &serde_json::to_value(self)?, &serde_json::to_value(other)?)
    }
}

fn hash_files(
    host: &Host,
    kind: PluginKind,
    choice: &mut Choice,
    files: &mut BTreeMap<String, String>,
) -> Result<()> {
    let plugin = host.registry().find(kind, &choice.name)?;
    if let Some(library) = host.libraries().of(plugin) {
        files.insert(plugin.to_string(), hash(&library.build.source()?)?);
        for module in &library.modules {
            let path = library.build.path().with_file_name(module);
            files.insert(module.to_string_lossy().into_owned(), hash(&path)?);
        }
    } else if plugin.origin == Origin::Script {
        files.insert(plugin.to_string(), SCRIPT.to_owned());
    }
    let options = plugin.complete(&choice.options)?;
    let texts_of = |takes: OptionType| {
        let declared = plugin.options.iter().filter(move |option| option.takes == takes);
        declared.filter_map(|option| Some((&option.name, options.text(&option.name).ok()?)))
    };
    let mut folders = vec![PathBuf::new()];
    for (name, path) in texts_of(OptionType::Path).map(|(name, text)| (name, Path::new(text))) {
        if path.is_file() {
            choice.options.set(name, Value::Text(hash(path)?));
            continue;
        }
        // Until it has learned something, the user's book is the same on every machine.
        if plugin.option_for(Role::OwnBook).is_some_and(|it| it.name == *name) {
            choice.options.set(name, Value::Text(String::new()));
            continue;
        }
        if path.is_dir() {
            // A command with its own working folder does not look for files in ours.
            if plugin.option_for(Role::WorkingFolder).is_some_and(|it| it.name == *name) {
                folders.retain(|folder| !folder.as_os_str().is_empty());
            }
            folders.insert(0, path.to_owned());
        }
        let written = host.spec_file().relative(path);
        if written != path {
            choice.options.set(name, Value::Text(written.to_string_lossy().into_owned()));
        }
    }
    for (name, command) in texts_of(OptionType::Command) {
        let words = |command| othello_system::words::split(command).unwrap_or_default();
        let written = spec::written_command(choice, command);
        let keys = words(written.as_deref().unwrap_or(command));
        written.iter().for_each(|it| choice.options.set(name, Value::Text(it.clone())));
        for (place, (word, key)) in words(command).iter().zip(keys).enumerate() {
            let program = (place == 0).then(|| which::which_global(word).ok()).flatten();
            // Windows finds a program without its suffix.
            let names = [word.clone(), format!("{word}{}", std::env::consts::EXE_SUFFIX)];
            let files_in = |folder: &PathBuf| names.each_ref().map(|name| folder.join(name));
            let mut paths = program.into_iter().chain(folders.iter().flat_map(files_in));
            if let Some(path) = paths.find(|path| path.is_file()) {
                files.insert(key, hash(&path)?);
            }
        }
    }
    Ok(())
}
