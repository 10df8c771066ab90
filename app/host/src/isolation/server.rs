//! The child's side: one engine, book or exporter that takes its parent's orders.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use othello_core::{
    Book, BookEntry, Choice, Engine, Error, Exporter, Game, PluginKind, Result, Stop, Turn,
};

use super::link::Link;
use super::messages::{Inherited, Order, Part, Reply, Start};

/// Takes orders until the parent has gone.
pub(super) fn serve() -> io::Result<()> {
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

    let mut server = Server { link, guest: None };
    for (order, stop) in queue {
        let reply = server.obey(order, &stop);
        server.link.send(&reply.unwrap_or_else(|error| Reply::Failed(error.to_string())));
    }
    Ok(())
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

struct Server {
    link: Link,
    guest: Option<(Game, Guest)>,
}

impl Server {
    fn obey(&mut self, order: Order, stop: &Stop) -> Result<Reply> {
        match order {
            Order::Start(start) => self.start(*start).map(|()| Reply::Done),
            Order::Declare(library) => library.declare(),
            order => self.ask_guest(order, stop),
        }
    }

    fn ask_guest(&mut self, order: Order, stop: &Stop) -> Result<Reply> {
        let Self { link, guest } = self;
        let (game, guest) = guest.as_mut().ok_or_else(|| Error::new("nothing has been started"))?;
        Ok(match (order, guest) {
            (Order::Think(think), Guest::Engine(engine)) => {
                if think.is_stopped {
                    stop.raise();
                }
                let line = think.line.line(*game)?;
                let mut turn = Turn::new(&line, think.limits, think.seed).stopped_by(stop);
                (turn.candidates, turn.excluded) = (think.candidates, &think.excluded);
                // The time that the messages take is not the search's.
                let mut sending = Duration::ZERO;
                let mut report = engine.think(&turn, &mut |report| {
                    let since = Instant::now();
                    link.send(&Reply::Progress(report.clone()));
                    sending += since.elapsed();
                })?;
                report.elapsed = report.elapsed.saturating_sub(sending);
                Reply::Found(report)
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
            (Order::BookValues(setup), Guest::Book(book)) => {
                Reply::Values(book.values(&game.position(&setup)?)?)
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
        let Some((game, part)) = part else { return Ok(()) };
        let registry = super::overlay_all(
            othello_builtin::registry()?,
            libraries.iter().map(Inherited::plugins),
        )?;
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
