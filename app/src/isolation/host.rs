//! The child's side: one engine that takes its parent's orders.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use othello_core::{Engine, Error, Game, Result, Stop, Turn};

use super::link::Link;
use super::messages::{Order, Reply, Start};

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

        let mut host = Host { link, engine: None };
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

struct Host {
    link: Link,
    engine: Option<(Game, Box<dyn Engine>)>,
}

impl Host {
    fn obey(&mut self, order: Order, stop: &Stop) -> Result<Reply> {
        match (order, &mut self.engine) {
            (Order::Start(start), _) => self.start(*start).map(|()| Reply::Done),
            (Order::Think(think), Some((game, engine))) => {
                if think.is_stopped {
                    stop.raise();
                }
                let line = think.line.line(*game)?;
                let mut turn = Turn::new(&line, think.limits, think.seed).stopped_by(stop);
                turn.candidates = think.candidates;
                let link = &self.link;
                engine
                    .think(&turn, &mut |it| link.send(&Reply::Progress(it.clone())))
                    .map(Reply::Found)
            }
            (Order::NewGame, Some((_, engine))) => {
                engine.new_game();
                Ok(Reply::Done)
            }
            (Order::Explain(setup), Some((game, engine))) => {
                engine.explain(&game.position(&setup)?).map(Reply::Explained)
            }
            _ => Err(Error::new("no engine has been started")),
        }
    }

    fn start(&mut self, Start { libraries, engine }: Start) -> Result<()> {
        let mut registry = othello_builtin::registry()?;
        for library in &libraries {
            othello_loader::load_into(&mut registry, Path::new(library))?;
        }
        if let Some((game, spec)) = engine {
            let game = registry.game(&game)?;
            self.engine = Some((game, registry.engine(game, &spec)?));
        }
        Ok(())
    }
}
