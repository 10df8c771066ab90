use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Result, text};

/// What an importer reads: a file's contents, or a paste.
#[derive(Debug)]
pub struct Source {
    contents: Contents,
    path: Option<PathBuf>,
}

#[derive(Debug)]
enum Contents {
    /// Text that needs no decoding, and so is held only once.
    Clean(String),
    /// Bytes, with their text once it has been asked for.
    Raw(Vec<u8>, OnceLock<String>),
}

impl Source {
    /// Contents that come from no file.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let contents = match String::from_utf8(bytes.into()) {
            Ok(it) if matches!(text::tidy(Cow::from(&it)), Cow::Borrowed(_)) => Contents::Clean(it),
            Ok(it) => Contents::Raw(it.into_bytes(), OnceLock::new()),
            Err(fault) => Contents::Raw(fault.into_bytes(), OnceLock::new()),
        };
        Self { contents, path: None }
    }

    /// The contents of the file at `path`.
    ///
    /// # Errors
    /// Names the file if it cannot be read or holds more than `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        Ok(Self::new(text::read_bytes(path, limit)?).at(path))
    }

    /// The same contents, as those of the file at `path`.
    #[must_use]
    pub fn at(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// The contents as they are stored.
    pub fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Clean(text) => text.as_bytes(),
            Contents::Raw(bytes, _) => bytes,
        }
    }

    /// The contents as text, with every line ending in `\n`. They may be UTF-8, UTF-16 with a byte
    /// order mark, or a legacy encoding such as Latin-1.
    pub fn text(&self) -> &str {
        match &self.contents {
            Contents::Clean(text) => text,
            Contents::Raw(bytes, text) => text.get_or_init(|| text::decode(bytes).into_owned()),
        }
    }

    /// The file, for a format that keeps part of a game in others beside it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}
