//! Where `tracing` writes: to standard error, or to a file while the TUI has the screen.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use tracing_subscriber::EnvFilter;

use crate::output;

const FILTER_VARIABLES: [&str; 2] = ["OTHELLO_LOG", "RUST_LOG"];
pub const FILE_NAME: &str = "diagnostics.log";

/// Set once standard error is out of bounds: to the file, unless that could not be opened.
static DIVERSION: OnceLock<Option<File>> = OnceLock::new();

/// Turns diagnostics on if `-v` or the environment asks for them.
pub fn start(verbosity: u8) {
    let filter = match verbosity {
        0 => environment_filter(),
        1 => Some(EnvFilter::new("debug")),
        _ => Some(EnvFilter::new("trace")),
    };
    if let Some(filter) = filter {
        let subscriber = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer);
        // A failed write would be reported with `eprintln!`, which panics on a closed pipe.
        subscriber.with_ansi(false).log_internal_errors(false).init();
    }
}

fn environment_filter() -> Option<EnvFilter> {
    let value = |name| Some((name, std::env::var(name).ok().filter(|it| !it.is_empty())?));
    let (name, text) = FILTER_VARIABLES.into_iter().find_map(value)?;
    let warn = |cause: &_| output::warn(format_args!("{name} is ignored: {cause}"));
    EnvFilter::try_new(text).inspect_err(warn).ok()
}

fn writer() -> Box<dyn Write> {
    match DIVERSION.get() {
        None => Box::new(io::stderr()),
        Some(Some(file)) => Box::new(file),
        Some(None) => Box::new(io::sink()),
    }
}

/// Sends all further diagnostics to a file in `folder`.
pub fn divert_to(folder: &Path) {
    if !tracing::dispatcher::has_been_set() {
        return;
    }
    let path = folder.join(FILE_NAME);
    let open = |()| File::options().create(true).append(true).open(&path);
    let (file, name) = (fs::create_dir_all(folder).and_then(open), output::path_text(&path));
    match &file {
        Ok(_) => output::notice(format_args!("Diagnostics go to {name}")),
        Err(cause) => output::warn(format_args!("cannot write diagnostics to {name}: {cause}")),
    }
    DIVERSION.get_or_init(|| file.ok());
}
