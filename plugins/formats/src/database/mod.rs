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
use crate::filter::{Filter, Words, Years};
use crate::moves::Moves;
use crate::{date, imposed, wthor};

/// Games with their players, dates and results.
#[derive(Default)]
pub struct Database {
    games: Vec<Entry>,
    /// Every player's and event's name, once.
    names: Vec<Arc<str>>,
    indexes: HashMap<Arc<str>, usize>,
}

#[derive(Clone)]
struct Entry {
    moves: Moves,
    players: [usize; 2],
    event: usize,
    started: (SystemTime, DatePrecision),
    /// Black's.
    margin: Option<i32>,
    /// How many of its first moves the players did not choose.
    imposed: usize,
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
            imposed: imposed::count(record),
        };
        self.games.push(entry);
        Ok(())
    }

    /// Whether a database can hold records of `game`.
    pub fn holds(game: Game) -> bool {
        game == Game::of::<Othello>()
    }

    /// Adds those games of a WTHOR file that `filter` admits, much faster than by way of their
    /// records. It counts the file's sound games, admitted or not, and leaves any other file alone.
    pub fn add_file(
        &mut self,
        source: &Source,
        filter: &Filter,
        mut skip: impl FnMut(Skipped),
    ) -> Option<usize> {
        if !wthor::recognises(source) {
            return None;
        }
        let (names, before) = (wthor::Names::beside(source), self.len());
        let mut dated = Record::anonymous(Line::new(Game::of::<Othello>().start()));
        date::read(&mut dated, &wthor::year(source.bytes()).to_string());
        let (started, mut passed_over) = ((dated.started, dated.precision), 0);
        let is_in_years = filter.years.as_ref().is_none_or(|it| it.hold(dated.known_start()));
        let is_wanted = |tournament, players: [u16; 2]| {
            let is_wanted = is_in_years
                && filter.event.are_in(&names.tournament(tournament))
                && filter
                    .colours()
                    .any(|it| filter.player.are_in(&names.player(players[it.index()])));
            passed_over += usize::from(!is_wanted);
            is_wanted
        };
        for entry in wthor::entries(source.bytes(), is_wanted) {
            let Ok(entry) = entry.map_err(&mut skip) else { continue };
            let players = entry.players.map(|index| self.index(&names.player(index)));
            let event = self.index(&names.tournament(entry.tournament));
            let (margin, imposed) = (Some(entry.margin), imposed::named_by(&self.names[event]));
            self.games.push(Entry { moves: entry.moves, players, event, started, margin, imposed });
        }
        Some(self.len() - before + passed_over)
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

    /// How many games of `branch` chose its move in `position`, and did not have it imposed.
    pub fn count_chosen(&self, position: &Position, branch: &Branch) -> usize {
        let is_chosen = |game: &&Entry| {
            let left = |position: &Position| position.moves_left().unwrap_or(0) as usize;
            game.imposed == 0
                || left(&Position::of(&game.moves.start)) >= left(position) + game.imposed
        };
        branch.games.iter().map(|id| &self.games[id.0]).filter(is_chosen).count()
    }

    /// The games that `filter` admits.
    #[must_use]
    pub fn select(&self, filter: &Filter) -> Self {
        let matching = |words: &Words| self.names.iter().map(|it| words.are_in(it)).collect();
        let (players, events): (Vec<bool>, Vec<bool>) =
            (matching(&filter.player), matching(&filter.event));
        let admits = |game: &&Entry| {
            let is_dated = game.started != (Record::UNKNOWN_START, DatePrecision::Second);
            filter.colours().any(|side| players[game.players[side.index()]])
                && events[game.event]
                && filter
                    .years
                    .as_ref()
                    .is_none_or(|it| it.hold(is_dated.then_some(game.started.0)))
        };
        let games = self.games.iter().filter(admits).cloned().collect();
        Self { games, names: self.names.clone(), indexes: self.indexes.clone() }
    }

    /// The players that `filter` names, each with a count of games, the most first.
    pub fn players(&self, filter: &Filter) -> Vec<(String, usize)> {
        let sides = |game: &Entry| {
            let players = game.players;
            filter.colours().map(move |side| players[side.index()])
        };
        let players = self.ranking(self.games.iter().flat_map(sides));
        players.filter(|(name, _)| filter.player.are_in(name)).collect()
    }

    /// Every game, newest first.
    pub fn games(&self) -> Vec<GameId> {
        self.newest_first((0..self.len()).rev().map(GameId).collect())
    }

    /// The games behind these `branches`, newest first.
    pub fn games_of<'a>(&self, branches: impl IntoIterator<Item = &'a Branch>) -> Vec<GameId> {
        self.newest_first(branches.into_iter().flat_map(|it| it.games.iter().copied()).collect())
    }

    /// Those of `games` whose players, event and year hold all the `words` between them.
    pub fn search(&self, games: &[GameId], words: &Words) -> Vec<GameId> {
        let mut found = games.to_vec();
        for word in words.each() {
            let named: Vec<bool> = self.names.iter().map(|name| word.are_in(name)).collect();
            let year = word.to_string().parse::<Years>().ok();
            found.retain(|id| {
                let Entry { players: [black, white], event, started, .. } = self.games[id.0];
                [black, white, event].iter().any(|&index| named[index])
                    || year.as_ref().is_some_and(|year| year.hold(Some(started.0)))
            });
        }
        found
    }

    /// The game called `id`, turned as its file has it.
    pub fn record(&self, id: GameId) -> Record {
        let game = &self.games[id.0];
        let mut record = game.moves.record();
        record.players = game.players.map(|index| Player::person(&*self.names[index]));
        record.event = self.names[game.event].to_string();
        (record.started, record.precision) = game.started;
        imposed::set(&mut record, game.imposed);
        record.awarded = game.margin.filter(|_| record.ending().is_none());
        record
    }

    fn branch(&self, mover: Side, squares: u64, games: Vec<GameId>) -> Branch {
        let games = self.newest_first(games);
        let moves = bits::squares(squares).map(|square| Move::from_code(square.into())).collect();
        let mut branch = Branch { moves, ..Branch::default() };
        for game in games.iter().map(|id| &self.games[id.0]) {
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
        let players = self.ranking(games.iter().map(|id| self.games[id.0].players[mover.index()]));
        let named = players.filter(|(name, _)| !nameless.contains(name));
        let players = named.take(Branch::MOST_PLAYERS).collect();
        Branch { games, players, ..branch }
    }

    fn newest_first(&self, mut games: Vec<GameId>) -> Vec<GameId> {
        games.sort_by_key(|id| Reverse(self.games[id.0].started.0));
        games
    }

    /// The names with these `indexes` and how often each comes, the most frequent first.
    fn ranking<I: Iterator<Item = usize>>(
        &self,
        indexes: I,
    ) -> impl Iterator<Item = (String, usize)> + use<'_, I> {
        let mut counts = vec![0; self.names.len()];
        indexes.for_each(|index| counts[index] += 1);
        let mut names: Vec<_> = self.names.iter().zip(counts).filter(|it| it.1 > 0).collect();
        names.sort_by_key(|&(name, count)| (Reverse(count), name));
        names.into_iter().map(|(name, count)| (name.to_string(), count))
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
