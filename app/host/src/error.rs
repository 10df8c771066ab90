//! The error of the three libraries: a kind for a program, and a message for its user.

use std::fmt::{self, Debug, Display};
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use othello_core::{ParseError, Stop};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as far as a caller can act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting, a SPEC, an argument or a file's content cannot be used.
    Invalid,
    /// A text breaks its syntax or the game's rules at a known place.
    Parse,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// A file is in the way, and may not be replaced.
    Exists,
    /// A plugin library is missing, is no library, or crashes or hangs while it loads.
    Library,
    /// An engine names a library and uses none of its plugins.
    UnusedLibrary,
    /// An engine failed while it searched.
    Engine,
    /// A [`Stop`] was raised.
    Interrupted,
}

/// Why something could not be done. Its message names the place and the cause.
#[derive(Clone, thiserror::Error)]
#[error("{subjects}{cause}")]
pub struct Error {
    kind: ErrorKind,
    /// What the error concerns, outermost first, each followed by a colon.
    subjects: String,
    cause: String,
    span: Option<Range<usize>>,
}

impl Error {
    /// An error of this `kind`, such as a callback returns.
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, subjects: String::new(), cause: cause.to_string(), span: None }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The bytes at fault, if the error is in a position or a transcript that the caller gave.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// The message without what it concerns.
    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    #[doc(hidden)]
    pub fn invalid(cause: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    #[doc(hidden)]
    pub fn engine(cause: impl Display) -> Self {
        Self::new(ErrorKind::Engine, cause)
    }

    /// This error, led by the thing that it concerns.
    #[doc(hidden)]
    #[must_use]
    pub fn context(self, subject: impl Display) -> Self {
        Self { subjects: format!("{subject}: {}", self.subjects), ..self }
    }
}

/// This is what a user reads if `main` returns the error.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// An error that quotes the line of `text` at fault, with carets under `span`. `origin` names the
/// file or flag that the text came from.
#[doc(hidden)]
pub fn located(origin: &str, text: &str, span: Range<usize>, message: impl Display) -> Error {
    const LONGEST_QUOTE: usize = 64 << 10;
    let (start, end) = (text.floor_char_boundary(span.start), text.ceil_char_boundary(span.end));
    // The renderer needs many times the memory of its text, so it gets only the lines at fault.
    let before = text[..start].strip_suffix('\n').filter(|_| start == text.len());
    let from = before.unwrap_or(&text[..start]).rfind('\n').map_or(0, |at| at + 1);
    let to = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
    let line = text[..from].bytes().filter(|&byte| byte == b'\n').count() + 1;
    if to - from > LONGEST_QUOTE {
        let column = text[from..start].chars().count() + 1;
        return Error::new(ErrorKind::Parse, format!("{origin}:{line}:{column}: {message}"));
    }
    // The renderer disarms only ASCII's control characters. The stand-in is as long as the others.
    let quote = text[from..to].replace(|c: char| c.is_control() && !c.is_ascii(), "¿");
    let fault = AnnotationKind::Primary.span(start - from..end - from);
    let snippet = Snippet::source(&quote).line_start(line).path(origin).annotation(fault);
    let report = Level::ERROR.no_name().primary_title(message.to_string()).element(snippet);
    Error::new(ErrorKind::Parse, Renderer::plain().render(&[report]))
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::new(ErrorKind::Io(cause.kind()), cause)
    }
}

impl From<ParseError> for Error {
    fn from(cause: ParseError) -> Self {
        Self { span: Some(cause.span), ..Self::new(ErrorKind::Parse, cause.message) }
    }
}

impl From<othello_core::Error> for Error {
    fn from(cause: othello_core::Error) -> Self {
        match cause {
            othello_core::Error::Io(cause) => cause.into(),
            othello_core::Error::Parse(cause) => Self::new(ErrorKind::Parse, cause),
            cause => Self::invalid(cause),
        }
    }
}

macro_rules! invalid_from {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::invalid(cause)
            }
        }
    )*};
}

invalid_from!(
    serde_json::Error,
    toml::de::Error,
    std::num::ParseIntError,
    std::num::TryFromIntError,
    std::str::Utf8Error,
    std::string::FromUtf8Error,
    std::time::TryFromFloatSecsError
);

/// Says what a failure concerns, and keeps its kind. A missing value is [`ErrorKind::Invalid`].
#[doc(hidden)]
pub trait Context<T>: Sized {
    fn with_context<S: Display>(self, subject: impl FnOnce() -> S) -> Result<T>;

    fn context(self, subject: impl Display) -> Result<T> {
        self.with_context(|| subject)
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<S: Display>(self, subject: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|cause| cause.into().context(subject()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<S: Display>(self, subject: impl FnOnce() -> S) -> Result<T> {
        self.ok_or_else(|| Error::invalid(subject()))
    }
}

/// Fails once `stop` is raised.
#[doc(hidden)]
pub fn unless_stopped(stop: &Stop) -> Result<()> {
    if stop.is_raised() { Err(Error::new(ErrorKind::Interrupted, "interrupted")) } else { Ok(()) }
}

/// An [`ErrorKind::Invalid`] with a formatted message.
#[doc(hidden)]
#[macro_export]
macro_rules! invalid {
    ($($message:tt)+) => { $crate::Error::invalid(format_args!($($message)+)) };
}

/// Returns such an error.
#[doc(hidden)]
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::invalid!($($message)+)) };
}

/// Returns such an error unless a condition holds.
#[doc(hidden)]
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => $crate::bail!($($message)+),
        }
    };
}
