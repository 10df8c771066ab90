//! One tab's game, the place in it that is shown, and what is known about that place.

use std::time::{Duration, Instant};

use othello_core::text::printable;
use othello_core::{Error, Line, Move, Position, Record};
use othello_host::game_files::{self, LeftOut};
use othello_host::{Context as _, Result, ensure};
use othello_play::driver::Times;
use othello_play::lines::{is_pass, prefix};
use othello_play::live::import::Paste;
use othello_play::live::{LiveGame, Reviewed, Scores, Tools, squares};
use othello_play::review::Patience;
use othello_play::work::{Crew, Thinker};
use serde_json::{Value, json};

use super::catalog::{Catalog, Offer};
use super::opened::Opened;
use super::request::{Request, Seats};
use super::saved::Saved;
use crate::args::EngineArgs;
use crate::output;

/// The most moves of a game from outside, with those of its variations.
const MOST_MOVES: usize = 2000;

/// The most bytes of its comments and tags, so that a tab can keep it.
const MOST_BYTES: usize = 200_000;

/// The most time that a review searches for.
const REVIEW_TIME: Duration = Duration::from_secs(60);

/// The parts that a request is answered with, besides those of the view.
pub type Reply = Vec<(&'static str, Value)>;

pub struct Table<'a> {
    pub offer: &'a Offer,
    pub seats: Seats,
    pub game: LiveGame,
    /// The squares of a move that a person has begun.
    pub begun: Vec<u8>,
    pub shows_scores: bool,
    pub scores: Scores,
    pub reviewed: Option<Reviewed>,
    pub saved: Option<String>,
    /// The game as it was played, if it came from a file.
    original: Option<Record>,
    opened: Option<Opened>,
    /// The plies on the board, unless it follows the game.
    past: Option<usize>,
    /// The line that `scores` are for, and whether they were to be searched.
    scored: Option<(Line, bool)>,
    catalog: &'a Catalog,
    crew: Crew,
}

impl<'a> Table<'a> {
    pub fn new(catalog: &'a Catalog, crew: Crew) -> Result<Self> {
        let offer = catalog.first();
        Self::seated(catalog, crew, offer, offer.usual_seats(), None)
    }

    /// A table with `record`, or else with a new game.
    fn seated(
        catalog: &'a Catalog,
        crew: Crew,
        offer: &'a Offer,
        seats: Seats,
        record: Option<Record>,
    ) -> Result<Self> {
        let plan = offer.plan(&seats)?;
        let record = record.unwrap_or_else(|| plan.record(Line::new(offer.host.game().start())));
        let seed = EngineArgs::default().seed();
        Ok(Self {
            game: LiveGame::new(tools(offer, &crew), plan, record, Times::default(), seed),
            offer,
            seats,
            begun: Vec::new(),
            shows_scores: false,
            scores: Scores::default(),
            reviewed: None,
            saved: None,
            original: None,
            opened: None,
            past: None,
            scored: None,
            catalog,
            crew,
        })
    }

    pub fn line(&self) -> &Line {
        self.game.line()
    }

    /// How many plies the board shows.
    pub fn ply(&self) -> usize {
        self.past.unwrap_or(self.line().moves().len())
    }

    pub fn position(&self) -> &Position {
        &self.line().positions()[self.ply()]
    }

    pub fn takes_moves(&self) -> bool {
        self.past.is_none() && self.game.awaits_person()
    }

    pub fn obey(&mut self, request: Request) -> Result<Reply> {
        match request {
            Request::Open { saved: None } => {}
            Request::Open { saved: Some(text) } => {
                return self.reopen(&text).context("this tab's game was not reopened");
            }
            Request::New { game, seats, start } => {
                let offer = self.catalog.game(&game)?;
                let record = offer.plan(&seats)?.record(offer.start(start.as_deref())?);
                self.seat(offer, seats, Some(record))?;
            }
            Request::Reseat { seats } => {
                self.game.replan(self.offer.plan(&seats)?);
                (self.seats, self.past, self.game.is_paused) = (seats, None, false);
                self.game.resume(tools(self.offer, &self.crew));
            }
            Request::Point { square } => {
                let position = self.position_to_move_in()?;
                let is_square = squares::cells(position.game()).any(|cell| cell.0 == square);
                ensure!(is_square, "the board has no square {square}");
                if let Some(mv) = squares::point(&position, &mut self.begun, square)? {
                    self.play(mv)?;
                }
            }
            Request::Play { text } => self.play(self.position_to_move_in()?.parse_move(&text)?)?,
            Request::Undo => {
                self.game.undo()?;
                self.past = None;
            }
            Request::Resign => {
                ensure!(self.game.plan.has_person(), "engines do not resign");
                self.game.resign();
                self.past = None;
            }
            Request::Pause { on } => self.game.pause(on),
            Request::Retry => self.game.advance(),
            Request::Show { ply } => self.show(ply, true),
            Request::Step { forward: true } => self.show(self.ply() + 1, true),
            Request::Step { forward: false } => self.show(self.ply().saturating_sub(1), false),
            Request::Branch => self.past.take().into_iter().for_each(|it| self.game.go_back_to(it)),
            Request::Scores { on } => self.shows_scores = on,
            Request::Review => self.review()?,
            Request::Paste { text } => {
                return self.paste(text.as_bytes()).context("not pasted");
            }
            Request::File(bytes) => return self.paste(&bytes).context("not opened"),
            Request::Choose { number } => {
                self.look_at(self.opened.as_ref().context("no file is open")?.game(number)?)?;
                return Ok(notice(format!("Game {number} is on the board.")));
            }
            Request::Export { format } => return self.export(&format),
        }
        Ok(Reply::new())
    }

