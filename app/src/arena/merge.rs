//! `merge`: the run that some shards add up to.

use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_host::{Context as _, Host, Result, ensure, invalid};
use othello_lab::shard::Shard;
use same_file::is_same_file;

use super::played::Played;
use super::schedule::Schedule;
use super::standings::Standings;
use super::store::{Folder, JOURNAL, Kind, Manifest, Replay};
use super::{report, tune};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello merge part-1 part-2 --out whole
  othello merge runs/first";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output folder of each shard, or of one whole run to see its results again
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Save the whole run in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run in the output folder, and files there that are in the way
    #[arg(long, requires = "out")]
    force: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let shards = Shards::open(&self.shards)?;
        let unfinished = |path: &Path| {
            invalid!("{} is unfinished; play the rest with --resume", path_text(path))
        };
        if let Kind::Tune(tuning) = &shards.whole.kind {
            ensure!(self.out.is_none(), "a tuning run has no shards to join: leave out --out");
            let is_finished = tune::replay(host, &self.shards[0], &shards.whole, tuning)?;
            ensure!(is_finished, "{}", unfinished(&self.shards[0]));
            return Ok(());
        }
        let mut folder = self.out.as_deref().map(|path| self.folder(path)).transpose()?;
        let standings = shards.replay(|_| Ok(()))?;
        let page = report::of_contest(host, &shards.whole, &standings)?;
        if !standings.is_finished() {
            page.publish(output::is_json(), None, &shards.whole)?;
            return Err(unfinished(shards.lacking(standings.games)));
        }
        if let Some(folder) = &mut folder {
            folder.begin(&shards.whole, |_| false, |_| Ok(()))?;
            shards.replay(|game| folder.append(game))?;
        }
        page.publish(output::is_json(), folder.as_mut(), &shards.whole)
    }

    fn folder(&self, path: &Path) -> Result<Folder> {
        let (name, journal) = (path_text(path), path.join(JOURNAL));
        let is_read =
            self.shards.iter().any(|it| is_same_file(it.join(JOURNAL), &journal).unwrap_or(false));
        ensure!(!is_read, "{name} holds a run already, which is to be merged: name a new folder");
        ensure!(
            self.force || !Folder::holds_run(path),
            "{name} holds a run already, in {} and {JOURNAL}: name a new folder; --force replaces it",
            Manifest::FILE
        );
        Folder::claim(path, false, self.force)
    }
}

pub struct Shards<'a> {
    pub whole: Manifest,
    /// Every shard, in order.
    parts: Vec<(&'a Path, Manifest)>,
}

impl<'a> Shards<'a> {
    pub fn open(paths: &'a [PathBuf]) -> Result<Self> {
        let read = |path: &'a PathBuf| Ok((path.as_path(), Manifest::read(path)?));
        let mut parts = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        parts.sort_by_key(|(_, manifest)| manifest.shard.index);
        let (first_path, first) = &parts[0];
        for [(earlier_path, earlier), (path, manifest)] in parts.array_windows() {
            let names = |other| format!("{} and {}", path_text(other), path_text(path));
            let shard = Shard { index: first.shard.index, ..manifest.shard };
            first
                .ensure_same(&Manifest { shard, ..manifest.clone() })
                .with_context(|| format!("{} are not of one run", names(first_path)))?;
            let shard = manifest.shard;
            ensure!(earlier.shard != shard, "{} are both shard {shard}", names(earlier_path));
        }
        let all = (1..=first.shard.count).map(|index| Shard { index, ..first.shard });
        let missing = all.filter(|&shard| parts.iter().all(|part| part.1.shard != shard));
        let missing: Vec<String> = missing.map(String::from).collect();
        ensure!(missing.is_empty(), "shards are missing: {}", missing.join(", "));
        Ok(Self { whole: Manifest { shard: Shard::WHOLE, ..first.clone() }, parts })
    }

    /// Counts the games in order, up to a verdict or the first that is missing.
    pub fn replay(&self, mut take: impl FnMut(&Played) -> Result<()>) -> Result<Standings> {
        let open = |(path, manifest): &(&Path, Manifest)| Replay::open(path, manifest.schedule());
        let mut replays = self.parts.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (mut standings, mut last) = (Standings::new(&self.whole), 0);
        while !standings.is_decided()
            && let Some(number) = standings.schedule.after(last)
            && let owner = Schedule::owner(number, self.parts.len() as u64)
            && let Some(game) = replays[owner as usize].next()?
        {
            take(&game)?;
            standings.count(&game);
            last = number;
        }
        Ok(standings)
    }

    /// The shard that has the game after the first `games`.
    fn lacking(&self, games: u64) -> &Path {
        let schedule = self.whole.schedule();
        let number = (0..=games).try_fold(0, |last, _| schedule.after(last)).unwrap_or(1);
        self.parts[Schedule::owner(number, self.parts.len() as u64) as usize].0
    }
}
