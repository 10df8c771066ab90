use std::fmt;
use std::path::{self, PathBuf};
use std::process::Command;

use othello_core::text::printable;
use othello_core::{Error, Result};
use othello_system::words;

/// A program with its arguments and its working folder.
pub struct Launch {
    text: String,
    program: PathBuf,
    arguments: Vec<String>,
    folder: Option<PathBuf>,
}

impl Launch {
    /// Splits `command` into words by the rules of this system, but expands nothing.
    pub fn new(command: &str, folder: &str) -> Result<Self> {
        let text = printable(command, 120);
        let mut words = words::split(command)
            .map_err(|cause| Error::new(format!("cannot read the command `{text}`: {cause}")))?
            .into_iter();
        let mut program = PathBuf::from(words.next().ok_or_else(|| {
            Error::new("`command` must name the program to run, as in `command=gtp-rhino -l 3`")
        })?);
        let folder = (!folder.is_empty()).then(|| path::absolute(folder)).transpose()?;
        if let Some(folder) = &folder {
            if !folder.is_dir() {
                let name = printable(&folder.to_string_lossy(), 200);
                return Err(Error::new(format!("`folder` must be a folder, and {name} is none")));
            }
            // Systems differ in what a relative path is relative to once the folder changes.
            if program.components().count() > 1 {
                program = folder.join(program);
            }
        }
        Ok(Self { text, program, arguments: words.collect(), folder })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.text)
    }
}
