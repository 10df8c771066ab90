//! A book whose work is done by a child process.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Mutex, PoisonError};

use othello_core::{Book, BookEntry, BookValue, Error, Game, Move, Position, Result, Setup};

use super::client::Client;
use super::messages::{Order, Reply};
use crate::warn;

pub struct IsolatedBook {
    /// The first failure is final, since a game asks for names after every move.
    client: Mutex<Result<Client, String>>,
    /// The names that it gave, which a failure then does not take from the record.
    names: Mutex<HashMap<Setup, String>>,
    game: Game,
}

impl IsolatedBook {
    pub fn new(client: Client, game: Game) -> Self {
        Self { client: Mutex::new(Ok(client)), names: Mutex::default(), game }
    }

    fn ask(&self, order: &Order) -> Result<Reply> {
        let mut client = self.client.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = client.as_mut().map_err(|failure| Error::new(&*failure))?.ask(order);
        reply.inspect_err(|failure| *client = Err(failure.to_string()))
    }

    fn texts(&self, order: &Order) -> Vec<String> {
        match self.ask(order).inspect_err(|failure| warn(failure)) {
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

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        match self.ask(&Order::BookValues(*position.setup()))? {
            Reply::Values(values) => Ok(values),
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
        let reply = self.ask(&Order::BookEntries).inspect_err(|failure| warn(failure));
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
