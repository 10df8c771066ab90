//! The store under several processes. `tui/tests` shows what the user sees of it.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::{fs, thread};

use othello_core::{Game, Line, Record, random};
use othello_host::Host;
use tempfile::TempDir;

use super::*;
use crate::live::plan::Plan;

const WRITES: usize = 1_000;
/// Gives a child process its folder, and the first and the last of its writes.
const ORDERS: &str = "OTHELLO_TEST_WRITES";

fn host(folder: &Path) -> Host {
    let mut options = othello_host::HostOptions::default();
    options.config = Some(folder.join("config.toml"));
    Host::load(&options).unwrap()
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("config.toml"), "").unwrap();
    folder
}

/// A line for each write. All are equally long, and no two reach the same position.
fn lines(game: Game) -> Vec<Line> {
    let (mut lines, mut seen) = (vec![Line::new(game.start())], HashSet::new());
    while lines.len() < 2 * WRITES {
        let after = |line: Line| {
            line.position().moves().into_iter().map(move |mv| {
                let mut line = line.clone();
                line.play(mv).unwrap();
                line
            })
        };
        let next = lines.into_iter().flat_map(after);
        lines = next.filter(|it| seen.insert(*it.position().setup())).take(2 * WRITES).collect();
    }
    lines
}

/// Misses a question, begins a study, or adds to the newest, which the other process adds to too.
fn write(store: &Store, host: &Host, number: usize, line: Line) -> Result<()> {
    if number.is_multiple_of(3) {
        let question = Question::new(Kind::Best, "", line);
        return store.answer(&question, false, Duration::ZERO, SystemTime::now());
    }
    let study = match store.list(1)?.pop().filter(|it| it.summary.variations < 5) {
        Some(newest) => {
            let mut study = store.get(host, newest.id)?;
            study.record.add_variation(&line)?;
            study
        }
        None => Shelved::new(Plan::STUDY, Record::anonymous(line)),
    };
    store.put(host, &study).map(drop)
}

/// Has a child process make the writes `first..end`, and kills it soon after `kill_at` if that
/// comes first. Gives the first write that it has not acknowledged.
fn run_child(folder: &Path, first: usize, end: usize, kill_at: usize) -> usize {
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["two_processes_lose_no", "--nocapture"]).stdout(Stdio::piped());
    let mut child =
        test.env(ORDERS, format!("{first} {end} {}", folder.display())).spawn().unwrap();
    let mut next = first;
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        next += usize::from(line.unwrap().ends_with("acknowledged"));
        if next == kill_at {
            thread::sleep(Duration::from_micros(random::derive(1, next as u64) % 5_000));
            child.kill().unwrap();
        }
    }
    assert!(child.wait().unwrap().success() || next >= kill_at);
    next
}

#[test]
fn two_processes_lose_no_acknowledged_write_though_one_is_killed() {
    if let Ok(orders) = std::env::var(ORDERS) {
        let [first, end, folder] = orders.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!() };
        let host = host(folder.as_ref());
        let store = Store { patience: Duration::from_secs(90), ..Store::at(folder.as_ref()) };
        let lines = lines(host.game()).into_iter().enumerate();
        for (number, line) in lines.take(end.parse().unwrap()).skip(first.parse().unwrap()) {
            write(&store, &host, number, line).unwrap();
            println!("acknowledged");
        }
        return;
    }
    let folder = folder();
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(run_child(folder.path(), 0, WRITES, usize::MAX), WRITES));
        let mut next = WRITES;
        while next < 2 * WRITES {
            let kill_at = next + 1 + random::derive(0, next as u64) as usize % 100;
            next = run_child(folder.path(), next, 2 * WRITES, kill_at);
        }
    });

    let (host, store) = (host(folder.path()), Store::at(folder.path()));
    let cards = store.due(host.game(), SystemTime::now()).unwrap();
    let mut found: HashSet<_> = cards.iter().map(|it| it.line.moves().to_vec()).collect();
    for listing in store.list(u32::MAX).unwrap() {
        let record = store.get(&host, listing.id).unwrap().record;
        found.extend(record.variations().iter().cloned().chain([record.line().moves().to_vec()]));
    }
    let lost = lines(host.game()).into_iter().filter(|line| !found.contains(line.moves()));
    assert_eq!(lost.map(|line| line.transcript()).collect::<Vec<_>>(), [""; 0]);
    let check = |db: &Transaction<'_>| Ok(db.pragma_query_one(None, "integrity_check")?);
    assert_eq!(store.read::<String>(check).unwrap(), "ok");
}

#[test]
fn first_starts_at_once_take_in_version_1_once() {
    let folder = folder();
    let (host, barrier) = (host(folder.path()), Barrier::new(4));
    let state = othello_tests::repository().join("tests/stored/v1/tui");
    let store = || {
        let folders =
            Folders { data: folder.path().join("data"), state: state.clone(), visitor: None };
        Store { patience: Duration::from_secs(90), ..Store::new(Some(folders)) }
    };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                barrier.wait();
                assert_eq!(store().import_v1(&host).unwrap(), [""; 0]);
            });
        }
    });
    assert_eq!(store().count_entries().unwrap().0, 3);
    assert_eq!(store().cards(host.game()).unwrap().len(), 3);
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_files() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("othello");
    let store = Store::at(&data);
    store.count_entries().unwrap();
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let modes: Vec<_> = data.read_dir().unwrap().map(|file| mode(&file.unwrap().path())).collect();
    assert_eq!((mode(&data), modes), (0o700, vec![0o600; 3]));
}

#[test]
fn a_store_on_a_network_drive_has_no_write_ahead_log() {
    let folder = tempfile::tempdir().unwrap();
    let journal = |name, is_remote| {
        let connection = rusqlite::Connection::open(folder.path().join(name)).unwrap();
        let connection = super::prepare(connection, super::PATIENCE, is_remote).unwrap();
        connection.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0)).unwrap()
    };
    assert_eq!(journal("new", true), "delete");
    // One that was made elsewhere gives its log up, and no other machine brings it back.
    assert_eq!([false, true, false].map(|it| journal("moved", it)), ["wal", "delete", "delete"]);
}
