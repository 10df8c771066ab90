//! Games with no markup: moves, a position, or a position, a `|` and moves. A file holds one such
//! game on any number of lines, or one on each line. This is also the `.log`.

use std::io::Write;

use othello_core::text::{check_game_size, span_of};
use othello_core::{
    Error, Exporter, Game, Games, Importer, Line, Plugin, Record, Result, Skipped, Source, register,
};

use crate::replay;

register!(vec![
    Plugin::new("log", "The moves on one line").exporter(None, |_| Ok(Transcript)),
    Plugin::new("transcript", "The moves on one line, as in a log")
        .exporter(None, |_| Ok(Transcript)),
    // It takes whatever no other importer recognises.
    Plugin::new("transcript", "Moves, a position or both: one game, or one a line")
        .rank(i32::MIN)
        .importer(None, |_| Ok(Transcript)),
]);

struct Transcript;

impl Exporter for Transcript {
    fn extension(&self) -> &str {
        "log"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let line = record.line();
        if !line.has_standard_start() || line.moves().is_empty() {
            write!(out, "{} | ", line.start())?;
        }
        Ok(writeln!(out, "{}", line.transcript())?)
    }
}

impl Importer for Transcript {
    fn recognises(&self, _: &Source) -> bool {
        true
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let body = below_title(game, text);
        let lines = move || body.lines().filter(|line| !is_comment(line));
        let record = move |part| read(game, text, part).map(Record::anonymous);
        // One game could hardly begin again on most of its lines.
        let is_game = |line: &&str| {
            let is_whole = |it: Line| it.moves().len() != 1 && !goes_on(line, &it);
            read(game, text, line).is_ok_and(|it| line.contains('|') || is_whole(it))
        };
        let sample: Vec<&str> = lines().take(20).collect();
        let games = sample.iter().copied().filter(is_game).count();
        let is_list = games >= 2 && 2 * games >= sample.len();
        let end = || lines().next_back().map_or(text.len(), |last| span_of(text, last).end);
        let whole = &text[span_of(text, body).start..end()];
        // After a position, a `;` makes the rest of the text a remark.
        match (!is_list || !whole.contains([';', '|'])).then(|| record(whole)) {
            Some(one) if one.is_ok() || !is_list => Box::new(std::iter::once(one)),
            _ => Box::new(lines().map(record)),
        }
    }
}

/// Whether `text`, which reads as `line`, numbers its moves from later than the first. In a numbered
/// list of games, one number stands for many moves.
fn goes_on(text: &str, line: &Line) -> bool {
    let first = text.split_once('.').and_then(|(number, _)| number.trim().parse::<u32>().ok());
    first > Some(1) && line.moves().len() <= 2 * text.matches('.').count()
}

fn is_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with(['#', '%'])
}

/// `text` from its first line that is no comment or title. With no such line it is all kept, so
/// that the error points at it.
fn below_title(game: Game, text: &str) -> &str {
    const MOST_TITLE_LINES: usize = 20;
    let is_prose = |line: &str| {
        // Words have letters that neither a position nor the word "pass" has.
        let is_word = |word: &str| {
            let is_telling = |c: char| !"bkopswx".contains(c.to_ascii_lowercase());
            word.chars().count() >= 3 && word.chars().filter(|&c| is_telling(c)).count() >= 2
        };
        let first = line.trim_start_matches(|c: char| !c.is_alphabetic());
        let starts_with_move = first.get(..2).is_some_and(|it| game.start().parse_move(it).is_ok());
        let is_rule = line.trim().chars().all(|c| c == '=');
        is_rule
            || !starts_with_move
                && line.split(|c: char| !c.is_alphabetic()).any(is_word)
                && game.parse_position(line, None).is_err()
    };
    let mut lines = text.lines().filter(|line| !is_comment(line)).take(MOST_TITLE_LINES);
    lines.find(|line| !is_prose(line)).map_or(text, |first| &text[span_of(text, first).start..])
}

/// Reads `part`, a slice of `text`, as one game.
///
/// # Errors
/// Points at the fault in `text`.
pub fn read(game: Game, text: &str, part: &str) -> Result<Line, Skipped> {
    check_game_size(span_of(text, part))?;
    if let Some((start, moves)) = part.split_once('|') {
        return replay(game, text, Some(start), moves);
    }
    let as_position = match replay(game, text, Some(part), &part[..0]) {
        Ok(line) => return Ok(line),
        Err(fault) => fault,
    };
    let reach = |fault: &Skipped| match &fault.cause {
        Error::Parse(fault) => (fault.span.end, fault.span.len()),
        _ => (0, 0),
    };
    match replay(game, text, None, part) {
        Ok(line) if !line.moves().is_empty() => Ok(line),
        // The reading that got further is the one that was meant.
        Err(fault) if reach(&fault) > reach(&as_position) => Err(fault),
        _ => Err(as_position),
    }
}