    /// Takes in the engines' news and the time that has passed, and asks for what is now shown.
    pub fn catch_up(&mut self) {
        let known = self.faults();
        self.game.hear();
        self.game.tick(Instant::now());
        self.scores.hear();
        self.reviewed.iter_mut().for_each(Reviewed::hear);
        // A cause can name the server's files, so it is for the server's owner alone.
        for cause in self.faults().iter().filter(|cause| !known.contains(cause)) {
            output::notice(format_args!("error: {}", printable(cause, 2000)));
        }
        if self.game.take_change() {
            self.begun.clear();
            let moves = self.game.line().moves();
            self.reviewed.take_if(|it| !moves.starts_with(it.line.moves()));
            self.saved = self.to_saved().text().ok();
        }
        let line = prefix(self.line(), self.ply());
        // On its turn an engine shows its own thoughts, and the analyst would only slow it down.
        let is_engines_turn = self.past.is_none() && self.game.search.is_some();
        let is_reviewing = self.reviewed.as_ref().is_some_and(Reviewed::is_running);
        let is_ended = self.past.is_none() && self.game.is_over();
        let wanted = (line, self.shows_scores && !is_engines_turn && !is_reviewing && !is_ended);
        if self.scored.as_ref() != Some(&wanted) {
            let Offer { host, analyst, book, .. } = self.offer;
            let analyst = Thinker::new(&self.crew, host, analyst);
            self.scores.look_at(&analyst, book.as_deref(), &wanted.0, wanted.1);
            self.scored = Some(wanted);
        }
    }

    fn faults(&self) -> Vec<String> {
        let review = self.reviewed.as_ref().and_then(|it| it.fault.clone());
        [self.game.fault.clone(), self.scores.fault.clone(), review].into_iter().flatten().collect()
    }

