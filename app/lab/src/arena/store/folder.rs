//! Writing to an output folder so that a kill at any moment loses no finished game.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use othello_core::text::path_text;
use othello_formats::json::Played;
use othello_host::files::{RunFolder, Target};
use othello_host::{Context as _, Result, ensure};
use othello_system::sharing::{REPLACES_OPEN_FILES, cut_journal, open_journal};

use super::journal;
use super::manifest::Manifest;
use super::resume::Participation;

const REPORTS: [&str; 5] =
    ["results.json", "results.csv", "standings.csv", "report.html", "games.csv"];

/// Each game is written at once, which is enough to survive a kill. The journal is synced to the
/// disk when a game ends at least this long after the last sync.
const FLUSH_PERIOD: Duration = Duration::from_secs(5);

pub struct Folder {
    pub path: PathBuf,
    pub reports: RunFolder,
    /// Whether the run that it holds is resumed.
    pub is_resumed: bool,
    manifest: Target,
    /// The journal to be replaced, unless the run goes on with it.
    old_journal: Option<Target>,
    /// Open and locked once the run has begun.
    journal: Option<File>,
    flushed: Instant,
}

impl Folder {
    /// Claims every file of a run, and touches nothing yet. With `resumes`, a run that the folder
    /// holds goes on.
    pub fn claim(path: &Path, resumes: bool, force: bool) -> Result<Self> {
        let journal = path.join(journal::FILE);
        let is_resumed = resumes && Self::holds_run(path);
        let manifest = Target::claim(&path.join(Manifest::FILE), is_resumed || force)?;
        // A run that is killed as it begins leaves an empty journal and no manifest.
        let is_empty = journal.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        let old_journal = match is_resumed && journal.is_file() {
            true => None,
            false => Some(Target::claim(&journal, is_empty || force)?),
        };
        let reports = match is_resumed {
            true => RunFolder::resume(path, &REPORTS, force, looks_like_report)?,
            false => RunFolder::start(path, &REPORTS, force)?,
        };
        let (path, flushed) = (path.to_owned(), Instant::now());
        Ok(Self { path, reports, is_resumed, manifest, old_journal, journal: None, flushed })
    }

    /// Fails if the folder at `path` holds a run, with `advice` on what to do instead.
    pub fn ensure_no_run(path: &Path, advice: &str) -> Result<()> {
        let (name, files) = (path_text(path), [Manifest::FILE, journal::FILE].join(" and "));
        ensure!(
            !Self::holds_run(path),
            "{name} holds a run already, in {files}: {advice}; --force replaces it"
        );
        Ok(())
    }

    /// Whether the folder at `path` holds a run, even a damaged one.
    fn holds_run(path: &Path) -> bool {
        path.join(Manifest::FILE).is_file()
            && (path.join(journal::FILE).is_file() || Manifest::read(path).is_ok())
    }

    /// Takes the folder for the run of `manifest`, and hands each game that it holds to `replay`.
    /// Void games are first removed from a tournament's journal.
    pub fn begin(
        &mut self,
        manifest: &Manifest,
        is_void: impl Fn(&Played) -> bool,
        replay: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        let name = path_text(&self.path);
        let cannot_write = || format!("cannot write to {name}");
        self.old_journal.iter().chain([&self.manifest]).try_for_each(Target::ensure_unchanged)?;
        fs::create_dir_all(&self.path).with_context(cannot_write)?;
        let (mut journal, mut length) = (self.lock_journal()?, 0);
        if self.is_resumed {
            let stored = Manifest::read(&self.path)?;
            let participation = match stored.kind.is_tournament() {
                true => Participation::read(&self.path, &is_void)?,
                false => Participation::default(),
            };
            participation
                .ensure_resumable(stored, manifest)
                .with_context(|| format!("cannot resume {name}, as the run has changed"))?;
            if participation.has_void {
                let _lock = REPLACES_OPEN_FILES.then_some(journal);
                self.remove_games(&is_void)?;
                journal = self.lock_journal()?;
            }
            length = journal::read(&self.path, replay)?;
        }
        cut_journal(&journal, length).with_context(cannot_write)?;
        self.journal = Some(journal);
        self.reports.begin()?;
        self.manifest.write(manifest.text()?.as_bytes())
    }

    fn lock_journal(&self) -> Result<File> {
        let (name, path) = (path_text(&self.path), self.path.join(journal::FILE));
        let journal = open_journal(&path).with_context(|| format!("cannot write to {name}"))?;
        journal.with_context(|| format!("another run is writing to {name}"))
    }

    /// Removes games by replacing the whole journal, so that a kill leaves the old one or the new.
    fn remove_games(&self, is_void: impl Fn(&Played) -> bool) -> Result<()> {
        Target::claim(&self.path.join(journal::FILE), true)?.write_with(|out| {
            let keep = |game| if is_void(&game) { Ok(()) } else { Ok(journal::write(out, &game)?) };
            journal::read(&self.path, keep).map(drop)
        })
    }

    pub fn append(&mut self, game: &Played) -> Result<()> {
        let mut file = self.journal.as_ref().context("the run has not begun")?;
        journal::write(&mut file, game).with_context(|| self.cannot_write())?;
        if self.flushed.elapsed() > FLUSH_PERIOD { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        let flushed = self.journal.iter().try_for_each(File::sync_data);
        flushed.with_context(|| self.cannot_write())
    }

    /// Syncs the journal. If its file was removed or replaced during the run, the games are saved
    /// again from the open handle.
    pub fn close_journal(&mut self) -> Result<()> {
        self.flush()?;
        let Some(mut journal) = self.journal.as_ref() else { return Ok(()) };
        let path = self.path.join(journal::FILE);
        // Opening the file refreshes a network file system's cached length.
        let length = |file: &File| file.metadata().ok().map(|it| it.len());
        if File::open(&path).is_ok_and(|named| length(&named) == length(journal)) {
            return Ok(());
        }
        journal.rewind()?;
        Target::vacant(&path).write_with(|out| Ok(io::copy(&mut journal, out).map(drop)?))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", path_text(&self.path.join(journal::FILE)))
    }
}

/// Whether `file` reads like one of the [`REPORTS`]. It is asked only in a folder that has no
/// ledger of the files that the run wrote.
fn looks_like_report(file: &Path) -> bool {
    const MARKS: [&str; 6] = [
        "\n  \"finished\": ",
        "rank,name,games,",
        "first,second,games,",
        "option,start,tuned,",
        "<summary>Manifest</summary>",
        "number,black,white,winner,",
    ];
    let mut start = Vec::new();
    let read = File::open(file).and_then(|it| it.take(16 << 20).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    read.is_ok() && MARKS.iter().any(|mark| start.contains(mark))
}
