//! Othello Sensei's `.stxt`: a line of moves, then a field on each line, and last the notes.

use othello_core::text::span_of;
use othello_core::{Game, Games, Importer, Record, Skipped, Source, register};

use super::{full_size, with_doubts};
use crate::{date, fault, notes, players, prose, reader, replay, result};

register!(
    reader("sensei", "the games that Othello Sensei saves", &full_size(), || Sensei).rank(-2)
);

struct Sensei;

impl Importer for Sensei {
    fn recognises(&self, source: &Source) -> bool {
        source.text().lines().take(12).any(|line| line.trim_start().starts_with("Black disks:"))
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        // Files may have been joined. Each game begins on the line above its round.
        let starts = move || {
            let pairs = text.lines().zip(text.lines().skip(1));
            let starts = pairs.filter(|(_, next)| next.starts_with("Round:")).skip(1);
            starts.map(|(line, _)| span_of(text, line).start)
        };
        let spans = [0].into_iter().chain(starts()).zip(starts().chain([text.len()]));
        with_doubts(spans.map(move |(start, end)| {
            let saved = &text[start..end];
            let (fields, notes) = saved.split_once("\nNotes:").unwrap_or((saved, &saved[..0]));
            let doubt =
                prose::doubt(game, text, notes.split_once('\n').map_or(&notes[..0], |it| it.1));
            (doubt, fault::check_size(start..end).and_then(|()| record(game, text, fields, notes)))
        }))
    }
}

fn record(game: Game, text: &str, fields: &str, remarks: &str) -> Result<Record, Skipped> {
    let first_field = fields.lines().find(|line| line.contains(':'));
    let (moves, fields) =
        fields.split_at(first_field.map_or(fields.len(), |it| span_of(fields, it).start));
    let mut record = Record::anonymous(replay(game, text, None, moves)?);
    let (mut names, mut discs) = ([None; 2], [""; 2]);
    for line in fields.lines().take(notes::MOST_TAGS) {
        match line.split_once(':').map(|(name, value)| (name.trim(), value.trim())) {
            Some(("Black", name)) => names[0] = Some(name),
            Some(("White", name)) => names[1] = Some(name),
            Some(("Black disks", count)) => discs[0] = count,
            Some(("White disks", count)) => discs[1] = count,
            Some(("Tournament", name)) => record.event = notes::short(name),
            Some(("Year", year)) => date::read(&mut record, year.trim_start_matches('0')),
            Some((name, value)) => notes::tag(&mut record, name, value),
            None => notes::comment(&mut record, line),
        }
    }
    record.players = players(names);
    notes::comment(&mut record, remarks);
    result::read_discs(&mut record, discs);
    Ok(record)
}
