//! Putting a game on the table: a new one, a pasted one, or the one that the tab has kept.

use std::sync::Arc;
use std::time::Duration;

use othello_core::{Line, Record};
use othello_host::{Context as _, Result, ensure, machine};
use othello_play::editor::Editor;
use othello_play::live::LiveGame;
use othello_play::live::import::Paste;
use othello_play::live::plan::{Mode, Plan};
use othello_play::live::squares;
use othello_play::store::{Shelved, Writer};
use othello_play::study::Study;
use serde_json::json;

use super::{Aside, Reply, Table, notice};
use crate::web::opened::Opened;
use crate::web::request::{Seats, TimeControl};
use crate::web::saved::{Place, Saved};

/// The most moves of a game's main line, and of all its lines, each counted from the start.
const MOST_MOVES: usize = 2000;
const MOST_IN_ALL_LINES: usize = 20_000;

/// The most bytes of its comments and tags, so that a tab can keep it.
const MOST_BYTES: usize = 200_000;

impl Table<'_> {
    /// Shows `game` in place of all else. The store has whatever was shown before.
    pub(super) fn seat(&mut self, mut game: Shelved) -> Result<Reply> {
        let (offer, mut reply) =
            (self.home.catalog.game(game.record.line().game().name())?, Reply::new());
        let clock = game.plan.clock.map(TimeControl::of);
        if self.home.is_private {
            game.plan = offer.bound(game.plan);
        } else if game.plan.mode != Mode::Study {
            (game.plan, reply) = self.players(&game, &offer.seats(&game.plan), clock)?;
        }
        // Its clock may have run since the last move.
        if let Some(old) = self.game.take().filter(|old| old.running_clock().is_some()) {
            self.study.follow(&old);
        }
        self.study.take_changes().into_iter().for_each(|change| self.writer.submit(change));

        let mut kit = self.home.kit(offer, &self.crew, &self.store);
        kit.archives = kit.archives.only(self.filter.read()?);
        let Shelved { plan, record, times, .. } = game.clone();
        self.study = Study::new(&kit, game, self.study.shows_scores);
        self.game = (plan.mode != Mode::Study).then(|| {
            let mut game = LiveGame::new(kit.tools(), plan, record, times, machine::fresh_seed());
            // Merely opening a game does not change it.
            game.take_change();
            game
        });
        (self.offer, self.aside, self.overview, self.saved) = (offer, None, None, None);
        self.begun.clear();
        Ok(reply)
    }

    pub(super) fn seat_blank(&mut self) -> Result<Reply> {
        self.seat(Shelved::study(Record::anonymous(Line::new(self.offer.host.game().start()))))
    }

    /// The plan of these seats. The server may have been started again with other engines or limits,
    /// and then two people get the game.
    fn players(
        &self,
        game: &Shelved,
        seats: &Seats,
        clock: Option<TimeControl>,
    ) -> Result<(Plan, Reply)> {
        let offer = self.home.catalog.game(game.record.line().game().name())?;
        offer.plan(seats, clock).map(|plan| (plan, Reply::new())).or_else(|cause| {
            let text = format!("The game is kept, but needs new players: {cause}");
            Ok((offer.plan(&[None, None], None)?, notice(text)))
        })
    }

    pub(super) fn begin(
        &mut self,
        game: &str,
        seats: &Seats,
        start: Option<String>,
        clock: Option<TimeControl>,
    ) -> Result<Reply> {
        let offer = self.home.catalog.game(game)?;
        let plan = offer.plan(seats, clock)?;
        let record = plan.record_after(offer.start(start.as_deref())?);
        self.seat(Shelved::new(plan, record))
    }

    pub(super) fn reseat(&mut self, seats: &Seats, clock: Option<TimeControl>) -> Result<Reply> {
        let (plan, line) = (self.offer.plan(seats, clock)?, self.line());
        let goes_on = self.game_on_board().is_some_and(|game| !game.is_over());
        if let Some(game) = self.game.as_mut().filter(|_| goes_on) {
            game.replan(plan);
            game.is_paused = false;
            game.resume(self.study.kit.tools());
            return Ok(Reply::new());
        }
        ensure!(line.outcome().is_none(), "the game is over here; go back a move");
        let record = plan.record_after(line);
        self.seat(Shelved::new(plan, record))
    }

    pub(super) fn open(
        &mut self,
        saved: Option<String>,
        place: Option<String>,
        visitor: Option<String>,
    ) -> Result<Reply> {
        if !self.home.is_private && visitor.is_some() {
            let own = self.home.store(visitor.as_deref())?;
            (self.store, self.writer) = (Arc::new(own.reader()), Writer::start(&self.crew, own));
            self.study.kit.store = Arc::clone(&self.store);
        }
        let Some(text) = saved else { return Ok(Reply::new()) };
        let reply = self.reopen(&text).context("this tab's game was not reopened")?;
        if let Some(place) = place.and_then(|text| serde_json::from_str(&text).ok()) {
            self.return_to(place);
        }
        Ok(reply)
    }

    /// The store's entry is taken if it has all that the tab has, or has newer notes on its lines.
    fn reopen(&mut self, text: &str) -> Result<Reply> {
        let Saved { game, players, entry, is_paused, shown } =
            Saved::read(&self.home.catalog, text)?;
        let (host, stored) = (&self.offer.host, |id| self.store.get(&self.offer.host, id));
        let (mut reply, mut is_new) = (Reply::new(), false);
        let game = match game {
            None => stored(entry.context("it is too long for the tab, and was not stored")?.0)?,
            Some(mut own) => {
                ensure!(own.record.line().moves().len() <= MOST_MOVES, "{}", too_long());
                let has_moves = !own.record.line().moves().is_empty();
                let known = entry.and_then(|(id, _)| stored(id).ok()).filter(|it| {
                    it.covers(&own.record)
                        || it.slot.version() > entry && it.has_lines_of(&own.record)
                });
                let found = || {
                    Some(self.store.find(host, own.record.clone()))
                        .filter(|it| it.slot.id().is_some())
                };
                match known.or_else(|| found().filter(|_| has_moves)) {
                    Some(known) => known,
                    None => {
                        if let Some((seats, clock)) = players {
                            (own.plan, reply) = self.players(&own, &seats, clock)?;
                        }
                        // A game that has been deleted stays so.
                        is_new = has_moves && entry.is_none_or(|(id, _)| stored(id).is_ok());
                        own
                    }
                }
            }
        };
        reply.extend(self.seat(game)?);
        self.study.is_unsaved = is_new;
        self.game.iter_mut().filter(|_| is_paused).for_each(|game| game.pause(true));
        shown.map_or(Ok(()), |line| self.study.add(&line))?;
        Ok(reply)
    }

    /// A reload gives a person no time back.
    pub(super) fn run_clock_down(&mut self, ply: usize, left: Duration) {
        if let Some(game) =
            self.game.as_mut().filter(|it| it.awaits_person() && it.line().moves().len() == ply)
            && let Some(clock) = game.running_clock()
        {
            game.driver.spend(clock.remaining.saturating_sub(left));
        }
    }

    /// Restores as much of the view as still fits the game.
    fn return_to(&mut self, place: Place) {
        self.catch_up();
        let _ = self.filter(place.filter);
        let study = &mut self.study;
        let mut line = Line::new(*study.line.start());
        if place.line.is_some_and(|text| line.play_transcript(&text).is_ok())
            && study.record.holds(line.moves())
        {
            study.line = study.record.line_through(line.moves()).unwrap_or(line);
            study.go_to(place.ply);
        }
        if place.shows_scores != study.shows_scores {
            study.toggle_scores();
        }
        if place.is_reviewing {
            let _ = study.review(true);
        }
        study.show(place.tab.unwrap_or(study.tab));
        study.take_jump();
        let edited =
            place.edited.and_then(|text| study.line.game().parse_position(&text, None).ok());
        match (edited, place.drill) {
            (Some(position), _) => self.set_aside(Some(Aside::Editor(Editor::new(position)))),
            (_, Some(course)) => drop(self.drill(course)),
            _ if !squares::choices(&self.position(), &place.begun).is_empty() => {
                self.begun = place.begun
            }
            _ => {}
        }
    }

    /// Moves that go on from the board are played. Any other game is studied.
    pub(super) fn paste(&mut self, bytes: &[u8]) -> Result<Reply> {
        let mut file = match Paste::read(&self.offer.host, bytes, Some(&self.study.line_so_far()))?
        {
            Paste::Moves(line) => return self.go_on(Record::anonymous(line)),
            Paste::File(file) => *file,
        };
        if let Some(game) = file.first().is_err().then(|| file.other_game()).flatten() {
            file = file.of_game(&self.home.catalog.game(game)?.host)?;
        }
        let opened = Opened(file);
        let listing = opened.listing();
        let first = listing.games.iter().position(|it| !it.is_skipped);
        let (number, count) = (first.ok_or_else(|| opened.0.fault())? + 1, listing.games.len());
        let record = opened.game(number)?;
        if count == 1 && listing.doubts.is_empty() {
            return self.go_on(record);
        }
        self.look_at(record, !listing.has_problems)?;
        self.opened = Some(opened);
        let kind = if listing.has_problems { "Problem" } else { "Game" };
        let text = format!("{kind} {number} of {count} is on the board.");
        Ok(vec![("notice", text.into()), ("listing", json!(listing))])
    }

    pub(super) fn choose(&mut self, number: usize) -> Result<Reply> {
        let record = self.opened.as_ref().context("no file is open")?.game(number)?;
        let keeps = !othello_play::game_list::is_problem(&record);
        self.look_at(record, keeps).map(|_| notice(format!("Game {number} is on the board.")))
    }

    fn go_on(&mut self, record: Record) -> Result<Reply> {
        check_length(&record)?;
        let (line, is_in_game) =
            (record.line(), self.game_on_board().is_some_and(|it| !it.is_over()));
        let is_bare = record == Record::anonymous(line.clone()) && self.aside.is_none();
        // A whole transcript at the start is a game to look at, and not one to play on.
        let continues = self.study.is_continued_by(line) || is_in_game && line.moves().len() == 1;
        let is_played = match &mut self.game {
            _ if !is_bare || !continues => false,
            Some(game) if is_in_game => !game.is_foreign(line) && game.go_on_to(line)?,
            _ => check_length(&self.study.record)
                .and_then(|()| self.study.add(line))
                .map(|()| true)?,
        };
        let twin = if is_played { None } else { self.look_at(record, true)? };
        Ok(notice(twin.unwrap_or("The game is on the board.").to_owned()))
    }

    /// Studies `record`, with all that has been added to it before. It joins the store if it `keeps`.
    /// It says if the store has another version.
    fn look_at(&mut self, record: Record, keeps: bool) -> Result<Option<&'static str>> {
        check_length(&record)?;
        self.flush();
        let game = self.store.find(&self.offer.host, record);
        let twin = self.store.other_version(&self.offer.host, &game);
        self.seat(game)?;
        self.study.is_unsaved = keeps && self.study.slot.id().is_none();
        Ok(twin)
    }
}

fn too_long() -> String {
    format!(
        "the game is over the limit of {MOST_MOVES} moves, or {MOST_IN_ALL_LINES} in all its lines"
    )
}

/// Refuses a game that is too large to be opened, or to grow.
pub(super) fn check_length(record: &Record) -> Result<()> {
    let (moves, variations) =
        (record.line().moves().len(), record.variations().iter().map(Vec::len));
    ensure!(
        moves <= MOST_MOVES && moves + variations.sum::<usize>() <= MOST_IN_ALL_LINES,
        "{}",
        too_long()
    );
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
