//! Openings from a file: an unfinished game's last position, or a finished game's first moves.

use std::ops::ControlFlow;
use std::path::Path;

use othello_core::{Line, Record};
use othello_host::game_files::{Input, Tally};
use othello_host::{Host, Result, ensure, warn};

use super::usual_length;

const MOST_OPENINGS: usize = 1_000_000;

/// Hands each opening to `take`. There is at least one.
pub fn read(
    host: &Host,
    path: &Path,
    moves: Option<u32>,
    mut take: impl FnMut(&Line),
) -> Result<()> {
    let input = Input::open(host, path)?;
    let name = input.name();
    check(&input, moves.is_some())?;
    let length = moves.unwrap_or_else(|| usual_length(host.game()));
    let (mut cut, mut over, mut side_lines) = (0, 0, 0);
    let (count, _) = input.each(|mut record| {
        side_lines += record.variations().len();
        if moves.is_some() || is_ended(&record) {
            let plies = record.plies().take_while(|ply| ply.number <= length as usize).count();
            cut += usize::from(plies < record.line().moves().len());
            record.truncate(plies);
            record.pass_if_forced();
        }
        match record.line().outcome() {
            Some(_) => over += 1,
            None => take(record.line()),
        }
        Ok(())
    })?;
    ensure!(over < count, "every game of {name} is already over after {length} moves");
    if cut > 0 && moves.is_none() {
        warn(format_args!(
            "finished games of {name} cut to {length} moves (see --opening-moves): {cut}"
        ));
    }
    if side_lines > 0 {
        warn(format_args!("variations of {name} that are not played: {side_lines}"));
    }
    if over > 0 {
        warn(format_args!("games skipped for being over after {length} moves: {over}"));
    }
    Ok(())
}

fn is_ended(record: &Record) -> bool {
    record.ending().is_some() || record.awarded.is_some()
}

/// Refuses a faulty or endless list before any of it is kept. A match must not play other openings
/// than it was given.
fn check(input: &Input, is_cut: bool) -> Result<()> {
    let (name, mut tally, mut count) = (input.name(), Tally::default(), 0);
    input.read(&mut tally, |record| {
        count += 1;
        ensure!(count <= MOST_OPENINGS, "{name} is over the limit of {MOST_OPENINGS} openings");
        ensure!(
            is_cut || record.is_attributed() || record.line().outcome().is_none(),
            "{name}, opening {count}: the game is already over; --opening-moves N takes its first moves"
        );
        Ok(ControlFlow::Continue(()))
    })?;
    tally.first_fault.map_or(Ok(()), Err)
}
