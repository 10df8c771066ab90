//! A record comes back from each format whole, but for what the format says it leaves out.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use othello_core::random::{Generator, generator};
use othello_core::{
    DatePrecision, Detail, Ending, Game, Line, Options, Player, PluginKind, Record, Registry, Side,
};

use super::{below, games, one_of, played_on, read};

/// Words with the signs that formats use.
const WORDS: [&str; 16] = [
    "good",
    "Zoë",
    "高梨",
    "f5",
    "11-15",
    "1-0",
    "a}b",
    "{x",
    "(;B[fe])",
    "[Event \"x\"]",
    "back\\",
    "a:b",
    "50%",
    ";",
    "$3",
    "\"so\"",
];

fn text(generator: &mut Generator, has_lines: bool) -> String {
    let mut text = one_of(generator, &WORDS).to_owned();
    for _ in 0..below(generator, 4) {
        text += if has_lines && below(generator, 3) == 0 { "\n" } else { " " };
        text += one_of(generator, &WORDS);
    }
    text
}

fn record(generator: &mut Generator, game: Game) -> Record {
    let mut start = Line::new(game.start());
    if below(generator, 4) == 0 {
        start = Line::new(*played_on(generator, start, 5).position());
    }
    let length = one_of(generator, &[0, 1, 7, 40, 70]);
    let mut record = Record::anonymous(played_on(generator, start, length));
    let mut lines = vec![record.line().clone()];
    for _ in 0..one_of(generator, &[0, 1, 6]) {
        let mut line = lines[below(generator, lines.len())].clone();
        line.truncate(below(generator, line.moves().len() + 1));
        let (fork, count) = (line.moves().len(), 1 + below(generator, 8));
        let line = played_on(generator, line, count);
        // Only a move that leaves another line can have a preface.
        let (path, tried) = (&line.moves()[..fork], record.continuations(&line.moves()[..fork]));
        let is_new = line.moves().get(fork).is_some_and(|mv| !tried.contains(mv))
            && (!tried.is_empty() || path == record.line().moves());
        record.add_variation(&line).unwrap();
        if is_new && below(generator, 2) == 0 {
            record.annotate(&line.moves()[..=fork], |it| it.preface = text(generator, true));
        }
        lines.push(line);
    }
    for _ in 0..one_of(generator, &[0, 1, 8]) {
        let moves = lines[below(generator, lines.len())].moves();
        record.annotate(&moves[..below(generator, moves.len() + 1)], |it| {
            match below(generator, 5) {
                0 => it.marks.push(one_of(generator, &[1, 2, 3, 4, 5, 6, 14])),
                1 => it.markup.push(("LB".to_owned(), text(generator, false))),
                _ => it.comment = text(generator, true),
            }
        });
    }
    for name in ["Round", "BlackElo", "Weather", "GGF_TI", "SGF_AP"] {
        if below(generator, 4) == 0 {
            record
                .tags
                .push((name.to_owned(), one_of(generator, &["3", "a \"b\" c:\\"]).to_owned()));
        }
    }
    if below(generator, 2) == 0 {
        record.players = ["Zoë \"Z\" \\", "高梨"].map(Player::person);
        record.event = one_of(generator, &["Club: night", "Club [B]; night"]).to_owned();
        if below(generator, 4) == 0 {
            record.players[1] = Player::person("A [x]; y");
        }
        let (seconds, precision) = one_of(
            generator,
            &[
                (1_071_491_598, DatePrecision::Second),
                (220_924_800, DatePrecision::Year),
                (223_603_200, DatePrecision::Month),
                (223_689_600, DatePrecision::Day),
            ],
        );
        (record.started, record.precision) =
            (SystemTime::UNIX_EPOCH + Duration::from_secs(seconds), precision);
    }
    let loser = one_of(generator, &Side::BOTH);
    match below(generator, 7) {
        _ if record.ending().is_some() => {}
        0 => record.resign(loser),
        1 => record.forfeit(loser, Ending::OUT_OF_TIME),
        2 => record.forfeit(loser, "it crashed: \"signal 9\""),
        3 => record.awarded = Some(0),
        4 if game.has_margin() => record.awarded = Some(-4),
        _ => {}
    }
    record
}

/// What `record` holds of `detail`.
fn part(record: &Record, detail: Detail) -> String {
    let annotations = || record.annotations();
    match detail {
        Detail::Moves => format!("{} {:?}", record.line().start(), record.line().moves()),
        Detail::Players => format!("{:?}", record.players),
        Detail::Event => record.event.clone(),
        Detail::Date => format!("{:?}", (record.started, record.precision)),
        Detail::Result => format!("{:?}", (record.ending().map(|it| it.winner()), record.awarded)),
        Detail::Terms if record.has(detail) => format!("{:?}", record.ending()),
        Detail::Variations => format!("{:?}", BTreeSet::from_iter(record.variations())),
        Detail::Comments => {
            let said = annotations().filter(|(_, it)| it.comment.len() + it.preface.len() > 0);
            said.map(|(path, it)| format!("{path:?} {:?} {:?}\n", it.preface, it.comment)).collect()
        }
        Detail::Marks => annotations()
            .flat_map(|(path, it)| it.marks.iter().map(move |it| format!("{path:?} {it}")))
            .collect(),
        Detail::Markup => annotations()
            .flat_map(|(path, it)| it.markup.iter().map(move |it| format!("{path:?} {it:?}")))
            .collect(),
        Detail::Tags => format!("{:?}", record.tags),
        _ => String::new(),
    }
}

#[test]
fn a_record_comes_back_but_for_its_declared_losses() {
    let registry = Registry::linked().unwrap();
    let mut compared = BTreeSet::new();
    for (game, seed) in games().into_iter().flat_map(|game| (0..150).map(move |seed| (game, seed)))
    {
        let record = record(&mut generator(seed), game);
        for format in ["json", "pgn", "pdn", "sgf", "ggf", "txt", "transcript"] {
            let Ok(plugin) = registry.find_for(PluginKind::Exporter, format, game) else {
                continue;
            };
            let (exporter, mut bytes) =
                (plugin.build_exporter(game, &Options::default()).unwrap(), Vec::new());
            exporter.export(&record, &mut bytes).unwrap();
            let (text, left_out) = (String::from_utf8(bytes).unwrap(), exporter.left_out(&record));
            let read = read(&registry, game, &text);
            let [Ok(again)] = &read[..] else { panic!("{game} {seed}: {text}\n{read:?}") };
            for detail in Detail::ALL {
                let is_kept = part(again, detail) == part(&record, detail);
                assert_eq!(
                    is_kept,
                    !left_out.contains(&detail),
                    "{detail} of {game} {seed}: {text}\n{}\n{}",
                    part(again, detail),
                    part(&record, detail)
                );
                compared.extend((is_kept && record.has(detail)).then_some((format, detail)));
            }
        }
    }
    for format in ["json", "pgn", "pdn", "sgf"] {
        for detail in [Detail::Variations, Detail::Comments, Detail::Marks, Detail::Tags] {
            assert!(compared.contains(&(format, detail)), "{format} never kept {detail}");
        }
    }
}
