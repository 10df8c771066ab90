//! What a run tells its caller while it plays.

use std::panic;
use std::sync::mpsc::{self, SyncSender};

/// What a match tells its callback, which is always called on the caller's own thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MatchEvent {
    /// An engine has been starting for several seconds.
    #[non_exhaustive]
    SlowStart {
        /// The engine, as a message names it.
        engine: String,
    },
    /// The engines have been started, and the games are about to begin.
    Ready,
    /// Comes before the first game, after the last, and about ten times a second between them.
    #[non_exhaustive]
    Progress {
        /// The games that have been counted.
        games: u64,
        /// The games of the whole match.
        total: u64,
        /// The running estimate, in one line.
        status: String,
    },
    /// An engine has forfeited a game.
    #[non_exhaustive]
    Forfeit {
        /// Which engine, where and why, in one line.
        text: String,
    },
}

/// Runs `work` on another thread, and passes the events that it sends to `on_event` on this one.
pub fn relay<T: Send>(
    on_event: &mut dyn FnMut(MatchEvent),
    work: impl FnOnce(&SyncSender<MatchEvent>) -> T + Send,
) -> T {
    let (sender, events) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || work(&sender));
        events.into_iter().for_each(on_event);
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
