//! What the app has done on another thread: plugins reloaded, files read, starts balanced.

use std::path::Path;
use std::time::Duration;

use othello_core::{Engine, Limits, Line, Score, Turn};
use othello_formats::filter::Filter;
use othello_host::{Context as _, Host, Result, ensure};
use othello_lab::arena::openings::Openings;
use othello_play::drill::{Course, sources};
use othello_play::explorer::Archives;
use othello_play::game_list::GameList;
use othello_play::live::import::{self, Imported};
use othello_play::live::plan::Plan;
use othello_play::work::{News, Task};

use super::App;
use crate::tui::event::Notice;
use crate::tui::menu::{Page, Wish};

pub enum Fetched {
    Plugins(Host),
    Games(Imported),
    List(GameList),
    /// With what its file had that was not used.
    Drill(Course, Option<String>),
    Start(Box<Plan>, Line),
}

impl App {
    pub(super) fn reload(&mut self) {
        let host = self.host().clone();
        self.notice = Some(Notice::Info("Reloading".to_owned()));
        self.fetch(move || host.reload().map(Fetched::Plugins).context("not reloaded"));
    }

    pub(super) fn read_file(&mut self, path: &Path) {
        let (host, path) = (self.host().clone(), path.to_owned());
        let read = move || import::file(&host, &path, &Filter::default());
        self.fetch(move || read().map(Fetched::Games).context("not opened"));
    }

    pub(super) fn read_problems(&mut self, path: &Path) {
        let (host, path) = (self.host().clone(), path.to_owned());
        self.fetch(move || {
            let games = import::file(&host, &path, &Filter::default()).context("not opened")?;
            Ok(Fetched::Drill(sources::problems(&games.records)?, games.notice))
        });
    }

    /// Lists every game that the filter of `archives` admits.
    pub(super) fn list_archives(&mut self, archives: Archives) {
        let host = self.host().clone();
        self.notice = Some(Notice::Info("Reading the games".to_owned()));
        self.fetch(move || GameList::of_archives(&host, &archives).map(Fetched::List));
    }

    /// Has the archives read for the page that counts their games, once it is shown.
    pub(super) fn read_archives(&mut self) {
        let (host, archives) = (self.host(), &self.menu.settings.archives);
        let is_unread = !archives.paths().is_empty() && archives.ready().is_none();
        if self.menu.page == Page::Prepare && is_unread && self.reading.is_none() {
            let (host, archives) = (host.clone(), archives.clone());
            self.reading = Some(self.kit.crew.spawn(move |_| archives.read(&host).map(drop)));
        }
    }

    fn fetch(&mut self, work: impl FnOnce() -> Result<Fetched> + Send + 'static) {
        self.errand = Some(self.kit.crew.spawn(|_| work()));
    }

    /// Starts a game from one of the plan's openings, or else a random one that the analyst finds even.
    pub(super) fn start_balanced(&mut self, plan: Plan) {
        let (host, seed) = (self.host().clone(), self.next_seed());
        if let Some(list) = plan.openings.clone() {
            return self.fetch(move || {
                ensure!(!list.as_os_str().is_empty(), "name the file of openings, under List");
                Ok(Fetched::Start(Box::new(plan), Openings::draw(&host, &list, seed)?))
            });
        }
        let limits = self.kit.analyst.limits_within(Duration::from_millis(50));
        self.notice = Some(Notice::Info("Looking for an even start".to_owned()));
        self.errand = Some(self.kit.analyst.ask(move |engine, _| {
            Ok(Fetched::Start(Box::new(plan), even_start(&host, engine, limits, seed)?))
        }));
    }

    pub(super) fn hear_errand(&mut self) -> Result<()> {
        match Task::hear(&mut self.errand) {
            Some(News::Done(Fetched::Plugins(host))) => {
                let text = match host.libraries().is_empty() {
                    true => "Restarted the engines; no plugin library is loaded",
                    false => "Reloaded the plugins",
                };
                self.menu.settings.host = host.with_game(self.host().game());
                self.notice = Some(Notice::Info(text.to_owned()));
                self.resume();
            }
            Some(News::Done(Fetched::Games(games))) => self.offer_games(games)?,
            Some(News::Done(Fetched::Start(plan, line))) => self.start(*plan, line, true)?,
            Some(News::Done(Fetched::Drill(course, unused))) => {
                self.grant(Wish::Drill(course))?;
                self.notice = unused.map(Notice::Refusal).or(self.notice.take());
            }
            Some(News::Done(Fetched::List(list))) => {
                self.notice = None;
                self.list(list);
            }
            Some(News::Failed(cause)) => self.notice = Some(Notice::Refusal(cause)),
            _ => {}
        }
        Ok(())
    }
}

/// The first of some random openings that is within two discs, or else the most even of them.
fn even_start(host: &Host, judge: &mut dyn Engine, limits: Limits, seed: u64) -> Result<Line> {
    const TRIES: u64 = 12;
    const EVEN: f64 = 2.0;
    let openings = Openings::generated(host, None, TRIES, seed)?;
    let mut best = (f64::INFINITY, openings.line(0)?);
    for round in 0..TRIES {
        let line = openings.line(round)?;
        let score = judge.think(&Turn::new(&line, limits, seed), &mut |_| {})?.score;
        let lead = score.number().abs();
        if matches!(score, Score::Discs(_)) && lead <= EVEN {
            return Ok(line);
        } else if lead < best.0 {
            best = (lead, line);
        }
    }
    Ok(best.1)
}
