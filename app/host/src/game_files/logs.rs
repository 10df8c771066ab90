//! Writing a game with the configured exporters.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_core::{OptionSpec, PluginKind, Record, Value};
use othello_system::signals;

use crate::{Context as _, Host, Result, files, warn};

/// The file in the log folder that takes diagnostics while the TUI has the screen.
pub const DIAGNOSTICS: &str = "diagnostics.log";

/// What became of a game's logs.
#[derive(Debug, Default)]
pub struct Saved {
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// One exporter's version of a game.
struct Export {
    /// The end of the file's name.
    suffix: String,
    bytes: Vec<u8>,
}

/// Writes `record` to the log folder, once for each exporter. It prints nothing.
pub fn save(host: &Host, record: &Record) -> Saved {
    let mut saved = Saved::default();
    let mut exports: Vec<Export> = Vec::new();
    for name in exporters(host) {
        match export(host, name, record) {
            Ok(Some(mut export)) => {
                if exports.iter().any(|earlier| earlier.suffix == export.suffix) {
                    export.suffix = format!("{name}.{}", export.suffix);
                }
                exports.push(export);
            }
            Ok(None) => {}
            Err(cause) => saved.warnings.push(format!("no {name} log was written: {cause}")),
        }
    }
    let folder = &host.config().log_folder;
    let stem = format!(
        "{}_{}",
        record.line().game(),
        jiff::ZonedDateTime::now().strftime("%Y%m%d_%H%M%S")
    );
    if let Err(cause) = signals::deferring(|| write_all(folder, &stem, &exports, &mut saved.paths))
    {
        saved.warnings.push(format!("cannot save the game in {}: {cause}", path_text(folder)));
    }
    saved
}

/// The name that the logs of one game share, if `path` is named as a log is.
pub fn game_of(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    let is_number = |part: Option<&str>, digits| {
        part.is_some_and(|it| it.len() == digits && it.parse::<u32>().is_ok())
    };
    let mut parts = stem.split('_').skip(1);
    (is_number(parts.next(), 8) && is_number(parts.next(), 6)).then_some(stem)
}

/// The configured exporters, and `chart` if `OTHELLO_GRAPH` is on.
fn exporters(host: &Host) -> Vec<&str> {
    const VARIABLE: &str = "OTHELLO_GRAPH";
    let mut names = host.config().exporters().unwrap_or_default();
    let text = std::env::var(VARIABLE).ok().filter(|text| !text.is_empty());
    match text.map(|text| OptionSpec::flag(VARIABLE, false, "").parse(&text)) {
        Some(Ok(Value::Flag(true))) if !names.contains(&"chart") => names.push("chart"),
        Some(Err(cause)) => warn(cause),
        _ => {}
    }
    names
}

/// The game as the exporter called `name` writes it, unless that is for other games.
fn export(host: &Host, name: &str, record: &Record) -> Result<Option<Export>> {
    let game = record.line().game();
    let plugin = host.registry().find(PluginKind::Exporter, name)?;
    if !plugin.supports(game.name()) {
        return Ok(None);
    }
    let exporter = super::exporter(&host.with_game(game), name)?;
    let mut bytes = Vec::new();
    exporter.export(record, &mut bytes).with_context(|| plugin.to_string())?;
    let suffix = exporter.extension().replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
    Ok(Some(Export { suffix, bytes }))
}

/// Gives the files one free name. Each appears whole or not at all, and replaces nothing.
fn write_all(
    folder: &Path,
    stem: &str,
    exports: &[Export],
    paths: &mut Vec<PathBuf>,
) -> Result<()> {
    let path = |copy: u32, export: &Export| match copy {
        1 => folder.join(format!("{stem}.{}", export.suffix)),
        _ => folder.join(format!("{stem}_{copy}.{}", export.suffix)),
    };
    let mut copy = 1;
    while exports.iter().any(|export| files::is_taken(&path(copy, export))) {
        copy += 1;
    }
    for export in exports {
        let mut draft = othello_system::hidden_file(folder, &export.bytes)?;
        // Another program may take the name first.
        while let Err(failure) = draft.persist_noclobber(path(copy, export)) {
            if failure.error.kind() != ErrorKind::AlreadyExists {
                return Err(failure.error.into());
            }
            (draft, copy) = (failure.file, copy + 1);
        }
        paths.push(path(copy, export));
    }
    Ok(())
}
