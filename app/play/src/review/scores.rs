//! Scores to chart, for a game that has none or is to have another engine's.

use othello_core::{Ending, EngineSpec, Record, Stop, Turn};
use othello_host::{Host, Result, unless_stopped};

use super::Effort;

/// Gives each move, `from` that number on, the engine's report on the position before it.
/// `progress` hears how many plies are done.
pub fn add_scores(
    host: &Host,
    spec: &EngineSpec,
    record: &mut Record,
    from: usize,
    stop: &Stop,
    progress: impl Fn(usize),
) -> Result<()> {
    let mut engine = host.engine(spec)?;
    let (played, mut reports) = (record.clone(), Vec::new());
    let (mut line, plies) = (played.line().clone(), played.plies().collect::<Vec<_>>());
    // From the last move back, so that each search can use the one before.
    for (index, ply) in plies.iter().enumerate().rev() {
        line.truncate(index);
        let limits = Effort::new(spec.limits).first_look(line.position());
        let turn = Turn::new(&line, limits, 0).stopped_by(stop);
        let is_shown = !ply.is_pass() && ply.number >= from;
        reports.push(is_shown.then(|| engine.think(&turn, &mut |_| {})).transpose()?);
        unless_stopped(stop)?;
        progress(reports.len());
    }
    record.truncate(0);
    for (ply, report) in plies.iter().zip(reports.into_iter().rev()) {
        record.play(ply.mv, report)?;
    }
    record.awarded = played.awarded;
    match played.ending() {
        Some(Ending::Resigned(loser)) => record.resign(loser),
        Some(Ending::Forfeited(loser, reason)) => record.forfeit(loser, reason),
        _ => {}
    }
    Ok(())
}
