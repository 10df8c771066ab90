//! All that a game can be saved as: a file for other programs, a page to hand over, or a picture.

use othello_core::{Error, Line, PluginKind, Value};
use othello_formats::imposed;
use othello_host::game_files::{self, LeftOut};
use othello_host::{Host, Result, ensure};

use crate::handout::{self, Scorer};
use crate::picture::Picture;
use crate::review::trusts_book;
use crate::store::Shelved;
use crate::study::Kit;
use crate::work::Task;

/// The name, the suffix and the description of each form that is drawn. A name is an exporter's,
/// and any view of it.
const DRAWN: [[&str; 3]; 7] = [
    ["html", "html", "A page to hand over"],
    ["png", "png", "A numbered diagram"],
    ["svg", "svg", "A numbered diagram"],
    ["png-board", "png", "This position"],
    ["svg-board", "svg", "This position"],
    ["gif", "gif", "An animation"],
    ["mp4", "mp4", "A video"],
];

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Form {
    pub name: String,
    pub suffix: String,
    pub about: &'static str,
    /// Whether it is a text for other programs, which is made at once.
    pub is_text: bool,
}

pub struct File {
    pub bytes: Vec<u8>,
    /// What the form has no place for.
    pub left_out: Option<String>,
}

impl Form {
    /// The forms of the host's game.
    pub fn all(host: &Host) -> Vec<Self> {
        let texts = game_files::exchange_formats(host).filter_map(|name| {
            let suffix = game_files::exporter(host, name).ok()?.extension().to_owned();
            let about = match name {
                "transcript" => "The moves on one line",
                "json" | "pgn" | "pdn" | "sgf" => "With lines and notes",
                _ => "The game as played",
            };
            Some(Self { name: name.to_owned(), suffix, about, is_text: true })
        });
        let drawn = DRAWN.map(|[name, suffix, about]| Self {
            name: name.to_owned(),
            suffix: suffix.to_owned(),
            about,
            is_text: false,
        });
        texts.chain(drawn).collect()
    }

    pub fn find<'a>(all: &'a [Self], name: &str) -> Result<&'a Self> {
        let found = all.iter().find(|form| form.name == name);
        Ok(found.ok_or_else(|| Error::unknown("format", name, all.iter().map(|it| &*it.name)))?)
    }

    /// `game` in a form that [is text](Self::is_text).
    pub fn text(&self, host: &Host, game: &Shelved) -> Result<File> {
        let left_out = LeftOut::of(host, &self.name, &game.record)?.names();
        Ok(File { bytes: game_files::export(host, &self.name, &game.record)?.into(), left_out })
    }

    /// Starts to make the file, in any form. `board` leads to the position on the screen.
    pub fn make(&self, kit: &Kit, game: Shelved, board: Line) -> Result<Task<File, ()>> {
        let (form, own) = (self.clone(), kit.clone());
        let whole = |bytes: Vec<u8>| File { bytes, left_out: None };
        Ok(match &*self.name {
            _ if self.is_text => kit.crew.spawn(move |_| form.text(&own.host, &game)),
            "html" => {
                ensure!(!game.record.line().moves().is_empty(), "the page needs a game with moves");
                kit.crew.spawn(move |job| page(&own, game, &job.stop).map(|it| whole(it.into())))
            }
            // It needs no engine, but takes its turn among the searches of a server.
            _ => kit.reviewer()?.ask(move |_, _| form.picture(&own.host, game, &board).map(whole)),
        })
    }

    fn picture(
        &self,
        host: &Host,
        Shelved { mut record, .. }: Shelved,
        board: &Line,
    ) -> Result<Vec<u8>> {
        let plugin = host.registry().find_for(PluginKind::Exporter, &self.suffix, host.game())?;
        let mut options = host.config().choice(plugin)?.options;
        let view = self.name.split_once('-').map(|it| it.1);
        if plugin.find_option("view").is_ok() {
            options.set("view", Value::Text(view.unwrap_or("diagram").to_owned()));
        }
        if view.is_some() {
            record.promote(board)?;
        }
        Picture::new(host, plugin, &options)?.draw(host, record)
    }
}

/// The page to hand over. A game that has no review gets one for it.
fn page(kit: &Kit, game: Shelved, stop: &othello_core::Stop) -> Result<String> {
    let line = game.record.line().clone();
    let judged = game.review().cloned().map_or_else(|| kit.review(&line, 0)?.wait(stop), Ok)?;
    let (review, reviewer) = (judged.review.after(imposed::count(&game.record)), kit.reviewer()?);
    let values = kit.values().filter(|_| trusts_book(&kit.host, &reviewer.spec));
    let (names, limits, patience) = (kit.book.clone(), reviewer.spec.limits, kit.patience);
    let task: Task<String, ()> = reviewer.ask(move |engine, job| {
        let scorer = Scorer { engine, limits, book: values.as_deref(), patience, stop: &job.stop };
        let points = scorer.turning_points(&line, &review)?;
        handout::page(&game.record, &review, &points, names.as_deref())
    });
    task.wait(stop)
}
