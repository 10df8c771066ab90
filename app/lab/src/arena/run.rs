//! Preparing a run: from its options and engines to a manifest, openings and an output folder.

use std::path::Path;

use othello_core::EngineSpec;
use othello_host::{Host, Result};
use othello_play::Driver;

use super::openings::Openings;
use super::options::MatchOptions;
use super::referee::Timeouts;
use super::startup;
use super::store::{Entrant, Folder, Kind, Manifest, Program};
use crate::shard::Shard;

/// A match, a tournament or a tuning run that is ready to be played.
pub struct Run<'a> {
    pub host: &'a Host,
    pub manifest: Manifest,
    pub openings: Openings,
    pub workers: usize,
    pub folder: Option<Folder>,
}

impl<'a> Run<'a> {
    /// The run of `engines`. It makes their names unique, and puts newcomers to a tournament last.
    pub fn new(
        host: &'a Host,
        options: &MatchOptions,
        kind: Kind,
        engines: &mut [EngineSpec],
    ) -> Result<Self> {
        options.check()?;
        let is_saved = options.out.is_some();
        let folder = options.out.as_deref().map(|path| claim(options, path)).transpose()?;
        // Like `search`, a run warns of faults in the user's book, whichever engines play.
        host.warn_of_book(host.book_choice().ok().flatten().as_ref());
        number_namesakes(engines);
        let resumed = folder.as_ref().filter(|it| it.is_resumed && kind.is_tournament());
        let stored = resumed.map(|folder| Manifest::read(&folder.path)).transpose()?;
        if let Some(stored) = &stored {
            stored.keep_places(engines);
        }
        let (games, opening_count) = match kind {
            _ if options.sprt.is_some() => (100_000, 50_000),
            Kind::Tune(_) => (10_000, 10_000),
            _ => (100, 10_000),
        };
        let seed = options.seed.unwrap_or(1);
        let openings =
            options.openings(host, options.opening_count.unwrap_or(opening_count), seed)?;
        let entrants = engines.iter().map(|spec| match startup::unloadable(spec) {
            Some(_) => Ok(Entrant::unloadable(&spec.name)),
            None => Entrant::of(host, spec, is_saved),
        });
        let mut manifest = Manifest {
            version: Manifest::VERSION,
            program: Program::this(is_saved)?,
            kind,
            game: host.game().name().to_owned(),
            games: options.games.unwrap_or(games),
            seed,
            openings: openings.description.clone(),
            shard: options.shard.unwrap_or(Shard::WHOLE),
            sprt: options.sprt,
            timeouts: Timeouts {
                timeout: options.timeout,
                clock_margin: options.clock_margin.unwrap_or(Driver::MARGIN.as_secs_f64()),
            },
            engines: entrants.collect::<Result<_>>()?,
            stages: Vec::new(),
        };
        if let Some(stored) = stored {
            manifest.stages = stored.grown_to(&manifest).stages;
        }
        Ok(Self { host, manifest, openings, workers: options.workers(host, engines), folder })
    }
}

fn claim(options: &MatchOptions, path: &Path) -> Result<Folder> {
    if !options.resume && !options.force {
        Folder::ensure_no_run(path, "add --resume, or name a new folder")?;
    }
    Folder::claim(path, options.resume, options.force)
}

fn number_namesakes(engines: &mut [EngineSpec]) {
    for index in 1..engines.len() {
        let name = engines[index].name.clone();
        for number in 2.. {
            if engines[..index].iter().all(|earlier| earlier.name != engines[index].name) {
                break;
            }
            engines[index].name = format!("{name} #{number}");
        }
    }
}
