//! Paths in the options of an engine that a file describes are relative to that file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use othello_core::text::printable;
use othello_core::{Choice, OptionSpec, OptionType, Plugin, Role, Value};
use othello_system::words;

use crate::{Result, ensure};

/// The `key=value` pairs of the SPECs in a file. A grid joins them with those of the command line,
/// and an engine's name keeps them as written, so they are known by their text.
#[derive(Default)]
pub struct SpecFile {
    folder: PathBuf,
    own: Pairs,
    typed: Pairs,
}

/// The `key=value` pairs of some SPECs.
#[derive(Default)]
pub struct Pairs(BTreeSet<[String; 2]>);

impl Pairs {
    pub fn add(&mut self, key: &str, value: &str) {
        self.0.insert(pair(key, value));
    }

    pub fn add_spec(&mut self, text: &str) {
        let parts = super::split(text);
        parts.iter().filter_map(|part| part.split_once('=')).for_each(|it| self.add(it.0, it.1));
    }
}

fn pair(key: &str, value: &str) -> [String; 2] {
    [key, value].map(|text| text.trim().to_owned())
}

impl SpecFile {
    /// For the file at `path`, with its `own` pairs, beside those that were `typed`.
    pub fn new(path: &Path, own: Pairs, typed: Pairs) -> Result<Self> {
        let mut folder = std::path::absolute(path)?;
        folder.pop();
        Ok(Self { folder, own, typed })
    }

    /// The file's folder, if the pair is from the file.
    pub(super) fn folder_of(&self, key: &str, value: &str) -> Result<Option<&Path>> {
        let pair = pair(key, value);
        if !self.own.0.contains(&pair) {
            return Ok(None);
        }
        ensure!(
            !self.typed.0.contains(&pair) || same_file::is_same_file(&self.folder, ".")?,
            "`{}` is in the file and on the command line, which start from different folders: \
             give the typed one a full path",
            printable(&pair.join("="), 120)
        );
        Ok(Some(&self.folder))
    }

    /// Gives `choice` the option that a SPEC writes as `key=text`.
    pub(super) fn give(
        &self,
        (plugin, option): (&Plugin, &OptionSpec),
        (key, text): (&str, &str),
        choice: &mut Choice,
    ) -> Result<()> {
        let mut value = option.parse(text)?;
        let path_value = |path: &Path| Value::Text(path.to_string_lossy().into_owned());
        match option.takes {
            OptionType::Path if !text.trim().is_empty() => {
                if let Some(folder) = self.folder_of(key, text)? {
                    value = path_value(&folder.join(text.trim()));
                }
            }
            OptionType::Command => {
                let folder = self.folder_of(key, text)?;
                choice.command_folder = folder.map(Path::to_owned);
                let option = plugin.option_for(Role::WorkingFolder);
                if let Some((option, folder)) = option.zip(folder)
                    && !has_folder(plugin, choice)
                {
                    choice.options.set(&option.name, path_value(folder));
                }
            }
            _ => {}
        }
        choice.options.set(&option.name, value);
        Ok(())
    }

    /// `path` as the file would write it, so that it reads the same on any machine.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }
}

fn has_folder(plugin: &Plugin, choice: &Choice) -> bool {
    let option = plugin.option_for(Role::WorkingFolder);
    option.is_some_and(|it| choice.options.text(&it.name).is_ok_and(|folder| !folder.is_empty()))
}

/// Gives their full paths to the arguments of a file's command that name something beside that
/// file, as in `python bot.py`. A command that has a working folder finds its arguments there.
pub(super) fn resolve_arguments(plugin: &Plugin, choice: &mut Choice) {
    let Some(folder) = choice.command_folder.clone().filter(|_| !has_folder(plugin, choice)) else {
        return;
    };
    for option in plugin.options.iter().filter(|option| option.takes == OptionType::Command) {
        let command = choice.options.text(&option.name).unwrap_or_default();
        let command = with_arguments(command, |word| {
            // A plain word may be a subcommand, whatever lies beside the file.
            let is_path = word.contains(|it| it == '.' || std::path::is_separator(it));
            let path = Some(folder.join(word)).filter(|it| is_path && it.exists());
            Some(path?.to_string_lossy().into_owned())
        });
        command.into_iter().for_each(|it| choice.options.set(&option.name, Value::Text(it)));
    }
}

/// A command of `choice` with its arguments as they were written.
pub fn written_command(choice: &Choice, command: &str) -> Option<String> {
    let prefix = choice.command_folder.as_ref()?.join("");
    with_arguments(command, |word| Some(word.strip_prefix(prefix.to_str()?)?.to_owned()))
}

/// `command` with the arguments that `change` gives, if it gives any.
fn with_arguments(command: &str, change: impl Fn(&str) -> Option<String>) -> Option<String> {
    let old = words::split(command).ok()?;
    let arguments = old.iter().skip(1).map(|word| change(word).unwrap_or_else(|| word.clone()));
    let new: Vec<String> = old.first().cloned().into_iter().chain(arguments).collect();
    (new != old).then(|| words::join(new))
}
