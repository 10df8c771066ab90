//! Reviews many games at once, an engine to each thread.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Context as _, Result};
use othello_core::{Engine, Record, Stop};

use super::{Effort, Review, Verdict, review};

/// Gives the reviews to `done` in the order of `games`, with their numbers from 1.
pub fn review_all(
    engines: Vec<Box<dyn Engine>>,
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
        for mut engine in engines {
            let (sender, next, mut each) = (sender.clone(), &next, &each);
            scope.spawn(move || {
                while let Some((record, number)) = next() {
                    let found = review(engine.as_mut(), record.line(), effort, stop, &mut each);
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
