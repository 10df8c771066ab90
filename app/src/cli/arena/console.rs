//! What a run shows: its progress while it plays, and then its results.

use std::sync::{Arc, OnceLock};

use othello_core::Stop;
use othello_core::text::path_text;
use othello_host::{Error, ErrorKind, Result, warn};
use othello_lab::MatchEvent;
use othello_lab::arena::report::{Page, Report};

use crate::progress::Progress;
use crate::{interrupt, output};

const FORFEITS_SHOWN: u64 = 10;

/// Runs `play` with a progress bar until a signal stops it, and prints its results.
pub fn watch(play: impl FnOnce(&Stop, &mut dyn FnMut(MatchEvent)) -> Result<Report>) -> Result<()> {
    // Signals are caught only once the games begin, so Ctrl-C ends a slow start at once.
    let signal = Arc::new(OnceLock::new());
    let caught = Arc::clone(&signal);
    let stop = Stop::following(move || caught.get().is_some_and(Stop::is_raised));
    let (mut bar, mut forfeits) = (None, 0);
    let report = play(&stop, &mut |event| match event {
        MatchEvent::SlowStart { engine, .. } => {
            output::notice(format_args!("waiting for {engine} to start"))
        }
        MatchEvent::Ready => {
            signal.get_or_init(|| {
                interrupt::stop_on_signal().inspect_err(|it| warn(it)).unwrap_or_default()
            });
        }
        MatchEvent::Progress { games, total, status, .. } => {
            bar.get_or_insert_with(|| Progress::new(games, total)).update(|| (games, status));
        }
        MatchEvent::Forfeit { text, .. } => {
            forfeits += 1;
            let text = if forfeits <= FORFEITS_SHOWN {
                &text
            } else {
                "further forfeits are only counted"
            };
            bar.iter().for_each(|bar| bar.above(|| warn(text)));
        }
        _ => {}
    })?;
    drop(bar);
    let advice = match report.html {
        Some(_) => "the same command with --resume goes on from here",
        None => "only a run with --out DIR can be resumed",
    };
    let is_finished = report.page.is_finished;
    print(report)?;
    if is_finished {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::Interrupted, format_args!("interrupted; {advice}")))
    }
}

/// Prints the results. It fails if they could not be saved, or else if they could not be printed.
pub fn print(Report { page, html, saved }: Report) -> Result<()> {
    let printed = output::result(&page.json, text(&page));
    page.warnings.iter().for_each(warn);
    if let Some(path) = html {
        output::notice(format_args!("report: {}", path_text(&path)));
    }
    saved?;
    Ok(printed?)
}

fn text(page: &Page) -> String {
    let facts = page.facts.iter().map(|(label, text)| format!("{label:<9}{text}"));
    let mut parts = vec![page.title.clone(), facts.collect::<Vec<_>>().join("\n")];
    for table in &page.tables {
        let rows = output::aligned(&table.rows, |column| column == table.names);
        parts.push(rows.chain(table.notes.iter().cloned()).collect::<Vec<_>>().join("\n"));
    }
    parts.extend(page.snippet.iter().map(|it| it.trim_end().to_owned()));
    parts.join("\n\n")
}