    fn to_saved(&self) -> Saved<'a> {
        let (seats, record) = (self.seats.clone(), self.game.record().clone());
        let original = self.original.clone().filter(|it| it.players == record.players);
        Saved { offer: self.offer, seats, record, original, is_paused: self.game.is_paused }
    }

    fn seat(&mut self, offer: &'a Offer, seats: Seats, record: Option<Record>) -> Result<()> {
        let table = Self::seated(self.catalog, self.crew.clone(), offer, seats, record)?;
        *self = Self { shows_scores: self.shows_scores, opened: self.opened.take(), ..table };
        Ok(())
    }

    fn reopen(&mut self, text: &str) -> Result<Reply> {
        let Saved { offer, seats, record, original, is_paused } = Saved::read(self.catalog, text)?;
        original.iter().chain([&record]).try_for_each(check_length)?;
        // The server may have been started again with other engines or limits.
        let fault = offer.plan(&seats).err();
        self.seat(offer, if fault.is_some() { [None, None] } else { seats }, Some(record))?;
        self.original = original;
        if let Some(cause) = fault {
            return Ok(notice(format!("The game is kept, but needs new players: {cause}")));
        }
        if is_paused {
            self.game.pause(true);
        }
        Ok(Reply::new())
    }

    fn position_to_move_in(&self) -> Result<Position> {
        ensure!(self.past.is_none(), "the board shows an earlier position");
        ensure!(!self.game.is_over(), "the game is over");
        ensure!(self.game.awaits_person(), "it is the engine's turn");
        Ok(*self.position())
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.game.is_paused &= !self.game.plan.has_person();
        self.game.play(mv, None)
    }

    /// Shows the position after `ply` plies, or its neighbour if there is only a pass to play there.
    fn show(&mut self, ply: usize, forward: bool) {
        let ply = match is_pass(self.line(), ply) {
            true if forward || ply == 0 => ply + 1,
            true => ply - 1,
            false => ply,
        };
        self.past = (ply < self.line().moves().len()).then_some(ply);
        self.begun.clear();
    }

    fn review(&mut self) -> Result<()> {
        let Offer { host, reviewer, most_time, book, .. } = self.offer;
        ensure!(!self.line().moves().is_empty(), "there is no move to review");
        let reviewer = Thinker::new(&self.crew, host, reviewer);
        let patience = Patience { search: *most_time, review: REVIEW_TIME };
        self.reviewed = Some(Reviewed::start(&reviewer, book.clone(), self.line(), Some(patience)));
        Ok(())
    }

    /// Moves that go on from the game are played. Any other game replaces it, with people to play.
    fn paste(&mut self, bytes: &[u8]) -> Result<Reply> {
        let mut file = match Paste::read(&self.offer.host, bytes, Some(self.line()))? {
            Paste::Moves(line) => return self.go_on(Record::anonymous(line)),
            Paste::File(file) => *file,
        };
        if let Some(game) = file.first().is_err().then(|| file.other_game()).flatten() {
            file = file.of_game(&self.catalog.game(game)?.host)?;
        }
        let opened = Opened(file);
        let listing = opened.listing();
        let first = listing.games.iter().position(|it| !it.is_skipped);
        let (number, count) = (first.ok_or_else(|| opened.0.fault())? + 1, listing.games.len());
        let record = opened.game(number)?;
        if count == 1 && listing.doubts.is_empty() {
            return self.go_on(record);
        }
        self.look_at(record)?;
        self.opened = Some(opened);
        let text = format!("Game {number} of {count} is on the board.");
        Ok(vec![("notice", text.into()), ("listing", json!(listing))])
    }

    fn go_on(&mut self, record: Record) -> Result<Reply> {
        check_length(&record)?;
        let is_bare = record == Record::anonymous(record.line().clone());
        let (own, pasted) = (self.line().moves().len(), record.line().moves().len());
        // A whole transcript at the start is a game to look at, and not one to play on.
        if is_bare && (own > 0 || pasted == 1) && self.game.go_on_to(record.line())? {
            self.past = None;
        } else {
            self.look_at(record)?;
        }
        Ok(notice("The game is on the board.".to_owned()))
    }

    fn look_at(&mut self, record: Record) -> Result<()> {
        check_length(&record)?;
        let offer = self.catalog.game(record.line().game().name())?;
        let original = record.was_played().then(|| record.clone());
        self.seat(offer, [None, None], Some(record))?;
        self.original = original;
        Ok(())
    }

    /// The game on the board, or the one that was opened with that as a side line.
    fn record_to_share(&self) -> Result<Record> {
        let Saved { record, original, .. } = self.to_saved();
        let Some(mut original) = original else { return Ok(record) };
        original.add_variation(record.line())?;
        Ok(original)
    }

    fn export(&self, format: &str) -> Result<Reply> {
        let host = &self.offer.host;
        let formats: Vec<_> = game_files::exchange_formats(host).collect();
        ensure!(formats.contains(&format), "{}", Error::unknown("format", format, formats));
        let name = format!("{}.{}", host.game(), game_files::exporter(host, format)?.extension());
        let record = self.record_to_share()?;
        let left_out = LeftOut::of(host, format, &record)?.names();
        let text = game_files::export(host, format, &record)?;
        Ok(vec![("file", json!({ "name": name, "text": text, "left_out": left_out }))])
    }
}

fn notice(text: String) -> Reply {
    vec![("notice", text.into())]
}

fn tools(offer: &Offer, crew: &Crew) -> Tools {
    Tools { host: offer.host.clone(), crew: crew.clone(), book: offer.book.clone() }
}

fn check_length(record: &Record) -> Result<()> {
    let variations: usize = record.variations().iter().map(Vec::len).sum();
    let moves = record.line().moves().len() + variations;
    ensure!(moves <= MOST_MOVES, "the game is over the limit of {MOST_MOVES} moves");
    let pairs = |pairs: &[(String, String)]| {
        pairs.iter().map(|it| it.0.len() + it.1.len() + 8).sum::<usize>()
    };
    let notes = record.annotations().map(|(path, it)| {
        5 * path.len()
            + it.comment.len()
            + it.preface.len()
            + 4 * it.marks.len()
            + pairs(&it.markup)
    });
    let bytes = notes.sum::<usize>() + pairs(&record.tags);
    ensure!(bytes <= MOST_BYTES, "the game's notes are over the limit of {MOST_BYTES} bytes");
    Ok(())
}
