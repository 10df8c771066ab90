//! A book whose work is done by a child process.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Mutex, PoisonError};

use othello_core::{Book, BookEntry, Error, Game, Move, Position, Result, Setup};

use super::messages::{Order, Reply};
use super::session::Session;
use crate::output;

pub struct IsolatedBook {
    /// The first failure is final, since a game asks for names after every move.
    session: Mutex<Result<Session, String>>,
    /// The names that it gave, which a failure then does not take from the record.
    names: Mutex<HashMap<Setup, String>>,
    game: Game,
}

impl IsolatedBook {
    pub fn new(session: Session, game: Game) -> Self {
        Self { session: Mutex::new(Ok(session)), names: Mutex::default(), game }
    }

    fn ask(&self, order: &Order) -> Result<Reply> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = session.as_mut().map_err(|failure| Error::new(&*failure))?.ask(order);
        reply.inspect_err(|failure| *session = Err(failure.to_string()))
    }

    fn texts(&self, order: &Order) -> Vec<String> {
        match self.ask(order).inspect_err(|failure| output::warn(failure)) {
            Ok(Reply::Texts(texts)) => texts,
            _ => Vec::new(),
        }
    }
}

impl Book for IsolatedBook {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        match self.ask(&Order::BookMoves(*position.setup()))? {
            Reply::Moves(moves) => Ok(moves),
            _ => Err(Error::new("it has corrupted its process")),
        }
    }

    fn name(&self, position: &Position) -> Option<String> {
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        Some(match names.entry(*position.setup()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let name = self.texts(&Order::BookName(*new.key())).pop()?;
                new.insert(name).clone()
            }
        })
    }

    fn entries(&self) -> Vec<BookEntry> {
        let reply = self.ask(&Order::BookEntries).inspect_err(|failure| output::warn(failure));
        let Ok(Reply::Entries(entries)) = reply else { return Vec::new() };
        let entries = entries.into_iter().flat_map(|(setup, mv, line, opening)| {
            self.game.position(&setup).map(|position| BookEntry::new(position, mv, line, opening))
        });
        entries.collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.texts(&Order::BookWarnings)
    }
}
