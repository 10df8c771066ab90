//! One config file, as a flat list of settings that know their place in it.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use othello_core::text::{self, path_text};
use othello_core::{Choice, OptionSpec, OptionType, Plugin, Value};
use othello_system::{customs, words};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Error, Result, located};

/// The commented file that holds the defaults.
pub const DEFAULTS: &str = include_str!("defaults.toml");

const LARGEST_FILE: u64 = 256 << 10;
const MOST_SETTINGS: usize = 2000;

/// How a file came to be read, which decides whether it may run code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn,
    /// It is in the user's config folder, or was named by `--config`.
    Trusted,
    /// It merely lay in the working folder.
    Found,
}

#[derive(Debug)]
pub struct File {
    pub name: String,
    pub source: Source,
    /// What the file's paths are relative to.
    folder: PathBuf,
    text: String,
}

impl File {
    pub fn built_in() -> Arc<Self> {
        let (name, text) = ("built-in".to_owned(), DEFAULTS.to_owned());
        Arc::new(Self { name, source: Source::BuiltIn, folder: PathBuf::new(), text })
    }

    pub fn read(path: &Path, source: Source) -> Result<Arc<Self>> {
        let text = text::read_file(path, LARGEST_FILE)?;
        let mut folder = std::path::absolute(path)?;
        folder.pop();
        Ok(Arc::new(Self { name: path_text(path), source, folder, text }))
    }

    /// Every value in the file, in the order written.
    pub fn settings(self: &Arc<Self>) -> Result<Vec<Setting>> {
        let table = DeTable::parse(&self.text)
            .map_err(|cause| self.error(cause.span().unwrap_or_default(), cause.message()))?;
        let mut settings = Vec::new();
        self.flatten(table.get_ref(), &[], &mut settings)?;
        settings.sort_by_key(|setting| setting.span.start);
        Ok(settings)
    }

    fn flatten(
        self: &Arc<Self>,
        table: &DeTable<'_>,
        prefix: &[Spanned<Arc<str>>],
        settings: &mut Vec<Setting>,
    ) -> Result<()> {
        for (name, value) in table {
            let key =
                [prefix, &[Spanned::new(name.span(), name.get_ref().as_ref().into())]].concat();
            match value.get_ref() {
                DeValue::Table(inner) => self.flatten(inner, &key, settings)?,
                _ if settings.len() == MOST_SETTINGS => {
                    let message = format!("the file is over the limit of {MOST_SETTINGS} settings");
                    return Err(self.error(name.span(), message));
                }
                _ => settings.push(self.setting(&key, value)?),
            }
        }
        Ok(())
    }

    fn setting(
        self: &Arc<Self>,
        key: &[Spanned<Arc<str>>],
        value: &Spanned<DeValue<'_>>,
    ) -> Result<Setting> {
        let content = match value.get_ref() {
            DeValue::Array(items) => Some(Content::List(
                items.iter().map(|item| self.setting(key, item)).collect::<Result<_>>()?,
            )),
            DeValue::String(text) => Some(Content::One(Value::Text(text.to_string()))),
            DeValue::Boolean(flag) => Some(Content::One(Value::Flag(*flag))),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .ok()
                .map(|number| Content::One(Value::Int(number))),
            DeValue::Float(number) => {
                number.as_str().parse().ok().map(|number| Content::One(Value::Float(number)))
            }
            DeValue::Datetime(_) | DeValue::Table(_) => None,
        };
        let content = content.ok_or_else(|| {
            self.error(value.span(), "expected text in quotes, a 64-bit number, true or false")
        })?;
        Ok(Setting { file: Arc::clone(self), key: key.to_vec(), content, span: value.span() })
    }

    fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        located(&self.name, &self.text, span, message)
    }

    fn resolve(&self, path: &str) -> PathBuf {
        customs::from_home(path).unwrap_or_else(|| self.folder.join(path))
    }

    /// `command` with its program found from this file, if a path names it.
    fn resolve_program(&self, command: String) -> String {
        match words::split(&command) {
            Ok(mut words)
                if words
                    .first()
                    .is_some_and(|program| program.contains(std::path::is_separator)) =>
            {
                words[0] = self.resolve(&words[0]).to_string_lossy().into_owned();
                words::join(words)
            }
            _ => command,
        }
    }
}

