//! PGN, which has no standard for Othello: chess's tags, then a transcript with comments.

use std::io::Write;
use std::ops::Range;

use othello_core::text::{check_game_size, printable, span_of};
use othello_core::{
    Exporter, Game, Games, Importer, Line, ParseError, Record, Result, Side, Skipped, Source,
    register,
};

use crate::date::{self, Date};
use crate::{LONGEST_TEXT, escape, players, replay, result, unescape};

register!(crate::for_othello("pgn", "PGN, as Edax and the game sites have it", 10, || Pgn));

struct Pgn;

impl Exporter for Pgn {
    fn extension(&self) -> &str {
        "pgn"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        let (line, date) = (record.line(), Date::of(record));
        let day = date.as_ref().map(|date| date.day().replace('-', ".")).unwrap_or_default();
        let how = result::text(record);
        let result = match how.as_ref().and_then(|how| how.chars().next()) {
            Some('B') => "1-0",
            Some('W') => "0-1",
            Some(_) => "1/2-1/2",
            None => "*",
        };
        let tags = [
            ("Event", Some(if record.event.is_empty() { "?" } else { &record.event }.to_owned())),
            ("Date", Some(format!("{day}{}", "????.??.??".get(day.len()..).unwrap_or_default()))),
            ("Time", date.as_ref().and_then(Date::time)),
            ("Black", Some(record.players[0].name.clone())),
            ("White", Some(record.players[1].name.clone())),
            ("Result", Some(result.to_owned())),
            ("Termination", how.filter(|_| line.outcome().is_none())),
            (
                "FEN",
                (*line.start() != crate::othello_games()[0].start())
                    .then(|| line.start().to_string()),
            ),
        ];
        for (name, value) in tags {
            if let Some(value) = value {
                writeln!(out, "[{name} \"{}\"]", escape(&value, '"'))?;
            }
        }
        for (index, ply) in record.plies().enumerate() {
            let slot = index + line.start().side().index();
            write!(out, "{}", if slot % 12 == 0 || index == 0 { "\n" } else { " " })?;
            match ply.position.side() {
                Side::Black => write!(out, "{}. ", slot / 2 + 1)?,
                Side::White if index == 0 => write!(out, "1... ")?,
                Side::White => {}
            }
            write!(out, "{}", ply.position.move_text(ply.mv))?;
        }
        Ok(writeln!(out, "\n{result}\n")?)
    }
}

impl Importer for Pgn {
    fn recognises(&self, source: &Source) -> bool {
        source.text().lines().any(|line| tag(line).is_some())
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        let mut lines = text.lines().skip_while(|line| tag(line).is_none()).peekable();
        Box::new(std::iter::from_fn(move || {
            let first = span_of(text, lines.next()?).start;
            while lines.next_if(|it| tag(it).is_some() || it.trim().is_empty()).is_some() {}
            let start = lines.peek().map_or(text.len(), |line| span_of(text, line).start);
            while lines.next_if(|line| tag(line).is_none()).is_some() {}
            let end = lines.peek().map_or(text.len(), |line| span_of(text, line).start);
            Some(record(game, text, first..start, start..end))
        }))
    }
}

/// The name and the escaped value of `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.trim().strip_prefix('[')?.split_once('"')?;
    Some((name.trim(), rest.rsplit_once('"')?.0))
}

fn record(
    game: Game,
    text: &str,
    tags: Range<usize>,
    moves: Range<usize>,
) -> Result<Record, Skipped> {
    check_game_size(tags.start..moves.end)?;
    let tags: Vec<_> = text[tags].lines().filter_map(tag).collect();
    let find =
        |wanted| tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|it| it.1);
    let value = |name| find(name).map(unescape).filter(|it| it != "?").unwrap_or_default();
    let mut line: Line = replay(game, text, find("FEN"), &text[..0])?;
    line.play_transcript(&only_moves(&text[moves.clone()])).map_err(
        |ParseError { message, span, .. }| {
            let span = moves.start + span.start..moves.start + span.end;
            Skipped::new(Skipped::ILLEGAL_MOVE, ParseError::new(message, span))
        },
    )?;
    let mut record = Record::anonymous(line);
    record.players = players([Some(&value("Black")), Some(&value("White"))]);
    record.event = printable(&value("Event"), LONGEST_TEXT);
    date::read(&mut record, &format!("{} {}", value("Date"), value("Time")));
    let (how, score) = (value("Termination"), value("Result"));
    let discs =
        score.split_once('-').and_then(|(a, b)| a.parse::<u8>().ok().zip(b.parse::<u8>().ok()));
    let how = match discs {
        _ if how.contains('+') => how,
        Some((1, 0)) => "B+".to_owned(),
        Some((0, 1)) => "W+".to_owned(),
        Some((black, white)) if black > white => format!("B+{}", black - white),
        Some((black, white)) => format!("W+{}", white - black),
        None => score.replace("1/2-1/2", "0"),
    };
    result::read(&mut record, &how);
    Ok(record)
}

/// `text` with spaces in place of its comments, variations, marks and result, so that every move
/// keeps its place.
fn only_moves(text: &str) -> String {
    let (mut kept, mut comment_end, mut depth) = (String::new(), None, 0_usize);
    for character in text.chars() {
        let was_hidden = comment_end.is_some() || depth > 0;
        match (comment_end, character) {
            (Some(end), _) => comment_end = Some(end).filter(|&end| end != character),
            (_, '{') => comment_end = Some('}'),
            (_, ';' | '%') => comment_end = Some('\n'),
            (_, '(') => depth += 1,
            (_, ')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        match was_hidden || "{;%(!?*".contains(character) {
            true => kept.extend(std::iter::repeat_n(' ', character.len_utf8())),
            false => kept.push(character),
        }
    }
    let is_mark = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || c == '$')
            && word.trim_end().chars().all(|c| c.is_ascii_digit() || "$-/".contains(c))
    };
    let words = kept.split_inclusive(char::is_whitespace);
    words.map(|word| if is_mark(word) { " ".repeat(word.len()) } else { word.to_owned() }).collect()
}
