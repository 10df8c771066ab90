//! Many games of Othello on 8x8, held compactly, and what they played in any position.

mod finder;

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::SystemTime;

use othello_board::{Othello, bits};
use othello_core::{
    DatePrecision, Ending, Error, Game, Line, Move, Player, Position, Record, Side, Skipped, Source,
};

use self::finder::Finder;
use crate::moves::Moves;
use crate::{date, wthor};

/// Games with their players, dates and results.
#[derive(Default)]
pub struct Database {
    games: Vec<Entry>,
    /// Every player's and event's name, once.
    names: Vec<Arc<str>>,
    indexes: HashMap<Arc<str>, usize>,
}

struct Entry {
    moves: Moves,
    players: [usize; 2],
    event: usize,
    started: (SystemTime, DatePrecision),
    /// Black's.
    margin: Option<i32>,
}

/// One game of a [`Database`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId(usize);

/// The games that made one move in a position. Results are the mover's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// The move, and any that a symmetry of the position makes its twin.
    pub moves: Vec<Move>,
    /// The games, newest first.
    pub games: Vec<GameId>,
    /// How many were won.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many were lost. A game with no result is none of the three.
    pub losses: usize,
    /// Those who made the move most often, and how often.
    pub players: Vec<(String, usize)>,
    margins: i64,
}

impl Branch {
    /// The most [`players`](Self::players) that are listed.
    pub const MOST_PLAYERS: usize = 10;

    /// The share of the games won, with a draw as half.
    pub fn score(&self) -> Option<f64> {
        self.per_game(self.wins as f64 + self.draws as f64 / 2.0)
    }

    /// The mean final margin, in discs.
    pub fn mean_margin(&self) -> Option<f64> {
        self.per_game(self.margins as f64)
    }

    fn per_game(&self, sum: f64) -> Option<f64> {
        let count = self.wins + self.draws + self.losses;
        (count > 0).then(|| sum / count as f64)
    }
}

impl Database {
    /// How many games there are.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether there is no game.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Adds the main line of `record`. A side that concedes with no score loses every disc.
    ///
    /// # Errors
    /// If it is not a game of Othello on 8x8.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let moves = Moves::of(record.line()).ok_or_else(|| {
            Error::new(format!("a database cannot hold {}", record.line().game()))
        })?;
        let winner = record.ending().as_ref().and_then(Ending::winner);
        let conceded = winner.map(|winner| if winner == Side::Black { 64 } else { -64 });
        let entry = Entry {
            moves,
            players: record.players.each_ref().map(|player| self.index(&player.name)),
            event: self.index(&record.event),
            started: (record.started, record.precision),
            margin: record.margin().or(conceded),
        };
        self.games.push(entry);
        Ok(())
    }

    /// Whether a database can hold records of `game`.
    pub fn holds(game: Game) -> bool {
        game == Game::of::<Othello>()
    }

    /// Adds a WTHOR file's games, much faster than by way of their records, and counts them. It
    /// leaves any other file alone.
    pub fn add_file(&mut self, source: &Source, mut skip: impl FnMut(Skipped)) -> Option<usize> {
        if !wthor::recognises(source) {
            return None;
        }
        let (names, before) = (wthor::Names::beside(source), self.len());
        let mut started = None;
        for entry in wthor::entries(source.bytes()) {
            let Ok(entry) = entry.map_err(&mut skip) else { continue };
            let started = *started.get_or_insert_with(|| {
                let mut record = Record::anonymous(Line::new(Position::of(&entry.moves.start)));
                date::read(&mut record, &entry.year.to_string());
                (record.started, record.precision)
            });
            let players = entry.players.map(|index| self.index(&names.player(index)));
            let event = self.index(&names.tournament(entry.tournament));
            let margin = Some(entry.margin);
            self.games.push(Entry { moves: entry.moves, players, event, started, margin });
        }
        Some(self.len() - before)
    }

    /// The moves that were made in `position` or in one of its images, the most played first.
    pub fn explore(&self, position: &Position) -> Vec<Branch> {
        let Some(finder) = position.board::<Othello>().map(Finder::new) else { return Vec::new() };
        let mut by_move: BTreeMap<u64, Vec<GameId>> = BTreeMap::new();
        for (index, game) in self.games.iter().enumerate().rev() {
            if let Some(squares) = finder.next_move(&game.moves) {
                by_move.entry(squares).or_default().push(GameId(index));
            }
        }
        let branch = |(squares, games)| self.branch(position.side(), squares, games);
        let mut branches: Vec<Branch> = by_move.into_iter().map(branch).collect();
        branches.sort_by_key(|branch| Reverse(branch.games.len()));
        branches
    }

    /// The game called `id`, turned as its file has it.
    pub fn record(&self, id: GameId) -> Record {
        let game = &self.games[id.0];
        let mut record = game.moves.record();
        record.players = game.players.map(|index| Player::person(&*self.names[index]));
        record.event = self.names[game.event].to_string();
        (record.started, record.precision) = game.started;
        record.awarded = game.margin.filter(|_| record.ending().is_none());
        record
    }

    fn branch(&self, mover: Side, squares: u64, mut games: Vec<GameId>) -> Branch {
        games.sort_by_key(|id| Reverse(self.games[id.0].started.0));
        let moves = bits::squares(squares).map(|square| Move::from_code(square.into())).collect();
        let mut branch = Branch { moves, ..Branch::default() };
        let mut counts = vec![0; self.names.len()];
        for game in games.iter().map(|id| &self.games[id.0]) {
            counts[game.players[mover.index()]] += 1;
            let Some(margin) = game.margin else { continue };
            let margin = if mover == Side::Black { margin } else { -margin };
            branch.margins += i64::from(margin);
            match margin.cmp(&0) {
                Ordering::Greater => branch.wins += 1,
                Ordering::Equal => branch.draws += 1,
                Ordering::Less => branch.losses += 1,
            }
        }
        // WTHOR calls an unknown player `???`, and a file without names calls each after the side.
        let nameless = ["???".to_owned(), mover.to_string()];
        let mut players: Vec<(&Arc<str>, usize)> = self.names.iter().zip(counts).collect();
        players.retain(|&(name, count)| count > 0 && !nameless.iter().any(|it| **it == **name));
        players.sort_by_key(|&(name, count)| (Reverse(count), name));
        let listed = players.into_iter().take(Branch::MOST_PLAYERS);
        Branch {
            games,
            players: listed.map(|(name, count)| (name.to_string(), count)).collect(),
            ..branch
        }
    }

    fn index(&mut self, name: &str) -> usize {
        if let Some(&index) = self.indexes.get(name) {
            return index;
        }
        let name: Arc<str> = name.into();
        self.indexes.insert(Arc::clone(&name), self.names.len());
        self.names.push(name);
        self.names.len() - 1
    }
}