#[derive(Clone, Debug)]
enum Content {
    One(Value),
    List(Vec<Setting>),
}

/// One `key = value` of a file. It writes itself as TOML writes its value.
#[derive(Clone, Debug)]
pub struct Setting {
    pub file: Arc<File>,
    key: Vec<Spanned<Arc<str>>>,
    content: Content,
    span: Range<usize>,
}

impl Setting {
    /// The parts of the key, from the outermost table on.
    pub fn key(&self) -> Vec<&str> {
        self.key.iter().map(|part| &**part.get_ref()).collect()
    }

    /// The last part of the key.
    pub fn name(&self) -> &str {
        self.key.last().map_or("", |part| part.get_ref())
    }

    /// The value as it is written, unless it is a list.
    pub fn value(&self) -> Result<&Value> {
        match &self.content {
            Content::One(value) => Ok(value),
            Content::List(_) => Err(self.refusal("one value, not a list")),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match self.value()? {
            Value::Text(text) => Ok(text),
            _ => Err(self.refusal("text in quotes")),
        }
    }

    pub fn path(&self) -> Result<PathBuf> {
        Ok(self.file.resolve(self.text()?))
    }

    pub fn list(&self) -> Result<&[Self]> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::One(_) => Err(self.refusal("a list in square brackets")),
        }
    }

    /// The value for `option`, checked, and with its paths made good from any folder.
    pub fn read(&self, option: &OptionSpec) -> Result<Value> {
        let value = option.check(self.value()?.clone()).map_err(|cause| self.error(cause))?;
        Ok(match (&option.takes, value) {
            (OptionType::Path, Value::Text(path)) if !path.is_empty() => {
                Value::Text(self.file.resolve(&path).to_string_lossy().into_owned())
            }
            (OptionType::Command, _) if self.file.source == Source::Found => {
                return Err(self.error("only a file named by --config may run this command"));
            }
            (OptionType::Command, Value::Text(command)) => {
                Value::Text(self.file.resolve_program(command))
            }
            (_, value) => value,
        })
    }

    /// Gives `choice` this value for an `option` of its `plugin`.
    pub fn give(&self, plugin: &Plugin, option: &OptionSpec, choice: &mut Choice) -> Result<()> {
        // The plugins of an engine's own library are not yet known when such settings are dropped.
        if self.file.source == Source::Found && runs_program(plugin) {
            return Err(
                self.error(format_args!("only a file named by --config may set up {plugin}"))
            );
        }
        choice.options.set(&option.name, self.read(option)?);
        if option.takes == OptionType::Command {
            choice.command_folder = Some(self.file.folder.clone());
        }
        Ok(())
    }

    /// The file and line.
    pub fn place(&self) -> String {
        let line = self.file.text[..self.span.start].matches('\n').count() + 1;
        match self.file.source {
            Source::BuiltIn => self.file.name.clone(),
            _ => format!("{}:{line}", self.file.name),
        }
    }

    /// An error that points at the value.
    pub fn error(&self, message: impl Display) -> Error {
        self.file.error(self.span.clone(), message)
    }

    /// An error that points at one part of the key.
    pub fn key_error(&self, part: usize, message: impl Display) -> Error {
        self.file.error(self.key[part.min(self.key.len() - 1)].span(), message)
    }

    pub fn refusal(&self, expected: &str) -> Error {
        self.error(format_args!("`{}` must be {expected}", text::printable(self.name(), 60)))
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::One(value) => f.write_str(&toml_text(value)),
            Content::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}

impl serde::Serialize for Setting {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            Content::One(value) => value.serialize(serializer),
            Content::List(items) => items.serialize(serializer),
        }
    }
}

/// `value` as TOML writes it.
pub fn toml_text(value: &Value) -> String {
    toml::Value::try_from(value).map_or_else(|_| value.to_string(), |value| value.to_string())
}

/// Whether `plugin` starts another program.
pub fn runs_program(plugin: &Plugin) -> bool {
    plugin.options.iter().any(|option| option.takes == OptionType::Command)
}
