//! Makes a game of its tags. Those that it has no use for stay with the record.

use std::time::Duration;

use othello_core::{
    Clock, Ending, Error, Game, Games, Importer, Line, Record, Result, Score, Side, Skipped, Source,
};

use super::tags::{self, Tag};
use super::{Ggf, GgfGame, OWN, PREFIX, RENAMED, parse_move};
use crate::evidence::{self, Sign};
use crate::result::{self, Stated};
use crate::{date, moves_made, notes, players, prose};

impl Importer for Ggf {
    fn recognises(&self, source: &Source) -> bool {
        evidence::first(source.text()) == Some(Sign::Ggf)
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        Box::new(tags::games(text).flat_map(move |(before, tags)| {
            let record = tags.map(|tags| record(game, &tags?));
            prose::doubt(game, text, before).map(Err).into_iter().chain(record)
        }))
    }
}

fn record(game: Game, tags: &[Tag<'_>]) -> Result<Record, Skipped> {
    let mut record = self::game(game, tags)?.record;
    if !record.line().moves().is_empty() {
        let awarded = record.awarded;
        record.pass_if_forced();
        record.awarded = awarded;
    }
    Ok(record)
}

/// The first tag that shows another game than `game`, and what differs.
fn mismatch<'a>(game: Game, tags: &'a [Tag<'a>]) -> Option<(&'a Tag<'a>, &'static str)> {
    let has_other_size = |text: &str| {
        let digits = text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty());
        digits.is_some_and(|digits| digits.parse() != Ok(game.grid().size))
    };
    tags.iter().find_map(|tag| match tag.name {
        "GM" if !tag.value.eq_ignore_ascii_case("othello") => Some((tag, Skipped::OTHER_GAME)),
        "TY" if tag.value.contains('a') => Some((tag, "the rule that fewest discs win")),
        "BO" if !tag.value.starts_with(|c: char| c.is_ascii_digit()) => None,
        "TY" | "BO" if has_other_size(tag.value) => Some((tag, Skipped::OTHER_SIZE)),
        _ => None,
    })
}

pub fn game(game: Game, tags: &[Tag<'_>]) -> Result<GgfGame, Skipped> {
    if let Some((tag, reason)) = mismatch(game, tags) {
        let size = game.grid().size;
        return Err(tag.fault(reason, format!("expected plain Othello on {size}x{size}")));
    }
    let find = |name: &str| tags.iter().find(|tag| tag.name == name);
    let text = |name: &str| find(name).map_or("", |tag| tag.value);

    if let Some(second) = tags.iter().filter(|tag| tag.name == "BO").nth(1) {
        let cause = "a game has one board: expected `;)` before another";
        return Err(second.fault(Skipped::BAD_SYNTAX, cause));
    }
    let start = match find("BO") {
        Some(tag) => game
            .parse_position(tag.value, None)
            .map_err(|cause| tag.fault(Skipped::BAD_POSITION, cause))?,
        None => game.start(),
    };
    let mut record = Record::anonymous(Line::new(start));
    record.players = players([Some(text("PB")), Some(text("PW"))]);
    record.event = notes::short(text("PC"));
    date::read(&mut record, text("DT"));

    for tag in tags {
        let side = match tag.name {
            "B" => Side::Black,
            "W" => Side::White,
            _ => {
                keep(&mut record, tag);
                continue;
            }
        };
        play(&mut record, Some(side), tag.value).map_err(|cause| {
            let number = moves_made(record.line()) + 1;
            tag.fault(Skipped::ILLEGAL_MOVE, cause.within(format!("move {number}")))
        })?;
    }
    concede(&mut record, text("RE"), text("KM").parse().unwrap_or(0.0));

    let clocks = ["TB", "TW"].map(|own| clock(text(own)).or_else(|| clock(text("TI"))));
    Ok(GgfGame { record, clocks })
}

/// Keeps a tag that says more than the game itself does.
fn keep(record: &mut Record, &Tag { name, value, .. }: &Tag<'_>) {
    let size = record.line().game().grid().size;
    match (name, RENAMED.iter().find(|it| it.0 == name)) {
        ("CO", _) => {
            let path = record.line().moves().to_vec();
            record.annotate(&path, |it| notes::append(&mut it.comment, value));
        }
        ("TY", _) if value.parse() == Ok(size) => {}
        ("TI", _) if value == "0" => {}
        (_, Some((_, name))) => notes::tag(record, name, value),
        _ if OWN.contains(&name) => {}
        _ => notes::tag(record, &format!("{PREFIX}{name}"), value),
    }
}

pub fn play(record: &mut Record, side: Option<Side>, text: &str) -> Result<()> {
    if record.ending().is_some() {
        return Err(Error::new("the game is already over"));
    }
    let before = *record.line().position();
    let after_pass = before.forced_pass().and_then(|pass| before.play(pass));
    let position = after_pass.filter(|_| parse_move(&before, text).is_err()).unwrap_or(before);
    if side.is_some_and(|side| side != position.side()) {
        return Err(Error::new(format!("it is {}'s turn", position.side())));
    }
    let report = parse_move(&position, text)?;
    if position != before {
        record.pass_if_forced();
    }
    let is_bare = report.score == Score::Unknown && report.elapsed.is_zero();
    record.play(report.best, (!is_bare).then_some(report))
}

/// Applies a result that did not come about on the board. Its sign is Black's, and a server has
/// taken the `komi` off. Edax marks an unfinished game with a margin that none can have.
fn concede(record: &mut Record, text: &str, komi: f64) {
    let (margin, cause) = text.split_once(':').unwrap_or((text, ""));
    let squares = f64::from(record.line().game().grid().size.pow(2));
    let Ok(stated) = margin.parse::<f64>() else { return result::read(record, text) };
    let margin = (stated + komi).clamp(-squares, squares).round();
    if !(..=squares + komi.abs()).contains(&stated.abs()) {
        return;
    }
    if record.ending().is_some() {
        return result::apply(record, Some(Stated::Margin(margin as i32)), text);
    }
    let loser = if stated > 0.0 { Side::White } else { Side::Black };
    match cause {
        _ if stated == 0.0 => {}
        "t" => record.forfeit(loser, Ending::OUT_OF_TIME),
        "r" => record.resign(loser),
        _ => {}
    }
    // To concede is to lose every disc, which needs no margin of its own.
    if margin.abs() < squares || record.ending().is_none() {
        record.awarded = Some(margin as i32);
    }
}

pub fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

/// Reads `main/increment/grace`. With no main time there is no clock.
fn clock(text: &str) -> Option<Clock> {
    let mut parts = text.split('/').map(|part| {
        let time = part.split(',').next()?;
        time.split(':').try_fold(Duration::ZERO, |sum, field| {
            sum.checked_mul(60)?.checked_add(seconds(field)?)
        })
    });
    let remaining = parts.next()?.filter(|main| !main.is_zero())?;
    Some(Clock::new(remaining, parts.next().flatten().unwrap_or_default()))
}
