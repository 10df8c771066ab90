//! Joining the shards of a run.

use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_formats::json::Played;
use othello_host::{Context as _, Host, Result, ensure};
use same_file::is_same_file;

use super::report::{self, Report};
use super::schedule::Schedule;
use super::standings::Standings;
use super::store::{Folder, JOURNAL, Kind, Manifest, Replay};
use super::tune;
use crate::shard::Shard;

/// The results of the run in the folders `paths`, which are saved whole in `out` if it is finished.
/// If it is not, the folder that lacks a game comes with them.
pub fn merge<'a>(
    host: &Host,
    paths: &'a [PathBuf],
    out: Option<&Path>,
    force: bool,
) -> Result<(Report, Option<&'a Path>)> {
    let shards = Shards::open(paths)?;
    let whole = &shards.whole;
    if let Kind::Tune(tuning) = &whole.kind {
        ensure!(out.is_none(), "a tuning run has no shards to join: leave out --out");
        let page = tune::replay(host, &paths[0], whole, tuning)?;
        let lacking = (!page.is_finished).then_some(&*paths[0]);
        return Ok((Report::new(page, None, whole), lacking));
    }
    let mut folder = out.map(|path| claim(path, paths, force)).transpose()?;
    let (standings, lacking) = shards.replay(|_| Ok(()))?;
    let page = report::of_contest(host, whole, &standings)?;
    if lacking.is_some() {
        return Ok((Report::new(page, None, whole), lacking));
    }
    if let Some(folder) = &mut folder {
        folder.begin(whole, |_| false, |_| Ok(()))?;
        shards.replay(|game| folder.append(game))?;
    }
    Ok((Report::new(page, folder, whole), None))
}

fn claim(path: &Path, shards: &[PathBuf], force: bool) -> Result<Folder> {
    let (name, journal) = (path_text(path), path.join(JOURNAL));
    let is_read = shards.iter().any(|it| is_same_file(it.join(JOURNAL), &journal).unwrap_or(false));
    ensure!(!is_read, "{name} holds a run already, which is to be merged: name a new folder");
    if !force {
        Folder::ensure_no_run(path, "name a new folder")?;
    }
    Folder::claim(path, false, force)
}

struct Shards<'a> {
    whole: Manifest,
    /// Every shard, in order.
    parts: Vec<(&'a Path, Manifest)>,
}

impl<'a> Shards<'a> {
    fn open(paths: &'a [PathBuf]) -> Result<Self> {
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

    /// Counts the games in order, up to a verdict or the first that is missing. In that case the
    /// shard that lacks it comes with the standings.
    fn replay(
        &self,
        mut take: impl FnMut(&Played) -> Result<()>,
    ) -> Result<(Standings, Option<&'a Path>)> {
        let open = |(path, manifest): &(&Path, Manifest)| Replay::open(path, manifest.schedule());
        let mut replays = self.parts.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (mut standings, mut last) = (Standings::new(&self.whole), 0);
        while !standings.is_decided()
            && let Some(number) = standings.schedule.after(last)
        {
            let owner = Schedule::owner(number, self.parts.len() as u64) as usize;
            let Some(game) = replays[owner].next()? else {
                return Ok((standings, Some(self.parts[owner].0)));
            };
            take(&game)?;
            standings.count(&game);
            last = number;
        }
        Ok((standings, None))
    }
}
