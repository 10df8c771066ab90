use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::printable;
use crate::{Error, Result};

/// The value of an option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OptionType {
    /// True or false.
    Flag,
    /// A whole number in a range.
    Int(RangeInclusive<i64>),
    /// A number in a range.
    Float(RangeInclusive<f64>),
    /// One of some words.
    Choice(Vec<String>),
    /// Any text.
    Text,
    /// A file. In a config file it is relative to that file.
    Path,
    /// A command line to run, which only a trusted config file may set.
    Command,
}

impl fmt::Display for OptionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Flag => "true or false".to_owned(),
            Self::Int(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Self::Float(range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Text => "text".to_owned(),
            Self::Path => "a path".to_owned(),
            Self::Command => "a command line".to_owned(),
        })
    }
}

/// An option as its plugin declares it. Checks, help and forms all derive from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The key in a config file or a SPEC.
    pub name: String,
    /// What it does, in one line.
    pub help: String,
    /// The values that it takes.
    pub takes: OptionType,
    /// Its value when none is given.
    pub default: Value,
    /// What it means to the program, beyond its plugin.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
}

/// What an option means to the program, beside what it means to its plugin.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Unless it is 0, it limits a search as a count of nodes does.
    Limit,
    /// The discs that a searcher gives away on an average move.
    Handicap,
    /// The working folder of the plugin's command.
    WorkingFolder,
    /// A SPEC.
    Engine,
    /// The file in which a book keeps what it learns. The host gives it one in the user's folder.
    OwnBook,
}

impl OptionSpec {
    /// An option of any type.
    pub fn new(name: &str, takes: OptionType, default: Value, help: &str) -> Self {
        // These two go by name, so that a library's plugins have them too.
        let role = match (name, &takes) {
            ("simulations", OptionType::Int(_)) => Some(Role::Limit),
            ("folder", OptionType::Path) => Some(Role::WorkingFolder),
            _ => None,
        };
        Self { name: name.to_owned(), help: help.to_owned(), takes, default, role }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    /// An option that is true or false.
    pub fn flag(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, OptionType::Flag, Value::Flag(default), help)
    }

    /// An option that is a whole number.
    pub fn int(name: &str, range: RangeInclusive<i64>, default: i64, help: &str) -> Self {
        Self::new(name, OptionType::Int(range), Value::Int(default), help)
    }

    /// An option that is any number.
    pub fn float(name: &str, range: RangeInclusive<f64>, default: f64, help: &str) -> Self {
        Self::new(name, OptionType::Float(range), Value::Float(default), help)
    }

    /// An option that is one of `words`.
    pub fn choice(name: &str, words: &[&str], default: &str, help: &str) -> Self {
        let words = words.iter().map(|&word| word.to_owned()).collect();
        Self::new(name, OptionType::Choice(words), Value::Text(default.to_owned()), help)
    }

    /// An option that is an engine's SPEC.
    pub fn engine(name: &str, default: &str, help: &str) -> Self {
        Self::new(name, OptionType::Text, Value::Text(default.to_owned()), help).role(Role::Engine)
    }

    /// An option that names a file, and is empty by default.
    pub fn path(name: &str, help: &str) -> Self {
        Self::new(name, OptionType::Path, Value::Text(String::new()), help)
    }

    /// An option that is a command line, and is empty by default.
    pub fn command(name: &str, help: &str) -> Self {
        Self::new(name, OptionType::Command, Value::Text(String::new()), help)
    }

    /// Checks a value that has a type already, as one from a config file does.
    ///
    /// # Errors
    /// Names the option and the values that it takes.
    pub fn check(&self, value: Value) -> Result<Value> {
        use OptionType as Type;
        let is_valid = match (&self.takes, &value) {
            (Type::Float(_), &Value::Int(whole)) => return self.check(Value::Float(whole as f64)),
            (Type::Int(range), Value::Int(number)) => range.contains(number),
            (Type::Float(range), Value::Float(number)) => range.contains(number),
            (Type::Choice(words), Value::Text(word)) => words.contains(word),
            (Type::Flag, Value::Flag(_))
            | (Type::Text | Type::Path | Type::Command, Value::Text(_)) => true,
            _ => false,
        };
        match value {
            _ if is_valid => Ok(value),
            Value::Text(text) => Err(self.refusal(&format!("\"{text}\""))),
            _ => Err(self.refusal(&value.to_string())),
        }
    }

    /// Reads and checks a value as it is typed on a command line.
    ///
    /// # Errors
    /// Names the option and the values that it takes.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let word = text.trim();
        let value = match self.takes {
            OptionType::Flag => match word.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Flag(true)),
                "false" | "off" | "no" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            OptionType::Int(_) => word.parse().ok().map(Value::Int),
            OptionType::Float(_) => word.parse().ok().map(Value::Float),
            _ => Some(Value::Text(word.to_owned())),
        };
        value.and_then(|value| self.check(value).ok()).ok_or_else(|| self.refusal(word))
    }

    fn refusal(&self, found: &str) -> Error {
        Error::new(format!(
            "`{}` must be {}, not `{}`",
            self.name,
            self.takes,
            printable(found, 40)
        ))
    }
}

/// Values of options by name. A plugin's factory gets one for every option that it declared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(BTreeMap<String, Value>);

impl Options {
    /// Sets an option. It is checked when the plugin is built.
    pub fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    /// The value of an option, if it has one.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Every option that has a value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of an option that is true or false.
    ///
    /// # Errors
    /// If the plugin declared no such option.
    pub fn flag(&self, name: &str) -> Result<bool> {
        match self.get(name) {
            Some(&Value::Flag(flag)) => Ok(flag),
            _ => Err(undeclared("flag", name)),
        }
    }

    /// The value of an option that is a whole number.
    ///
    /// # Errors
    /// If the plugin declared no such option, or with a range too wide for `T`.
    pub fn int<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        match self.get(name) {
            Some(&Value::Int(number)) => T::try_from(number).ok(),
            _ => None,
        }
        .ok_or_else(|| undeclared("whole number of that size", name))
    }

    /// The value of an option that is any number.
    ///
    /// # Errors
    /// If the plugin declared no such option.
    pub fn float(&self, name: &str) -> Result<f64> {
        match self.get(name) {
            Some(&Value::Float(number)) => Ok(number),
            _ => Err(undeclared("number", name)),
        }
    }

    /// The value of an option that is text, a choice, a path or a command.
    ///
    /// # Errors
    /// If the plugin declared no such option.
    pub fn text(&self, name: &str) -> Result<&str> {
        match self.get(name) {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(undeclared("text", name)),
        }
    }
}

fn undeclared(noun: &str, name: &str) -> Error {
    Error::new(format!("the plugin reads option `{name}`, but declares no such {noun}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_outside_the_range_are_refused_with_it() {
        let option = OptionSpec::float("c", 0.0..=2.0, 1.0, "");
        for text in ["-1", "nan", "inf", "1e30", "two", ""] {
            let message = option.parse(text).unwrap_err().to_string();
            assert_eq!(message, format!("`c` must be a number from 0 to 2, not `{text}`"));
        }
    }

    #[test]
    fn a_whole_number_serves_as_any_number_but_text_does_not() {
        let option = OptionSpec::float("c", 0.0..=2.0, 1.0, "");
        assert_eq!(option.check(Value::Int(2)).unwrap(), Value::Float(2.0));
        assert!(option.check(Value::Text("2".into())).is_err());
    }
}
