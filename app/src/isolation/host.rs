//! The child's side: one engine, book or exporter that takes its parent's orders.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use othello_core::{
    Book, BookEntry, Choice, Engine, Error, Exporter, Game, PluginKind, Result, Stop, Turn,
};

use super::link::Link;
use super::messages::{Order, Part, Reply, Start};

/// The hidden command that a child process runs.
#[derive(clap::Args)]
pub struct HostArgs {}

impl HostArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let was_asked = Arc::new(AtomicBool::new(false));
        let (orders, queue) = mpsc::channel();
        let (asked, mut stop) = (Arc::clone(&was_asked), Stop::default());
        let link = Link::open(move |order| match order {
            None | Some(Order::Stop) => stop.raise(),
            Some(order) => {
                stop = watched(Arc::clone(&asked));
                let _ = orders.send((order, stop.clone()));
            }
        })?;
        let pulse = link.clone();
        thread::Builder::new().spawn(move || beat(&pulse, &was_asked))?;

        let mut host = Host { link, guest: None };
        for (order, stop) in queue {
            let reply = host.obey(order, &stop);
            host.link.send(&reply.unwrap_or_else(|error| Reply::Failed(error.to_string())));
        }
        Ok(())
    }
}

/// A flag that notes each look at it.
fn watched(was_asked: Arc<AtomicBool>) -> Stop {
    Stop::following(move || {
        // Reading first keeps a search's threads from fighting over the cache line.
        if !was_asked.load(Relaxed) {
            was_asked.store(true, Relaxed);
        }
        false
    })
}

fn beat(link: &Link, was_asked: &AtomicBool) {
    loop {
        thread::sleep(Duration::from_millis(50));
        if was_asked.swap(false, Relaxed) {
            link.send(&Reply::Alive);
        }
    }
}

/// What a child has built.
enum Guest {
    Engine(Box<dyn Engine>),
    Book(Arc<dyn Book>),
    Exporter(Box<dyn Exporter>),
}

struct Host {
    link: Link,
    guest: Option<(Game, Guest)>,
}

impl Host {
    fn obey(&mut self, order: Order, stop: &Stop) -> Result<Reply> {
        if let Order::Start(start) = order {
            return self.start(*start).map(|()| Reply::Done);
        }
        let Self { link, guest } = self;
        let (game, guest) = guest.as_mut().ok_or_else(|| Error::new("nothing has been started"))?;
        Ok(match (order, guest) {
            (Order::Think(think), Guest::Engine(engine)) => {
                if think.is_stopped {
                    stop.raise();
                }
                let line = think.line.line(*game)?;
                let mut turn = Turn::new(&line, think.limits, think.seed).stopped_by(stop);
                turn.candidates = think.candidates;
                Reply::Found(
                    engine.think(&turn, &mut |it| link.send(&Reply::Progress(it.clone())))?,
                )
            }
            (Order::NewGame, Guest::Engine(engine)) => {
                engine.new_game();
                Reply::Done
            }
            (Order::Explain(setup), Guest::Engine(engine)) => {
                Reply::Explained(engine.explain(&game.position(&setup)?)?)
            }
            (Order::BookMoves(setup), Guest::Book(book)) => {
                Reply::Moves(book.moves(&game.position(&setup)?)?)
            }
            (Order::BookName(setup), Guest::Book(book)) => {
                Reply::Texts(Vec::from_iter(book.name(&game.position(&setup)?)))
            }
            (Order::BookEntries, Guest::Book(book)) => {
                let parts =
                    |it: BookEntry| (*it.position.setup(), it.mv, it.source_line, it.opening);
                Reply::Entries(book.entries().into_iter().map(parts).collect())
            }
            (Order::BookWarnings, Guest::Book(book)) => Reply::Texts(book.warnings()),
            (Order::Extension, Guest::Exporter(exporter)) => {
                Reply::Texts(vec![exporter.extension().to_owned()])
            }
            (Order::Export(recording), Guest::Exporter(exporter)) => {
                let mut bytes = Vec::new();
                exporter.export(&recording.record(*game)?, &mut bytes)?;
                Reply::Bytes(bytes)
            }
            _ => return Err(Error::new("the order is for another kind of plugin")),
        })
    }

    fn start(&mut self, Start { libraries, part }: Start) -> Result<()> {
        let mut registry = othello_builtin::registry()?;
        for library in &libraries {
            othello_loader::load_into(&mut registry, Path::new(library))?;
        }
        let Some((game, part)) = part else { return Ok(()) };
        let game = registry.game(&game)?;
        let guest = match part {
            Part::Engine(spec) => Guest::Engine(registry.engine(game, &spec)?),
            Part::Book(Choice { name, options, .. }) => {
                Guest::Book(registry.find(PluginKind::Book, &name)?.build_book(game, &options)?)
            }
            Part::Exporter(Choice { name, options, .. }) => {
                let plugin = registry.find(PluginKind::Exporter, &name)?;
                Guest::Exporter(plugin.build_exporter(game, &options)?)
            }
        };
        self.guest = Some((game, guest));
        Ok(())
    }
}
