//! Makes a game of its tags. Unknown tags, and the bids of a komi game, are skipped.

use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::offset;
use othello_core::{Clock, Error, Game, Line, ParseError, Player, Record, Result, Score, Side};

use super::tags::Tag;
use super::{GgfGame, parse_move};

/// The first tag that shows another game than `game`, and what differs.
pub fn mismatch<'a>(game: Game, tags: &'a [Tag<'a>]) -> Option<(&'a Tag<'a>, &'static str)> {
    let has_other_size = |text: &str| {
        let digits = text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty());
        digits.is_some_and(|digits| digits.parse() != Ok(game.grid().size))
    };
    tags.iter().find_map(|tag| match tag.name {
        "GM" if !tag.value.eq_ignore_ascii_case("othello") => Some((tag, "another game")),
        "TY" if tag.value.contains('a') => Some((tag, "the rule that fewest discs win")),
        "BO" if !tag.value.starts_with(|c: char| c.is_ascii_digit()) => None,
        "TY" | "BO" if has_other_size(tag.value) => Some((tag, "another size of board")),
        _ => None,
    })
}

pub fn ensure_kind(game: Game, tags: &[Tag<'_>]) -> Result<(), ParseError> {
    let size = game.grid().size;
    let Some((tag, _)) = mismatch(game, tags) else { return Ok(()) };
    Err(tag.fault(format!("expected plain Othello on {size}x{size}")))
}

pub fn game(game: Game, tags: &[Tag<'_>]) -> Result<GgfGame> {
    ensure_kind(game, tags)?;
    let find = |name: &str| tags.iter().find(|tag| tag.name == name);
    let text = |name: &str| find(name).map_or("", |tag| tag.value);

    let start = match find("BO") {
        Some(tag) => game.parse_position(tag.value, None).map_err(|cause| tag.fault(cause))?,
        None => game.start(),
    };
    let players = ["PB", "PW"].map(|name| Player::person(text(name)));
    let mut record = Record::new(Line::new(start), players, text("PC"));
    record.started = date(text("DT")).unwrap_or(record.started);

    for tag in tags {
        let side = match tag.name {
            "B" => Side::Black,
            "W" => Side::White,
            _ => continue,
        };
        play(&mut record, Some(side), tag.value).map_err(|cause| {
            let number = record.plies().filter(|ply| !ply.position.is_pass(ply.mv)).count() + 1;
            tag.fault(cause.within(format!("move {number}")))
        })?;
    }
    concede(&mut record, text("RE"));

    let clocks = ["TB", "TW"].map(|own| clock(text(own)).or_else(|| clock(text("TI"))));
    Ok(GgfGame { record, clocks })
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

/// Applies a result that did not come about on the board. Its sign is Black's.
fn concede(record: &mut Record, result: &str) {
    let Some((margin, cause)) = result.split_once(':') else { return };
    let loser = match margin.parse::<f64>() {
        Ok(margin) if margin > 0.0 => Side::White,
        Ok(margin) if margin < 0.0 => Side::Black,
        _ => return,
    };
    match cause {
        "t" => record.forfeit(loser, "out of time"),
        "r" | "s" => record.resign(loser),
        _ => {}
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
    Some(Clock { remaining, increment: parts.next().flatten().unwrap_or_default() })
}

/// Reads Unix seconds, `2014-02-21 20:52:27 GMT` or a server's `2003.12.15_12:33:18.MST`.
fn date(text: &str) -> Option<SystemTime> {
    if let Ok(seconds) = text.parse() {
        return Timestamp::from_second(seconds).ok()?.try_into().ok();
    }
    let (time, zone) = text.rsplit_once([' ', '.'])?;
    let hours = match zone {
        "MST" => -7,
        "MDT" => -6,
        _ => 0,
    };
    let time: DateTime = time.replace('.', "-").replace('_', " ").parse().ok()?;
    offset(hours).to_timestamp(time).ok()?.try_into().ok()
}
