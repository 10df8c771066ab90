//! Where `tracing` writes: to standard error, or to a file while the TUI has the screen.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use othello_core::text::path_text;
use othello_host::game_files::logs;
use othello_host::{WARNINGS, warn};
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::{FilterExt, Targets, filter_fn};
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, Layer, fmt, layer};

use crate::output;

const FILTER_VARIABLES: [&str; 2] = ["OTHELLO_LOG", "RUST_LOG"];

static IS_ON: AtomicBool = AtomicBool::new(false);
/// Set once standard error is out of bounds: to the file, unless that could not be opened.
static DIVERSION: OnceLock<Option<File>> = OnceLock::new();

/// Shows the libraries' warnings, and their diagnostics too if `-v` or the environment asks for them.
pub fn start(verbosity: u8) {
    let filter = match verbosity {
        0 => environment_filter(),
        1 => Some(EnvFilter::new("debug")),
        _ => Some(EnvFilter::new("trace")),
    };
    IS_ON.store(filter.is_some(), Ordering::Relaxed);
    let diagnostics = filter.map(|filter| {
        // A failed write would be reported with `eprintln!`, which panics on a closed pipe.
        let layer = fmt::layer().with_writer(writer).with_ansi(false).log_internal_errors(false);
        layer.with_filter(filter.and(filter_fn(|it| it.target() != WARNINGS)))
    });
    let warnings = Warnings.with_filter(Targets::new().with_target(WARNINGS, Level::WARN));
    // A program that calls `run` may have a subscriber of its own.
    let _ = tracing_subscriber::registry().with(warnings).with(diagnostics).try_init();
}

struct Warnings;

impl<S: Subscriber> Layer<S> for Warnings {
    fn on_event(&self, event: &Event<'_>, _: layer::Context<'_, S>) {
        event.record(&mut |_: &Field, text: &dyn Debug| {
            output::show_warning(format_args!("{text:?}"));
        });
    }
}

fn environment_filter() -> Option<EnvFilter> {
    let value = |name| Some((name, std::env::var(name).ok().filter(|it| !it.is_empty())?));
    let (name, text) = FILTER_VARIABLES.into_iter().find_map(value)?;
    let ignore = |cause: &_| output::show_warning(format_args!("{name} is ignored: {cause}"));
    EnvFilter::try_new(text).inspect_err(ignore).ok()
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
    if !IS_ON.load(Ordering::Relaxed) {
        return;
    }
    let path = folder.join(logs::DIAGNOSTICS);
    let open = |()| File::options().create(true).append(true).open(&path);
    let (file, name) = (fs::create_dir_all(folder).and_then(open), path_text(&path));
    match &file {
        Ok(_) => output::notice(format_args!("Diagnostics go to {name}")),
        Err(cause) => warn(format_args!("cannot write diagnostics to {name}: {cause}")),
    }
    DIVERSION.get_or_init(|| file.ok());
}
