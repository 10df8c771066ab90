//! Options, to the ABI and back.

use std::ptr;

use othello_core::{Error, OptionSpec, OptionType, Result, Value};

use crate::memory::{Growing, array, label, text, until};
use crate::raw::*;
use crate::storage::Storage;

impl OthelloValue {
    /// `value`, with its text in `storage`.
    pub fn of(value: &Value, storage: &mut Storage) -> Self {
        let zero = Self { integer: 0, number: 0.0, text: ptr::null() };
        match *value {
            Value::Flag(flag) => Self { integer: flag.into(), ..zero },
            Value::Int(integer) => Self { integer, ..zero },
            Value::Float(number) => Self { number, ..zero },
            _ => Self { text: storage.text(&value.to_string()), ..zero },
        }
    }

    /// The value of an option that `takes` this type.
    ///
    /// # Errors
    /// If its text is too long.
    ///
    /// # Safety
    /// `text` is null or valid.
    pub unsafe fn value(&self, takes: &OptionType) -> Result<Value> {
        Ok(match takes {
            OptionType::Flag => Value::Flag(self.integer != 0),
            OptionType::Int(_) => Value::Int(self.integer),
            OptionType::Float(_) => Value::Float(self.number),
            // SAFETY: the caller's promise.
            _ => Value::Text(unsafe { text(self.text) }?),
        })
    }
}

impl OthelloOption {
    /// `option`, with its texts in `storage`.
    pub fn of(option: &OptionSpec, storage: &mut Storage) -> Self {
        let mut raw = Self {
            name: storage.text(&option.name),
            help: storage.text(&option.help),
            initial: OthelloValue::of(&option.default, storage),
            ..Self::empty()
        };
        raw.takes = match &option.takes {
            OptionType::Flag => OTHELLO_OPTION_FLAG,
            OptionType::Int(range) => {
                (raw.min.integer, raw.max.integer) = range.clone().into_inner();
                OTHELLO_OPTION_INTEGER
            }
            OptionType::Float(range) => {
                (raw.min.number, raw.max.number) = range.clone().into_inner();
                OTHELLO_OPTION_NUMBER
            }
            OptionType::Choice(words) => {
                let words = words.iter().map(|it| storage.text(it)).chain([ptr::null()]).collect();
                raw.choices = storage.array(words);
                OTHELLO_OPTION_CHOICE
            }
            OptionType::Path => OTHELLO_OPTION_PATH,
            OptionType::Command => OTHELLO_OPTION_COMMAND,
            _ => OTHELLO_OPTION_TEXT,
        };
        raw
    }

    /// The declaration. A registry checks its name and its default.
    ///
    /// # Errors
    /// If the type is unknown, or a text or the choices are too long.
    ///
    /// # Safety
    /// The pointers are null or valid.
    pub unsafe fn spec(&self) -> Result<OptionSpec> {
        // SAFETY: the caller's promise. The choices end with a null.
        unsafe {
            let name = text(self.name)?;
            let takes = match self.takes {
                OTHELLO_OPTION_FLAG => OptionType::Flag,
                OTHELLO_OPTION_INTEGER => OptionType::Int(self.min.integer..=self.max.integer),
                OTHELLO_OPTION_NUMBER => OptionType::Float(self.min.number..=self.max.number),
                OTHELLO_OPTION_CHOICE => {
                    let count = until(self.choices, OTHELLO_MAX_ITEMS + 1, |it| it.is_null()).len();
                    let words = array(self.choices, count, "`choices`")?;
                    OptionType::Choice(words.iter().map(|&word| label(word)).collect())
                }
                OTHELLO_OPTION_TEXT => OptionType::Text,
                OTHELLO_OPTION_PATH => OptionType::Path,
                OTHELLO_OPTION_COMMAND => OptionType::Command,
                code => {
                    let name = label(self.name);
                    let problem =
                        format!("option `{name}` takes {code}, which is no OTHELLO_OPTION");
                    return Err(Error::new(problem));
                }
            };
            let default = self.initial.value(&takes)?;
            Ok(OptionSpec::new(&name, takes, default, &label(self.help)))
        }
    }
}
