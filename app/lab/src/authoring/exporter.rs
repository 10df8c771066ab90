//! What an exporter must do: write any game, and the same each time.

use othello_core::random::{generator, pick};
use othello_core::{
    Error, Exporter, Game, Limits, Line, Options, Player, Plugin, Record, Report, Result, Side,
};
use othello_host::isolation::messages::Moves;

use super::finding::{Fault, Finding};

pub fn examine(
    plugin: &Plugin,
    game: Game,
    options: &Options,
    step: &mut dyn FnMut(&str, &Line),
) -> Finding {
    let mut finding = Finding::default();
    let mut note = |check: &str, line: &Line, outcome: Result<()>| match outcome {
        Ok(()) => finding.passed.push(check.to_owned()),
        Err(error) => {
            let (check, problem) = (check.to_owned(), error.to_string());
            finding.faults.push(Fault { check, problem, rule: None, line: Moves::of(line) });
        }
    };
    let start = Line::new(game.start());
    step("building", &start);
    match plugin.build_exporter(game, options) {
        Ok(exporter) => {
            for (check, record) in records(game) {
                step(check, record.line());
                note(check, record.line(), export_twice(&*exporter, &record));
            }
        }
        Err(error) => note("building", &start, Err(error)),
    }
    finding
}

fn export_twice(exporter: &dyn Exporter, record: &Record) -> Result<()> {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    exporter.export(record, &mut first)?;
    exporter.export(record, &mut second)?;
    if first.is_empty() && !record.line().moves().is_empty() {
        return Err(Error::new("it writes nothing"));
    }
    if first == second { Ok(()) } else { Err(Error::new("it writes the same game in two ways")) }
}

fn records(game: Game) -> [(&'static str, Record); 7] {
    let players = [Player::person("Person"), Player::engine("engine", Limits::depth(1))];
    let new = |start| Record::new(Line::new(start), players.clone(), "Check");
    let play = |start, seed| {
        let (mut record, mut generator) = (new(start), generator(seed));
        while let Some(mv) = pick(&mut generator, record.line().position().moves().into_iter()) {
            let report = (record.line().position().side() == Side::White).then(|| Report::new(mv));
            if record.play(mv, report).is_err() {
                break;
            }
        }
        record
    };
    let has_pass = |record: &Record| record.plies().any(|ply| ply.is_pass());
    let whole = (1..50).map(|seed| play(game.start(), seed)).find(has_pass);
    let whole = whole.unwrap_or_else(|| play(game.start(), 0));
    let part = |change: fn(&mut Record)| {
        let mut record = whole.clone();
        record.truncate(3);
        change(&mut record);
        record
    };
    [
        ("no moves", new(game.start())),
        ("an unfinished game", part(|_| {})),
        ("a resignation", part(|record| record.resign(Side::White))),
        ("a forfeit", part(|record| record.forfeit(Side::White, "a crash"))),
        ("odd names", part(|record| record.players[0].name = "=%s%n,\"]<é\n\x1b".repeat(100))),
        ("a set-up position", play(whole.line().positions()[3], 0)),
        ("a whole game", whole),
    ]
}
