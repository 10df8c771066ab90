//! Reviews many games at once.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use othello_core::{Engine, Record, Stop};
use othello_host::{Context as _, Result};

use super::{Effort, Review, Verdict, review};

/// Gives the reviews to `done` in the order of `games`, with their numbers from 1. Each of the `teams`
/// of engines works on one game at a time.
pub fn review_all(
    teams: Vec<Vec<Box<dyn Engine>>>,
    games: impl Iterator<Item = Record> + Send,
    effort: Effort,
    stop: &Stop,
    each: impl Fn(&Verdict) + Sync,
    mut done: impl FnMut(usize, &Record, &Review) -> Result<()>,
) -> Result<()> {
    let games = Mutex::new(games.zip(1..));
    let next = || games.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        // A failure drops the receiver, which ends every worker after its game.
        let (sender, receiver) = mpsc::channel();
        for mut team in teams {
            let (sender, next, each) = (sender.clone(), &next, &each);
            scope.spawn(move || {
                let mut team: Vec<&mut dyn Engine> =
                    team.iter_mut().map(|it| &mut **it as _).collect();
                while let Some((record, number)) = next() {
                    let found = review(&mut team, record.line(), effort, stop, each);
                    if sender.send((number, (record, found))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), 1);
        for (number, result) in receiver {
            waiting.insert(number, result);
            while let Some((record, found)) = waiting.remove(&due) {
                done(due, &record, &found.with_context(|| format!("game {due}"))?)?;
                due += 1;
            }
        }
        Ok(())
    })
}
